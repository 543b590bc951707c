"""Pairs a parser's words with the gold ones, as the CoNLL 2018 shared task does (Zeman et al.).

Without spaces, both sides must spell the same text. Two words are a pair if they cover the same
characters. The words of a multiword token, such as zu and dem in zum, have no characters of their
own. So around such tokens, the longest common subsequence of the words gives the pairs.
"""

import unicodedata
from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from gardenpath.scoring.attachment import AttachmentScore, comparisons_of, relation, scored
from gardenpath.support.errors import InputError
from gardenpath.treebanks.bracket_files import Entry, Treebank
from gardenpath.treebanks.conll import Token, conll_sentences
from gardenpath.trees.dependencies import ROOT, DependencyTree

_CHARACTERS_QUOTED = 20
_ABOVE_ROOT, _UNPARSED = -1, -2  # heads that are no words, since those of a text count from 0


class Word(NamedTuple):
    number: int  # in the whole text, from 0
    sentence: int
    form: str
    start: int  # of its token, in characters
    end: int
    in_multiword: bool


class Text:
    """The sentences of a treebank as one run of characters."""

    def __init__(self, entries: Sequence[Entry], source: object) -> None:
        self.entries = entries
        self.words: list[Word] = []
        self.arcs: list[tuple[int, str]] = []  # of each word, its head's number and its relation
        self.lengths: list[int] = []  # of the sentences, in words
        self._starts: list[int] = []  # of the sentences, in characters
        pieces, end = [], 0
        for sentence, tokens in enumerate(_tokens(entries, source)):
            self._starts.append(end)
            for token in tokens:
                pieces.append(_characters(token.form))
                start, end = end, end + len(pieces[-1])
                for word in token.words or [token.form]:
                    number, form = len(self.words), _characters(word).lower()
                    self.words.append(Word(number, sentence, form, start, end, bool(token.words)))
            tree, before = entries[sentence].tree, len(self.arcs)
            self.lengths.append(len(self.words) - before)
            if isinstance(tree, DependencyTree):
                heads = (_ABOVE_ROOT if head == ROOT else before + head - 1 for head in tree.heads)
                self.arcs += zip(heads, map(relation, tree.labels), strict=True)
            else:
                self.arcs += [(_UNPARSED, "")] * self.lengths[-1]
        self.characters = "".join(pieces)

    def sentence_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def described_at(self, position: int) -> str:
        rest = self.characters[position : position + _CHARACTERS_QUOTED]
        return f"goes on with {unicodedata.normalize('NFC', rest)!r}" if rest else "ends"


def _tokens(entries: Sequence[Entry], source: object) -> list[list[Token]]:
    """Those of each entry. Only a treebank's files have multiword ones, or any without a tree."""
    tokens = [list(map(Token, entry.tree.words())) if entry.tree else [] for entry in entries]
    if isinstance(source, Treebank) and (source.left_out["multiword tokens"] or not all(tokens)):
        sentences = {
            (file, sentence.line): sentence
            for file, text in source.files.items()
            for sentence in conll_sentences(text, file)
        }
        found = (sentences.get((file, line)) for _, file, line in entries)
        tokens = [sentence.tokens() if sentence else [] for sentence in found]
    if not all(tokens):
        cause = "is missing, so the others cannot be aligned with the gold words"
        raise InputError(f"parse {tokens.index([]) + 1} {cause}")
    return tokens


def _characters(form: str) -> str:
    """Accents stand apart, since a tokeniser may have cut one from its letter."""
    return "".join(unicodedata.normalize("NFD", form).split())


