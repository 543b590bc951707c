"""The scores behind one experiment's figure."""

from math import inf

import pandas as pd


def experiment_scores(
    name: str, experiments: pd.DataFrame, treebank_scores: pd.DataFrame
) -> pd.DataFrame:
    """With full context, each with its `role`; a sampled treebank's own grammar is among them."""
    own = experiments[experiments.experiment == name].rename(columns={"data": "treebank"})
    grammars = own[["treebank", "role"]].drop_duplicates().assign(model="own-grammar")
    usual = (treebank_scores.lookahead == inf) & (treebank_scores.readout == "default")
    wanted = pd.concat([own[["treebank", "role", "model"]], grammars])
    return wanted.merge(treebank_scores[usual])
