"""Finds heads for the words that an arc-eager parser has left without one at the end.

It is after Nivre & Fernández-González 2014. The last such word goes back to the input, and the
parser chooses again, but may shift it only onto an empty stack. That repeats until one word is
left as the root. The network is not trained for this, and every arc that it had made stays.
"""

from collections.abc import Sequence
from itertools import chain

from gardenpath.models.decoding.batched_search import Scoring, run_together
from gardenpath.models.decoding.beam_search import BeamSearch, History, Run
from gardenpath.parsing.actions import SHIFT, Action
from gardenpath.parsing.arc_system import node_of
from gardenpath.parsing.stack import BOTTOM, State
from gardenpath.trees.dependencies import DependencyTree


def repaired_trees(stuck: Sequence[BeamSearch], scoring: Scoring) -> list[DependencyTree]:
    """A tree for each search that has met a dead end. Their steps are scored together."""
    taken = [search.system.blocks(_actions_before(search.last_state)) for search in stuck]
    derivations = [[list(block) for block in blocks] for blocks in taken]
    run_together(list(map(_repair, stuck, derivations)), scoring)
    trees = []
    for search, blocks in zip(stuck, derivations, strict=True):
        state = State()
        for action in chain(*blocks):
            state = search.system.apply(state, action, search.words)
        trees.append(search.system.result(state, search.words))
    return trees


def _repair(search: BeamSearch, blocks: list[list[Action]]) -> Run:
    """Change the blocks in place.

    Nothing under a word without a head has changed since it was shifted. So putting it back gives
    the very stack that was scored then, and only that word's block of actions changes.
    """
    system, numbers = search.system, {action: n for n, action in enumerate(search.actions)}
    history, before_reading = History(State()), []
    for action in chain(*blocks):
        [scores] = yield [history]  # every step, since a network may remember them
        if system.reads_word(action):
            before_reading.append((history, scores))
        history = search.extended(history, numbers[action])

    while len(headless := _headless(history.state)) > 1:
        block, (history, scores) = blocks[headless[-1] - 1], before_reading[headless[-1] - 1]
        block.pop()  # its SHIFT
        while True:
            kinds = system.legal(history.state, at_end=False) - {SHIFT.kind}
            options = [action for action in search.actions if action.kind in kinds] or [SHIFT]
            block.append(max(options, key=lambda action: scores[numbers[action]]))
            history = search.extended(history, numbers[block[-1]])
            if system.reads_word(block[-1]):
                break
            [scores] = yield [history]


def _actions_before(state: State) -> list[Action]:
    """Each action pushed a cell, either onto the last top or in its place."""
    actions, cell = [], state.top
    while cell is not BOTTOM:
        actions.append(cell.action)
        cell = cell.parts[-1] if cell.parts else cell.below
    return actions[::-1]


def _headless(state: State) -> list[int]:
    return [node_of(cell).word for cell in state.cells() if cell.role != "partial"]
