"""A parser's bracket counts in each test document: in all, by label and by length."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from gardenpath.scoring import statistics
from gardenpath.scoring.evalb import Evalb
from gardenpath.scoring.protocol import Comparison
from gardenpath.scoring.unsupervised import Unsupervised
from gardenpath.treebanks.conventions import TOP
from gardenpath.treebanks.documents import Document
from gardenpath.treebanks.word_filters import WordFilter
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import tags, with_tags

LABELS_SHOWN = 8
_LENGTHS = {1: "1", 2: "2", 4: "3 to 4", 8: "5 to 8", 16: "9 to 16"}
_PROTOCOLS = {
    "penn": Evalb(),
    "keyaki": Evalb(deleted=frozenset({TOP, "PU"}), equal_labels=frozenset()),
    "none": Evalb(deleted=frozenset({TOP}), equal_labels=frozenset()),
}

Brackets = Counter[tuple[str, int, int]]
DocumentCounts = dict[str, list[list[float]]]  # each (documents, 6), as `statistics.table` sums


class BracketCounter:
    """Counts a parser's brackets by document. It lends them the gold tags, to tell punctuation."""

    def __init__(self, documents: Sequence[Document], punctuation: WordFilter) -> None:
        self.gold = [tree for document in documents for tree in document]
        self._owners = [number for number, document in enumerate(documents) for _ in document]
        self._evalb, self._unlabelled = _PROTOCOLS[punctuation], Unsupervised(punctuation)
        self._expected = list(map(self._evalb.brackets, self.gold))

    def __call__(self, predicted: Sequence[Tree], labelled: bool) -> DocumentCounts:
        pairs = zip(predicted, self.gold, strict=True)
        predicted = [with_tags(tree, tags(gold)) for tree, gold in pairs]
        counts = {"unlabelled": self._summed(self._unlabelled.compare(self.gold, predicted)[0])}
        if not labelled:
            return counts
        offered = list(map(self._evalb.brackets, predicted))
        counts["labelled"] = self._summed(
            _compared(gold, guess) if gold or guess else None
            for gold, guess in zip(self._expected, offered, strict=True)
        )
        labels = Counter(
            label for brackets in self._expected for label, _, _ in brackets.elements()
        )
        common = [label for label, _ in labels.most_common(LABELS_SHOWN)]
        lengths = [*_LENGTHS.values(), _length(max(_LENGTHS) + 1)]
        counts |= self._by("label", common, lambda label, _: label, offered)
        return counts | self._by("length", lengths, lambda _, width: _length(width), offered)

    def _by(
        self,
        aspect: str,
        parts: list[str],
        part_of: Callable[[str, int], str],
        offered: list[Brackets],
    ) -> DocumentCounts:
        def only(part: str, brackets: Brackets) -> Brackets:
            return Counter(
                (label, start, end)
                for label, start, end in brackets.elements()
                if part_of(label, end - start) == part
            )

        pairs = list(zip(self._expected, offered, strict=True))
        return {
            f"{aspect} {part}": self._summed(
                _compared(only(part, a), only(part, b)) for a, b in pairs
            )
            for part in parts
        }

    def _summed(self, comparisons: Iterable[Comparison | None]) -> list[list[float]]:
        sums = np.zeros((self._owners[-1] + 1, 6))
        scored = [(owner, c) for owner, c in zip(self._owners, comparisons, strict=True) if c]
        if scored:
            np.add.at(
                sums, [owner for owner, _ in scored], statistics.table([c for _, c in scored])
            )
        rows: list[list[float]] = sums.tolist()
        return rows


def _compared(gold: Brackets, predicted: Brackets) -> Comparison:
    return Comparison(
        (gold & predicted).total(), gold.total(), predicted.total(), gold == predicted
    )


def _length(words: int) -> str:
    return next((name for most, name in _LENGTHS.items() if words <= most), f"over {max(_LENGTHS)}")
