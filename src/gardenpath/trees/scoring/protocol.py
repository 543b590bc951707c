"""What a scoring protocol is."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from gardenpath.trees.tree import Tree


class Comparison(NamedTuple):
    """One sentence's bracket counts."""

    matched: int
    gold: int
    predicted: int
    exact: bool


class Scoring(NamedTuple):
    comparisons: list[Comparison | None]  # None where the protocol leaves a sentence out
    details: dict[str, object]


class SentenceError(ValueError):
    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


class ScoringProtocol(Protocol):
    @property
    def description(self) -> str: ...

    @property
    def needs_empty_elements(self) -> bool: ...

    def visible(self, gold: Tree) -> Tree | None:
        """The gold tree over the words that a baseline is to bracket."""

    def compare(self, gold: Sequence[Tree], predicted: Sequence[Tree | None]) -> Scoring: ...


def tags(tree: Tree) -> list[str]:
    """Each word's preterminal, or "" where it has none."""
    found = []
    pending: list[Tree | str] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, str) or node.is_preterminal:
            found.append("" if isinstance(node, str) else node.label)
        else:
            pending += node.children[::-1]
    return found


def keeping(tree: Tree, kept: Sequence[bool]) -> Tree | None:
    """The tree over some of its words, without the nodes that this leaves empty."""
    flags = iter(kept)

    def node(old: Tree, children: list[Tree | str | None]) -> Tree | str | None:
        present = [child for child in children if child is not None]
        if len(present) == 1 and isinstance(present[0], str) and not old.is_preterminal:
            present = [Tree("", present)]  # so that a phrase does not turn into a preterminal
        return Tree(old.label, present) if present else None

    pruned = tree.fold(lambda word: word if next(flags) else None, node)
    return pruned if isinstance(pruned, Tree) else None
