"""Following the parse that was meant, and a beam of analyses, against lists of all derivations."""

import json
from collections import defaultdict
from fractions import Fraction
from math import exp, log
from pathlib import Path
from random import Random

import pytest
from support import random_tree

import gardenpath as gp
from gardenpath.grammars.prefixes.analyses import truncated

REFERENCE = Path(__file__).parents[1] / "data/reference/readings.jsonl"
CASES = [json.loads(line) for line in REFERENCE.read_text().splitlines()]
HORSE = gp.Grammar.from_string("""
    S -> NP VP [1]
    NP -> 'the' N [0.9] | NP Reduced [0.1]
    Reduced -> 'raced' PP [1]
    VP -> V [0.5] | V PP [0.5]
    PP -> 'past' NP [1]
    N -> 'horse' [0.5] | 'barn' [0.5]
    V -> 'raced' [0.5] | 'fell' [0.5]
""")
GARDEN_PATH = "the horse raced past the barn fell"


def brackets(tree):
    return {(node.label, start, end) for node, start, end in tree.spans()}


@pytest.mark.parametrize("case", CASES)
def test_the_reference_readings(cli, write, case):
    files = write("g.pcfg", case["grammar"]), write("s.txt", case["sentence"])
    readings = write("readings.txt", case["reading"])
    status, out, _ = cli("surprisal", *files, "--explain", "--readings", readings, "--json")
    found = json.loads(out)
    assert status == 0
    for key in "parse", "ranks", "least_beam":
        assert found[key] == case[key]
    assert [each["share"] for each in found["winner"]] == pytest.approx(case["shares"])


@pytest.mark.parametrize(("horizontal", "vertical"), [(None, 1), (0, 1), (1, 2), (None, 2)])
def test_a_reading_selects_the_likeliest_listed_parse_with_its_brackets(horizontal, vertical):
    random = Random(0)
    trees = [random_tree(random, random.randint(2, 4)) for _ in range(12)]
    grammar = gp.induce(trees, horizontal=horizontal, vertical=vertical)
    words = [tree.words() for tree in trees]
    for tree, whole in zip(trees, gp.surprisal(grammar, words, readings=trees), strict=True):
        assert whole.explanation.parse == gp.Tree("TOP", [tree])
    partial, expected = [], []
    for sentence, analysis in zip(words, gp.parse(grammar, words, top=30), strict=True):
        label, start, end = random.choice(sorted(brackets(analysis.top[-1][0].children[0])))
        inner = gp.Tree(label, sentence[start:end])
        partial.append(gp.Tree("_", [*sentence[:start], inner, *sentence[end:]]))
        having = [pair for pair in analysis.top if (label, start, end) in brackets(pair[0])]
        expected.append([tree for tree, weight in having if weight > having[0][1] - 1e-9])
    for best, result in zip(expected, gp.surprisal(grammar, words, readings=partial), strict=True):
        assert result.explanation.parse in best


def test_a_whole_tree_is_followed_though_a_likelier_parse_has_all_its_brackets():
    grammar = gp.Grammar.from_string("S -> 'a' 'b' 'c' [0.1] | X 'c' [0.9]\nX -> 'a' 'b' [1]")
    whole, partial = gp.surprisal(grammar, ["a b c"] * 2, readings=["(S a b c)", "(_ a b c)"])
    assert str(whole.explanation.parse) == "(S a b c)"
    assert (whole.explanation.least_beam, whole.explanation.least_lookahead) == (2, None)
    assert str(partial.explanation.parse) == "(S (X a b) c)"
    assert partial.explanation.least_lookahead == 0


@pytest.mark.parametrize(
    ("reading", "fault"),
    [
        ("(_ the (_ horse raced) past the barn fell)", "(_ horse raced), over words 2 to 3"),
        ("(_ (NP the horse) raced past the barn (Verb fell))", "(Verb fell), over words 7 to 7"),
    ],
)
def test_a_reading_without_a_parse_names_its_bracket(reading, fault):
    [result] = gp.surprisal(HORSE, [GARDEN_PATH], readings=[reading])
    assert result.error == f"no parse has the reading's bracket {fault}"
    assert result.explanation.parse is None and result.logprob is not None


