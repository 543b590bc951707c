import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.staircases import kind_title
from gardenpath.plots.style import INK, with_legend, wrapped

FIGURE = FigureEntry(
    order=60,
    title="A treebank's own ceiling",
    caption="A bar is the best exact match that any parser of that kind can get on all trees of "
    "the treebank. Most sentences soon differ from every other, and a parser can then learn their "
    "trees by heart. The light part of a bar comes from such sentences. So this is no ceiling of "
    "the language, and says little about new text.",
    notes={
        "parser distance": "Distances are judged on unlabelled binary shapes.",
    },
    tables=("treebank_ceilings",),
)
_LIGHT = "#CCCCCC"


def draw(treebank_ceilings: pd.DataFrame) -> Figure:
    groups = treebank_ceilings.groupby(["treebank", "parser", "direction", "binarise"], sort=False)
    figure, panels = wrapped(len(groups), 4, 2.1, "exact match", sharey=True)
    for axes, ((treebank, *_), curve) in zip(panels, groups, strict=True):
        places, shared = range(len(curve)), curve.ceiling - curve.memorised
        memory = "the treebank's ceiling: can be memorised"
        axes.bar(places, curve.memorised, bottom=shared, color=_LIGHT, lw=0, label=memory)
        axes.bar(places, shared, color=INK, lw=0, label="the rest of that ceiling")
        axes.set_xticks(places, [f"{lookahead:.0f}" for lookahead in curve.lookahead])
        title = f"{treebank}\n{kind_title(curve.iloc[0])}"
        axes.set(title=title, xlabel="lookahead", ylim=(0, 1.03))
    return with_legend(figure)
