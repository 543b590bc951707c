"""Labelled F1 and exact match on each treebank, by lookahead."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.intervals import MEASURES, draw_series, swept_models
from gardenpath.reporting.style import grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=30,
    title="Scores on treebanks",
    caption="EVALB's scores on the test documents; means over seeds, with 95% intervals. The "
    "intervals are wide mostly because documents differ, which cancels in a paired difference. "
    "Parsers read words and their spelling, never gold tags. Under limited lookahead or on "
    "prefixes, a word's pretrained vector comes from the sentence cut after that word, and only "
    "the LSTMs above it look ahead.",
    tables=("treebank_scores",),
    subject="lookaheads",
    claims=("context-helps-pretrained",),
)


def draw(treebank_scores: pd.DataFrame) -> Figure:
    rows = swept_models(treebank_scores)
    names, styles = list(dict.fromkeys(rows.panel)), model_styles(rows.model)
    figure, lines = grid(2, len(names), 2.2, *MEASURES.values(), sharex=True, sharey="row")
    for panels, metric in zip(lines, MEASURES, strict=True):
        for axes, name in zip(panels, names, strict=True):
            scores = rows[(rows.panel == name) & (rows.metric == metric)]
            draw_series(axes, scores, "lookahead", sorted(set(rows.lookahead)), "score", styles)
    for top, bottom, name in zip(*lines, names, strict=True):
        top.set_title(name)
        bottom.set_xlabel("lookahead")
    return with_legend(figure, 5)
