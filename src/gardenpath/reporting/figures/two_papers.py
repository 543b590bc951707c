"""Transformers and ON-LSTMs under one ceiling."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.staircases import grammar_titles, staircase_figure


def draw(
    experiments: pd.DataFrame,
    trained_vs_ceiling: pd.DataFrame,
    ceilings: pd.DataFrame,
    grammars: pd.DataFrame,
) -> Figure:
    roles = experiments[experiments.experiment == "two papers"].rename(columns={"data": "grammar"})
    runs = trained_vs_ceiling.merge(roles[["grammar", "model"]])
    return staircase_figure(
        runs, ceilings, grammar_titles(grammars[grammars.grammar.isin(runs.grammar)])
    )
