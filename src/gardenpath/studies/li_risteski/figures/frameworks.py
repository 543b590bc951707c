import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.style import COLOURS, RULE, grid

FIGURE = FigureEntry(
    order=170,
    title="Distances against transitions",
    caption="Each point is a small random treebank at lookahead 0, 1 or 2. The distance ceiling "
    "is from z3, and the transition ceilings from the dynamic program.",
    tables=("ceilings_by_framework",),
    claims=("s3-connection", "distance-equals-shift-reduce"),
    on_request=True,
)


def draw(ceilings_by_framework: pd.DataFrame) -> Figure:
    figure, [row] = grid(1, 2, 2.6, "transition ceiling", sharex=True, sharey=True)
    for axes, column, colour in zip(row, ("shift_reduce", "top_down"), COLOURS, strict=False):
        axes.axline((0, 0), slope=1, **RULE)
        x, y = ceilings_by_framework.distance, ceilings_by_framework[column]
        axes.plot(x, y, "o", color=colour, ms=3)
        title = f"unlabelled {column.replace('_', '-')}"
        axes.set(title=title, xlabel="distance ceiling", xlim=(0, 1.04), ylim=(0, 1.04))
    return figure
