"""Surprisal for the items of an experiment, from a table as spreadsheets save it."""

import csv
import io
import json

import pandas as pd
import pytest

import gardenpath as gp
from gardenpath.support.tokenizing import token_ends, tokenized

GRAMMAR = """
S -> Clause ',' Clause '.' [0.5] | Clause '.' [0.5]
Clause -> N V [0.75] | Other V [0.25]
N -> 'Zoë' [0.5] | 'it' [0.5]
Other -> 'it' [1]
V -> 'fell' [0.5] | 'did' "n't" [0.5]
"""
ROWS = [["item", "sentence", "position"], ["1", "Zoë didn't, it fell.", "3"], ["2", "it fell.", ""]]


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def run(cli, write):
    def run(content, *flags):
        files = write("g.pcfg", GRAMMAR), write("items.csv", content)
        return cli("surprisal", *files, "--text", "sentence", "--tokenize", *flags)

    return run


def test_tokens_are_summed_back_to_the_words_and_the_columns_carried(run):
    status, out, _ = run(table(), "--csv", "--bits")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert status == 0
    assert [row["word"] for row in rows[:5]] == ["Zoë", "didn't,", "it", "fell.", "<end>"]
    assert float(rows[1]["surprisal"]) == pytest.approx(2)  # the verb, and then the comma
    assert [row["item"] for row in rows] == ["1"] * 5 + ["2"] * 3
    assert [row["word"] for row in rows if row["position"] == row["item_position"]] == ["it"]


@pytest.mark.parametrize(
    "content",
    [
        table(delimiter="\t").encode("utf-16"),
        table(delimiter=";").encode("utf-8-sig"),
        "sep=;\r\n" + table(delimiter=";"),
        "Items of study 2,,\n\n" + table(),
        table(quoting=csv.QUOTE_ALL, lineterminator="\r"),
        table([[*row, "", ""] for row in ROWS]) + ",,,,\r\n\r\n",
        'item, sentence, position\n1, "Zoë didn\'t,\nit fell.", 3\n2, it fell. \n',
    ],
)
def test_a_table_reads_alike_however_it_was_saved(run, content):
    assert run(content, "--csv") == run(table(), "--csv")


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("item,Sentence\n1,it fell.\n", "line 1: the header has no column sentence; did you mean"),
        ("item,sentence\n1,it fell.\n2,it fell, it fell.\n", "line 3: has 3 cells"),
        ("item,sentence\n1,it fell.\n\n2,\n", "line 4: the column sentence has no sentence"),
        ('item,sentence\n1,"it fell.\n2,it fell.\n', "line 2: unexpected end of data"),
        ("sentence,sentence\na,b\n", "two columns are called sentence"),
        ("item,sentence\n", "no rows"),
        ("\n", "is empty"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(run, content, fault):
    status, out, err = run(content)
    assert (status, out) == (2, "")
    assert "items.csv" in err and fault in err


def test_a_column_of_readings_gives_each_word_its_rank_and_share(run):
    rows = [["sentence", "meant"], ["it fell.", "(_ (Other it) fell .)"], ["it fell.", ""]]
    _, out, _ = run(table(rows), "--readings", "meant", "--json")
    other, best = map(json.loads, out.splitlines())
    assert (other["words"], other["item"]) == (["it", "fell."], {"meant": rows[1][1]})
    assert (other["ranks"], best["ranks"]) == ([2, 2], [1, 1])
    assert other["winner"][1]["share"] == pytest.approx(0.4)
    status, _, err = run(table([*rows, ["it fell.", "(_ it fell.)"]]), "--readings", "meant")
    assert status == 2 and "line 4: column meant" in err and "it fell ." in err


def test_an_item_and_its_control_are_drawn_on_one_scale():
    results = gp.surprisal(gp.Grammar.from_string(GRAMMAR), ["it fell .", "Zoë fell ."])
    first, second = gp.plot_surprisal(results).axes
    assert first.get_ylim() == second.get_ylim()


def test_a_data_frame_keeps_its_values():
    items = pd.DataFrame({"item": [7], "sentence": ["it fell."]})
    grammar = gp.Grammar.from_string(GRAMMAR)
    found = gp.surprisal(grammar, items, text="sentence", tokenize=True).to_frame()
    assert found.item.tolist() == [7] * 3


@pytest.mark.parametrize(
    ("sentence", "ends"),
    [
        ('Mr. Lee said, "I can\'t (yet)."', [1, 2, 4, 6, 8, 13]),
        ("It cost $5 . . . in the U.S.", [1, 2, 4, 5, 5, 5, 6, 7, 9]),
    ],
)
def test_each_token_belongs_to_the_word_that_it_was_typed_in(sentence, ends):
    assert token_ends(sentence.split()) == ends
    assert ends[-1] == len(tokenized(sentence))
