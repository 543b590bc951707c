"""Validation loss during training."""

import textwrap

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.style import in_words, model_styles, with_legend, wrapped

FIGURE = FigureEntry(
    order=200,
    title="Learning curves",
    caption="The loss on validation during training: a marker for each check, with the mean and "
    "range over seeds. It is the negative log-likelihood of what the model predicts. Each head "
    "has its own loss, so panels are not comparable. Where a panel has several grammars or "
    "treebanks, it shows only the most lookahead.",
    notes={
        "unsupervised": "A language model predicts the words.",
        "loss annealed": "The annealed loss trains for something else, so under it this one can "
        "rise.",
        "ranking hinge": "A hinge loss stands in for the likelihood where a head has one.",
    },
    tables=("validations",),
)
_MOST_PAIRS = 8  # of data and model, for each to have a panel
_LETTERS_ACROSS = 105  # of titles, in a row of panels


def draw(validations: pd.DataFrame) -> Figure:
    pairs = validations.groupby(["grammar", "model"])
    if pairs.ngroups <= _MOST_PAIRS:
        names = validations.lookahead.map("lookahead {:.0f}".format)
        rows = validations.assign(
            panel=validations.model + "\n" + validations.grammar,
            line=names.replace("lookahead inf", "full context"),
        )
    else:
        rows = validations[validations.lookahead == pairs.lookahead.transform("max")]
        rows = rows.assign(panel=rows.model, line=rows.grammar)
    groups, styles = rows.groupby("panel", sort=False), model_styles(rows.line)
    columns = 4 if len(groups) <= 12 else 5
    figure, panels = wrapped(
        len(groups), columns, 1.7 if len(groups) > 2 else 2.4, "loss a sentence"
    )
    for axes, (panel, runs) in zip(panels, groups, strict=True):
        for line, checks in runs.groupby("line", sort=False):
            losses, style = checks.groupby("step").validation_loss, styles[str(line)]
            mean, shade = losses.mean(), style["color"]
            axes.fill_between(mean.index, losses.min(), losses.max(), color=shade, alpha=0.2, lw=0)
            axes.plot(mean, label=line, markersize=3, linewidth=0.9, **style)
        axes.update_datalim([(0, 0)])
        axes.locator_params(nbins=4)
        parts = map(in_words, str(panel).splitlines())
        title = "\n".join(textwrap.fill(part, _LETTERS_ACROSS // columns) for part in parts)
        axes.set(title=title, xlabel="step")
    return with_legend(figure)
