"""Exact match against lookahead, with the ceiling as a staircase."""

from collections.abc import Mapping, Sequence
from math import ceil, inf
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.data_frames import usual_runs
from gardenpath.reporting import style
from gardenpath.reporting.style import BAND, FAINT, INK, Styles, model_styles, with_legend

Bounds = Mapping[float, tuple[float, float]]  # lower and upper, by lookahead; inf is full context
_ONE_STYLE = model_styles(["one seed"])


def plain_g(grammars: pd.DataFrame, branching: str) -> pd.DataFrame:
    """The rows of G(m, L') with one chain shape, neither mirrored nor joined, by size."""
    chosen = (grammars.branching == branching) & (grammars.orientation == "forward")
    return grammars[chosen].sort_values(["m", "gap"], kind="stable")


def grammar_titles(grammars: pd.DataFrame) -> dict[str, str]:
    return {row.grammar: f"G({row.m:.0f}, {row.gap:.0f})" for _, row in grammars.iterrows()}


def lookahead_axis(axes: Axes, last: int) -> float:
    """Label 0 to `last`, then full context; returns where that stands."""
    stride = ceil((last + 1) / 7)
    full = last + max(stride, 1.3, (last + 1) / 5)
    ticks = range(0, last + 1, stride)
    axes.set_xticks([*ticks, full], [*map(str, ticks), "full"])
    axes.set_xlim(-0.5, full + max(0.5, last / 16))
    axes.set_ylim(-0.04, 1.06)
    return full


def draw_ceiling(axes: Axes, steps: Sequence[float], at_full: float | None, label: str) -> float:
    """Shade what no parser can reach. `steps` start at lookahead 0."""
    full = lookahead_axis(axes, len(steps) - 1)
    edges = [index - 0.5 for index in range(len(steps) + 1)]
    pieces = [(list(steps), edges)]
    if at_full is not None:
        half = axes.get_xlim()[1] - full
        pieces.append(([at_full], [full - half, full + half]))
    for values, bounds in pieces:
        axes.stairs(values, bounds, baseline=1.06, fill=True, color=FAINT, linewidth=0)
        axes.stairs(values, bounds, baseline=None, color=INK, linewidth=1.2, label=label)
    return full


def draw_intervals(axes: Axes, bounds: Bounds, label: str, exact: str = "exact ceiling") -> float:
    """Draw a step for each lookahead: a line if it is exact, and else a band."""
    finite = [int(lookahead) for lookahead in bounds if lookahead < inf]
    full = lookahead_axis(axes, max(finite, default=0))
    half = axes.get_xlim()[1] - full
    if inf not in bounds:
        axes.set_xticks(range(0, max(finite) + 1, ceil((max(finite) + 1) / 7)))
        axes.xaxis.set_major_formatter("{x:.0f}")
        axes.set_xlim(min(finite) - 0.5, max(finite) + 0.5)
    for lookahead, (lower, upper) in bounds.items():
        x = [full - half, full + half] if lookahead == inf else [lookahead - 0.5, lookahead + 0.5]
        axes.fill_between(x, upper, 1.06, color=FAINT, linewidth=0)
        if lower < upper:
            axes.fill_between(x, lower, upper, color=BAND, linewidth=0.6, label=label)
            continue
        before = bounds.get(lookahead - 1) if lookahead < inf else None
        y = before[1] if before and before[0] == before[1] else upper
        axes.plot([x[0], *x], [y, upper, upper], color=INK, linewidth=1.2, label=exact)
    return full


