"""Scores as markers with their intervals."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.plots.settings_axis import join_neighbours, offset, settings_axis
from gardenpath.plots.style import FAINT, INK, Styles, grid

MEASURES = {
    "labelled_f1": "labelled F1",
    "sentence_f1": "unlabelled F1",
    "exact_match": "exact match",
}
_MARKS: dict[str, Any] = {"markersize": 3.5, "linewidth": 0.9, "linestyle": "none"}
_HOLLOW: dict[str, Any] = {"markersize": 5, "markerfacecolor": "white", "linestyle": "none"}
_SYSTEM = ["treebank", "model", "lookahead", "readout"]


def experiment_scores(
    name: str,
    experiments: pd.DataFrame,
    treebank_scores: pd.DataFrame,
    readiness: pd.DataFrame | None,
) -> pd.DataFrame:
    """One experiment's scores at each model's most lookahead, and its grammars', with `role`."""
    members = experiments[experiments.experiment == name].rename(columns={"data": "treebank"})
    grammars = members[["treebank", "role"]].drop_duplicates().assign(model="own-grammar")
    wanted = pd.concat([members[["treebank", "role", "model"]], grammars])
    rows = wanted.merge(treebank_scores[treebank_scores.readout == "default"])
    return with_gate(at_most_lookahead(rows), readiness)


def at_most_lookahead(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.lookahead == rows.groupby(["treebank", "model"]).lookahead.transform("max")]


def with_gate(rows: pd.DataFrame, readiness: pd.DataFrame | None) -> pd.DataFrame:
    """A row is `undertrained`, and drawn hollow, if it is known to have failed the gate."""
    if readiness is None:
        return rows.assign(undertrained=False)
    rows = rows.merge(readiness[[*_SYSTEM, "passed"]], how="left")
    return rows.assign(undertrained=rows.passed == 0)


def swept_models(treebank_scores: pd.DataFrame) -> pd.DataFrame:
    """The scores of supervised models with limited lookahead, and of others on their encoders."""
    rows = treebank_scores[treebank_scores.readout == "default"]
    rows = rows[(rows.objective == "supervised") & rows.metric.isin(list(MEASURES))]
    limited = rows[rows.lookahead < inf][["treebank", "encoder"]].drop_duplicates()
    rows = rows.merge(limited)
    backwards = (rows.direction == "right-to-left").map({True: "\nright to left", False: ""})
    frozen = (rows.encoder == "pretrained").map({True: "\npretrained", False: ""})
    rows = rows.assign(panel=rows.treebank + backwards + frozen)  # those that are drawn together
    # Panel by panel, so that the models of one get different colours.
    return rows.iloc[rows.groupby("panel", sort=False).ngroup().argsort(kind="stable")]


def over_seeds(runs: pd.DataFrame, keys: list[str], score: str) -> pd.DataFrame:
    """For each group of runs, the `mean` of a score, with its range from `low` to `high`."""
    rows = runs.groupby(keys, sort=False)[score].agg(mean="mean", low="min", high="max")
    rows["mean"] = rows["mean"].clip(rows.low, rows.high)  # rounding can put it outside
    return rows.reset_index()


def draw_estimates(
    axes: Axes, x: "pd.Series[float]", rows: pd.DataFrame, value: str, **looks: Any
) -> None:
    """Mark each row's `value` at its `x`, with a bar from `low` to `high`."""
    reach = [rows[value] - rows.low, rows.high - rows[value]]
    axes.errorbar(x, rows[value], reach, **(_MARKS | looks))
    _mark_undertrained(axes, rows.assign(x=x, y=rows[value]), looks)


def draw_series(
    axes: Axes, rows: pd.DataFrame, along: str, order: Sequence[Any], value: str, styles: Styles
) -> None:
    """Draw each model's `value`, side by side in a column for each setting of `order`."""
    models = list(dict.fromkeys(rows.model))
    for index, model in enumerate(models):
        points = rows[rows.model == model]
        x = points[along].map(list(order).index) + offset(index, len(models))
        draw_estimates(axes, x, points, value, label=model, **styles[model])
        if not isinstance(order[0], str):
            join_neighbours(axes, points[along], x, points[value], styles[model]["color"])
    settings_axis(axes, order)
    axes.grid(axis="y", color=FAINT)


def lookahead_figure(
    rows: pd.DataFrame, value: str, ylabels: Mapping[str, str], styles: Styles
) -> Figure:
    """Draw `value` by lookahead: a row for each metric of `ylabels`, a column for each `panel`."""
    names, lookaheads = list(dict.fromkeys(rows.panel)), sorted(set(rows.lookahead))
    figure, lines = grid(
        len(ylabels), len(names), 2.0, *ylabels.values(), sharex=True, sharey="row"
    )
    for panels, metric in zip(lines, ylabels, strict=True):
        for axes, name in zip(panels, names, strict=True):
            shown = rows[(rows.panel == name) & (rows.metric == metric)]
            draw_series(axes, shown, "lookahead", lookaheads, value, styles)
    for top, bottom, name in zip(lines[0], lines[-1], names, strict=True):
        top.set_title(name)
        bottom.set_xlabel("lookahead")
    return figure


def draw_forest(
    axes: Axes, rows: pd.DataFrame, names: Sequence[str], value: str, shift: float = 0, **looks: Any
) -> None:
    """Draw an interval for each of `names`, top down; `rows` has a column `name`."""
    reach = [rows[value] - rows.low, rows.high - rows[value]]
    places = rows["name"].map(list(names).index) + shift
    axes.errorbar(rows[value], places, xerr=reach, **_MARKS, **looks)
    _mark_undertrained(axes, rows.assign(x=rows[value], y=places), looks)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="both", color=FAINT)


def draw_forests(
    axes: Axes, rows: pd.DataFrame, names: Sequence[str], value: str, by: str, styles: Styles
) -> None:
    """Draw a forest for each label in the column `by`, one beneath the other within each row."""
    for index, (label, looks) in enumerate(styles.items()):
        if len(shown := rows[rows[by] == label]):
            shift = 1.25 * offset(index, len(styles))  # a row is lower than a column is wide
            draw_forest(axes, shown, names, value, shift, label=label, **looks)


def _mark_undertrained(axes: Axes, points: pd.DataFrame, looks: Mapping[str, Any]) -> None:
    """Cover those that failed the gate with hollow markers, which the legend explains."""
    if "undertrained" in points and len(failed := points[points.undertrained]):
        axes.plot(failed.x, failed.y, looks["marker"], color=looks["color"], zorder=4, **_HOLLOW)
        axes.plot([], [], color=INK, marker="o", label="hollow: undertrained", **_HOLLOW)
