"""Delay, edit overhead, and scores by label and by length."""

import json
from collections import Counter
from random import Random

import pytest
from support import random_dependencies, random_tree

import gardenpath as gp
from gardenpath.scoring.timing import timing
from gardenpath.trees.items import Steps, items_of

GOLD = "(S (NP (DT the) (NN horse)) (VP (VBD fell)))\n"
NP, VP, S, WRONG = [1, 2, "NP"], [3, 3, "VP"], [1, 3, "S"], [1, 1, "NP"]
# NP arrives at step 2, leaves, and stays from step 4. VP stays from 3 and S from 4.
REVISING = {"words": ["the", "horse", "fell"], "steps": [[WRONG], [NP], [VP], [NP, VP, S]]}
ARCS = "1\ta\t_\t_\t_\t_\t2\tdet\t_\t_\n2\tb\t_\t_\t_\t_\t0\troot\t_\t_\n\n"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def scored(cli, write):
    def run(gold, steps, *flags):
        files = write("gold.txt", gold), write("steps.jsonl", steps)
        status, out, err = cli("score", *files, "--incremental", "--json", *flags)
        return (json.loads(out) if status == 0 else status), err

    return run


def test_a_parser_that_revises(scored):
    found, err = scored(GOLD, lines(REVISING))
    assert (found["f1"], found["exact_match"]) == (100, 100)
    assert found["delay"] == pytest.approx((2 + 0 + 1) / 3)
    assert found["edit_overhead"] == pytest.approx(100 * 4 / 7)  # of 7 edits, 3 were needed
    assert "not been seen" not in err


def test_arcs_are_scored_with_the_root_complete_at_its_word(scored):
    steps = [[], [[2, 1, "amod"]], [[2, 1, "amod"], [0, 2, "root"]]]
    found, _ = scored(ARCS, lines({"words": ["a", "b"], "steps": steps}))
    assert [found[key] for key in ("uas", "las", "delay", "edit_overhead")] == [100, 50, 0.5, 0]


def test_a_missing_parse_counts_against_the_scores_and_a_wrapper_is_no_item(scored):
    wrapped = REVISING | {"steps": [*REVISING["steps"][:3], [NP, VP, S, [1, 3, "ROOT"]]]}
    found, _ = scored(GOLD * 2, lines(wrapped, REVISING | {"steps": None}))
    assert (found["recall"], found["precision"], found["delay"]) == (50, 100, 1)


def test_an_item_on_an_unseen_word_is_refused(scored):
    found, err = scored(GOLD, lines(REVISING | {"steps": [[NP, VP, S]] * 4}))
    assert found == 2
    assert "steps.jsonl, line 1" in err and "not been seen" in err


@pytest.mark.parametrize(
    ("gold", "steps", "cause"),
    [
        (GOLD, [[], [], []], "3 words need 4 steps"),
        (GOLD, [[], [], [], [[1, 4, "S"]]], "outside the sentence"),
        (GOLD, [[], [], [], [[0, 3, "S"]]], "count their words from 1"),
        (GOLD, [[], [], [], [[3, 1, "S"]]], "is no bracket"),
        (GOLD, [[], [], [], [["S", 1, 3]]], "is not [first, last, label]"),
        (GOLD, [[], [], [], [NP, [2, 3, "VP"]]], "cross"),
        (ARCS, [[], [], [[0, 2, "root"]]], "gives word 1 no head"),
        (ARCS, [[], [], [[1, 2, "obj"]]], "has no root"),
        (ARCS, [[], [], [[0, 2, "root"], [2, 1, "a"], [2, 1, "b"]]], "two arcs to word 1"),
    ],
)
def test_bad_steps_are_refused_with_their_line(scored, gold, steps, cause):
    words = REVISING["words"] if gold == GOLD else ["a", "b"]
    status, err = scored(gold, "\n" + lines({"words": words, "steps": steps}))
    assert status == 2 and "steps.jsonl, line 2" in err and cause in err


