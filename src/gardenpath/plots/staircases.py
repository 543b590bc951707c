"""Exact match against lookahead, with the ceiling as a staircase."""

from collections.abc import Collection, Iterable
from math import ceil, inf
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.plots import style
from gardenpath.plots.settings_axis import Bounds, offset, separate
from gardenpath.plots.style import BAND, FAINT, INK, MARKERS, Styles
from gardenpath.support.data_frames import usual_runs

OF_LANGUAGE, OF_SAMPLE = "ceiling of the language", "ceiling of the test sentences only"
_KIND = ["grammar", "parser", "direction"]


def plain_g(grammars: pd.DataFrame, branching: str) -> pd.DataFrame:
    """The rows of G(m, L') with one chain shape, neither mirrored nor joined, by size."""
    chosen = (grammars.branching == branching) & (grammars.orientation == "forward")
    return grammars[chosen].sort_values(["m", "gap"], kind="stable")


def grammar_titles(grammars: pd.DataFrame) -> dict[str, str]:
    return {row.grammar: f"G({row.m:.0f}, {row.gap:.0f})" for _, row in grammars.iterrows()}


def _lookahead_axis(axes: Axes, lookaheads: Collection[float]) -> float:
    """Label the lookaheads, then any full context; returns where that stands."""
    last = int(max(set(lookaheads) - {inf}, default=0))
    stride = ceil((last + 1) / 7)
    full = last + max(stride, 1.3, (last + 1) / 5)
    ticks: dict[float, str] = {tick: str(tick) for tick in range(0, last + 1, stride)}
    limits = min(lookaheads) - 0.5, last + 0.5
    if inf in lookaheads:
        ticks[full], limits = "full", (-0.5, full + max(0.5, last / 16))
    axes.set_xticks(list(ticks), ticks.values())
    axes.set(xlim=limits, ylim=(-0.04, 1.06), xlabel="lookahead (words)")
    return full


def ceiling_label(grammars: pd.DataFrame, grammar: str) -> str:
    """What the ceilings that a grammar's runs record are the ceilings of."""
    evaluated_on = grammars.evaluated_on[grammars.grammar == grammar].iloc[0]
    return OF_LANGUAGE if evaluated_on == "whole language" else OF_SAMPLE


def draw_level(axes: Axes, x: list[float], y: list[float], label: str) -> None:
    """Draw an exact ceiling and shade what is above it. That of a sample is dashed."""
    axes.fill_between(x, y, 1.06, color=FAINT, linewidth=0)
    line = (0, (2, 1)) if label == OF_SAMPLE else "-"
    axes.plot(x, y, color=INK, linewidth=1.2, linestyle=line, label=label)


def draw_intervals(
    axes: Axes, bounds: Bounds, label: str, exact: str = "exact ceiling", room: Iterable[float] = ()
) -> float:
    """Draw a step for each lookahead of `bounds`: a line if it is exact, and else a band.

    The axis also has the lookaheads in `room`. Returns where full context stands.
    """
    full = _lookahead_axis(axes, {*bounds, *room})
    half = axes.get_xlim()[1] - full
    for lookahead, (lower, upper) in bounds.items():
        x = [full - half, full + half] if lookahead == inf else [lookahead - 0.5, lookahead + 0.5]
        if lower < upper:
            axes.fill_between(x, upper, 1.06, color=FAINT, linewidth=0)
            axes.fill_between(x, lower, upper, color=BAND, linewidth=0.6, label=label)
            continue
        before = bounds.get(lookahead - 1) if lookahead < inf else None
        y = before[1] if before and before[0] == before[1] else upper
        draw_level(axes, [x[0], *x], [y, upper, upper], exact)
    return full


def language_bounds(curve: pd.DataFrame) -> Bounds:
    return dict(zip(curve.lookahead, zip(curve.lower, curve.upper, strict=True), strict=True))


def draw_language_ceiling(axes: Axes, curve: pd.DataFrame, room: Iterable[float] = ()) -> float:
    """Draw one curve of language_ceilings; returns where full context stands."""
    level = curve.confidence.min()
    interval = f"{level:.0%} interval" if level < 1 else "certain interval"
    label = f"{OF_LANGUAGE}, {interval}"
    return draw_intervals(axes, language_bounds(curve), label, OF_LANGUAGE, room)


def run_styles(runs: pd.DataFrame) -> Styles:
    """Each model's style, which is hollow if it never saw a tree."""
    styles = style.model_styles(runs.model)
    for model in runs.model[runs.objective == "unsupervised"]:
        styles[model]["markerfacecolor"] = "none"
    return styles


def is_crowded(runs: pd.DataFrame) -> bool:
    """Whether one panel could not tell these runs' models apart."""
    return runs.model.nunique() > len(MARKERS)


