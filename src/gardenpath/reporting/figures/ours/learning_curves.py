"""Validation loss and exact match during training."""

from math import inf

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.style import Styles, grid, is_crowded, model_styles, with_legend, wrapped

FIGURE = FigureEntry(
    order=200,
    title="Learning curves",
    caption="Mean and range over seeds on the validation sentences, at each model's least and "
    "most lookahead. The loss is each head's own: as a rule the negative log-likelihood of the "
    "tree, or of the words for a language model.",
    tables=("validations",),
)
_LOSS = "loss (nats a sentence)"


def draw(validations: pd.DataFrame) -> Figure:
    if is_crowded(validations):
        return _by_model(validations)
    names = list(dict.fromkeys(validations.grammar))
    styles = model_styles(validations.model)
    figure, (losses, matches) = grid(2, len(names), 2.3, _LOSS, "exact match", sharex="col")
    for name, upper, lower in zip(names, losses, matches, strict=True):
        for model, runs in validations[validations.grammar == name].groupby("model", sort=False):
            for axes, column in (upper, "validation_loss"), (lower, "exact_match"):
                _draw_curves(axes, runs, column, str(model), styles)
        upper.set(title=name, ylim=(0, None))
        lower.set(ylim=(-0.04, 1.06))
    return with_legend(figure)


def _by_model(validations: pd.DataFrame) -> Figure:
    models, styles = validations.groupby("model", sort=False), model_styles(validations.grammar)
    figure, panels = wrapped(len(models), 4, 1.6, _LOSS)
    for axes, (model, runs) in zip(panels, models, strict=True):
        for grammar, curves in runs.groupby("grammar", sort=False):
            _draw_curves(axes, curves, "validation_loss", str(grammar), styles)
        axes.set(title=str(model), ylim=(0, None))
    return with_legend(figure, 3)


def _draw_curves(axes: Axes, runs: pd.DataFrame, column: str, name: str, styles: Styles) -> None:
    """Draw the mean and range over seeds, at the least and at the most lookahead."""
    ylabel = axes.get_ylabel()
    least, most = runs.lookahead.min(), runs.lookahead.max()
    for lookahead in sorted({least, most}):
        is_most = lookahead == inf or lookahead > least
        line, end = ("-", "most") if is_most else ("--", "least")
        looks = {"color": styles[name]["color"], "linestyle": line, "err_kws": {"linewidth": 0}}
        looks |= {"label": f"{name}, {end} lookahead", "legend": False}
        shown = runs[runs.lookahead == lookahead]
        sns.lineplot(shown, x="step", y=column, errorbar=("pi", 100), ax=axes, **looks)
    axes.set_ylabel(ylabel)  # seaborn fills in an empty one
