"""CoNLL-U and ten-column CoNLL-X: a word a line, and a blank line after each sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_id_value, parse_int_value

from gardenpath.errors import InputError
from gardenpath.trees.dependencies import NO_TAG, DependencyTree, first_fault

_FORM, _TAG, _HEAD, _LABEL = map(DEFAULT_FIELDS.index, ("form", "upos", "head", "deprel"))
_EMPTY = "_"
_OTHER_ROWS = {"-": "multiword tokens", ".": "empty nodes"}  # by the sign in their ID


class Row(NamedTuple):
    line: int
    kind: str  # words, comments, multiword tokens or empty nodes
    columns: list[str]  # a comment has one


@dataclass
class ConllSentence:
    """A sentence's lines as they were written. Reading its rows may raise InputError."""

    file: str
    line: int
    lines: list[str]

    @staticmethod
    def of(words: Sequence[str]) -> "ConllSentence":
        """A sentence of which only the words are known."""
        rest = [_EMPTY] * (len(DEFAULT_FIELDS) - 2)
        forms = (re.sub(r"[^\S ]", " ", word) or _EMPTY for word in words)
        lines = ["\t".join([str(number), form, *rest]) for number, form in enumerate(forms, 1)]
        return ConllSentence("", 1, lines)

    @cached_property
    def rows(self) -> list[Row]:
        rows, words = [], 0
        for line, text in enumerate(self.lines, self.line):
            try:
                rows.append(Row(line, *_kind_and_columns(text, words + 1)))
            except InputError as error:
                raise InputError(error.cause, self.file, line) from None
            words += rows[-1].kind == "words"
        return rows

    @property
    def word_rows(self) -> list[Row]:
        return [row for row in self.rows if row.kind == "words"]

    @property
    def words(self) -> list[str]:
        return [row.columns[_FORM] for row in self.word_rows]

    @property
    def left_out(self) -> Counter[str]:
        return Counter(row.kind for row in self.rows if row.kind != "words")

    def tree(self) -> DependencyTree:
        rows = self.word_rows
        heads = [self._head(row) for row in rows]
        if fault := first_fault(heads):
            raise InputError(fault[1], self.file, rows[fault[0] - 1].line)
        labels, tags = ([row.columns[column] for row in rows] for column in (_LABEL, _TAG))
        return DependencyTree(self.words, heads, labels, tags)

    def _head(self, row: Row) -> int:
        try:
            head = parse_int_value(row.columns[_HEAD])
        except ParseException:
            head = None
        if head is None:
            cause = f"the head must be a word's number or 0, not {row.columns[_HEAD]!r}"
            raise InputError(cause, self.file, row.line)
        return head

    def text(self, tree: DependencyTree | None) -> str:
        """The sentence with this tree's heads and labels, or with none. All else is kept.

        The tree's tags fill only an empty column.
        """
        lines, word = [], 0
        for _, kind, written in self.rows:
            columns = list(written)
            if kind == "words":
                columns[_HEAD] = str(tree.heads[word]) if tree else _EMPTY
                columns[_LABEL] = tree.labels[word] if tree else _EMPTY
                if tree and columns[_TAG] == NO_TAG:
                    columns[_TAG] = tree.tags[word]
                word += 1
            lines.append("\t".join(columns))
        return "\n".join([*lines, "", ""])


def conll_sentences(text: str, file: str) -> Iterator[ConllSentence]:
    """Each run of lines that are not blank. One may hold only comments."""
    numbered = enumerate(text.split("\n"), 1)
    for has_text, run in groupby(numbered, key=lambda pair: bool(pair[1].strip())):
        if has_text:
            numbers, lines = zip(*run, strict=True)
            yield ConllSentence(file, numbers[0], list(lines))


def conll_text(tree: DependencyTree) -> str:
    return ConllSentence.of(tree.words()).text(tree)


def _kind_and_columns(text: str, next_word: int) -> tuple[str, list[str]]:
    text = text.strip()
    if text.startswith("#"):
        return "comments", [text]
    columns = [part.strip(" ") for part in text.split("\t")] if "\t" in text else text.split()
    if len(columns) != len(DEFAULT_FIELDS):
        raise InputError(f"has {len(columns)} columns, and CoNLL needs {len(DEFAULT_FIELDS)}")
    for column in _FORM, _LABEL:
        if not columns[column]:
            raise InputError(f"the column {DEFAULT_FIELDS[column].upper()} is empty")
    try:
        number = parse_id_value(columns[0])
    except ParseException:
        number = None
    if isinstance(number, tuple):
        return _OTHER_ROWS[number[1]], columns
    if number != next_word:
        advice = "; a blank line must end each sentence" if number == 1 else ""
        raise InputError(f"the ID is {columns[0]!r}, where {next_word} is due{advice}")
    return "words", columns
