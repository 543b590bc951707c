"""How well each predictor follows people's slowdowns, between and within constructions."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_forests
from gardenpath.plots.style import RULE, grid, model_styles, with_legend
from gardenpath.studies.garden_paths.measures import ALL_PAIRS, WITHIN

FIGURE = FigureEntry(
    order=137,
    title="Predictors against people",
    caption="The correlation of each predictor's effect with people's slowdown, with 95% intervals "
    "over items. Over all pairs, it may reflect no more than the means of the constructions. "
    "Within constructions, those means are taken out. Surprisal is summed from the critical word "
    "on, and the reading is measured just before that word.",
    tables=("item_correlations",),
    claims=("share-adds-to-surprisal", "share-adds-within-constructions"),
)


def draw(item_correlations: pd.DataFrame) -> Figure:
    names = list(dict.fromkeys(item_correlations["name"]))
    regions = item_correlations.groupby("region", sort=False)
    figure, [panels] = grid(1, len(regions), 0.8 + 0.25 * len(names), sharex=True, sharey=True)
    for axes, (region, rows) in zip(panels, regions, strict=True):
        draw_forests(axes, rows, names, "r", "scope", model_styles([ALL_PAIRS, WITHIN]))
        axes.axvline(0, **RULE)
        axes.set(title=str(region), xlabel="correlation")
    return with_legend(figure)
