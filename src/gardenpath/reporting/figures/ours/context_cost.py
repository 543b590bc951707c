"""The paired loss in labelled F1 against full context."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.intervals import draw_series, swept_models, with_panels
from gardenpath.reporting.style import RULE, model_styles, with_legend, wrapped

FIGURE = FigureEntry(
    order=20,
    title="What limited context costs on treebanks",
    caption="The labelled F1 that each model loses against itself with full context, on the same "
    "test documents and from the same seeds; bars are paired 95% intervals. Only the lookahead "
    "changes: the weights have the same shapes, and get the same training. At lookahead 0 a "
    "decision sees the word that is about to be read.",
    tables=("context_costs", "treebank_scores"),
    subject="lookaheads",
    claims=(
        "context-helps-distances",
        "distances-need-more-than-two-words",
        "transitions-need-more-than-two-words",
    ),
)


def draw(context_costs: pd.DataFrame, treebank_scores: pd.DataFrame) -> Figure:
    rows = with_panels(context_costs[context_costs.metric == "labelled_f1"], treebank_scores)
    groups = rows.groupby("panel", sort=False)
    styles = model_styles(swept_models(treebank_scores).model)
    figure, panels = wrapped(len(groups), 4, 2.6, "points of labelled F1 lost", sharey=True)
    for axes, (name, losses) in zip(panels, groups, strict=True):
        draw_series(axes, losses, "lookahead", sorted(set(rows.lookahead)), "loss", styles)
        axes.axhline(0, **RULE)
        axes.set(title=name, xlabel="lookahead")
    return with_legend(figure)
