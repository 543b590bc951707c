"""Labelled brackets as EVALB (Sekine & Collins) counts them, but in every gold sentence.

EVALB leaves out each sentence without a parse or with other words, which flatters a parser.
Its own figures are in the details.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, repeat
from typing import Any, NamedTuple

import numpy as np

from gardenpath.scoring.breakdown import Unit
from gardenpath.scoring.protocol import Comparison, Scoring, SentenceError, bracket_totals, compared
from gardenpath.support.errors import warn
from gardenpath.treebanks.conventions import EMPTY_TAG, without_function_tags
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import keeping, tags, with_tags

Pairs = frozenset[tuple[str, ...]]
Labels = dict[tuple[int, int], list[str]]  # over each span, outermost first
Sides = tuple[Labels, Labels]  # the gold ones, and the predicted

_QUOTES = ("'", '"', "/")  # the only words that EVALB takes for quotation marks


class _Row(NamedTuple):
    length: int
    status: str  # valid, error or skip
    comparison: Comparison | None = None
    crossing: int = 0
    words: int = 0
    right_tags: int = 0
    is_tagged: bool = False
    sides: Sides | None = None


@dataclass(frozen=True)
class Evalb:
    """EVALB's protocol. The defaults are the settings of COLLINS.prm.

    A predicted word under X has no tag, and is deleted if its gold tag is.
    """

    name: str = "COLLINS.prm settings"
    labelled: bool = True
    cutoff: int = 40
    deleted: frozenset[str] = frozenset({"TOP", EMPTY_TAG, ",", ":", "``", "''", "."})
    deleted_for_length: frozenset[str] = frozenset({EMPTY_TAG})
    equal_labels: Pairs = frozenset({("ADVP", "PRT")})
    equal_words: Pairs = frozenset()
    quote_labels: frozenset[str] = frozenset()

    @property
    def description(self) -> str:
        return f"evalb, {self.name}, {'labelled' if self.labelled else 'unlabelled'}"

    @property
    def needs_empty_elements(self) -> bool:
        return EMPTY_TAG not in self.deleted & self.deleted_for_length

    def visible(self, gold: Tree) -> Tree | None:
        return gold

    def compare(self, gold: Sequence[Tree], predicted: Sequence[Tree | None]) -> Scoring:
        rows = list(map(self._row, gold, predicted))
        comparisons: list[Comparison | None] = []
        unparsed, other_words = [], []
        for index, (row, tree, guess) in enumerate(zip(rows, gold, predicted, strict=True)):
            if guess is None:
                unparsed.append(index)
                comparisons.append(compared(self.brackets(tree), None))
            elif sides := row.sides or self._by_gold_tags(tree, guess):
                comparisons.append(row.comparison or self._compared(*sides))
            else:
                other_words.append(index)
                sizes = self.brackets(tree).total(), self.brackets(guess).total()
                comparisons.append(Comparison(0, *sizes, False))
        if other_words and len(other_words) + len(unparsed) == len(gold):
            raise SentenceError("no parse has the words of its gold tree", other_words[0])
        if unparsed or other_words:
            warn(
                f"{len(other_words)} sentences whose words differ from the gold ones and "
                f"{len(unparsed)} without a parse count as wrong; "
                f"the first is sentence {min(unparsed + other_words) + 1}"
            )
        details = _summary(rows)
        short = _summary([row for row in rows if row.length <= self.cutoff])
        details["short"] = {"cutoff": self.cutoff, **short}
        details["brackets"] = bracket_totals(row.comparison for row in rows)
        return comparisons, details

    def units(self, gold: Tree, predicted: Tree | None) -> list[Unit]:
        def unit(label: str, span: Sequence[int], is_gold: bool, is_predicted: bool) -> Unit:
            name = next((x for x, other in sorted(self.equal_labels) if other == label), label)
            shown = name if is_gold or self.labelled else None
            return Unit(shown, span[1] - span[0], is_gold, is_predicted)

        sides = predicted and (
            self._row(gold, predicted).sides or self._by_gold_tags(gold, predicted)
        )
        if not sides:
            given = self.brackets(predicted).elements() if predicted else ()
            missed = [unit(x, span, True, False) for x, *span in self.brackets(gold).elements()]
            return missed + [unit(x, span, False, True) for x, *span in given]
        wanted, offered = sides
        units = []
        for span in wanted.keys() | offered.keys():
            found, unused = self._matches(wanted.get(span, []), offered.get(span, []))
            pairs = zip(wanted.get(span, []), found, strict=True)
            units += [unit(label, span, True, is_found) for label, is_found in pairs]
            units += [unit(label, span, False, True) for label in unused]
        return units

    def _by_gold_tags(self, gold: Tree, predicted: Tree) -> Sides | None:
        """The brackets if the gold tags alone say what is deleted, or None if the words differ.

        A wrong tag on a punctuation mark, or a punctuation tag on a word, makes EVALB reject
        a parse. Here it neither costs a bracket nor hides one.
        """
        empty = self.deleted & {EMPTY_TAG}
        whole, guess = (
            keeping(t, [tag not in empty for tag in tags(t)]) for t in (gold, predicted)
        )
        if whole is None or guess is None:
            return None
        expected = keeping(whole, self._mask(whole))
        if self._has_same_words(whole, guess):
            guess = keeping(guess, self._mask(whole))
        elif expected is None or not self._has_same_words(expected, guess):
            return None
        wanted, offered = (self._brackets(tree) if tree else {} for tree in (expected, guess))
        return wanted, offered

    def _has_same_words(self, gold: Tree, predicted: Tree) -> bool:
        wanted, given = gold.words(), predicted.words()
        return len(wanted) == len(given) and all(
            map(_same, wanted, given, repeat(self.equal_words))
        )

    def _compared(self, wanted: Labels, offered: Labels) -> Comparison:
        matched = sum(sum(self._matches(wanted[span], offered.get(span, []))[0]) for span in wanted)
        gold, predicted = (sum(map(len, labels.values())) for labels in (wanted, offered))
        return Comparison(matched, gold, predicted, matched == gold == predicted)

    def brackets(self, tree: Tree) -> Counter[tuple[str, int, int]]:
        """What is scored: each label, with its span among the words that are not deleted."""
        pruned = keeping(tree, self._mask(tree))
        names = {second: first for first, second in self.equal_labels}
        spans = self._brackets(pruned).items() if pruned else ()
        return Counter((names.get(x, x), *span) for span, labels in spans for x in labels)

    def _mask(self, tree: Tree) -> list[bool]:
        return [tag not in self.deleted for tag in tags(tree)]

    def _restore_quotes(
        self, gold: Tree, gold_mask: list[bool], predicted: Tree, mask: list[bool]
    ) -> None:
        """Keep in both trees a quotation mark that the tags of only one would delete."""
        gold_quotes = self._quotes(gold)
        for index in self._quotes(predicted):
            place = sum(mask[:index])
            for gold_index in gold_quotes:
                if sum(gold_mask[:gold_index]) == place and gold_mask[gold_index] != mask[index]:
                    gold_mask[gold_index] = mask[index] = True

    def _quotes(self, tree: Tree) -> list[int]:
        leaves = enumerate(zip(tree.words(), tags(tree), strict=True))
        return [i for i, (word, tag) in leaves if word in _QUOTES and tag in self.quote_labels]

    def _row(self, gold: Tree, predicted: Tree | None) -> _Row:
        """A sentence's line in EVALB's own report."""
        length = sum(tag not in self.deleted_for_length for tag in tags(gold))
        if predicted is None:
            return _Row(length, "skip")
        completed = _with_missing_tags(predicted, gold)
        gold_mask, mask = self._mask(gold), self._mask(completed)
        if self.quote_labels and any(mask) and sum(gold_mask) != sum(mask):
            self._restore_quotes(gold, gold_mask, completed, mask)
        expected, guess = keeping(gold, gold_mask), keeping(completed, mask)
        if guess is None:
            return _Row(length, "skip")
        if expected is None or not self._has_same_words(expected, guess):
            return _Row(length, "error")
        wanted, offered = self._brackets(expected), self._brackets(guess)
        starts, ends = np.array(list(wanted), dtype=int).reshape(-1, 2).T
        crossing = sum(
            len(labels)
            for (start, end), labels in offered.items()
            if (start, end) not in wanted
            and np.any(
                ((starts < start) & (start < ends) & (ends < end))
                | ((start < starts) & (starts < end) & (end < ends))
            )
        )
        guessed_tags = list(compress(tags(predicted), mask))
        right = sum(map(_same, tags(expected), guessed_tags, repeat(self.equal_labels)))
        is_tagged = bool(set(guessed_tags) - {UNLABELLED, ""})
        comparison = self._compared(wanted, offered)
        row = _Row(length, "valid", comparison, crossing, len(guessed_tags), right, is_tagged)
        return row._replace(sides=(wanted, offered))

    def _brackets(self, tree: Tree) -> Labels:
        labels: Labels = {}
        for node, start, end in reversed(tree.spans()):
            label = without_function_tags(node.label)
            like_deleted = (_same(label, other, self.equal_labels) for other in self.deleted)
            if not node.is_preterminal and not any(like_deleted):
                labels.setdefault((start, end), []).append(label)
        return labels

    def _matches(self, wanted: list[str], offered: list[str]) -> tuple[list[bool], list[str]]:
        """Whether each wanted label of a span is found, and the offered ones that are left."""
        found, unused = [], list(offered)
        for label in wanted:
            fitting = [x for x in unused if not self.labelled or _same(label, x, self.equal_labels)]
            found.append(bool(fitting))
            if fitting:
                unused.remove(fitting[0])
        return found, unused


def _with_missing_tags(predicted: Tree, gold: Tree) -> Tree:
    """The prediction with the gold tag in place of each X, if their words can be paired."""
    guessed, known = tags(predicted), tags(gold)
    if len(known) != len(guessed):
        known = [tag for tag in known if tag != EMPTY_TAG]
    if UNLABELLED not in guessed or len(known) != len(guessed):
        return predicted
    pairs = zip(guessed, known, strict=True)
    return with_tags(predicted, (right if tag == UNLABELLED else "" for tag, right in pairs))


def _same(first: str, second: str, equal: Pairs) -> bool:
    return first == second or (first, second) in equal or (second, first) in equal


def _summary(rows: list[_Row]) -> dict[str, Any]:
    """The figures of EVALB's own summary."""
    statuses = Counter(row.status for row in rows)
    valid = [row for row in rows if row.comparison]
    counts = [row.comparison for row in rows if row.comparison]
    matched, gold, predicted, exact = np.array(counts, int).reshape(-1, 4).sum(0).tolist()

    def percent(part: float, whole: int) -> float:
        return 100 * part / whole if whole else 0.0

    tagging = percent(sum(row.right_tags for row in valid), sum(row.words for row in valid))
    return {
        "errors": statuses["error"],
        "skipped": statuses["skip"],
        "valid": len(valid),
        "recall": percent(matched, gold),
        "precision": percent(matched, predicted),
        "f1": percent(2 * matched, gold + predicted),
        "exact_match": percent(exact, len(valid)),
        "average_crossing": percent(sum(row.crossing for row in valid), len(valid)) / 100,
        "no_crossing": percent(sum(row.crossing == 0 for row in valid), len(valid)),
        "two_or_less_crossing": percent(sum(row.crossing <= 2 for row in valid), len(valid)),
        "tagging_accuracy": tagging if any(row.is_tagged for row in valid) else None,
    }
