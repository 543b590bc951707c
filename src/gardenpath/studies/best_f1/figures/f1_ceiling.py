from math import inf

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_series, with_gate
from gardenpath.plots.settings_axis import settings_axis
from gardenpath.plots.style import BAND, RULE, grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=122,
    title="The ceiling on labelled F1 of a treebank's grammar",
    caption="Above: the best labelled F1 of any parser of phrases without a beam, on the grammar's "
    "sentences of any length. With full context it shows the grammar's own ambiguity. Beneath: "
    "the points lost against full context. Bands are 95% intervals, and those of the loss are "
    "paired. A treebank's grammar is not the language: it knows nothing outside one rule, and a "
    "parser of real text can score above its ceiling. Any markers are parsers that were trained "
    "and tested on samples of that very grammar, each measured against itself with full context. "
    "One that makes poor use of full context can lose less than the best parser does.",
    tables=("best_f1",),
    optional_tables=("f1_shortfalls", "readiness"),
    claims=("trained-under-f1-ceiling",),
)


def draw(
    best_f1: pd.DataFrame,
    f1_shortfalls: pd.DataFrame | None = None,
    readiness: pd.DataFrame | None = None,
) -> Figure:
    curves = best_f1.groupby("treebank", sort=False)
    ylabels = "labelled F1 (%)", "points lost"
    figure, (tops, bottoms) = grid(2, len(curves), 2.1, *ylabels, sharey="row")
    for top, bottom, (treebank, curve) in zip(tops, bottoms, curves, strict=True):
        lookaheads, limited = list(curve.lookahead), curve[curve.lookahead < inf]
        _draw_bands(top, curve.lower, curve.upper)
        _draw_bands(bottom, limited.loss_lower, limited.loss_upper)
        if f1_shortfalls is not None:
            runs = f1_shortfalls[f1_shortfalls.treebank == treebank]
            runs = with_gate(runs.assign(readout="default"), readiness)
            has_loss = pd.to_numeric(runs.loss, errors="coerce").notna()
            losses = runs.assign(low=runs.loss_low, high=runs.loss_high)[has_loss]
            styles = model_styles(f1_shortfalls.model)
            draw_series(top, runs, "lookahead", lookaheads, "score", styles)
            draw_series(bottom, losses, "lookahead", lookaheads, "loss", styles)
        top.set_title(curve.grammar.iloc[0] or f"the grammar of {treebank}")
        for axes in top, bottom:
            settings_axis(axes, lookaheads)
        bottom.axhline(0, **RULE)
        bottom.set_xlabel("lookahead (words)")
    return with_legend(figure)


def _draw_bands(axes: Axes, lowers: "pd.Series[float]", uppers: "pd.Series[float]") -> None:
    for column, (lower, upper) in enumerate(zip(100 * lowers, 100 * uppers, strict=True)):
        sides = column - 0.5, column + 0.5
        axes.fill_between(sides, lower, upper, color=BAND, lw=0.8, label="the best possible parser")
