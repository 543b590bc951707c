"""Models that never saw a tree, beside right branching and the published scores."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_forest
from gardenpath.plots.style import BAND, COLOURS, INK, grid, with_legend
from gardenpath.studies.unsupervised.names import PUBLISHED, in_words

FIGURE = FigureEntry(
    order=70,
    title="Parsing without trees",
    caption="Unlabelled sentence F1 without punctuation, of models that were trained on words "
    "alone. Each has its authors' layer and builder, unless its row names others. The line is "
    "right branching. No parser of binary trees can pass the best binary tree.",
    notes={
        "encoder plain-lstm": "The plain LSTM is read out as the ON-LSTM is.",
        "treebank penn-sample": "Our test set is the Penn sample's section 01, and the published "
        "one section 23. Our runs are far smaller than the published ones. A pilot of our "
        "settings for the ON-LSTM, PRPN and the neural PCFG saw the trees of both sections of "
        "the sample. For up to 10 words, the published ON-LSTM and PRPN were scored on all "
        "sections and by other conventions.",
    },
    tables=("unsupervised_summary", "unsupervised_scores"),
    claims=(
        "onlstm-reaches-published-mean",
        "prpn-reaches-published-mean",
        "neural-pcfg-reaches-published-mean",
        "compound-pcfg-reaches-published-mean",
    ),
)
_LEFT_OUT = "left-branching", "random"
_BASELINES = "right-branching", "best-binary"


def draw(unsupervised_summary: pd.DataFrame, unsupervised_scores: pd.DataFrame) -> Figure:
    rows = unsupervised_summary[~unsupervised_summary.model.isin(_LEFT_OUT)]
    readouts = (", " + rows.readout).where(rows.readout != PUBLISHED, "")
    rows = rows.assign(name=rows.model.map(in_words) + readouts)
    names, groups = list(dict.fromkeys(rows["name"])), rows.groupby("treebank", sort=False)
    size = len(groups), 2, 0.9 + 0.3 * len(names)
    figure, lines = grid(*size, sharey=True, sharex=True)
    for panels, (treebank, scores) in zip(lines, groups, strict=True):
        lengths = scores.groupby("sentences", sort=False)
        for axes, (sentences, means) in zip(panels, lengths, strict=False):
            _draw_panel(axes, means, unsupervised_scores, names)
            length = "all sentences" if sentences == "all" else str(sentences)
            title = f"{in_words(str(treebank))}: {length}"
            axes.set(title=title, xlabel="sentence F1 (%)")
    return with_legend(figure)


def _draw_panel(axes: Axes, means: pd.DataFrame, scores: pd.DataFrame, names: list[str]) -> None:
    label = "our mean, with its 95% interval"
    draw_forest(axes, means, names, "sentence_f1", color=COLOURS[0], marker="o", label=label)
    [right] = means.sentence_f1[means.model == "right-branching"]
    axes.axvline(right, color=INK, linewidth=0.8, zorder=1)
    models = means[~means.model.isin(_BASELINES)].assign(place=means["name"].map(names.index))
    shown = models[["treebank", "model", "sentences", "readout", "place"]]
    runs = scores.merge(shown.rename(columns={"readout": "shown"}))
    seeds, others = runs[runs.readout == runs.shown], runs[runs.readout != runs.shown]
    axes.plot(seeds.sentence_f1, seeds.place + 0.25, "|", color=COLOURS[0], label="each seed")
    if len(others):
        mean = others.groupby(["place", "readout"], as_index=False)[["sentence_f1"]].mean()
        label = "mean of another layer or builder"
        axes.plot(mean.sentence_f1, mean.place + 0.25, ".", color=BAND, zorder=1, label=label)
    cited = means[pd.to_numeric(means.published_f1).notna() & (means.readout == PUBLISHED)]
    if len(cited):
        places, label = cited["name"].map(names.index) - 0.25, "published mean"
        axes.plot(cited.published_f1, places, "D", color=COLOURS[1], markersize=3.5, label=label)
