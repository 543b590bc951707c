"""A parser's counts in each test document: of arcs, or of brackets by label and by length."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from gardenpath.scoring import attachment, statistics
from gardenpath.scoring.breakdown import PHRASE_LENGTHS, length_class
from gardenpath.scoring.evalb import Evalb
from gardenpath.scoring.protocol import Comparison, compared
from gardenpath.scoring.unsupervised import Unsupervised
from gardenpath.treebanks.conventions import TOP
from gardenpath.treebanks.documents import Document, trees_of
from gardenpath.treebanks.word_filters import WordFilter
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import tags, with_tags

LABELS_SHOWN = 8
_PROTOCOLS = {
    "penn": Evalb(),
    "keyaki": Evalb(deleted=frozenset({TOP, "PU"}), equal_labels=frozenset()),
    "none": Evalb(deleted=frozenset({TOP}), equal_labels=frozenset()),
}

Brackets = Counter[tuple[str, int, int]]
DocumentCounts = dict[str, list[list[float]]]  # each (documents, 6), as `statistics.table` sums


class _DocumentCounter:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.gold = trees_of(documents)
        self._owners = [number for number, document in enumerate(documents) for _ in document]

    def _summed(self, comparisons: Iterable[Comparison | None]) -> list[list[float]]:
        sums = np.zeros((self._owners[-1] + 1, 6))
        for owner, comparison in zip(self._owners, comparisons, strict=True):
            if comparison:
                sums[owner] += statistics.table([comparison])[0]
        return [row.tolist() for row in sums]


class ArcCounter(_DocumentCounter):
    def __call__(self, predicted: Sequence[Tree | None], labelled: bool) -> DocumentCounts:
        """There must be a parse for each gold tree. None has every word wrong."""
        comparisons = []
        for gold, parse in zip(self.gold, predicted, strict=True):
            assert isinstance(gold, DependencyTree) and isinstance(parse, DependencyTree | None)
            comparisons.append(attachment.compare(gold, parse))
        parts = ["heads", "arcs"] if labelled else ["heads"]
        return {part: self._summed(each[part] for each in comparisons) for part in parts}


class BracketCounter(_DocumentCounter):
    """Counts a parser's brackets by document. It lends them the gold tags, to tell punctuation."""

    def __init__(self, documents: Sequence[Document], punctuation: WordFilter) -> None:
        super().__init__(documents)
        self._evalb, self._unlabelled = _PROTOCOLS[punctuation], Unsupervised(punctuation)
        self._expected = list(map(self._evalb.brackets, self.gold))

    def __call__(self, predicted: Sequence[Tree | None], labelled: bool) -> DocumentCounts:
        """There must be a parse for each gold tree. None has no bracket, and is never a match."""
        pairs = zip(predicted, self.gold, strict=True)
        predicted = [tree and with_tags(tree, tags(gold)) for tree, gold in pairs]
        counts = {"unlabelled": self._summed(self._unlabelled.compare(self.gold, predicted)[0])}
        if not labelled:
            return counts
        offered = [self._evalb.brackets(tree) if tree else None for tree in predicted]
        counts["labelled"] = self._summed(map(compared, self._expected, offered))
        labels = Counter(label for gold in self._expected for label, _, _ in gold.elements())
        names = [f"label {label}" for label, _ in labels.most_common(LABELS_SHOWN)]
        names += [f"length {name}" for name in PHRASE_LENGTHS]
        sides = zip(self._expected, offered, strict=True)
        parts = [(_parts(gold), _parts(guess or Counter())) for gold, guess in sides]
        for name in names:
            counts[name] = self._summed(compared(gold[name], guess[name]) for gold, guess in parts)
        return counts


def compare_parses(
    gold: Tree, parses: Sequence[Tree | None], punctuation: WordFilter
) -> list[Comparison]:
    """The labelled brackets of several parses of one sentence, as `BracketCounter` counts them."""
    evalb, gold_tags = _PROTOCOLS[punctuation], tags(gold)
    expected = evalb.brackets(gold)
    offered = (evalb.brackets(with_tags(parse, gold_tags)) if parse else None for parse in parses)
    return [compared(expected, brackets) for brackets in offered]


def _parts(brackets: Brackets) -> dict[str, Brackets]:
    """The brackets of each label, and those of each length."""
    parts: dict[str, Brackets] = defaultdict(Counter)
    for (label, start, end), count in brackets.items():
        for name in f"label {label}", f"length {length_class(end - start)}":
            parts[name][label, start, end] = count
    return parts
