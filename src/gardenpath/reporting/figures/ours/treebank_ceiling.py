"""Trained parsers under each treebank's own ceiling, and the part of it that is memory."""

from math import inf
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.data_frames import usual_runs
from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.intervals import swept_models
from gardenpath.reporting.staircases import draw_intervals, draw_runs
from gardenpath.reporting.style import BAND, model_styles, with_legend, wrapped

FIGURE = FigureEntry(
    order=60,
    title="A treebank's own ceiling",
    caption="The line is the best exact match that any parser of that kind can get on all trees "
    "of the treebank, and the markers are trained parsers on its test documents, one a seed. "
    "Exact match here is that of the ceiling: with punctuation, and of binary shapes for "
    "distances. The hatched part is won on trees with a prefix that occurs only once, which a "
    "parser can memorise. So the ceiling says little about new text.",
    tables=("treebank_ceilings",),
    optional_tables=("trained_vs_ceiling", "treebank_scores"),
)
_KIND = ["treebank", "parser", "direction"]
_MEMORY: dict[str, Any] = {"label": "won on trees with a unique prefix", "hatch": "///"}
_MEMORY |= {"fill": False, "edgecolor": BAND, "linewidth": 0, "zorder": 0}


def draw(
    treebank_ceilings: pd.DataFrame,
    trained_vs_ceiling: pd.DataFrame | None = None,
    treebank_scores: pd.DataFrame | None = None,
) -> Figure:
    drawn_elsewhere = [] if treebank_scores is None else list(swept_models(treebank_scores).model)
    groups = treebank_ceilings.groupby([*_KIND, "binarise"], sort=False)
    figure, panels = wrapped(len(groups), 4, 2.2, "exact match", sharey=True)
    runs = None if trained_vs_ceiling is None else _swept(trained_vs_ceiling, treebank_ceilings)
    for axes, ((treebank, parser, direction, _), curve) in zip(panels, groups, strict=True):
        bounds = {k: (top, top) for k, top in curve[["lookahead", "ceiling"]].to_numpy()}
        full = draw_intervals(axes, {inf: (1, 1), **bounds}, "", "the treebank's own ceiling")
        axes.bar(curve.lookahead, curve.memorised, 1, curve.ceiling - curve.memorised, **_MEMORY)
        if runs is not None:
            chosen = runs[(runs[_KIND] == [treebank, parser, direction]).all(axis=1)]
            draw_runs(axes, chosen, full, model_styles([*drawn_elsewhere, *runs.model]))
        backwards = ", right to left" if direction == "right-to-left" else ""
        axes.set(title=f"{treebank}{backwards}\n{parser}", xlabel="lookahead")
    return with_legend(figure, 3)


def _swept(runs: pd.DataFrame, ceilings: pd.DataFrame) -> pd.DataFrame:
    runs = usual_runs(runs[runs.objective == "supervised"]).rename(columns={"grammar": "treebank"})
    runs = runs.merge(ceilings[_KIND].drop_duplicates())
    return runs[runs.groupby(["treebank", "model"]).lookahead.transform("min") < inf]
