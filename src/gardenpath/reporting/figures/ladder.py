"""The models of Henderson's Table 1, by the amount of training data."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.reporting.experiments import experiment_scores
from gardenpath.reporting.intervals import MEASURES, Styles, draw_forest, draw_series
from gardenpath.reporting.style import BAND, grid, model_styles, shared_legend


def draw(
    experiments: pd.DataFrame, treebank_scores: pd.DataFrame, treebanks: pd.DataFrame
) -> Figure:
    taught = treebanks[(treebanks.part == "train") & (treebanks.objective == "supervised")]
    rows = experiment_scores("ladder", experiments, treebank_scores)
    rows = rows.merge(taught[["treebank", "sentences"]])
    groups = rows.groupby(rows.role.where(rows.role != "", rows.treebank), sort=False)
    figure, lines = grid(len(groups), 2, 2.8)
    styles = model_styles(rows.model[rows.model != "own-grammar"])
    for panels, (name, own) in zip(lines, groups, strict=True):
        for axes, (metric, measure) in zip(panels, MEASURES.items(), strict=True):
            _panel(axes, own[own.metric == metric], measure, styles)
            axes.set_title(f"sampled from the grammar {name}" if own.role.iloc[0] else str(name))
    if any(axes.get_legend_handles_labels()[0] for axes in figure.axes):
        shared_legend(figure)
    return figure


def _panel(axes: Axes, rows: pd.DataFrame, measure: str, styles: Styles) -> None:
    best, trained = rows[rows.model == "own-grammar"], rows[rows.model != "own-grammar"]
    is_curve = trained.sentences.nunique() > 1
    if is_curve:
        draw_series(axes, trained, "sentences", sorted(set(trained.sentences)), "score", styles)
        axes.set(xlabel="training trees", ylabel=measure)
    else:
        names = list(dict.fromkeys(trained.model))
        for name in names:
            own = trained[trained.model == name].assign(name=name)
            draw_forest(axes, own, names, "score", **styles[name])
        axes.set_xlabel(measure)
    for score in set(best.score):
        line = axes.axhline if is_curve else axes.axvline
        line(score, color=BAND, linestyle="--", label="the grammar's most likely parse")
