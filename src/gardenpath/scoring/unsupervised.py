"""Unlabelled bracket scores under the conventions of Kim, Dyer & Rush 2019.

Spans are sets, without single words and without the whole sentence. Sentences of fewer than
two words are left out.

Their script keeps the whole sentence's span when a unary chain repeats it; we always remove it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from gardenpath.scoring.breakdown import Unit
from gardenpath.scoring.protocol import Comparison, Scoring, SentenceError, bracket_totals, compared
from gardenpath.support.errors import InputError, warn
from gardenpath.treebanks.word_filters import WORD_FILTERS, WordFilter, warn_of_other_tags
from gardenpath.trees.brackets import inner_spans
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import keeping, tags

_ESCAPED_BRACKETS = ("-lrb-", "-rrb-", "-lcb-", "-rcb-", "-lsb-", "-rsb-")
_BRACKET_NAMES = dict(zip(_ESCAPED_BRACKETS, "(){}[]", strict=True))


@dataclass(frozen=True)
class Unsupervised:
    """This protocol. The default `word_filter` is penn, unless it removes over half the words."""

    word_filter: WordFilter | None = None
    needs_empty_elements = False
    labelled = False

    def __post_init__(self) -> None:
        if self.word_filter not in (None, *WORD_FILTERS):
            raise InputError(f"the word filter must be one of {', '.join(WORD_FILTERS)}")

    @property
    def description(self) -> str:
        return f"unsupervised (Kim et al. 2019), word filter {self.word_filter or 'penn'}"

    def _mask(self, gold: Tree) -> list[bool]:
        return list(map(WORD_FILTERS[self.word_filter or "penn"], tags(gold)))

    def visible(self, gold: Tree) -> Tree | None:
        return keeping(gold, self._mask(gold))

    def units(self, gold: Tree, predicted: Tree | None) -> list[Unit]:
        """A span with several gold labels counts under the highest."""
        mask = self._mask(gold)
        if (expected := keeping(gold, mask)) is None or sum(mask) < 2:
            return []
        offered = predicted and keeping(
            predicted, _aligned(0, gold.words(), mask, predicted.words())
        )
        wanted, given = inner_spans(expected), inner_spans(offered) if offered else set()
        labels = {(start, end): node.label for node, start, end in expected.spans()}
        return [
            Unit(labels.get(span), span[1] - span[0], span in wanted, span in given)
            for span in wanted | given
        ]

    def compare(self, gold: Sequence[Tree], predicted: Sequence[Tree | None]) -> Scoring:
        masks = list(map(self._mask, gold))
        removed = 1 - sum(map(sum, masks)) / max(sum(map(len, masks)), 1)
        if self.word_filter is None and removed > 0.5:
            raise InputError(
                f"the default word filter, for Penn Treebank tags, would remove {removed:.0%} of "
                f"the words; choose one with --word-filter {'|'.join(WORD_FILTERS)}"
            )
        if self.word_filter in (None, "penn"):
            warn_of_other_tags(tag for tree in gold for tag in tags(tree))
        comparisons: list[Comparison | None] = []
        respelt, words = {}, 0
        for index, (tree, mask, guess) in enumerate(zip(gold, masks, predicted, strict=True)):
            expected = keeping(tree, mask)
            if expected is None or sum(mask) < 2:
                comparisons.append(None)
            elif guess is None:
                comparisons.append(compared(inner_spans(expected), None))
            else:
                offered = keeping(guess, _aligned(index, tree.words(), mask, guess.words()))
                assert offered
                comparisons.append(compared(inner_spans(expected), inner_spans(offered)))
                words += sum(mask)
                pairs = zip(expected.words(), offered.words(), strict=True)
                if differing := sum(_spelling(a) != _spelling(b) for a, b in pairs):
                    respelt[index] = differing
        if respelt:
            first, total = min(respelt), sum(respelt.values())
            if 2 * total > words:
                raise SentenceError("most predicted words differ from the gold ones", first)
            warn(
                f"{total} predicted words differ from the gold ones, first in sentence {first + 1}"
            )
        details: dict[str, object] = {
            "words_removed": 100 * removed,
            "without_parse": sum(guess is None for guess in predicted),
            "brackets": bracket_totals(comparisons),
        }
        return comparisons, details


def _spelling(word: str) -> str:
    """A word in the form that unsupervised parsers often print: lower case, N for a number."""
    return "n" if any(map(str.isdigit, word)) else _BRACKET_NAMES.get(word.lower(), word.lower())


def _aligned(index: int, gold: Sequence[str], mask: list[bool], words: Sequence[str]) -> list[bool]:
    """Which predicted words are scored, whether they include all, some or none of the filtered."""
    if len(words) == len(gold):
        return mask
    if len(words) == sum(mask):
        return [True] * len(words)
    flags: list[bool] = []
    for word, keep in zip(gold, mask, strict=True):
        if len(flags) < len(words) and (keep or _spelling(word) == _spelling(words[len(flags)])):
            flags.append(keep)
    if len(flags) != len(words) or sum(flags) != sum(mask):
        cause = f"{len(words)} words, but the gold tree has {len(gold)} ({sum(mask)} scored)"
        raise SentenceError(cause, index)
    return flags
