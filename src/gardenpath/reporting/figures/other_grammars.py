"""Trained parsers on every grammar that the two figures of G leave out."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.staircases import plain_g, staircase_figure


def draw(
    trained_vs_ceiling: pd.DataFrame, ceilings: pd.DataFrame, grammars: pd.DataFrame
) -> Figure:
    shown = {*plain_g(grammars, "right").grammar, *plain_g(grammars, "balanced").grammar}
    titles = {name: name for name in grammars.grammar if name not in shown}
    return staircase_figure(trained_vs_ceiling, ceilings, titles, "ceiling of the test sentences")
