"""The models of Henderson's Table 1, by the amount of training data."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.intervals import MEASURES, draw_forest, draw_series, experiment_scores
from gardenpath.reporting.style import BAND, Styles, grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=250,
    title="The ladder of Table 1",
    caption="Parsers of matched size, of which the two sequence models train longer; means over "
    "seeds, with 95% intervals. A malformed output gets no phrase. A sampled sentence keeps the "
    "tree that it was drawn with, so the grammar's most likely parse is the best for exact match, "
    "and is not always right.",
    tables=("experiments", "treebank_scores", "treebanks"),
    subject="ladder",
    claims=(
        "attention-helps-sequences",
        "structure-beats-attention-alone",
        "recurrence-beats-feed-forward",
        "structure-beats-flat-recurrence",
        "relations-help-attention",
        "graph-tops-the-ladder",
    ),
)


def draw(
    experiments: pd.DataFrame, treebank_scores: pd.DataFrame, treebanks: pd.DataFrame
) -> Figure:
    taught = treebanks[(treebanks.part == "train") & (treebanks.objective == "supervised")]
    rows = experiment_scores("ladder", experiments, treebank_scores)
    rows = rows.merge(taught[["treebank", "sentences"]])
    groups = rows.groupby(rows.role.where(rows.role != "", rows.treebank), sort=False)
    figure, lines = grid(len(groups), 2, 2.8)
    styles = model_styles(rows.model[rows.model != "own-grammar"])
    for panels, (name, scores) in zip(lines, groups, strict=True):
        for axes, (metric, measure) in zip(panels, MEASURES.items(), strict=True):
            _panel(axes, scores[scores.metric == metric], measure, styles)
            axes.set_title(f"sampled from the grammar {name}" if scores.role.iloc[0] else str(name))
    return with_legend(figure)


def _panel(axes: Axes, rows: pd.DataFrame, measure: str, styles: Styles) -> None:
    best, trained = rows[rows.model == "own-grammar"], rows[rows.model != "own-grammar"]
    is_curve = trained.sentences.nunique() > 1
    if is_curve:
        draw_series(axes, trained, "sentences", sorted(set(trained.sentences)), "score", styles)
        axes.set(xlabel="training trees", ylabel=measure)
    else:
        names = list(dict.fromkeys(trained.model))
        for name in names:
            scores = trained[trained.model == name].assign(name=name)
            draw_forest(axes, scores, names, "score", **styles[name])
        axes.set_xlabel(measure)
    for score in set(best.score):
        line = axes.axhline if is_curve else axes.axvline
        line(score, color=BAND, linestyle="--", label="the grammar's most likely parse")
