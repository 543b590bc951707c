"""The ceiling of each grammar's whole language, with the trained models under it."""

from math import ceil, inf

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.staircases import draw_intervals, draw_runs
from gardenpath.reporting.style import grid, model_styles, shared_legend

_KEYS = ["grammar", "parser", "direction"]


def draw(language_ceilings: pd.DataFrame, trained_vs_ceiling: pd.DataFrame | None = None) -> Figure:
    curves = list(language_ceilings.groupby([*_KEYS, "binarise"], sort=False))
    columns = min(len(curves), 3)
    figure, rows = grid(ceil(len(curves) / columns), columns, 2.0, sharey=True)
    panels = [axes for row in rows for axes in row]
    for axes, ((grammar, parser, direction, _), curve) in zip(panels, curves, strict=False):
        bounds = {
            None if lookahead == inf else int(lookahead): (lower, upper)
            for lookahead, lower, upper in curve[["lookahead", "lower", "upper"]].to_numpy()
        }
        level = curve.confidence.min()
        full = draw_intervals(
            axes, bounds, f"{level:.0%} interval" if level < 1 else "certain interval"
        )
        if trained_vs_ceiling is not None:
            runs = trained_vs_ceiling.merge(curve[[*_KEYS, "lookahead"]])
            draw_runs(axes, runs, "exact_match", full, model_styles(trained_vs_ceiling.model))
        backwards = ", right to left" if direction == "right-to-left" else ""
        axes.set(title=f"{grammar}: {parser}{backwards}", xlabel="lookahead (words)")
    for axes in panels[len(curves) :]:
        axes.set_visible(False)
    for row in rows:
        row[0].set_ylabel("exact match")
    shared_legend(figure, 5)
    return figure
