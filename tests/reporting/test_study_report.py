"""The tables and the plain words of a study on treebanks."""

from random import Random

import numpy as np
import pytest
from support import random_tree

from gardenpath import replicate, write_treebank
from gardenpath.claims.ours.context_costs import interval_columns
from gardenpath.csv_files import read_rows
from gardenpath.models.runs.records import Run
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import ParserKind, Prediction
from gardenpath.reporting.plain_words import plain_words
from gardenpath.reporting.typesetting import markdown_table
from gardenpath.scoring.document_counts import BracketCounter
from gardenpath.scoring.estimates import Estimate, estimate
from gardenpath.steps.bracket_counts import scored_trees
from gardenpath.trees.tree import Tree

OWN_SYMBOLS = """
preset: null
seeds: [0]
claims: {theorems: false}
treebanks: {mine: trees}
training: {steps: 2, checks: 1}
models:
  pcfg: {parser: chart, head: {name: neural-pcfg, nonterminals: 2, preterminals: 2, size: 4}}
"""


def test_a_grammar_that_never_saw_a_tree_gets_no_labelled_score(tmp_path, write):
    random = Random(0)
    for number in range(20):
        trees = [random_tree(random, random.randint(2, 6), "abcd") for _ in range(3)]
        write_treebank(tmp_path / f"trees/{number}.mrg", trees)
    config = write("own.yaml", OWN_SYMBOLS)
    replicate(config=config, directory=tmp_path, targets=["treebank_scores"])
    rows = read_rows(tmp_path / "results/own/tables/treebank_scores.csv")
    assert [row["metric"] for row in rows if row["model"] == "pcfg"] == ["sentence_f1"]


def test_a_table_rounds_an_interval_as_the_claims_do():
    found = Estimate(1.2504, 0.4496, 6.0504)
    row = {name: str(value) for name, value in interval_columns("loss", found).items()}
    assert str(found) == "1.3 [0.4, 6.1]"
    assert "| 1.3 | 0.4 | 6.1 |" in markdown_table([row])


@pytest.mark.parametrize("output", ["(X (X a) (X b))", "(S (NP (X a)) (X b))"])
@pytest.mark.parametrize("decided", [True, False])
def test_a_malformed_output_is_wrong_even_if_it_was_closed_into_the_gold_tree(output, decided):
    tree = Tree.from_string(output)
    run = Run(ParserKind("in-order"), Context(None, None), 0, True, [Prediction(tree, decided)], [])
    counts = BracketCounter([[tree]], "penn")(scored_trees(run), labelled=True)["labelled"]
    for metric in "f1", "exact_match":
        assert estimate(metric, np.array([counts])).value == 100 * decided


def table(columns, *lines, **shared):
    return [shared | dict(zip(columns.split(), line.split(), strict=True)) for line in lines]


def test_plain_words_follow_the_tables_and_keep_the_directions_apart():
    limited = {"treebank": "mine", "lookahead": "0"}
    full = {"treebank": "mine", "lookahead": "inf", "readout": "default", "metric": "labelled_f1"}
    full |= {"encoder": "lstm", "objective": "supervised", "seeds": "3"}
    tables = {
        "treebank_scores": table(
            "model direction score low high",
            "on left-to-right 80 78 82",
            "back right-to-left 70 68 72",
            **full,
        ),
        "context_costs": table(
            "model metric loss low high",
            "on labelled_f1 1 -1 3",
            "on exact_match 2 0 4",
            "back labelled_f1 9 8 10",
            "back exact_match 5 4 6",
            **limited,
        ),
        "losses_by_part": table(
            "model by part loss",
            *("on label NP 3", "on label VP 1", "on length 1 0", "on length 2 4"),
            *("back label NP 2", "back label VP 20", "back length 1 7", "back length 2 6"),
            **limited,
        ),
        "treebank_ceilings": table("ceiling memorised", "0.9 0.8", **limited),
        "treebanks": table(
            "treebank objective part sentences documents", "mine supervised test 9 2"
        ),
    }
    overall, forwards, backwards, ceiling = plain_words(tables)["What was found"]
    assert "1.0 to 9.0 points" in overall and "for 1 of those 2" in overall
    assert "left-to-right parsers, the label that loses most is NP (3.0 points)" in forwards
    assert "right-to-left parsers, the label that loses most is VP (20.0 points)" in backwards
    assert "90.0% exact match. But 80.0 points" in ceiling


def test_only_the_first_releases_verdicts_are_called_out_of_date():
    released = {"id": "theorem-1", "status": "holds-with-repair"}
    assert list(plain_words({"claims": [released]})) == ["These verdicts are out of date"]
    assert plain_words({"claims": [released | {"section": ""}]}) == {}