def test_readings_must_match_their_sentences(write):
    with pytest.raises(gp.InputError, match="2 readings for 1 sentences"):
        gp.surprisal(HORSE, ["the horse fell"], readings=["(_ the horse fell)"] * 2)
    file = write("r.txt", "(_ (_ the horse) fell)\n(_ (_ the barn) fell)\n")
    with pytest.raises(gp.InputError, match=r"r\.txt, line 2: the reading must have the words"):
        gp.surprisal(HORSE, ["the horse fell"] * 2, readings=file)


def listed_beam(grammar, words, width, meant):
    """Surprisals and the word of loss, from all the derivations. None if a tie decides."""
    trees = [(tree, exp(weight)) for tree, weight in gp.likeliest_trees(grammar)]
    surprisals, lost_at = [], None
    for length in range(1, len(words) + 1):
        before = sum(weight for _, weight in trees)
        trees = [pair for pair in trees if pair[0].words()[:length] == words[:length]]
        if not trees:
            return [*surprisals, *[None] * (len(words) + 2 - length)], lost_at or length
        masses = defaultdict(float)
        for tree, weight in trees:
            masses[truncated(tree, length)] += weight
        surprisals.append(log(before / sum(masses.values())))
        ranked = sorted(masses, key=masses.get, reverse=True)
        if ranked[width:] and masses[ranked[width]] == pytest.approx(masses[ranked[width - 1]]):
            return None
        trees = [pair for pair in trees if truncated(pair[0], length) in ranked[:width]]
        if truncated(meant, length) not in ranked[:width]:
            lost_at = lost_at or length
    ending = sum(weight for tree, weight in trees if tree.words() == words)
    return [*surprisals, log(sum(w for _, w in trees) / ending) if ending else None], lost_at


@pytest.mark.parametrize("width", [1, 2, 4])
def test_a_beam_agrees_with_one_over_all_derivations(width):
    compared = 0
    for case in CASES:
        grammar, meant = gp.Grammar.from_string(case["grammar"]), gp.Tree.from_string(case["parse"])
        if expected := listed_beam(grammar, meant.words(), width, meant):
            [result] = gp.surprisal(grammar, [meant], readings=[meant], beam=width)
            assert result.surprisal == pytest.approx(expected[0], abs=1e-9)
            assert result.lost_at == expected[1]
            compared += 1
    assert compared > len(CASES) / 2


def test_a_wide_beam_approaches_the_exact_surprisal_under_left_recursion():
    [exact] = gp.surprisal(HORSE, [GARDEN_PATH])
    errors = []
    for width in 2, 10, 200:
        [result] = gp.surprisal(HORSE, [GARDEN_PATH], beam=width)
        errors.append(abs(result.logprob - exact.logprob))
        assert result.lost_at is None
    assert errors[0] > errors[1] > errors[2] and errors[2] < 1e-9


def test_a_narrow_beam_says_where_it_loses_the_reading(cli, write):
    gp.write_grammar("horse.pcfg", HORSE)
    _, out, err = cli("surprisal", "horse.pcfg", write("s.txt", GARDEN_PATH), "--beam", 1)
    assert 'A beam of 1 loses the likeliest parse at word 1, "the".' in out
    assert '"fell", has probability 0 within a beam of 1' in err


def test_a_beam_refuses_empty_rules():
    grammar = gp.Grammar.from_string("S -> 'a' S [0.5] | [0.5]")
    with pytest.raises(gp.InputError, match="without empty rules"):
        gp.surprisal(grammar, ["a"], beam=2)


def test_a_beam_adds_up_two_spellings_of_one_word():
    words = "caf\u00e9", "cafe\u0301", "tea", "milk"
    grammar = gp.Grammar("S", [gp.Rule("S", (gp.Word(word),), Fraction(1, 4)) for word in words])
    [result] = gp.surprisal(grammar, [words[0]], beam=2)
    assert result.surprisal == pytest.approx([log(2), 0])
