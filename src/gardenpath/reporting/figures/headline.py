"""Trained parsers on the ceilings of G with right-branching chains."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.staircases import grammar_titles, plain_g, staircase_figure


def draw(
    trained_vs_ceiling: pd.DataFrame, ceilings: pd.DataFrame, grammars: pd.DataFrame
) -> Figure:
    titles = grammar_titles(plain_g(grammars, "right"))
    return staircase_figure(trained_vs_ceiling, ceilings, titles, "ceiling of any parser")
