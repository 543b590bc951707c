"""The right derivations of a sentence, as an automaton over action blocks.

Tied parses are never listed. Their derivations form a finite language, held as a shared
expression and stepped through by Brzozowski derivatives.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from gardenpath.graphs import dependencies_first
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.transitions import (
    FINISH,
    SHIFT,
    Action,
    Block,
    blocks,
    derivation,
    ends_block,
    expand,
    phrase_actions,
)
from gardenpath.trees.forest import Forest, Parses, fold_forest
from gardenpath.trees.transforms import mirror, mirror_parses
from gardenpath.trees.tree import Tree


class Prediction(NamedTuple):
    """`decided` is false if a tie was broken or a derivation patched: then it is never right."""

    tree: Tree
    decided: bool = True


class Targets(Protocol):
    start: int

    def options(self, state: int) -> Sequence[tuple[Block, int]]:
        """Each block that keeps a right tree within reach, and the state after it."""


def targets_of(kind: ParserKind, parses: Parses) -> Targets:
    """For a left-to-right parser."""
    return _OneTree(kind, parses) if isinstance(parses, Tree) else _TiedTrees(kind, parses)


def is_right(kind: ParserKind, parses: Parses, prediction: Prediction) -> bool:
    """Exact match, between the trees as this kind of parser sees them."""
    tree = prediction.tree
    if kind.direction == "right-to-left":
        kind, parses, tree = kind.forward, mirror_parses(parses), mirror(tree)
    targets = targets_of(kind, parses)
    state: int | None = targets.start if prediction.decided else None
    for block in blocks(derivation(kind, tree)):
        if state is not None:
            state = dict(targets.options(state)).get(block)
    return state is not None


class _OneTree:
    start = 0

    def __init__(self, kind: ParserKind, tree: Tree) -> None:
        self._blocks = blocks(derivation(kind, tree))

    def options(self, state: int) -> Sequence[tuple[Block, int]]:
        return [(self._blocks[state], state + 1)] if state < len(self._blocks) else []


class _Term(NamedTuple):
    operator: str  # "action", "then" or "either"
    operands: tuple[int, ...] = ()
    action: Action = FINISH


_NOTHING = 0  # the term for no actions at all


class _TiedTrees:
    def __init__(self, kind: ParserKind, forest: Forest) -> None:
        self._terms = [_Term("then")]
        self._may_end = [True]
        self._numbers: dict[_Term, int] = {}
        self._derivatives: dict[int, dict[Action, int]] = {_NOTHING: {}}
        self._options: dict[int, list[tuple[Block, int]]] = {}

        def plain(part: Tree | str) -> int:
            return self._sequence([SHIFT] if isinstance(part, str) else phrase_actions(kind, part))

        def packed(node: Forest, alternatives: list[list[int]]) -> int:
            return self._either(
                terms[0]
                if len(children) == 1 and isinstance(children[0], str)
                else self._sequence(expand(kind, node.label, [term for term in terms if term]))
                for children, terms in zip(node.alternatives, alternatives, strict=True)
            )

        self.start = self._sequence([fold_forest(forest, plain, packed), FINISH])

    def options(self, state: int) -> Sequence[tuple[Block, int]]:
        if state not in self._options:
            found: list[tuple[Block, int]] = []
            pending: list[tuple[Block, int]] = [((), state)]
            for block, term in pending:
                for action, rest in self._derive(term).items():
                    (found if ends_block(action) else pending).append(((*block, action), rest))
            self._options[state] = found
        return self._options[state]

    def _number(self, term: _Term, may_end: bool) -> int:
        if term not in self._numbers:
            self._numbers[term] = len(self._terms)
            self._terms.append(term)
            self._may_end.append(may_end)
        return self._numbers[term]

    def _sequence(self, parts: Sequence[Action | int]) -> int:
        rest = _NOTHING
        for part in reversed(parts):
            first = (
                part if isinstance(part, int) else self._number(_Term("action", (), part), False)
            )
            if first and rest:
                may_end = self._may_end[first] and self._may_end[rest]
                rest = self._number(_Term("then", (first, rest)), may_end)
            else:
                rest = first or rest
        return rest

    def _either(self, terms: Iterable[int]) -> int:
        options: set[int] = set()
        for number in terms:
            term = self._terms[number]
            options.update(term.operands if term.operator == "either" else [number])
        if len(options) == 1:
            return options.pop()
        may_end = any(self._may_end[option] for option in options)
        return self._number(_Term("either", tuple(sorted(options))), may_end)

    def _leading(self, number: int) -> tuple[int, ...]:
        """The operands that can supply a term's first action."""
        operator, operands, _ = self._terms[number]
        if number in self._derivatives:
            return ()
        return operands[:1] if operator == "then" and not self._may_end[operands[0]] else operands

    def _derive(self, root: int) -> dict[Action, int]:
        """For each first action, the term for what may follow it."""
        for number in dependencies_first([root], self._leading):
            if number in self._derivatives:
                continue
            operator, operands, own = self._terms[number]
            rests: dict[Action, list[int]] = {own: [_NOTHING]} if operator == "action" else {}
            for index, operand in enumerate(self._leading(number)):
                after = operands[index + 1 :] if operator == "then" else ()
                for action, rest in self._derivatives[operand].items():
                    rests.setdefault(action, []).append(self._sequence([rest, *after]))
            self._derivatives[number] = {a: self._either(terms) for a, terms in rests.items()}
        return self._derivatives[root]
