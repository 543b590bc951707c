"""The gap from a language model's trees to the best binary tree, and what closes it."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_forest
from gardenpath.plots.staircases import context_title
from gardenpath.plots.style import BAND, COLOURS, INK, RULE, grid, with_legend
from gardenpath.studies.unsupervised.names import in_words
from gardenpath.studies.unsupervised.questions import OF_GOLD, OF_PCFG

FIGURE = FigureEntry(
    order=72,
    title="Context or learning?",
    caption="Unlabelled sentence F1 against the gold test trees: means over seeds, with 95% "
    "intervals. One distance parser is taught the trees of the PCFG with the least validation "
    "perplexity, or else the gold ones; the two amounts differ. Without lookahead it sees what "
    "the language model sees, so what it gains there comes from learning. What it then gains "
    "from lookahead comes from context. Each bar is the change from the row above. The rest is "
    "what this student does not learn from these trees even with full context, so more trees "
    "could change either share. "
    "Students build trees by Algorithm 1, and the language model by its authors' builder.",
    notes={"treebank penn-sample": "The test set is the Penn sample's section 01."},
    tables=("taught_parsers",),
    claims=("student-keeps-the-lead", "learning-outweighs-context"),
)
_COLOURS = {"learning": COLOURS[2], "context": COLOURS[4], "the rest": BAND}


def draw(taught_parsers: pd.DataFrame) -> Figure:
    rows = taught_parsers.assign(name=[_name(row) for _, row in taught_parsers.iterrows()])
    [teacher] = rows.model[rows.parser == "teacher"]
    ways = {
        f"trees of the {in_words(teacher)}": ["rival", OF_PCFG, "teacher"],
        "gold trees": ["rival", OF_GOLD, "best-binary"],
    }
    figure, lines = grid(len(ways), 1, 1.7, sharex=True)
    for [axes], (trees, parsers) in zip(lines, ways.items(), strict=True):
        steps = pd.concat(rows[rows.parser == p].sort_values("lookahead") for p in parsers)
        _draw_steps(axes, steps)
        axes.set_title(f"taught {steps.training_trees.max():,.0f} {trees}")
    axes.set_xlabel("sentence F1 (%)")
    return with_legend(figure)


def _name(row: "pd.Series[Any]") -> str:
    if row.parser not in (OF_PCFG, OF_GOLD):
        return in_words(row.model) + (", the teacher" if row.parser == "teacher" else "")
    return f"student, {context_title(row.lookahead)}"


def _draw_steps(axes: Axes, steps: pd.DataFrame) -> None:
    """Each row's score, with a bar from that of the row above and its length in the row's name."""
    scores = steps.sentence_f1.to_numpy()
    gains = np.diff(scores)
    causes = ["learning", *["context"] * (len(gains) - 2), "the rest"]
    for place, (start, gain, cause) in enumerate(zip(scores, gains, causes, strict=False), 1):
        axes.barh(place, gain, 0.7, start, color=_COLOURS[cause], label=cause)
    changes = ["", *(f" ({gain:+.1f})".replace("-", "−") for gain in gains)]
    steps = steps.assign(name=steps["name"] + changes)
    draw_forest(axes, steps, list(steps["name"]), "sentence_f1", color=INK, marker="o")
    axes.axvline(scores[0], **RULE)
    axes.use_sticky_edges = False