def score_other_tokens(gold: Text, predicted: Text, resamples: int, seed: int) -> AttachmentScore:
    """Score parses of the same text, with tokens and sentence breaks of their own.

    A predicted word counts in its partner's gold sentence, or else in the one where it starts.
    """
    partners = _aligned_words(gold, predicted)
    given, heads, arcs = ([0] * len(gold.lengths) for _ in range(3))
    for word, (head, label) in zip(predicted.words, predicted.arcs, strict=True):
        if (partner := partners.get(word.number)) is None:
            given[gold.sentence_at(word.start)] += 1
            continue
        sentence, (gold_head, gold_label) = gold.words[partner].sentence, gold.arcs[partner]
        given[sentence] += 1
        if gold_head == (_ABOVE_ROOT if head == _ABOVE_ROOT else partners.get(head)):
            heads[sentence] += 1
            arcs[sentence] += label == gold_label
    details = {
        "predicted_sentences": len(predicted.entries),
        "predicted_words": len(predicted.words),
        "aligned_words": len(partners),
    }
    sentences = list(map(comparisons_of, heads, arcs, gold.lengths, given))
    return scored(sentences, details, resamples, seed)


def _aligned_words(gold: Text, predicted: Text) -> dict[int, int]:
    """The number of each predicted word that has a gold partner, and that of its partner."""
    _require_same_text(gold, predicted)
    wanted, given = deque(gold.words), deque(predicted.words)
    partners: dict[int, int] = {}
    while wanted and given:
        if wanted[0].in_multiword or given[0].in_multiword:
            partners.update(_common_subsequence(*_take_multiword_span(wanted, given)))
        elif (wanted[0].start, wanted[0].end) == (given[0].start, given[0].end):
            partners[given.popleft().number] = wanted.popleft().number
        else:
            _earlier(wanted, given).popleft()
    return partners


def _require_same_text(gold: Text, predicted: Text) -> None:
    if gold.characters == predicted.characters:
        return
    pairs = enumerate(zip_longest(gold.characters, predicted.characters))
    position = next(place for place, (wanted, given) in pairs if wanted != given)
    gold_sentence, sentence = gold.sentence_at(position), predicted.sentence_at(position)
    expected, offered = gold.entries[gold_sentence], predicted.entries[sentence]
    place = f"{expected.file}, line {expected.line}"
    cause = (
        f"sentence {sentence + 1}: its words are not those of the gold tree, even without spaces: "
        f"the text {predicted.described_at(position)} where the gold text "
        f"({place if expected.file else f'sentence {gold_sentence + 1}'}) "
        f"{gold.described_at(position)}"
    )
    raise InputError(cause, offered.file, offered.line or None)


def _earlier(wanted: deque[Word], given: deque[Word]) -> deque[Word]:
    """The side whose next word starts first. A tie goes to the gold one."""
    if wanted and given:
        return wanted if wanted[0].start <= given[0].start else given
    return wanted or given


def _take_multiword_span(wanted: deque[Word], given: deque[Word]) -> tuple[list[Word], list[Word]]:
    """Remove each side's words up to the end of a run of overlapping multiword tokens."""
    opening, other = (wanted[0], given) if wanted[0].in_multiword else (given[0], wanted)
    if not other[0].in_multiword and other[0].start < opening.start:
        other.popleft()
    end = opening.end

    def is_inside(word: Word) -> bool:
        return word.start < end if word.in_multiword else word.end <= end

    gold_words: list[Word] = []
    predicted_words: list[Word] = []
    while True:
        side = _earlier(wanted, given)
        word = side.popleft()
        (gold_words if side is wanted else predicted_words).append(word)
        if word.in_multiword:
            end = max(end, word.end)
        if not any(is_inside(rest[0]) for rest in (wanted, given) if rest):
            return gold_words, predicted_words


def _common_subsequence(gold: list[Word], predicted: list[Word]) -> dict[int, int]:
    """Partners with the same form. Where it costs none, a gold word is passed over first."""
    longest = [[0] * (len(predicted) + 1) for _ in range(len(gold) + 1)]  # from each two places on
    for row in reversed(range(len(gold))):
        for column in reversed(range(len(predicted))):
            if gold[row].form == predicted[column].form:
                longest[row][column] = longest[row + 1][column + 1] + 1
            else:
                longest[row][column] = max(longest[row + 1][column], longest[row][column + 1])
    partners: dict[int, int] = {}
    row = column = 0
    while longest[row][column]:
        if gold[row].form == predicted[column].form:
            partners[predicted[column].number] = gold[row].number
            row, column = row + 1, column + 1
        elif longest[row + 1][column] == longest[row][column]:
            row += 1
        else:
            column += 1
    return partners
