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
    figure, (losses, matches) = grid(2, len(names), 2.3, sharex="col")
    for name, upper, lower in zip(names, losses, matches, strict=True):
        for model, runs in validations[validations.grammar == name].groupby("model", sort=False):
            for axes, column in (upper, "validation_loss"), (lower, "exact_match"):
                _draw_curves(axes, runs, column, str(model), styles)
        upper.set(title=name, ylabel="", ylim=(0, None))
        lower.set(ylabel="", ylim=(-0.04, 1.06))
    losses[0].set_ylabel(_LOSS)
    matches[0].set_ylabel("exact match")
    return with_legend(figure, 4)


def _by_model(validations: pd.DataFrame) -> Figure:
    models, styles = validations.groupby("model", sort=False), model_styles(validations.grammar)
    figure, panels = wrapped(len(models), 4, 1.6, _LOSS)
    for axes, (model, runs) in zip(panels, models, strict=True):
        ylabel = axes.get_ylabel()
        for grammar, curves in runs.groupby("grammar", sort=False):
            _draw_curves(axes, curves, "validation_loss", str(grammar), styles)
        axes.set(title=str(model), ylabel=ylabel, ylim=(0, None))
    return with_legend(figure, 3)


def _draw_curves(axes: Axes, runs: pd.DataFrame, column: str, name: str, styles: Styles) -> None:
    """Draw the mean and range over seeds, at the least and at the most lookahead."""
    least, most = runs.lookahead.min(), runs.lookahead.max()
    for lookahead in sorted({least, most}):
        is_most = lookahead == inf or lookahead > least
        sns.lineplot(
            runs[runs.lookahead == lookahead],
            x="step",
            y=column,
            errorbar=("pi", 100),
            color=styles[name]["color"],
            linestyle="-" if is_most else "--",
            err_kws={"linewidth": 0},
            label=f"{name}, {'most' if is_most else 'least'} lookahead",
            legend=False,
            ax=axes,
        )
