"""`surprisal`, and the flags of `induce`, `parse` and `predict` for new text."""

import csv
import json
import re
from math import exp, log

import pytest
from support import ROOT

import gardenpath as gp

PAGE = (ROOT / "docs/guide/surprisal.md").read_text()
TREES = """(S (NP (D The) (N cook)) (VP (V did) (R n't) (VP (V sleep))) (. .))
(S (NP (N Rome)) (VP (V saw) (NP (D the) (N guest))) (. .))
"""


@pytest.fixture
def horse(write):
    return write("horse.pcfg", re.search(r"(?s)```text\n(.*?)```", PAGE)[1])


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def test_the_manual_shows_what_is_printed(cli, horse, write):
    text = write("s.txt", "the horse raced past the barn fell\n")
    status, out, _ = cli("surprisal", horse, text, "--bits", "--explain", "--top", 2)
    shown = re.search(r"(?s)```console\n\$ echo[^\n]*\n(.*?)```", PAGE)[1].splitlines()
    assert status == 0 and len(shown) > 4
    assert [line for line in shown if line not in ["[...]", *out.splitlines()]] == []
    exec(re.search(r"(?s)```python\n(.*?)```", PAGE)[1], {})


def test_json_and_csv_agree_and_an_impossible_word_is_named(cli, horse, write):
    text = write("s.txt", "the horse fell\nthe =cmd fell\n")
    status, out, err = cli("surprisal", horse, text, "--json")
    good, bad = records(out)
    assert status == 0 and 'line 2: word 2, "=cmd", has probability 0' in err
    assert "1 of 6 words are unknown: =cmd" in err
    assert good["logprob"] == pytest.approx(log(0.9 * 0.5 * 0.5 * 0.5))
    assert sum(good["surprisal"]) == pytest.approx(-good["logprob"])
    assert (bad["prefix_logprobs"][1:], bad["logprob"]) == ([None, None], None)
    rows = list(csv.DictReader(cli("surprisal", horse, text, "--csv")[1].splitlines()))
    assert [float(row["surprisal"]) for row in rows[:4]] == good["surprisal"]
    assert [(row["word"], row["surprisal"]) for row in rows[5:7]] == [("'=cmd", ""), ("fell", "")]
    assert [row["word"] for row in rows if row["unknown"] == "True"] == ["'=cmd"]


def test_a_probability_too_small_for_a_float_is_printed(cli, write):
    grammar = write("g.pcfg", "S -> S 'a' [0.001] | 'b' [0.999]")
    out = cli("surprisal", grammar, write("s.txt", "b" + " a" * 199))[1]
    assert out.splitlines()[-2].split() == ["a", "1.0000e-597", "6.9078"]


def test_a_plot_keeps_words_as_text_and_never_replaces_an_input(cli, horse, write):
    text = write("s.svg", "the horse raced past the barn fell\nthe $x^$\n")
    assert cli("surprisal", horse, text, "--plot", "path.svg")[0] == 0
    assert "$x^$" in text.with_name("path.svg").read_text()
    assert cli("surprisal", horse, text, "--plot", text)[0] == 2
    status, out, err = cli("surprisal", horse, write("many", "the\n" * 11), "--plot", "p.png")
    assert (status, out, "room for 10 sentences" in err) == (2, "", True)


def test_a_sentence_past_the_limit_does_not_stop_the_rest(cli, horse, write):
    text = write("s.txt", "the " * 2001 + "\nthe horse fell\n")
    status, out, err = cli("surprisal", horse, text, "--json")
    assert (status, "line 1: 2001 words are over" in err) == (2, True)
    assert [record["logprob"] is None for record in records(out)] == [True, False]


def test_raw_text_is_split_and_parsed_with_its_own_words(cli, write):
    flags = "--unknown", "--horizontal", 1, "--vertical", 2
    assert cli("induce", write("t.mrg", TREES), "-o", "g.pcfg", *flags)[0] == 0
    text = write("s.txt", "The otter didn\u2019t sleep.\n")
    _, out, err = cli("parse", "g.pcfg", text, "--tokenize")
    assert out == f"(TOP {TREES.splitlines()[0].replace('cook', 'otter')})\n"
    assert "1 of 6 words are unknown: otter" in err
    _, out, err = cli("surprisal", "g.pcfg", text, "--tokenize", "--json")
    assert records(out)[0]["unknown"] == ["otter"] and "1 of 6 words" in err
    rows = csv.DictReader(cli("surprisal", "g.pcfg", text, "--tokenize", "--csv")[1].splitlines())
    assert [row["unknown"] for row in rows] == ["False", "True", *["False"] * 5]
    cli("train", "t.mrg", "-o", "model", "--steps", 0)
    _, out, err = cli("predict", "model", text, "--tokenize")
    assert gp.Tree.from_string(out).words() == ("The", "otter", "did", "n't", "sleep", ".")
    assert re.search(r"\d of 6 words are unknown: .*otter", err)
    assert "no probability to each next word" in cli("surprisal", "model", text)[2]


@pytest.mark.parametrize("model", ["onlstm-lm", "small-pcfg"])
def test_a_generative_model_gives_the_probability_that_predict_does(cli, write, model):
    head = "{name: neural-pcfg, nonterminals: 2, preterminals: 2, size: 4}"
    config = write(
        "c.yaml", f"preset: smoke\nmodels: {{small-pcfg: {{parser: chart, head: {head}}}}}"
    )
    flags = "--model", model, "--config", config, "--steps", 1, "--checks", 1
    assert cli("train", write("t.mrg", TREES * 20), "-o", "model", *flags)[0] == 0
    text = write("s.txt", "Rome saw otters\n")
    [found] = records(cli("surprisal", "model", text, "--json")[1])
    [expected] = records(cli("predict", "model", text, "--logprob", "--json")[1])
    assert exp(found["logprob"]) == pytest.approx(exp(expected["logprob"]), rel=1e-4)
    assert (len(found["surprisal"]), found["unknown"]) == (4, ["otters"])
    rows = csv.DictReader(cli("surprisal", "model", text, "--csv")[1].splitlines())
    assert [row["unknown"] for row in rows] == ["False", "False", "True", "False"]
    table = gp.surprisal("model", ["otters saw otters"]).to_frame()
    assert table.unknown.tolist() == [True, False, True, False]
    assert cli("surprisal", "model", text, "--explain")[0] == (0 if model == "small-pcfg" else 2)
