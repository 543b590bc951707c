"""Each treebank's own ceiling, the part of it that is memory, and the trained parsers."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.data_frames import usual_runs
from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.style import COLOURS, INK, with_legend, wrapped

FIGURE = FigureEntry(
    order=60,
    title="A treebank's own ceiling",
    caption="A bar is the best exact match that any parser of that kind can get on all trees of "
    "the treebank. Most sentences soon differ from every other, and a parser can then learn their "
    "trees by heart. The light part of a bar comes from such sentences. So this is no ceiling of "
    "the language, and says little about new text.",
    notes={
        "networks": "A marker is a trained parser on the test documents, as a mean over seeds. "
        "Its exact match counts punctuation, as the ceiling does.",
        "parser distance": "Distances are judged on unlabelled binary shapes.",
    },
    tables=("treebank_ceilings",),
    optional_tables=("trained_vs_ceiling",),
)
_KIND = ["treebank", "parser", "direction"]
_LIGHT = "#CCCCCC"


def draw(treebank_ceilings: pd.DataFrame, trained_vs_ceiling: pd.DataFrame | None = None) -> Figure:
    groups = treebank_ceilings.groupby([*_KIND, "binarise"], sort=False)
    figure, panels = wrapped(len(groups), 4, 2.1, "exact match", sharey=True)
    for axes, ((treebank, parser, direction, _), curve) in zip(panels, groups, strict=True):
        places, shared = range(len(curve)), curve.ceiling - curve.memorised
        memory = "the treebank's ceiling: can be memorised"
        axes.bar(places, curve.memorised, bottom=shared, color=_LIGHT, lw=0, label=memory)
        axes.bar(places, shared, color=INK, lw=0, label="the rest of that ceiling")
        if trained_vs_ceiling is not None and len(means := _means(trained_vs_ceiling, curve)):
            x = means.lookahead.map(list(curve.lookahead).index)
            axes.plot(x, means.exact_match, "o", color=COLOURS[0], ms=4, label="a trained parser")
        axes.set_xticks(places, [f"{lookahead:.0f}" for lookahead in curve.lookahead])
        backwards = ", right to left" if direction == "right-to-left" else ""
        axes.set(title=f"{treebank}\n{parser}{backwards}", xlabel="lookahead", ylim=(0, 1.03))
    return with_legend(figure, 3)


def _means(runs: pd.DataFrame, curve: pd.DataFrame) -> pd.DataFrame:
    """The mean exact match of each supervised model with a setting of this curve."""
    runs = usual_runs(runs[runs.objective == "supervised"]).rename(columns={"grammar": "treebank"})
    runs = runs.merge(curve[[*_KIND, "lookahead"]])
    return runs.groupby(["model", "lookahead"]).exact_match.mean().reset_index()
