"""Recognises tables and files with a word a line, which would pass for a sentence a line."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

_OPENING_CHARACTERS, _OPENING_LINES = 200_000, 500
_MOST = 0.8  # of the rows; the rest may be titles or slips

_NO_ROW = re.compile(r"#|%%|</?\w[^<>]*>$|-DOCSTART-")
_TAG = re.compile(r"[BIESLU]-\S+|[A-Z][A-Z0-9$_:+|.-]*|[^\w\s]+|_")
_KNOWN_TAG = re.compile(r"[BI]-[A-Z]\S*|NNP?S?|VB[DGNPZ]?|DT|NOUN|VERB|PUNCT|_")
_NUMBER = re.compile(r"-?[\d.]*\d")
_SEPARATORS = {",": "commas", ";": "semicolons", "|": "bars"}


class Block(NamedTuple):
    line: int
    lines: list[str]


def blocks_of(lines: Iterable[str]) -> Iterator[Block]:
    """The runs of lines that are not blank."""
    for has_text, run in groupby(enumerate(lines, 1), key=lambda pair: bool(pair[1].strip())):
        if has_text:
            numbers, written = zip(*run, strict=True)
            yield Block(numbers[0], list(written))


def first_blocks(text: str) -> list[Block]:
    """Those in the opening of a text, with their lines stripped."""
    lines = text[:_OPENING_CHARACTERS].split("\n")
    if len(text) > _OPENING_CHARACTERS and len(lines) > 1:
        lines.pop()
    blocks = []
    for block in blocks_of(map(str.strip, lines)):
        blocks.append(block)
        if block.line + len(block.lines) - 1 > _OPENING_LINES:
            break
    return blocks


def find_table(text: str, suffix: str) -> tuple[str, int] | None:
    """What kind of table a text is, and where it starts. None if it can be sentences."""
    blocks = first_blocks(text)
    groups = [[line for line in block.lines if not _NO_ROW.match(line)] for block in blocks]
    if not any(groups):
        return None
    line = next(block.line for block, rows in zip(blocks, groups, strict=True) if rows)
    groups = [rows for rows in groups if rows]
    description = (
        _tabbed(groups)
        or _separated([row for rows in groups for row in rows])
        or _spaced(groups)
        or _single_words(groups)
        or _named(groups[0][0], suffix)
    )
    return (description, line) if description else None


def _regular_rows(groups: list[list[str]], split: Callable[[str], list[str]]) -> list[list[str]]:
    """The rows with as many cells as their neighbours, if these are several and most rows have."""
    regular: list[list[str]] = []
    for lines in groups:
        rows = list(map(split, lines))
        [(width, _)] = Counter(map(len, rows)).most_common(1)
        regular += [row for row in rows if len(row) == width > 1]
    return regular if len(regular) >= _MOST * sum(map(len, groups)) else []


def _tabbed(groups: list[list[str]]) -> str | None:
    rows = _regular_rows(groups, lambda line: line.split("\t"))
    lines = [line for group in groups for line in group]
    # Empty cells at the end of a row leave no trace, so rows may differ in width.
    labelled = [line for line in lines if "\t" in line and any(map(_is_label, line.split("\t")))]
    is_regular = len(rows) > 2 and (max(map(len, groups)) > 1 or len(set(map(len, rows))) == 1)
    is_labelled = len(labelled) > 1 and len(labelled) >= _MOST * (len(lines) - 1)
    is_one_row_under_a_heading = len(lines) == len(rows) == 2 and lines[1] in labelled
    if is_regular or is_labelled or is_one_row_under_a_heading:
        return "a table with tabs between its columns"
    return None


def _is_label(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _KNOWN_TAG.fullmatch(cell))


def _separated(lines: list[str]) -> str | None:
    """In prose a space follows a comma, unless it is within a number or before a closing quote."""
    for sign, name in _SEPARATORS.items():
        mark = re.escape(sign)
        tight = re.compile(rf"""(?<![\d\s]){mark}\d|(?<!\s){mark}["']?\w(?<!\d)|^\d+{mark} |^\|""")
        if len(lines) < 2 or sum(bool(tight.search(line)) for line in lines) < len(lines) / 2:
            continue
        try:
            widths = Counter(map(len, csv.reader(lines, delimiter=sign)))
        except csv.Error:
            continue
        [(width, count)] = widths.most_common(1)
        if width > 1 and count > 1 and count >= _MOST * (widths.total() - 1):
            return f"a table with {name} between its columns (CSV)"
    return None


def _spaced(groups: list[list[str]]) -> str | None:
    """Sentences of equal length line up too, so a column must hold tags or count the rows."""
    rows = _regular_rows(groups, str.split)
    if len(rows) < 2 or max(map(len, groups)) < 2:
        return None
    columns = list(zip(*rows, strict=False))
    tags = [column for column in columns if _holds_tags(column, len(groups) > 1)]
    has_tags = 0 < len(tags) < len(columns) and any(map(_holds_words, columns))
    if has_tags or any(_counts_words(column, len(groups)) for column in columns):
        return "a word a line, with further columns"
    return None


def _holds_tags(column: Sequence[str], has_blank_lines: bool) -> bool:
    if sum(bool(_TAG.fullmatch(cell)) for cell in column) < _MOST * len(column):
        return False
    names = {cell for cell in column if cell[0].isupper() and (len(cell) > 1 or cell == "O")}
    return any(map(_KNOWN_TAG.fullmatch, column)) or (has_blank_lines and len(names) > 1)


def _holds_words(column: Sequence[str]) -> bool:
    return not all(map(_TAG.fullmatch, column))


def _counts_words(column: Sequence[str], sentences: int) -> bool:
    """Whether it counts up, and starts again in each of several sentences."""
    if sentences < 2 or not all(cell.isdecimal() and len(cell) < 9 for cell in column):
        return False
    numbers = list(map(int, column))
    restarts = [second for first, second in pairwise(numbers) if second != first + 1]
    return numbers[0] <= 1 and restarts == [numbers[0]] * (sentences - 1)


def _single_words(groups: list[list[str]]) -> str | None:
    """A few one-word sentences are no such file, nor are many from a tiny vocabulary."""
    lines = [line for group in groups for line in group]
    words = [line for line in lines if len(line.split()) == 1]
    if len(words) < 0.95 * len(lines) or len(set(words)) < 3:
        return None
    has_sentences = sum(len(group) > 1 for group in groups) > 1 and len(set(words)) > 3
    has_full_stops = not {".", "?", "!", "。"}.isdisjoint(words)
    return "a word a line" if has_sentences or has_full_stops or len(set(words)) > 30 else None


def _named(first_row: str, suffix: str) -> str | None:
    """Under such a name, one word is a heading, and a single separator is enough."""
    is_a_row = len(first_row.split()) == 1 or re.search(r'[,;\t]|^"', first_row)
    return f"a table ({suffix[1:].upper()})" if suffix in (".csv", ".tsv") and is_a_row else None
