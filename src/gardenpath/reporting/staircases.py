"""Exact match against lookahead, with the ceiling as a staircase."""

from collections.abc import Mapping, Sequence
from math import ceil, inf
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.reporting.style import BAND, FAINT, INK, grid, model_styles, shared_legend


def plain_g(grammars: pd.DataFrame, branching: str) -> pd.DataFrame:
    """The rows of G(m, L') with one chain shape, neither mirrored nor joined, by size."""
    chosen = (grammars.branching == branching) & (grammars.orientation == "forward")
    return grammars[chosen].sort_values(["m", "gap"], kind="stable")


def grammar_titles(grammars: pd.DataFrame) -> dict[str, str]:
    return {
        row["grammar"]: f"G({row['m']:.0f}, {row['gap']:.0f})" for _, row in grammars.iterrows()
    }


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


def draw_intervals(
    axes: Axes, bounds: Mapping[int | None, tuple[float, float]], label: str
) -> float:
    """A step for each lookahead (None is full context): a line if exact, else a band."""
    finite = [lookahead for lookahead in bounds if lookahead is not None]
    full = lookahead_axis(axes, max(finite, default=0))
    half = axes.get_xlim()[1] - full
    if None not in bounds:
        axes.set_xlim(min(finite) - 0.5, max(finite) + 0.5)
    for lookahead, (lower, upper) in bounds.items():
        x = [full - half, full + half] if lookahead is None else [lookahead - 0.5, lookahead + 0.5]
        axes.fill_between(x, upper, 1.06, color=FAINT, linewidth=0)
        if lower < upper:
            axes.fill_between(x, lower, upper, color=BAND, linewidth=0.6, label=label)
            continue
        before = bounds.get(lookahead - 1) if lookahead else None
        y = before[1] if before and before[0] == before[1] else upper
        axes.plot([x[0], *x], [y, upper, upper], color=INK, linewidth=1.2, label="exact ceiling")
    return full


def draw_runs(
    axes: Axes, runs: pd.DataFrame, column: str, full: float, styles: dict[str, dict[str, Any]]
) -> None:
    """One marker a seed, spread sideways so that equal scores stay visible."""
    seeds, models = sorted(set(runs.seed)), list(dict.fromkeys(runs.model))
    slots = len(seeds) * len(models)
    for order, model in enumerate(models):
        own = runs[runs.model == model]
        offsets = (order * len(seeds) + own.seed.map(seeds.index) + 0.5) / slots - 0.5
        hollow = {"markerfacecolor": "none"} if "unsupervised" in set(own.objective) else {}
        x = own.lookahead.replace(inf, full) + 0.7 * offsets
        style: dict[str, Any] = styles[model] | hollow
        axes.plot(x, own[column], linestyle="", markersize=3.4, label=model, zorder=3, **style)


def staircase_figure(
    all_runs: pd.DataFrame, ceilings: pd.DataFrame, titles: dict[str, str], label: str = "ceiling"
) -> Figure:
    """A column for each grammar in `titles`, and a row for each kind of parser."""
    runs = all_runs[all_runs.grammar.isin(titles)]
    names = [name for name in titles if name in set(runs.grammar)]
    kinds = list(dict.fromkeys(zip(runs.parser, runs.direction, strict=True)))
    figure, panels = grid(len(kinds), len(names), 2.1 if len(kinds) > 1 else 2.8, sharey=True)
    for row, (parser, direction) in zip(panels, kinds, strict=True):
        for axes, name in zip(row, names, strict=True):
            own, curve = (
                table[
                    (table.grammar == name)
                    & (table.parser == parser)
                    & (table.direction == direction)
                ]
                for table in (runs, ceilings)
            )
            if own.empty:
                axes.set_visible(False)
                continue
            # A run's own ceiling comes first; the grammar's curve fills the gaps between runs.
            known: dict[Any, float] = dict(zip(curve.lookahead, curve.ceiling, strict=True))
            known |= own.groupby("lookahead").ceiling.max().to_dict()
            last = int(max((k for k in own.lookahead if k < inf), default=0))
            steps = [known.get(lookahead, known[inf]) for lookahead in range(last + 1)]
            full = draw_ceiling(axes, steps, known[inf], label)
            draw_runs(axes, own, "exact_match", full, model_styles(all_runs.model))
            backwards = ", right to left" if direction == "right-to-left" else ""
            axes.set(title=f"{titles[name]}: {parser}{backwards}", xlabel="lookahead (words)")
        row[0].set_ylabel("exact match")
    shared_legend(figure)
    return figure
