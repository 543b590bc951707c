"""Validation loss and exact match during training."""

from math import inf

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from gardenpath.reporting.style import grid, model_styles, shared_legend


def draw(validations: pd.DataFrame) -> Figure:
    names = list(dict.fromkeys(validations.grammar))
    styles = model_styles(validations.model)
    figure, (losses, matches) = grid(2, len(names), 2.1, sharex="col")
    for name, upper, lower in zip(names, losses, matches, strict=True):
        for model, own in validations[validations.grammar == name].groupby("model", sort=False):
            for lookahead in sorted({own.lookahead.min(), own.lookahead.max()}):
                reach = "full context" if lookahead == inf else f"lookahead {lookahead:.0f}"
                for axes, column in (upper, "validation_loss"), (lower, "exact_match"):
                    sns.lineplot(
                        own[own.lookahead == lookahead],
                        x="step",
                        y=column,
                        errorbar=("pi", 100),
                        color=styles[str(model)]["color"],
                        linestyle="-" if lookahead == inf else "--",
                        err_kws={"linewidth": 0},
                        label=f"{model}, {reach}",
                        legend=False,
                        ax=axes,
                    )
        upper.set(title=name, ylabel="", ylim=(0, None))
        lower.set(ylabel="", ylim=(-0.04, 1.06))
    losses[0].set_ylabel("loss (nats a sentence)")
    matches[0].set_ylabel("exact match")
    shared_legend(figure, 3)
    return figure
