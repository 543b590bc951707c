"""Trained parsers on every grammar that the two figures of G leave out."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.staircases import plain_g, staircase_figure

FIGURE = FigureEntry(
    order=120,
    title="Other grammars",
    caption="Exact match with a most likely parse on the test sentences; one marker a seed, "
    "hollow for language models. The line is the ceiling of those very sentences. For a sample it "
    "is optimistic, since a parser could memorise any prefix that occurs once; so the gap below "
    "it is not all failure to learn.",
    tables=("trained_vs_ceiling", "ceilings", "grammars"),
    subject="other",
    claims=("trained-under-ceiling",),
)


def draw(
    trained_vs_ceiling: pd.DataFrame, ceilings: pd.DataFrame, grammars: pd.DataFrame
) -> Figure:
    shown = {*plain_g(grammars, "right").grammar, *plain_g(grammars, "balanced").grammar}
    titles = {name: name for name in grammars.grammar if name not in shown}
    return staircase_figure(trained_vs_ceiling, ceilings, titles, "ceiling of the test sentences")
