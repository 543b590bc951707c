"""How wide a beam keeps ordinary sentences' trees, and the garden paths' readings."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.style import BAND, FAINT, INK, grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=138,
    title="How wide a beam keeps the right tree",
    caption="The share of sentences whose tree stays in the grammar's beam to the last word. Thick "
    "lines are held-out sentences with their gold trees, and the dotted ones mark the share that "
    "the grammar can derive at all. A garden path has an easier task: its tree is the likeliest "
    "with the meant brackets. So compare it with its control.",
    tables=("beam_widths",),
)
_THIN: dict[str, Any] = {"markersize": 3.5, "linewidth": 0.9}


def draw(beam_widths: pd.DataFrame) -> Figure:
    figure, [panels] = grid(1, 2, 2.3, "sentences kept (%)", sharex=True, sharey=True)
    held_out = beam_widths[beam_widths.construction == ""].groupby("sentences", sort=False)
    items = beam_widths[beam_widths.construction != ""]
    styles = model_styles(items.construction)
    for axes, version in zip(panels, ("ambiguous", "control"), strict=True):
        for (sentences, rows), colour in zip(held_out, (INK, BAND), strict=False):
            label = f"held out, {sentences}"
            axes.plot(rows.width, rows.share, color=colour, linewidth=2.2, label=label)
            derivable = 100 * rows.derivable.iloc[0] / rows["count"].iloc[0]
            axes.axhline(derivable, color=colour, linewidth=0.8, linestyle=":")
        constructions = items[items.sentences == version].groupby("construction", sort=False)
        for name, rows in constructions:
            axes.plot(rows.width, rows.share, label=name, **_THIN, **styles[str(name)])
        title = "beside the garden paths" if version == "ambiguous" else "beside their controls"
        axes.set(title=title, xscale="log", xlabel="width of the beam", ylim=(-3, 103))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.grid(color=FAINT)
    return with_legend(figure)
