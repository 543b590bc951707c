import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import MEASURES, draw_forest, experiment_scores
from gardenpath.plots.style import BAND, COLOURS, grid, in_words, with_legend

FIGURE = FigureEntry(
    order=250,
    title="The ladder of Table 1",
    caption="Each row of panels is one training set; means over seeds, with 95% intervals. The "
    "last panel is the share of test sentences whose output was malformed or tied. A rung that is "
    "marked undertrained did not pass the training gate, and its score is no evidence about its "
    "architecture. The rungs differ in their encoders too, and a verdict compares only those that "
    "share one. A sampled sentence keeps the tree that it was drawn with, so the grammar's most "
    "likely parse is the best for exact match, and is not always right.",
    tables=("experiments", "treebank_scores", "treebanks"),
    optional_tables=("readiness",),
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
_METRICS = "labelled_f1", "exact_match"


def draw(
    experiments: pd.DataFrame,
    treebank_scores: pd.DataFrame,
    treebanks: pd.DataFrame,
    readiness: pd.DataFrame | None = None,
) -> Figure:
    taught = treebanks[(treebanks.part == "train") & (treebanks.objective == "supervised")]
    rows = experiment_scores("ladder", experiments, treebank_scores, readiness)
    rows = rows.merge(taught[["treebank", "sentences"]])
    names = rows.model.map(in_words)
    rows = rows.assign(name=names.mask(rows.undertrained, names + ", undertrained"))
    groups = rows.groupby("treebank", sort=False)
    height = 0.7 + 0.16 * groups.model.nunique().max()
    figure, lines = grid(len(groups), len(_METRICS) + 1, height, sharex="col", sharey="row")
    for panels, (treebank, scores) in zip(lines, groups, strict=True):
        best, trained = scores[scores.model == "own-grammar"], scores[scores.model != "own-grammar"]
        rungs = trained.drop_duplicates("model")
        for axes, metric in zip(panels, _METRICS, strict=False):
            shown = trained[trained.metric == metric]
            draw_forest(axes, shown, list(rungs["name"]), "score", color=COLOURS[0], marker="o")
            for score in best.score[best.metric == metric]:
                axes.axvline(score, color=BAND, ls="--", label="the grammar's most likely parse")
        bars = panels[-1].barh(range(len(rungs)), rungs.undecided, 0.6, color=COLOURS[1])
        panels[-1].bar_label(bars, fmt="%.1f", padding=2, fontsize="small")
        source, trees = str(scores.role.iloc[0] or treebank), scores.sentences.iloc[0]
        for axes in panels:
            axes.set_title(f"{source}\n{trees:,.0f} training trees")
    for axes, measure in zip(lines[-1], [*map(MEASURES.get, _METRICS), "malformed"], strict=True):
        axes.set_xlabel(f"{measure} (%)")
    lines[-1][-1].set(xlim=(0, 125), xticks=[0, 50, 100])  # with room for the numbers
    return with_legend(figure)
