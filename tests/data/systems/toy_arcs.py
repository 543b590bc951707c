"""Arc-standard without labels. It builds each word's head, counted from 1, with 0 for the root."""

from functools import cache

from gardenpath.parsing.actions import FINISH, SHIFT, Action
from gardenpath.parsing.oracles import OneDerivation, SharedDerivations
from gardenpath.parsing.stack import Move
from gardenpath.parsing.transition_system import TransitionSystem

LEFT, RIGHT = Action("LEFT"), Action("RIGHT")


class ArcStandard(TransitionSystem):
    def actions(self, labels):
        return [SHIFT, LEFT, RIGHT]

    def rules(self, top, at_end):
        joins = top.depth > 1
        return {"SHIFT": not at_end, "LEFT": joins, "RIGHT": joins, "FINISH": at_end and not joins}

    def move(self, top, action):
        return Move("word") if action == SHIFT else Move("closed", 2)

    def build(self, cell):
        """The cell's head word, and the heads of its other words."""
        if cell.role == "word":
            return cell.end, {}
        (left, left_arcs), (right, right_arcs) = (part.content for part in cell.parts)
        head, dependent = (right, left) if cell.action == LEFT else (left, right)
        return head, left_arcs | right_arcs | {dependent: head}

    def result(self, state, words):
        arcs = {word: head for cell in state.cells() for word, head in cell.content[1].items()}
        return tuple(arcs.get(word, 0) for word in range(1, len(words) + 1))

    def derivation(self, gold):
        """A word takes its left dependents first."""

        def subtree(word):
            lefts, rights = dependents(gold, word)
            actions = [action for left in lefts for action in subtree(left)]
            actions += [SHIFT, *[LEFT] * len(lefts)]
            return actions + [action for right in rights for action in (*subtree(right), RIGHT)]

        return [*(subtree(gold.index(0) + 1) if gold else ()), FINISH]

    def oracle(self, gold):
        """A word may take its left and its right dependents in any interleaving."""
        if self.run(self.derivation(gold), "w" * len(gold)) != gold:
            return OneDerivation([])  # it is not projective
        shared = SharedDerivations(self.ends_block)

        @cache
        def attach(lefts, rights):
            ways = [[LEFT, attach(lefts - 1, rights)]] if lefts else []
            ways += [[subtree(rights[0]), RIGHT, attach(lefts, rights[1:])]] if rights else []
            return shared.either(map(shared.sequence, ways or [[]]))

        def subtree(word):
            lefts, rights = dependents(gold, word)
            return shared.sequence([*map(subtree, lefts), SHIFT, attach(len(lefts), rights)])

        shared.start = shared.sequence([subtree(gold.index(0) + 1), FINISH] if gold else [FINISH])
        return shared


def dependents(heads, word):
    every = [other for other, head in enumerate(heads, 1) if head == word]
    return tuple(d for d in every if d < word), tuple(d for d in every if d > word)