def draw_runs(axes: Axes, runs: pd.DataFrame, full: float, styles: Styles | None = None) -> None:
    """Mark each seed's exact match, side by side within the step of its lookahead.

    A panel of one model, which its title names, needs no `styles`.
    """
    if styles is None:
        runs = runs.assign(model="one seed")
        styles = run_styles(runs)
    seeds, models = sorted(set(runs.seed)), list(dict.fromkeys(runs.model))
    for order, model in enumerate(models):
        shown = runs[runs.model == model]
        slots = [order * len(seeds) + seeds.index(seed) for seed in shown.seed]
        offsets = [offset(slot, len(seeds) * len(models)) for slot in slots]
        x = shown.lookahead.replace(inf, full) + offsets
        axes.plot(x, shown.exact_match, ls="", ms=3.4, label=model, zorder=3, **styles[model])
    separate(axes, runs.lookahead[runs.lookahead < inf])


def staircase_figure(
    all_runs: pd.DataFrame,
    ceilings: pd.DataFrame,
    grammars: pd.DataFrame,
    titles: dict[str, str],
    language_ceilings: pd.DataFrame | None = None,
) -> Figure:
    """Draw runs under their ceilings: a column a grammar in `titles`, a row a kind of parser."""

    def draw_ceiling(axes: Axes, runs: pd.DataFrame) -> float:
        label = ceiling_label(grammars, runs.grammar.iloc[0])
        if label == OF_SAMPLE and language_ceilings is not None:
            curve = language_ceilings.merge(runs[_KIND].drop_duplicates())
            if curve.binarise.nunique() == 1:  # a run does not record how it binarises
                return draw_language_ceiling(axes, curve, runs.lookahead)
        known = _known_ceilings(runs, ceilings)
        return draw_intervals(axes, {k: (top, top) for k, top in known.items()}, label, label)

    runs = usual_runs(all_runs[all_runs.grammar.isin(titles)])
    styles = None if is_crowded(runs) else run_styles(all_runs)
    if styles is None:
        groups, columns, height = _by_model(runs, all_runs), 4, 1.9
    else:
        kinds = runs.groupby(["parser", "direction", "lookback"], sort=False)
        groups = [kind[kind.grammar == name] for _, kind in kinds for name in titles]
        groups = [group for group in groups if len(group)]
        columns, height = runs.grammar.nunique(), 2.1 if len(kinds) > 1 else 2.8
    figure, panels = style.wrapped(len(groups), columns, height, "exact match", sharey=True)
    for axes, shown in zip(panels, groups, strict=True):
        draw_runs(axes, shown, draw_ceiling(axes, shown), styles)
        first = shown.iloc[0]
        grammar, parser = titles[first.grammar], kind_title(first)
        if styles is None:
            model = style.in_words(first.model).replace(", ", ",\n")
            lines = dict.fromkeys([model, grammar, parser])  # a model may be named for its parser
            axes.set_title("\n".join(lines), fontsize="small")
        else:
            axes.set_title(f"{grammar}: {parser}")
    return style.with_legend(figure)


def _by_model(runs: pd.DataFrame, all_runs: pd.DataFrame) -> list[pd.DataFrame]:
    """Each model has a panel, unless it has one lookahead and a figure of its read-outs."""
    read_out = set(all_runs.model[all_runs.readout != "default"])
    groups = [group for _, group in runs.groupby(["grammar", "model"], sort=False)]
    swept = [g for g in groups if g.lookahead.nunique() > 1 or g.model.iloc[0] not in read_out]
    return swept or groups


def parser_title(parser: str) -> str:
    return style.in_words(parser).replace("-unlabelled", ", unlabelled")


def kind_title(run: "pd.Series[Any]") -> str:
    """The parser of a run or of a ceiling, with its direction and lookback if they are unusual."""
    backwards = ", right to left" if run.direction == "right-to-left" else ""
    window = f", lookback {run.lookback:.0f}" if run.get("lookback", inf) < inf else ""
    return f"{parser_title(run.parser)}{backwards}{window}"


def context_title(lookahead: float) -> str:
    return "full context" if lookahead == inf else f"lookahead {lookahead:.0f}"


def _known_ceilings(runs: pd.DataFrame, ceilings: pd.DataFrame) -> dict[float, float]:
    """The ceilings that the runs record, and those of their grammar at lookaheads between them."""
    known: dict[Any, float] = runs.groupby("lookahead").ceiling.max().to_dict()
    if runs.lookback.iloc[0] < inf or runs.parser.iloc[0] == "chart":  # there is no such curve
        return known
    last = max((lookahead for lookahead in known if lookahead < inf), default=0)
    curve = ceilings.merge(runs[_KIND].drop_duplicates())
    curve = curve[(curve.lookahead <= last) | (curve.lookahead == inf)]
    return dict(zip(curve.lookahead, curve.ceiling, strict=True)) | known
