"""The ceilings on exact match and on bracket F1, on G."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.style import INK, grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=160,
    title="Exact match against F1",
    caption="Two ceilings of distance parsers on G(m, 1) at lookahead 1. F1 is unlabelled and per "
    "sentence, without single words or the whole sentence. The theorems bound only exact match.",
    tables=("ceilings_of_f1",),
    claims=("s17-f1", "f1-ceiling"),
)


def draw(ceilings_of_f1: pd.DataFrame) -> Figure:
    figure, [[axes]] = grid(1, 1, 2.5)
    for shape, style in model_styles(ceilings_of_f1.branching).items():
        rows = ceilings_of_f1[ceilings_of_f1.branching == shape]
        axes.plot(rows.m, rows.f1, label=f"F1, {shape} chains", markerfacecolor="none", **style)
    exact = ceilings_of_f1.groupby("m").ceiling.max()
    axes.plot(exact, color=INK, marker=".", label="exact match, any chains")
    axes.set(xlabel="m", ylabel="ceiling", ylim=(0, 1), xticks=exact.index)
    return with_legend(figure)
