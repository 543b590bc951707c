from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.settings_axis import join_neighbours
from gardenpath.plots.style import FAINT, INK, grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=160,
    title="Exact match against F1",
    caption="Two ceilings of distance parsers on G(m, 1) at lookahead 1, with m on a logarithmic "
    "scale; the legend gives each at its largest m. F1 is unlabelled and per sentence, without "
    "single words or the whole sentence. The theorems bound only exact match. As m grows, F1 "
    "levels off near 1/2 on left and right chains, but on balanced chains it falls below that.",
    tables=("ceilings_of_f1",),
    claims=("s17-f1", "f1-ceiling"),
)


def draw(ceilings_of_f1: pd.DataFrame) -> Figure:
    figure, [[axes]] = grid(1, 1, 2.7)
    for shape, style in model_styles(ceilings_of_f1.branching).items():
        f1 = ceilings_of_f1[ceilings_of_f1.branching == shape].set_index("m").f1.sort_index()
        _draw_curve(axes, f1, f"F1, {shape} chains", markerfacecolor="none", **style)
    exact = ceilings_of_f1.groupby("m").ceiling.max()
    _draw_curve(axes, exact, "exact match, any chains", color=INK, marker=".")
    axes.set_xscale("log", base=2)
    ticks = [2**power for power in range(1, int(exact.index.max()).bit_length())]
    axes.set_xticks(ticks, map(str, ticks))
    axes.set(xlabel="m", ylabel="ceiling", ylim=(0, 1), yticks=[0, 0.25, 0.5, 0.75, 1])
    axes.grid(axis="y", color=FAINT)
    return with_legend(figure)


def _draw_curve(axes: Axes, by_m: "pd.Series[float]", name: str, **looks: Any) -> None:
    label = f"{name}: {by_m.iloc[-1]:.3f}"
    axes.plot(by_m, linestyle="", label=label, **looks)
    join_neighbours(axes, by_m.index, by_m.index, by_m, looks["color"])