def draw_runs(axes: Axes, runs: pd.DataFrame, full: float, styles: Styles) -> None:
    """Mark each seed's exact match, spread sideways so that equal scores stay visible."""
    seeds, models = sorted(set(runs.seed)), list(dict.fromkeys(runs.model))
    slots = len(seeds) * len(models)
    for order, model in enumerate(models):
        shown = runs[runs.model == model]
        offsets = (order * len(seeds) + shown.seed.map(seeds.index) + 0.5) / slots - 0.5
        hollow = {"markerfacecolor": "none"} if "unsupervised" in set(shown.objective) else {}
        x = shown.lookahead.replace(inf, full) + 0.7 * offsets
        looks: dict[str, Any] = {"linestyle": "", "markersize": 3.4, **styles[model], **hollow}
        axes.plot(x, shown.exact_match, label=model, zorder=3, **looks)


def staircase_figure(
    all_runs: pd.DataFrame, ceilings: pd.DataFrame, titles: dict[str, str], label: str = "ceiling"
) -> Figure:
    """Draw runs under their ceilings: a column a grammar in `titles`, a row a kind of parser."""
    runs = usual_runs(all_runs)
    runs = runs[runs.grammar.isin(titles)]
    names = [name for name in titles if name in set(runs.grammar)]
    styles = model_styles(all_runs.model)
    if style.is_crowded(runs):
        # Each model has a panel, unless it has one lookahead and a figure of its read-outs.
        read_out = set(all_runs.model[all_runs.readout != "default"])
        groups = [group for _, group in runs.groupby(["grammar", "model"], sort=False)]
        swept = [g for g in groups if g.lookahead.nunique() > 1 or g.model.iloc[0] not in read_out]
        figure, panels = style.wrapped(len(swept or groups), 4, 1.8, "exact match", sharey=True)
        for axes, shown in zip(panels, swept or groups, strict=True):
            first = shown.iloc[0]
            full = _draw_ceiling_of(axes, shown, ceilings, label)
            draw_runs(axes, shown.assign(model="one seed"), full, _ONE_STYLE)
            title = f"{first.model}\n{titles[first.grammar]}: {kind_title(first)}"
            axes.set_title(title, fontsize="small")
        return with_legend(figure)
    kinds = [kind for _, kind in runs.groupby(["parser", "direction", "lookback"], sort=False)]
    height = 2.1 if len(kinds) > 1 else 2.8
    figure, rows = style.grid(len(kinds), len(names), height, "exact match", sharey=True)
    for row, kind in zip(rows, kinds, strict=True):
        for axes, name in zip(row, names, strict=True):
            shown = kind[kind.grammar == name]
            if shown.empty:
                axes.set_visible(False)
                continue
            full = _draw_ceiling_of(axes, shown, ceilings, label)
            draw_runs(axes, shown, full, styles)
            axes.set(title=f"{titles[name]}: {kind_title(shown.iloc[0])}")
    return with_legend(figure, 6)


def kind_title(run: "pd.Series[Any]") -> str:
    backwards = ", right to left" if run.direction == "right-to-left" else ""
    window = f", lookback {run.lookback:.0f}" if run.lookback < inf else ""
    return f"{run.parser}{backwards}{window}"


def _draw_ceiling_of(axes: Axes, runs: pd.DataFrame, ceilings: pd.DataFrame, label: str) -> float:
    """Draw the ceilings that the runs record, and the grammar's curve in the gaps between them."""
    axes.set_xlabel("lookahead (words)")
    known: dict[Any, float] = runs.groupby("lookahead").ceiling.max().to_dict()
    if runs.lookback.iloc[0] < inf or runs.parser.iloc[0] == "chart":  # there is no such curve
        bounds = {lookahead: (ceiling, ceiling) for lookahead, ceiling in known.items()}
        return draw_intervals(axes, bounds, label, label)
    curve = ceilings.merge(runs[["grammar", "parser", "direction"]].drop_duplicates())
    known = dict(zip(curve.lookahead, curve.ceiling, strict=True)) | known
    last = int(max((k for k in runs.lookahead if k < inf), default=0))
    steps = [known.get(lookahead, known[inf]) for lookahead in range(last + 1)]
    return draw_ceiling(axes, steps, known[inf], label)
