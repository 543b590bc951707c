"""Scores on treebanks as markers with their intervals."""

from collections.abc import Sequence
from math import inf
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from gardenpath.reporting.style import FAINT, Styles

MEASURES = {"labelled_f1": "labelled F1 (%)", "exact_match": "exact match (%)"}
_MARKS: dict[str, Any] = {"markersize": 3.5, "linewidth": 0.9}


def experiment_scores(
    name: str, experiments: pd.DataFrame, treebank_scores: pd.DataFrame
) -> pd.DataFrame:
    """One experiment's scores with full context, by `role`, and those of the sampling grammars."""
    members = experiments[experiments.experiment == name].rename(columns={"data": "treebank"})
    grammars = members[["treebank", "role"]].drop_duplicates().assign(model="own-grammar")
    usual = (treebank_scores.lookahead == inf) & (treebank_scores.readout == "default")
    wanted = pd.concat([members[["treebank", "role", "model"]], grammars])
    return wanted.merge(treebank_scores[usual])


def swept_models(treebank_scores: pd.DataFrame) -> pd.DataFrame:
    """The labelled scores of models with several lookaheads, and of others on the same encoders."""
    rows = treebank_scores[treebank_scores.readout == "default"]
    rows = rows[rows.metric != "sentence_f1"]
    limited = rows[rows.lookahead < inf][["treebank", "encoder"]].drop_duplicates()
    rows = rows.merge(limited)
    backwards = (rows.direction == "right-to-left").map({True: "\nright to left", False: ""})
    frozen = (rows.encoder == "pretrained").map({True: "\npretrained", False: ""})
    return rows.assign(panel=rows.treebank + backwards + frozen)  # those that are drawn together


def with_panels(rows: pd.DataFrame, treebank_scores: pd.DataFrame) -> pd.DataFrame:
    """The rows of the swept models, each with its `panel`."""
    panels = swept_models(treebank_scores)[["treebank", "model", "panel"]].drop_duplicates()
    return panels.merge(rows)


def draw_series(
    axes: Axes, rows: pd.DataFrame, along: str, order: Sequence[Any], value: str, styles: Styles
) -> None:
    """Draw each model's `value` at each place of `order`, joined if those are numbers."""
    models = list(dict.fromkeys(rows.model))
    for index, model in enumerate(models):
        points = rows[rows.model == model]
        points = points.assign(x=points[along].map(list(order).index)).sort_values("x")
        shift = (index - (len(models) - 1) / 2) * min(0.16, 0.7 / len(models))
        reach = [points[value] - points.low, points.high - points[value]]
        line = "none" if isinstance(order[0], str) else "-"
        looks = {**_MARKS, "linestyle": line, **styles[model]}
        axes.errorbar(points.x + shift, points[value], reach, label=model, **looks)
    names = ["full" if x == inf else x if isinstance(x, str) else f"{x:.0f}" for x in order]
    axes.set_xticks(range(len(order)), names)
    axes.set_xlim(-0.5, len(order) - 0.5)
    axes.grid(axis="y", color=FAINT)


def draw_forest(
    axes: Axes, rows: pd.DataFrame, names: Sequence[str], value: str, **looks: Any
) -> None:
    """Draw an interval for each of `names`, top down; `rows` has a column `name`."""
    reach = [rows[value] - rows.low, rows.high - rows[value]]
    places = rows["name"].map(list(names).index)
    axes.errorbar(rows[value], places, xerr=reach, linestyle="none", **_MARKS, **looks)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="both", color=FAINT)
