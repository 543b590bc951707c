from math import inf

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_estimates
from gardenpath.plots.style import FAINT, Styles, grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=15,
    title="Accuracy against delay",
    caption="Each parser's score on the test part, against the words that it waits on average; "
    "bars are 95% intervals. The delay of a bracket or an arc runs from its last word to the word "
    "at which the parser settles it. A line joins one parser's lookaheads, from the least to full "
    "context, where it waits for the end of the sentence. A lookahead is not the same wait in "
    "every system, so compare parsers at one delay. For phrases, the lower row counts from a "
    "phrase's first word until its label is settled. The root's arc always waits for the end.",
    tables=("delays",),
    claims=("attach-juxtapose-loses-more-than-in-order", "later-top-down-loses-less-than-in-order"),
)
_MEASURES = {"labelled_f1": "labelled F1 (%)", "las": "LAS (%)"}
_MEASURES |= {"sentence_f1": "unlabelled F1 (%)", "uas": "UAS (%)"}
_WAITS = {"delay": "delay (words)", "naming_delay": "words until named"}
_TICKS = 0, 1, 2, 4, 8, 16, 32, 64


def draw(delays: pd.DataFrame) -> Figure:
    rows = delays[delays.readout == "default"]
    rows = rows.assign(naming_delay=pd.to_numeric(rows.naming_delay, errors="coerce"))
    styles, treebanks = model_styles(rows.model), rows.groupby("treebank", sort=False)
    waits = [wait for wait in _WAITS if rows[wait].notna().any()]
    figure, lines = grid(len(waits), len(treebanks), 2.3, sharex="row")
    for column, (treebank, scores) in enumerate(treebanks):
        # One measure to a panel, so a parser without labels stands beside none that has them.
        metric = next(metric for metric in _MEASURES if metric in set(scores.metric))
        lines[0][column].set_title(str(treebank).replace(", ", "\n"))
        for panels, wait in zip(lines, waits, strict=True):
            shown = scores[scores.metric == metric].dropna(subset=wait)
            _draw_curves(panels[column], shown, wait, styles)
            panels[column].set(
                xlabel=_WAITS[wait], ylabel=_MEASURES[metric], visible=len(shown) > 0
            )
    for panels, wait in zip(lines, waits, strict=True):
        longest = 1.25 * rows[wait].max() + 0.25
        ticks = [tick for tick in _TICKS if tick <= longest]
        panels[0].set_xticks(ticks, map(str, ticks))
        panels[0].set_xlim(-0.2, longest)
    return with_legend(figure)


def _draw_curves(axes: Axes, scores: pd.DataFrame, wait: str, styles: Styles) -> None:
    """The line to full context is dotted, since it passes lookaheads that were not run."""
    axes.set_xscale("symlog", linthresh=2, base=2)
    axes.grid(color=FAINT)
    for model, points in scores.sort_values("lookahead").groupby("model", sort=False):
        looks = styles[str(model)]
        draw_estimates(axes, points[wait], points, "score", label=model, **looks)
        for part, line in (points[points.lookahead < inf], "solid"), (points[-2:], "dotted"):
            axes.plot(part[wait], part.score, color=looks["color"], linestyle=line, linewidth=0.9)
