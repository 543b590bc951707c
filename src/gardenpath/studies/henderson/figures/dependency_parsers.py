import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import at_most_lookahead, draw_forests, with_gate
from gardenpath.plots.style import (
    BAND,
    FAINT,
    INK,
    MARKERS,
    grid,
    in_words,
    model_styles,
    with_legend,
)
from gardenpath.scoring.statistics import title

FIGURE = FigureEntry(
    order=255,
    title="The dependency parsers of Table 1",
    caption="Ours on the left: means over seeds, with 95% intervals. Those include the differences "
    "between documents, which cancel in the paired differences behind each verdict. On the right "
    "are the published scores of the parsers that ours are named after. They are on other data, "
    "newspaper text with far more training trees, so only their order can be compared with ours.",
    notes={
        "head arc-transformer": "Our Mohammadshahi & Henderson and Kiperwasser & Goldberg each "
        "lack a defining part of the original, so a verdict against one is none against Henderson."
    },
    tables=("published_parsers", "treebank_scores"),
    optional_tables=("readiness",),
    claims=(
        "generative-beats-feed-forward",
        "linked-states-beat-feed-forward",
        "stack-lstm-beats-feed-forward",
        "composition-helps",
        "global-beats-local",
        "bilstm-beats-features",
        "arcs-help-attention",
        "pretraining-helps",
        "biaffine-beats-transitions",
    ),
)


def draw(
    published_parsers: pd.DataFrame,
    treebank_scores: pd.DataFrame,
    readiness: pd.DataFrame | None = None,
) -> Figure:
    rows = treebank_scores[treebank_scores.treebank.isin(published_parsers.treebank)]
    rows = with_gate(at_most_lookahead(rows.assign(name=rows.model.map(in_words))), readiness)
    rows = rows.replace({"readout": {"default": "no beam"}})
    styles = model_styles(rows.readout)
    groups = rows.groupby("treebank", sort=False)
    height = 0.7 + 0.26 * groups.model.nunique().max()
    figure, lines = grid(len(groups), 3, height, sharey="row")
    for (*ours, theirs), (treebank, scores) in zip(lines, groups, strict=True):
        names = list(dict.fromkeys(scores["name"]))
        for axes, metric in zip(ours, ("uas", "las"), strict=True):
            draw_forests(axes, scores[scores.metric == metric], names, "score", "readout", styles)
            axes.set(title=f"ours\n{treebank}", xlabel=f"{title(metric)} (%)")
        published = published_parsers[published_parsers.treebank == treebank]
        sources = published[published.model.isin(scores.model)].groupby("data", sort=False)
        for (data, shown), colour, marker in zip(sources, (INK, BAND), MARKERS[3:], strict=False):
            places = shown.model.map(in_words).map(names.index)
            theirs.plot(shown.las, places, marker, color=colour, markersize=4, label=data)
        theirs.set(title="published\nother data", xlabel="LAS (%)")
        theirs.grid(color=FAINT)
    return with_legend(figure)
