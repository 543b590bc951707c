import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_forest
from gardenpath.plots.style import BAND, COLOURS, INK, RULE, grid, with_legend

FIGURE = FigureEntry(
    order=254,
    title="The orderings of Table 1",
    caption="Each row is a pair of parsers that Henderson's Table 1 scores on the same data, with "
    "his better one first. The bar is the lead of our version of that parser over our version of "
    "the other, with its 95% interval, paired over documents and seeds. Right of the line, the "
    "order is his. A grey bar repeats the comparison with twice the training, as a verdict of "
    "“fails” requires. The published leads are on other data, with far more training trees.",
    tables=("published_parsers", "paired_differences", "claims"),
    optional_tables=("retrials",),
    subject="orderings of parsers",
    claims=(
        "generative-beats-feed-forward",
        "generative-beats-discriminative",
        "linked-states-beat-feed-forward",
        "stack-lstm-beats-feed-forward",
        "global-beats-local",
        "global-beats-stack-lstm",
        "bert-beats-feed-forward",
        "bert-beats-stack-lstm",
        "bert-beats-global",
        "bilstm-beats-features",
        "bilstm-beats-stack-lstm",
        "global-beats-bilstm",
        "bert-beats-bilstm",
    ),
)
_VERDICTS = {
    "holds": {"color": COLOURS[0], "marker": "o"},
    "inconclusive": {"color": INK, "marker": "s"},
    "fails": {"color": COLOURS[1], "marker": "v"},
}
_BENEATH = 0.27  # of a row


def draw(
    published_parsers: pd.DataFrame,
    paired_differences: pd.DataFrame,
    claims: pd.DataFrame,
    retrials: pd.DataFrame | None = None,
) -> Figure:
    verdicts = claims[["id", "paper", "status"]].rename(columns={"id": "claim"})
    rows = _orderings(published_parsers).merge(paired_differences).merge(verdicts)
    # A verdict is ours where one of the two models lacks a defining part of its original.
    rows["name"] += rows.paper.map(lambda paper: " *" if paper == "ours" else "")
    groups = rows.groupby("contest", sort=False)
    figure, lines = grid(len(groups), 1, 0.5 + 0.36 * groups.name.nunique().max())
    for (axes,), (treebank, shown) in zip(lines, groups, strict=True):
        names = list(dict.fromkeys(shown.name))
        for status, looks in _VERDICTS.items():
            if len(judged := shown[shown.status == status]):
                draw_forest(axes, judged, names, "difference", 0, label=status, **looks)
        if retrials is not None and len(retrials):
            again = retrials.merge(shown[["claim", "contest", "name"]])
            looks = {"color": BAND, "marker": "o", "label": "trained twice as long"}
            if len(again):
                draw_forest(axes, again, names, "difference", _BENEATH, **looks)
        places = shown.name.map(names.index) - _BENEATH
        axes.plot(shown.lead, places, "x", color=INK, markersize=4, label="published lead")
        if (shown.paper == "ours").any():
            axes.plot([], [], " ", label="* our question, not his claim")
        axes.axvline(0, **RULE)
        axes.set(title=f"our versions\n{treebank}", xlabel="lead in LAS (points)")
    return with_legend(figure)


def _orderings(published: pd.DataFrame) -> pd.DataFrame:
    """Each pair that was scored on the same data, under the columns of paired_differences."""
    short = published.assign(system=published.system.str.replace(r" \d{4}", "", regex=True))
    pairs = short.merge(short, on=["treebank", "data"], suffixes=("", "_lower"))
    pairs = pairs[pairs.las > pairs.las_lower]
    return pd.DataFrame(
        {
            "contest": pairs.treebank,
            "metric": "las",
            "higher_model": pairs.model,
            "lower_model": pairs.model_lower,
            "name": pairs.system + "\nover " + pairs.system_lower,
            "lead": pairs.las - pairs.las_lower,
        }
    )