def test_each_kind_of_file_is_told_from_the_other(cli, write, scored):
    status, err = scored(GOLD, GOLD)
    assert status == 2 and '"words" and "steps"' in err
    files = write("gold.mrg", GOLD), write("steps.jsonl", lines(REVISING))
    status, _, err = cli("score", *files, "--protocol", "evalb")
    assert status == 2 and "--incremental" in err
    assert (
        scored(GOLD, lines(REVISING), "--against", files[0])[0]["against"]["f1"]["difference"] == 0
    )


def test_timing_agrees_with_its_definition():
    random, items = Random(0), [(1, last, "A") for last in range(1, 5)]
    for _ in range(200):
        steps = [frozenset(random.sample(items, random.randint(0, 4))) for _ in range(5)]
        stays = {
            item: min(s for s in range(1, 6) if all(item in later for later in steps[s - 1 :]))
            for item in steps[-1]
        }
        rows = [[False] + [item in step for step in steps] for item in items]
        flips = sum(row[s] != row[s + 1] for row in rows for s in range(5))
        assert timing(steps) == (len(stays), sum(s - i[1] for i, s in stays.items()), flips)


@pytest.mark.parametrize("make", [random_tree, random_dependencies])
def test_the_last_step_gives_back_its_tree(make):
    random = Random(1)
    for _ in range(100):
        tree = make(random, random.randint(1, 8))
        rebuilt = Steps(tree.words(), (items_of(tree),)).tree()
        assert (rebuilt.words(), items_of(rebuilt)) == (tree.words(), items_of(tree))


def test_scores_by_label_and_by_length():
    gold = ["(S (NP (DT a) (NN b)) (VP (VB c) (PRT (RP d))) (. .))"]
    parse = ["(S (NP (DT a)) (VP (NN b) (VB c) (ADVP (RP d))) (. .))"]
    by_label = gp.score(gold, parse, gp.Evalb(), by="label").to_frame().set_index("label")
    assert by_label.f1.to_dict() == {"ADVP": 100, "NP": 0, "S": 100, "VP": 0}
    by_length = gp.score(gold, parse, gp.Evalb(), by="length").parts
    counts = [[row[key] for key in ("length", "gold", "predicted", "matched")] for row in by_length]
    assert counts == [["1", 1, 2, 1], ["2", 2, 0, 0], ["3 to 4", 1, 2, 1]]
    spans = gp.score(gold, "right", gp.Unsupervised(), by="label").parts
    assert spans == [
        {"label": "NP", "gold": 1, "matched": 0, "recall": 0},
        {"label": "VP", "gold": 1, "matched": 1, "recall": 100},
    ]


@pytest.mark.filterwarnings("ignore::gardenpath.InputWarning")
@pytest.mark.parametrize("by", ["label", "length"])
@pytest.mark.parametrize(
    "protocol", [gp.Evalb(), gp.Evalb(labelled=False), gp.Unsupervised("none"), gp.Attachment()]
)
def test_the_parts_add_up_to_the_whole(protocol, by):
    has_arcs, random = isinstance(protocol, gp.Attachment), Random(2)
    make = random_dependencies if has_arcs else random_tree
    gold, parses = ([make(random, 1 + n % 9, "a") for n in range(40)] for _ in range(2))
    parses[5] = None
    if isinstance(protocol, gp.Evalb):
        parses[6] = make(random, 3, "z")  # other words
    found, sums = gp.score(gold, parses, protocol, by=by, resamples=0), Counter()
    for row in found.parts:
        sums.update({key: row.get(key, 0) for key in ("gold", "matched", "predicted")})
    assert 100 * sums["matched"] / sums["gold"] == pytest.approx(
        found.las if has_arcs else found.recall
    )
    if not has_arcs and (by == "length" or protocol.labelled):
        assert 100 * sums["matched"] / sums["predicted"] == pytest.approx(found.precision)
