"""The dependency tree: each word's head, and the label of that arc."""

from collections.abc import Iterable, Sequence
from typing import Any

from gardenpath.support.errors import InputError
from gardenpath.trees.tree import Tree, escape

ROOT = 0  # the head of a word that depends on no other
ROOT_LABEL, UNSPECIFIED, NO_TAG = "root", "dep", "_"  # as in Universal Dependencies


class HeadError(InputError):
    """Heads that make no tree. `word` is the first at which that shows."""

    word = 0


class DependencyTree(Tree):
    """Words count from 1, and `heads[0]` is the first word's head. Treat it as immutable.

    As a `Tree` it is flat, with each word under its tag. So whatever reads only words and tags,
    such as a split or a vocabulary, takes both kinds of tree. It may have several roots, as in
    CoNLL-X, though no parser of ours builds such a tree.
    """

    __slots__ = ("_words", "heads", "labels", "tags")

    def __init__(
        self,
        words: Iterable[str],
        heads: Iterable[int],
        labels: Iterable[str] | None = None,
        tags: Iterable[str] | None = None,
    ) -> None:
        self._words, self.heads = tuple(words), tuple(heads)
        if labels is None:
            labels = (ROOT_LABEL if head == ROOT else UNSPECIFIED for head in self.heads)
        self.labels = tuple(labels)
        self.tags = (NO_TAG,) * len(self._words) if tags is None else tuple(tags)
        if not len(self._words) == len(self.heads) == len(self.labels) == len(self.tags):
            raise InputError("a dependency tree needs one head, label and tag for each word")
        if fault := first_fault(self.heads):
            error = HeadError(fault[1])
            error.word = fault[0]
            raise error
        tagged = zip(self.tags, self._words, strict=True)
        super().__init__("", [Tree(tag, (word,)) for tag, word in tagged])

    def words(self) -> tuple[str, ...]:
        return self._words

    def as_dict(self) -> dict[str, Any]:
        """The arguments that make it again."""
        return {"words": self._words, "heads": self.heads, "labels": self.labels, "tags": self.tags}

    def replaced(self, **fields: Iterable[Any]) -> "DependencyTree":
        return DependencyTree(**self.as_dict() | fields)

    def mirrored(self) -> "DependencyTree":
        after_last = len(self.heads) + 1
        heads = [ROOT if head == ROOT else after_last - head for head in self.heads]
        return DependencyTree(self._words[::-1], heads[::-1], self.labels[::-1], self.tags[::-1])

    def arcs(self, labelled: bool) -> list[tuple[int, str]]:
        """Each word's head and label. No action names the root's label, so it is left empty."""
        pairs = zip(self.heads, self.labels, strict=True)
        return [(head, label if labelled and head != ROOT else "") for head, label in pairs]

    @property
    def roots(self) -> list[int]:
        return [word for word, head in enumerate(self.heads, 1) if head == ROOT]

    def with_one_root(self) -> "DependencyTree":
        """The tree with every other root under the one that has most words beneath it."""
        if len(roots := self.roots) < 2:
            return self
        main = max(roots, key=_extents(self.heads)[0].__getitem__)
        heads = [main if head == ROOT else head for head in self.heads]
        heads[main - 1] = ROOT
        return self.replaced(heads=heads)

    @property
    def is_projective(self) -> bool:
        """Whether the words under each head stand together, so that no arcs cross."""
        sizes, firsts, lasts = _extents(self.heads)
        return all(lasts[word] - firsts[word] + 1 == sizes[word] for word in range(1, len(sizes)))

    def projective(self) -> "DependencyTree":
        """The tree with one root, and crossing arcs lifted (Nivre & Nilsson 2005)."""
        if (tree := self.with_one_root()).is_projective:
            return tree
        heads = list(tree.heads)
        while word := _shortest_crossing(heads):
            heads[word - 1] = heads[heads[word - 1] - 1]
        return self.replaced(heads=heads)

    def _signature(self) -> tuple[Any, ...]:
        return self._words, self.heads, self.labels, self.tags

    def __reduce__(self) -> tuple[Any, ...]:
        return DependencyTree, self._signature()

    def __str__(self) -> str:
        """Each word as word/head/label."""
        columns = zip(self._words, self.heads, self.labels, strict=True)
        return " ".join(f"{escape(word)}/{head}/{escape(label)}" for word, head, label in columns)

    def __repr__(self) -> str:
        return f"DependencyTree{self._signature()!r}"


def require_phrases(trees: Iterable[Tree | None], user: str, file: Any = None) -> None:
    """Refuse dependency trees, where `user` makes sense only for constituency trees."""
    if any(isinstance(tree, DependencyTree) for tree in trees):
        raise InputError(f"{user} needs constituency trees, and these are dependency trees", file)


def first_fault(heads: Sequence[int]) -> tuple[int, str] | None:
    """The first word at which these heads fail to lead to a root, and the cause."""
    for word, head in enumerate(heads, 1):
        if not ROOT <= head <= len(heads):
            return word, f"word {word} has the head {head}, in a sentence of {len(heads)} words"
    if cycle := find_cycle(heads):
        path = " → ".join(map(str, [*cycle, cycle[0]]))
        return cycle[0], f"the heads form a cycle: {path}"
    return None


def find_cycle(heads: Sequence[int]) -> list[int]:
    """The words of some cycle, each before its head; none if every word leads to the root."""
    reached_from = [0] * (len(heads) + 1)
    for start in range(1, len(heads) + 1):
        word, path = start, []
        while word != ROOT and not reached_from[word]:
            reached_from[word] = start
            path.append(word)
            word = heads[word - 1]
        if reached_from[word] == start:
            return path[path.index(word) :]
    return []


def heads_first(heads: Sequence[int]) -> list[int]:
    """The words in an order in which each is followed at once by all that are under it."""
    by_head: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads, 1):
        by_head[head].append(word)
    order = []
    pending = list(by_head[ROOT])
    while pending:
        order.append(pending.pop())
        pending += by_head[order[-1]]
    return order


def _extents(heads: Sequence[int]) -> tuple[list[int], list[int], list[int]]:
    """By word, from 0 on: how many words its subtree has, and the first and the last of them."""
    sizes = [1] * (len(heads) + 1)
    firsts, lasts = list(range(len(sizes))), list(range(len(sizes)))
    for word in reversed(heads_first(heads)):
        head = heads[word - 1]
        sizes[head] += sizes[word]
        firsts[head], lasts[head] = min(firsts[head], firsts[word]), max(lasts[head], lasts[word])
    return sizes, firsts, lasts


def _shortest_crossing(heads: Sequence[int]) -> int | None:
    """The dependent of the shortest arc over a word that is not under its head."""
    sizes = _extents(heads)[0]
    ranks = {word: rank for rank, word in enumerate(heads_first(heads))}
    arcs = [(word, head) for word, head in enumerate(heads, 1) if head != ROOT]
    for word, head in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        between = range(min(word, head) + 1, max(word, head))
        if any(not 0 < ranks[other] - ranks[head] < sizes[head] for other in between):
            return word
    return None
