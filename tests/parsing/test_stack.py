"""The stack's cells and the trees made from them, on derivations worked by hand."""

import pytest
from support import system_properties

from gardenpath.parsing.actions import FINISH, REDUCE, SHIFT, Action, IllegalActionError
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.stack import State
from gardenpath.trees.tree import Tree


def states(name, actions, words):
    """The state after each action. `NT:S` is NT with the label S."""
    state, system = State(), ParserKind(name).transitions
    return [state := system.apply(state, Action(*a.split(":")), words) for a in actions.split()]


def test_each_cell_records_what_made_it():
    actions = "NT:S NT:A NT:B SHIFT REDUCE REDUCE NT:C SHIFT SHIFT REDUCE REDUCE"
    cells = [state.top for state in states("top-down", actions, "abc")]
    assert [(cell.role, cell.label, cell.word, cell.chain) for cell in cells] == [
        ("open", "S", "", 0),
        ("open", "A", "", 1),
        ("open", "B", "", 2),
        ("word", "X", "a", 0),
        ("closed", "B", "", 1),
        ("closed", "A", "", 2),
        ("open", "C", "", 0),
        ("word", "X", "b", 0),
        ("word", "X", "c", 0),
        ("closed", "C", "", 0),
        ("closed", "S", "", 0),
    ]


def test_cells_count_the_stack_below_them():
    system_properties.pops_and_pushes_replay_to_the_stack(ParserKind("top-down-unlabelled"))


def test_an_inner_phrase_takes_no_cell_of_the_outer_one():
    *_, state = states("in-order", "SHIFT NT:S SHIFT NT:A SHIFT REDUCE", "abc")
    assert [(cell.role, cell.start, cell.end) for cell in state.cells()] == [
        ("word", 0, 1),
        ("open", 1, 1),
        ("closed", 1, 3),
    ]


def test_no_word_can_be_read_outside_a_phrase_but_the_first():
    [state] = states("top-down", "SHIFT", "ab")
    assert ParserKind("top-down").transitions.legal(state, at_end=False) == set()


def test_finish_pops_nothing_and_nothing_follows_it():
    *_, joined, finished = states("shift-reduce-unlabelled", "SHIFT SHIFT REDUCE FINISH", "ab")
    assert (finished.top, finished.popped, finished.finished) == (joined.top, (), True)
    system = ParserKind("shift-reduce").transitions
    assert system.legal(finished, True) == set()
    with pytest.raises(IllegalActionError, match=r"^FINISH is not allowed after 2 words$"):
        system.apply(finished, FINISH, "ab")


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([SHIFT, FINISH], "FINISH is not allowed after 1 words"),
        ([SHIFT, SHIFT, REDUCE], "the derivation does not finish"),
    ],
)
def test_a_derivation_that_stops_short_is_refused(actions, message):
    with pytest.raises(IllegalActionError, match=f"^{message}$"):
        ParserKind("shift-reduce").transitions.run(actions, "ab")


@pytest.mark.parametrize(
    ("name", "actions", "tree"),
    [
        ("top-down", "NT:S SHIFT NT:A SHIFT", "(S (X a) (A (X b) (X c)))"),
        ("top-down", "NT:S SHIFT SHIFT SHIFT NT:A", "(S (X a) (X b) (X c))"),
        ("in-order", "SHIFT NT:S SHIFT NT:A", "(S (X a) (A (X b) (X c)))"),
        ("in-order", "SHIFT NT:A SHIFT REDUCE", "(X (A (X a) (X b)) (X c))"),
        ("shift-reduce", "SHIFT SHIFT PARTIAL:A", "(X (X a) (X b) (X c))"),
    ],
)
def test_an_unfinished_derivation_closes_its_phrases_after_the_last_word(name, actions, tree):
    state = states(name, actions, "abcd")[-1]
    assert ParserKind(name).transitions.result(state, "abc") == Tree.from_string(tree)
