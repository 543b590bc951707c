import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.staircases import context_title
from gardenpath.plots.style import COLOURS, GATE_COLOURS, grid, in_words, with_legend

FIGURE = FigureEntry(
    order=190,
    title="A trained ON-LSTM's gates",
    caption="The master forget gates of the parsing layer on two sentences, for the first seed. A "
    "network without lookahead must give both the same gates over their shared prefix (Theorem "
    "4).",
    tables=("trained_gates",),
    claims=("theorem-4",),
)


def draw(trained_gates: pd.DataFrame) -> Figure:
    shape = trained_gates.lookahead.nunique(), trained_gates.sentence.nunique()
    figure, _ = grid(*shape, 2.2, "master unit", sharey=True)
    groups = trained_gates.groupby(["lookahead", "sentence"])
    for axes, ((_, sentence), rows) in zip(figure.axes, groups, strict=True):
        gates = rows.pivot(index="unit", columns="position", values="gate")
        units, length = gates.shape
        edges = [position + 0.5 for position in range(length + 1)]
        image = axes.pcolormesh(edges, range(units + 1), gates, cmap=GATE_COLOURS, vmin=0, vmax=1)
        distances = (units - gates.sum()).iloc[1:]
        label = "distance of the gap before the word, by equation (1)"
        axes.plot(distances, color=COLOURS[4], marker="o", markersize=3.5, label=label)
        words = rows.drop_duplicates("position")
        axes.set_xticks(words.position, words.word, rotation=45 * (words.word.str.len().max() > 3))
        grammar, lookahead = rows[["grammar", "lookahead"]].iloc[0]
        axes.set_title(f"{in_words(grammar)}, sentence {sentence:.0f}: {context_title(lookahead)}")
    figure.colorbar(image, ax=figure.axes, label="master forget gate", shrink=0.7)
    return with_legend(figure)
