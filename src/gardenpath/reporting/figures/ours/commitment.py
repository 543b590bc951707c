"""What each network gains on a treebank from not committing greedily."""

from math import inf

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.intervals import draw_forest
from gardenpath.reporting.style import COLOURS, MARKERS, RULE, grid, with_legend

FIGURE = FigureEntry(
    order=50,
    title="The cost of committing early",
    caption="Each row is one set of networks, read out as its name says instead of greedily; bars "
    "are paired 95% intervals. The encoder sees no more than before, but the final choice among "
    "the surviving histories may use the whole sentence.",
    tables=("readout_gains",),
    claims=("beam-helps-transitions",),
)


def draw(readout_gains: pd.DataFrame) -> Figure:
    rows = readout_gains[readout_gains.metric != "exact_match"]
    rows = rows.drop_duplicates(["treebank", "model", "lookahead", "readout"])
    context = rows.lookahead.map(lambda k: "full context" if k == inf else f"lookahead {k:.0f}")
    readout = rows.readout.replace("viterbi", "global")
    rows = rows.assign(name=rows.treebank + ", " + rows.model + ", " + context + ", " + readout)
    figure, [[axes]] = grid(1, 1, 0.6 + 0.2 * len(rows))
    measures = {"labelled_f1": "labelled F1", "sentence_f1": "unlabelled sentence F1"}
    for index, (metric, measure) in enumerate(measures.items()):
        if len(gains := rows[rows.metric == metric]):
            looks = {"color": COLOURS[index], "marker": MARKERS[index], "label": measure}
            draw_forest(axes, gains, list(rows["name"]), "gain", **looks)
    axes.axvline(0, **RULE)
    axes.set_xlabel("points gained over the default, greedy read-out")
    return with_legend(figure)
