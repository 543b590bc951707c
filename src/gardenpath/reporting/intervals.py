"""Scores on treebanks as markers with their intervals."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from gardenpath.reporting.style import BAND, FAINT

MEASURES = {"labelled_f1": "labelled F1 (%)", "exact_match": "exact match (%)"}

Styles = Mapping[str, Mapping[str, Any]]


def swept_models(treebank_scores: pd.DataFrame) -> pd.DataFrame:
    """The labelled scores of models with several lookaheads, and of others on the same encoders.

    `panel` groups those that are drawn together.
    """
    rows = treebank_scores[treebank_scores.readout == "default"]
    rows = rows[rows.metric != "sentence_f1"]
    limited = rows[rows.lookahead < inf][["treebank", "encoder"]].drop_duplicates()
    rows = rows.merge(limited)
    backwards = (rows.direction == "right-to-left").map({True: "\nright to left", False: ""})
    frozen = (rows.encoder == "pretrained").map({True: "\npretrained", False: ""})
    return rows.assign(panel=rows.treebank + backwards + frozen)


def with_panels(rows: pd.DataFrame, treebank_scores: pd.DataFrame) -> pd.DataFrame:
    panels = swept_models(treebank_scores)[["treebank", "model", "panel"]].drop_duplicates()
    return panels.merge(rows)


def draw_series(
    axes: Axes, rows: pd.DataFrame, along: str, order: Sequence[Any], value: str, styles: Styles
) -> None:
    """For each model, its `value` at each place of `order`; joined if those are numbers."""
    models = list(dict.fromkeys(rows.model))
    for index, model in enumerate(models):
        own = rows[rows.model == model]
        own = own.assign(x=own[along].map(list(order).index)).sort_values("x")
        shift = (index - (len(models) - 1) / 2) * min(0.16, 0.7 / len(models))
        reach = [own[value] - own.low, own.high - own[value]]
        line = "none" if isinstance(order[0], str) else "-"
        looks = {"markersize": 3.5, "linewidth": 0.9, "linestyle": line, **styles[model]}
        axes.errorbar(own.x + shift, own[value], reach, label=model, **looks)
    names = ["full" if x == inf else x if isinstance(x, str) else f"{x:.0f}" for x in order]
    axes.set_xticks(range(len(order)), names)
    axes.set_xlim(-0.5, len(order) - 0.5)
    axes.grid(axis="y", color=FAINT)


def draw_zero(axes: Axes) -> None:
    axes.axhline(0, color=BAND, linewidth=0.8, zorder=1)


def draw_forest(
    axes: Axes, rows: pd.DataFrame, names: Sequence[str], value: str, **looks: Any
) -> None:
    """A line for each of `names`, top down; `rows` has a column `name`."""
    reach = [rows[value] - rows.low, rows.high - rows[value]]
    places = rows["name"].map(list(names).index)
    looks = {"markersize": 3.5, "linewidth": 0.9, "linestyle": "none", **looks}
    axes.errorbar(rows[value], places, xerr=reach, **looks)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="both", color=FAINT)
