"""Training losses compared on G with balanced chains."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.staircases import grammar_titles, plain_g, staircase_figure


def draw(
    trained_vs_ceiling: pd.DataFrame, ceilings: pd.DataFrame, grammars: pd.DataFrame
) -> Figure:
    titles = grammar_titles(plain_g(grammars, "balanced"))
    titles = {name: f"{title}, balanced chains" for name, title in titles.items()}
    return staircase_figure(trained_vs_ceiling, ceilings, titles, "ceiling of any parser")
