"""Validation loss during training."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.style import model_styles, with_legend, wrapped

FIGURE = FigureEntry(
    order=200,
    title="Learning curves",
    caption="The validation loss of each model at its most lookahead: a marker for each check, "
    "with the mean and range over seeds. As a rule it is the negative log-likelihood of the tree, "
    "or of the words for a language model; under the annealed loss, which trains for something "
    "else, it can rise. Each head has its own loss, so panels are not comparable.",
    tables=("validations",),
)


def draw(validations: pd.DataFrame) -> Figure:
    most = validations.groupby(["grammar", "model"]).lookahead.transform("max")
    models = validations[validations.lookahead == most].groupby("model", sort=False)
    styles = model_styles(validations.grammar)
    figure, panels = wrapped(len(models), 4, 1.7, "loss a sentence")
    for axes, (model, runs) in zip(panels, models, strict=True):
        for grammar, checks in runs.groupby("grammar", sort=False):
            losses, style = checks.groupby("step").validation_loss, styles[str(grammar)]
            mean, shade = losses.mean(), style["color"]
            axes.fill_between(mean.index, losses.min(), losses.max(), color=shade, alpha=0.2, lw=0)
            axes.plot(mean, label=grammar, markersize=3, linewidth=0.9, **style)
        axes.update_datalim([(0, 0)])
        axes.locator_params(nbins=4)
        axes.set(title=str(model), xlabel="step")
    return with_legend(figure, 5)
