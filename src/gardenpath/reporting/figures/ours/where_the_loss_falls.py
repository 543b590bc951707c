"""The loss at each model's least lookahead, by the label and the length of a phrase."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.intervals import draw_series, swept_models, with_panels
from gardenpath.reporting.style import RULE, grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=40,
    title="Where the loss falls",
    caption="The labelled F1 lost at each model's least lookahead against full context, among the "
    "phrases with one label or with one length in words; bars are paired 95% intervals.",
    tables=("losses_by_part", "treebank_scores"),
    subject="lookaheads",
    claims=("context-helps-transitions",),
)


def draw(losses_by_part: pd.DataFrame, treebank_scores: pd.DataFrame) -> Figure:
    least = losses_by_part.groupby(["treebank", "model"]).lookahead.transform("min")
    rows = with_panels(losses_by_part[losses_by_part.lookahead == least], treebank_scores)
    groups = rows.groupby("panel", sort=False)
    styles = model_styles(swept_models(treebank_scores).model)
    figure, lines = grid(len(groups), 2, 1.7, "points lost", sharey="row", width_ratios=[4, 3])
    for panels, (name, losses) in zip(lines, groups, strict=True):
        for axes, aspect in zip(panels, ("label", "length"), strict=True):
            shown = losses[losses.by == aspect]
            draw_series(axes, shown, "part", list(dict.fromkeys(shown.part)), "loss", styles)
            axes.axhline(0, **RULE)
            axes.tick_params(axis="x", labelsize="small", labelrotation=30 * (aspect == "label"))
            axes.set_title(f"{', '.join(str(name).splitlines())}: by {aspect}")
    return with_legend(figure)
