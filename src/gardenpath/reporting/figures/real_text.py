"""Labelled F1 and exact match on each treebank, by lookahead."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.intervals import MEASURES, draw_series, swept_models
from gardenpath.reporting.style import grid, model_styles, shared_legend


def draw(treebank_scores: pd.DataFrame) -> Figure:
    rows = swept_models(treebank_scores)
    names, styles = list(dict.fromkeys(rows.panel)), model_styles(rows.model)
    figure, lines = grid(2, len(names), 2.2, sharex=True, sharey="row")
    for panels, (metric, measure) in zip(lines, MEASURES.items(), strict=True):
        panels[0].set_ylabel(measure)
        for axes, name in zip(panels, names, strict=True):
            own = rows[(rows.panel == name) & (rows.metric == metric)]
            draw_series(axes, own, "lookahead", sorted(set(rows.lookahead)), "score", styles)
    for top, bottom, name in zip(*lines, names, strict=True):
        top.set_title(name)
        bottom.set_xlabel("lookahead")
    shared_legend(figure, 5)
    return figure
