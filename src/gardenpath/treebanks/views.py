"""A split treebank as each kind of model is given it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from gardenpath.errors import InputError
from gardenpath.treebanks.conventions import PENN_WORD_TAGS
from gardenpath.treebanks.documents import Split, trees_of
from gardenpath.treebanks.word_filters import WORD_FILTERS, WordFilter
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import keeping, tags, with_words

Objective = Literal["supervised", "unsupervised"]

RARE = "<rare>"


def guess_punctuation(trees: Sequence[Tree]) -> WordFilter:
    counts = Counter(tag for tree in trees for tag in tags(tree))
    if counts["PU"]:
        return "keyaki"
    return "penn" if 4 * sum(counts[t] for t in PENN_WORD_TAGS) > 3 * counts.total() else "none"


def changed(split: Split, change: Callable[[Tree], Tree | None]) -> Split:
    """Without the trees that become None, or the documents that this leaves empty."""
    parts = ([list(filter(None, map(change, document))) for document in part] for part in split)
    return Split(*(list(filter(None, part)) for part in parts))


def without_sort_marks(tree: Tree) -> Tree:
    """Keyaki may add to a label what a phrase stands for, as in NP;*SBJ*."""

    def node(old: Tree, children: list[Tree | str]) -> Tree | str:
        return Tree(old.label.partition(";")[0] or old.label, children)

    cut = tree.fold(str, node)
    assert isinstance(cut, Tree)
    return cut


def for_supervised(
    split: Split, max_words: int, train_trees: int | None, test_max_words: int | None = None
) -> Split:
    """As a rule only training leaves out long sentences."""
    held_out = _within(split, test_max_words) if test_max_words else split
    train = _first(_within(split, max_words), train_trees)
    return _checked(held_out._replace(train=train), min(max_words, test_max_words or max_words))


def _within(split: Split, max_words: int) -> Split:
    return changed(split, lambda tree: tree if len(tree.words()) <= max_words else None)


def for_unsupervised(
    split: Split, punctuation: WordFilter, max_words: int, train_trees: int | None
) -> Split:
    """As in Kim et al. 2019: no punctuation, lower case, N for numbers, a closed vocabulary."""

    def plain(tree: Tree) -> Tree | None:
        kept = keeping(tree, list(map(WORD_FILTERS[punctuation], tags(tree))))
        if kept is None or not 2 <= len(words := kept.words()) <= max_words:
            return None
        return with_words(kept, (re.sub(r"\d([\d.,]*\d)?", "N", word.lower()) for word in words))

    def closed(tree: Tree) -> Tree:
        return with_words(tree, (word if counts[word] > 1 else RARE for word in tree.words()))

    split = changed(split, plain)
    split = _checked(split._replace(train=_first(split, train_trees)), max_words)
    counts = Counter(word for tree in trees_of(split.train) for word in tree.words())
    return changed(split, closed)


def _first(split: Split, count: int | None) -> list[list[Tree]]:
    left, kept = count or len(trees_of(split.train)), []
    for document in split.train:
        if left > 0:
            kept.append(document[:left])
            left -= len(document)
    return kept


def _checked(split: Split, max_words: int) -> Split:
    for part, documents in split._asdict().items():
        if not documents:
            raise InputError(f"no {part} sentence is left under the limit of {max_words} words")
    return split
