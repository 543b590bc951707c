"""Trained parsers on every grammar that the two figures of G leave out."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.staircases import plain_g, staircase_figure
from gardenpath.plots.style import in_words

FIGURE = FigureEntry(
    order=120,
    title="Trained parsers on each grammar",
    caption="Exact match with a most likely parse on the test sentences; one marker a seed. The "
    "ceiling is that of the grammar's whole language: a line where it is exact, and a band where "
    "it is bounded by sampling. Where the test sentences are a sample, that ceiling is for "
    "unbounded lookback, and noise or the limit on length can lift a marker above it. A dashed "
    "line is the ceiling of the test sentences only, which a parser could memorise.",
    notes={
        "unsupervised": "Hollow markers are language models.",
    },
    tables=("trained_vs_ceiling", "ceilings", "grammars"),
    optional_tables=("language_ceilings",),
    subject="other grammars",
    claims=("trained-under-ceiling",),
)


def draw(
    trained_vs_ceiling: pd.DataFrame,
    ceilings: pd.DataFrame,
    grammars: pd.DataFrame,
    language_ceilings: pd.DataFrame | None = None,
) -> Figure:
    shown = {*plain_g(grammars, "right").grammar, *plain_g(grammars, "balanced").grammar}
    titles = {name: in_words(name) for name in grammars.grammar if name not in shown}
    return staircase_figure(trained_vs_ceiling, ceilings, grammars, titles, language_ceilings)
