"""The layouts of files with a word a line, and how to tell which one a file has."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from gardenpath.treebanks.word_tables import first_blocks
from gardenpath.trees.dependencies import first_fault

EMPTY = "_"

_HEADER = re.compile(r"(?m)^[ \t]*#\s*global\.columns\s*=(.*)$")
_FIRST_ID = re.compile(r"1|1-\d+|0\.1")
# A comment, a multiword token, an empty node, or a cell of DEPS or MISC.
_ONLY_IN_CONLL_U = re.compile(
    r"(?m)^#\s*(sent_id|text)\s*=|^\d+[-.]\d+\t|^\d+(\t[^\t\n]*){7}\t([\d.]+:|[^\t\n]*\t\w+=)"
)


@dataclass(frozen=True)
class Layout:
    name: str
    columns: tuple[str, ...]
    further: tuple[str, ...] = ()  # columns that may follow, the last of them many times
    has_one_root: bool = False

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.columns)}

    def allows_width(self, width: int) -> bool:
        return width >= len(self.columns) if self.further else width == len(self.columns)

    def names(self, width: int) -> tuple[str, ...]:
        """The name of each column in a row of this width."""
        return (*self.columns, *self.further, *self.further[-1:] * width)[:width]

    def is_comment(self, line: str) -> bool:
        """Where no ID comes first, a row can start with the word #."""
        if not line.startswith("#"):
            return False
        if self.columns[0] == "ID" or _HEADER.match(line):
            return True
        row = cells(line)
        has_head = "HEAD" in self.places and self.allows_width(len(row))
        has_head = has_head and row[self.places["HEAD"]].isdecimal()
        return not (has_head or "\t" in line) or re.match(r"#\s*\w+ =", line) is not None


_EIGHT = ("ID", "FORM", "LEMMA", "CPOSTAG", "POSTAG", "FEATS", "HEAD", "DEPREL")
CONLL_U = Layout(
    "CoNLL-U",
    ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"),
    has_one_root=True,
)
CONLL_X = Layout("CoNLL-X", (*_EIGHT, "PHEAD", "PDEPREL"))
_WORD_2009 = ("ID", "FORM", "LEMMA", "PLEMMA", "POS", "PPOS", "FEAT", "PFEAT")
# CoNLL-U Plus is not listed, since each file names its own columns.
LAYOUTS = (
    CONLL_X,
    CONLL_U,
    Layout("eight-column CoNLL", _EIGHT),
    Layout(
        "CoNLL-2009",
        (*_WORD_2009, "HEAD", "PHEAD", "DEPREL", "PDEPREL"),
        further=("FILLPRED", "PRED", "APRED"),
    ),
    Layout("Malt-TAB", ("FORM", "POSTAG", "HEAD", "DEPREL")),
    Layout("Malt-TAB without labels", ("FORM", "POSTAG", "HEAD")),
)
BY_SUFFIX = {
    ".conllu": CONLL_U,
    ".conllup": CONLL_U,
    ".cupt": CONLL_U,
    ".conllx": CONLL_X,
    ".conll": CONLL_X,
}


def cells(line: str) -> list[str]:
    """Tabs part the columns, or else spaces do."""
    return [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else line.split()


def declared_layout(text: str) -> Layout | None:
    """The layout that a `# global.columns` line gives."""
    header = _HEADER.search(text) if "global.columns" in text else None
    if not header or not (names := header[1].upper().split()):
        return None
    return Layout("CoNLL-U Plus", tuple(names), has_one_root=True)


def find_layout(text: str, suffix: str) -> Layout | None:
    """The layout of a file's first sentences, or else the one that its suffix promises."""
    blocks = [block.lines for block in first_blocks(text)]
    if not blocks:
        return BY_SUFFIX.get(suffix)
    opening = "\n".join(line for block in blocks for line in block)
    comments = "\n".join(line for block in blocks[:2] for line in block if line.startswith("#"))
    if declared := declared_layout(comments):
        return declared
    votes = Counter({layout: _sentences_in(layout, blocks) for layout in LAYOUTS})
    [(layout, count)] = votes.most_common(1)
    if not count:
        return None if opening.startswith("(") else BY_SUFFIX.get(suffix)
    if layout not in (CONLL_U, CONLL_X):
        return layout
    has_phead = re.search(r"(?m)^\d+(\t[^\t\n]*){7}\t\d+\t", opening)
    is_conll_u = BY_SUFFIX.get(suffix) == CONLL_U or _ONLY_IN_CONLL_U.search(opening)
    return CONLL_U if is_conll_u and not has_phead else CONLL_X


def _sentences_in(layout: Layout, blocks: list[list[str]]) -> int:
    """How many blocks are sentences in this layout. Without IDs to show it, most must be."""
    sentences = [[line for line in block if not layout.is_comment(line)] for block in blocks]
    sentences = [lines for lines in sentences if lines]
    if "ID" in layout.places:
        return sum(_is_numbered_sentence(layout, lines) for lines in sentences)
    trees = [lines for lines in sentences if _is_unnumbered_tree(layout, lines)]
    parsed = [lines for lines in sentences if not all(EMPTY in cells(line) for line in lines)]
    is_telling = any(len(lines) > 1 or "\t" in lines[0] for lines in trees)
    return len(trees) if is_telling and 2 * len(trees) >= len(parsed) else 0


def _is_numbered_sentence(layout: Layout, lines: list[str]) -> bool:
    """With tabs it may have faults, which the reader will name. With spaces it could be prose."""
    first = cells(lines[0])
    if not _FIRST_ID.fullmatch(first[0]) or not layout.allows_width(len(first)):
        return False
    rows = [row for row in map(cells, lines) if layout.allows_width(len(row))]
    has_tabs = "\t" in lines[0]
    if len(rows) < len(lines) and not has_tabs:
        return False
    places = [layout.places[name] for name in ("HEAD", "PHEAD") if name in layout.places]
    if "PFEAT" not in layout.places:
        places = places[:1]  # CoNLL-U has DEPS where CoNLL-X has PHEAD
    elif all(row[CONLL_U.places["HEAD"]].isdecimal() for row in rows if row[0].isdecimal()):
        return False  # CoNLL-U with further columns
    if not all(re.fullmatch(r"-?\d+|_", first[place]) for place in places):
        return False
    heads = {row[place] for row in rows for place in places}
    return "0" in heads or (heads == {EMPTY} and (has_tabs or first.count(EMPTY) > 2))


def _is_unnumbered_tree(layout: Layout, lines: list[str]) -> bool:
    heads = []
    for row in map(cells, lines):
        if not layout.allows_width(len(row)) or not row[layout.places["HEAD"]].isdecimal():
            return False
        heads.append(int(row[layout.places["HEAD"]]))
    is_a_column_of_zeros = len(heads) > 1 and not any(heads)
    return not first_fault(heads) and not is_a_column_of_zeros
