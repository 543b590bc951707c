"""Dependency trees in columns: a word a line, and a blank line after each sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from conllu.exceptions import ParseException
from conllu.parser import parse_id_value

from gardenpath.support.errors import InputError
from gardenpath.support.files import plain_suffix
from gardenpath.treebanks.column_layouts import (
    CONLL_U,
    EMPTY,
    Layout,
    cells,
    declared_layout,
    find_layout,
)
from gardenpath.treebanks.word_tables import blocks_of
from gardenpath.trees.dependencies import DependencyTree, HeadError

TAG_COLUMNS = ("UPOS", "CPOSTAG", "POS", "PPOS", "POSTAG", "XPOS")  # the first that a layout has
_OTHER_ROWS = {"-": "multiword tokens", ".": "empty nodes"}  # by the sign in their ID


class Row(NamedTuple):
    line: int
    kind: str  # words, comments, multiword tokens or empty nodes
    columns: list[str]  # a comment has one


class Token(NamedTuple):
    """As it stands in the text: zum, where the tree has zu and dem."""

    form: str
    words: tuple[str, ...] = ()  # only a multiword token lists them


@dataclass
class ConllSentence:
    """A sentence's lines as they were written. Reading its rows may raise InputError."""

    file: str
    line: int
    lines: list[str]
    layout: Layout = CONLL_U

    @cached_property
    def rows(self) -> list[Row]:
        rows, words = [], 0
        for line, text in enumerate(self.lines, self.line):
            rows.append(self._row(line, text.strip(), words + 1))
            words += rows[-1].kind == "words"
        return rows

    def _row(self, line: int, text: str, next_word: int) -> Row:
        layout, places = self.layout, self.layout.places
        if layout.is_comment(text):
            return Row(line, "comments", [text])
        columns = cells(text) if len(layout.columns) > 1 else [text]
        if not layout.allows_width(len(columns)):
            wanted = f"{'at least ' if layout.further else ''}{len(layout.columns)}"
            cause = f"has {len(columns)} columns, and {layout.name} needs {wanted}"
            raise InputError(cause, self.file, line)
        for name in "FORM", "DEPREL":
            if name in places and not columns[places[name]]:
                raise InputError(f"the column {name} is empty", self.file, line)
        if "ID" not in places or (written := columns[places["ID"]]) == str(next_word):
            return Row(line, "words", columns)
        try:
            number = parse_id_value(written)
        except ParseException:
            number = None
        if isinstance(number, tuple):
            return Row(line, _OTHER_ROWS[number[1]], columns)
        cause = f"the ID is {written!r}, where {next_word} is due"
        advice = "; a blank line must end each sentence" if number == 1 else ""
        raise InputError(cause + advice, self.file, line)

    @cached_property
    def word_rows(self) -> list[Row]:
        return [row for row in self.rows if row.kind == "words"]

    def column(self, *names: str) -> list[str]:
        """Each word's cell under the first of these names that the layout has, or else `_`."""
        for name in names:
            if (place := self.layout.places.get(name)) is not None:
                return [row.columns[place] for row in self.word_rows]
        return [EMPTY] * len(self.word_rows)

    @property
    def words(self) -> list[str]:
        return self.column("FORM")

    def tokens(self) -> list[Token]:
        words = self.words
        tokens: list[Token] = []
        covered = 0
        for row in self.rows:
            if row.kind == "multiword tokens":
                span, form = (row.columns[self.layout.places[name]] for name in ("ID", "FORM"))
                first, last = map(int, span.split("-"))
                if not covered < first <= last <= len(words):
                    fault = "overlaps another, or runs past the last word"
                    raise InputError(f"the multiword token {span} {fault}", self.file, row.line)
                tokens += map(Token, words[covered : first - 1])
                tokens.append(Token(form, tuple(words[first - 1 : last])))
                covered = last
        return [*tokens, *map(Token, words[covered:])]

    def tree(self) -> DependencyTree | None:
        """None if no word has a head, as when a parser gave up."""
        written, labels = self.column("HEAD"), self.column("DEPREL")
        if "PFEAT" in self.layout.places and {EMPTY, "-1"}.issuperset(written):
            # Some parsers fill only CoNLL-2009's columns for predictions.
            written, labels = self.column("PHEAD"), self.column("PDEPREL")
        if set(written) <= {EMPTY}:
            return None
        for row, head in zip(self.word_rows, written, strict=True):
            if not head.isdecimal() or len(head) > 9:
                cause = f"the head must be a word's number or 0, not {head!r}"
                raise InputError(cause, self.file, row.line)
        try:
            tree = DependencyTree(self.words, map(int, written), labels, self.column(*TAG_COLUMNS))
        except HeadError as error:
            raise InputError(error.cause, self.file, self.word_rows[error.word - 1].line) from None
        if self.layout.has_one_root and len(roots := tree.roots) > 1:
            cause = (
                f"several roots: words {roots[0]} and {roots[1]} both have the head 0, "
                f"which CoNLL-X allows and {self.layout.name} does not"
            )
            raise InputError(cause, self.file, self.word_rows[roots[1] - 1].line)
        return tree


def conll_sentences(text: str, file: str) -> Iterator[ConllSentence]:
    """Each run of lines that are not blank. One may hold only comments."""
    layout = find_layout(text, plain_suffix(file)) or CONLL_U
    for line, lines in blocks_of(text.split("\n")):
        layout = declared_layout(lines[0]) or layout  # files may have been joined
        yield ConllSentence(file, line, lines, layout)
