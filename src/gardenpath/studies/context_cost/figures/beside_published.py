from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_forest
from gardenpath.plots.staircases import context_title
from gardenpath.plots.style import BAND, COLOURS, grid, in_words, with_legend

FIGURE = FigureEntry(
    order=35,
    title="Beside published parsers, on other data",
    caption="Labelled F1 of our parsers on frozen pretrained vectors, with 95% intervals, and of "
    "published ones. Theirs are on other data: they were trained on the whole Penn Treebank, and "
    "tested on its section 23. Their encoders are larger too. So compare how the scores change "
    "with the lookahead, and not their heights. The table names each source.",
    tables=("published_incremental",),
)


def draw(published_incremental: pd.DataFrame) -> Figure:
    rows = published_incremental
    rows = rows.assign(name=rows.parser.map(in_words) + ", " + rows.lookahead.map(context_title))
    for end in "low", "high":
        rows[end] = pd.to_numeric(rows[end], errors="coerce").fillna(rows.labelled_f1)
    figure, [[axes]] = grid(1, 1, 0.6 + 0.2 * len(rows))
    ours: dict[str, Any] = {"label": "ours", "color": COLOURS[0], "marker": "o"}
    theirs: dict[str, Any] = {"label": "published, on other data", "color": BAND, "marker": "s"}
    for shown, looks in (rows[rows.source == "ours"], ours), (rows[rows.source != "ours"], theirs):
        draw_forest(axes, shown, list(rows["name"]), "labelled_f1", **looks)
    axes.set_xlabel("labelled F1 (%)")
    return with_legend(figure)
