"""The notations for grammar rules."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple, get_args

from gardenpath.errors import InputError
from gardenpath.grammars.files.lexing import NUMBER, is_number, split_at_arrow, tokens

Notation = Literal[
    "nltk",
    "semicolon",
    "parentheses",
    "weight-first",
    "tab-weight-first",
    "tab-weight-last",
    "weight-last",
    "hash",
    "colon",
    "unweighted",
]
NOTATIONS: tuple[Notation, ...] = get_args(Notation)
COLUMNS: tuple[Notation, ...] = ("tab-weight-first", "tab-weight-last")

_OTHER_ARROW = re.compile(r"[-=:>⇒]+\s+\S+\s+\S")


class Line(NamedTuple):
    number: int
    text: str


class RawRule(NamedTuple):
    line: int
    lhs: str
    rhs: list[str]  # where no weight ends the rule, a comment may still trail in here
    weight: str | None
    has_comment: bool = False
    further_columns: tuple[str, ...] = ()


# Takes an alternative's tokens; gives those before its weight, and the weight.
Ending = Callable[[list[str]], tuple[list[str], str] | None]


def _wrapped(pattern: str) -> Ending:
    shape = re.compile(pattern.format(rf"\s*({NUMBER})\s*"))

    def ending(parts: list[str]) -> tuple[list[str], str] | None:
        match = shape.fullmatch(parts[-1]) if parts else None
        return (parts[:-1], match[1]) if match else None

    return ending


def _after(mark: str) -> Ending:
    """The weight follows a mark, which may touch it, the last symbol, or both."""

    def ending(parts: list[str]) -> tuple[list[str], str] | None:
        if len(parts) > 1 and parts[-2].endswith(mark) and is_number(parts[-1]):
            parts = [*parts[:-2], parts[-2] + parts[-1]]
        symbol, has_mark, weight = (parts[-1] if parts else "").rpartition(mark)
        if not has_mark or not is_number(weight):
            return None
        return [*parts[:-1], *([symbol] if symbol else [])], weight

    return ending


_ENDINGS: dict[Notation, Ending] = {
    "nltk": _wrapped(r"\[{}\]"),
    "semicolon": _after(";"),
    "hash": _after("#"),
    "colon": _after(":"),
    "parentheses": _wrapped(r"\({}\)"),
    "weight-last": _wrapped("{}"),
}


def parse_line(notation: Notation, line: Line) -> list[RawRule] | None:
    """The rules on a line, or None if it is not in this notation."""
    if notation in COLUMNS:
        return _columns(notation, line)
    sides = split_at_arrow(line.text)
    if sides is None:
        return None
    head, body = sides[0].split(), tokens(sides[1])
    if notation == "weight-first":
        weight = head[0].strip("[]()") if len(head) == 2 else ""
        return [RawRule(line.number, head[1], body, weight)] if is_number(weight) else None
    if len(head) != 1:
        return None
    if notation == "unweighted":
        return [RawRule(line.number, head[0], body, None)]
    ending = _ENDINGS[notation]
    rules: list[RawRule] = []
    parts: list[str] = []
    for token in _with_bars_apart(body, ending):
        if (token == "|" or token.startswith("#")) and (ended := ending(parts)):
            rules.append(RawRule(line.number, head[0], *ended, has_comment=token != "|"))
            if token != "|":
                return rules
            parts = []
        elif token == "|" and (parts or rules) and notation != "weight-last":
            return None  # an alternative without a weight
        else:
            parts.append(token)
    ended = ending(parts)
    return [*rules, RawRule(line.number, head[0], *ended)] if ended else None


def with_arrow(line: Line) -> Line | None:
    """A line such as `NN ants 0.5` or `0.5 NN ants` with the arrow that it lacks."""
    first, *rest = line.text.split(None, 1)
    head = [first]
    if rest and is_number(first.strip("[]()")):
        lhs, *rest = rest[0].split(None, 1)
        head.append(lhs)
    if not rest or split_at_arrow(line.text) or _OTHER_ARROW.match(rest[0]):
        return None
    return Line(line.number, " ".join([*head, "->", *rest]))


def _with_bars_apart(body: list[str], ending: Ending) -> Iterator[str]:
    for index, token in enumerate(body):
        if token.startswith("|") and len(token) > 1 and ending(body[max(index - 2, 0) : index]):
            yield from ("|", token[1:])
        else:
            yield token


def _columns(notation: Notation, line: Line) -> list[RawRule] | None:
    cells = _unquoted([cell.strip() for cell in line.text.strip().split("\t")])
    further: list[str] = []
    if notation == "tab-weight-first":
        if len(cells) < 3:  # spaces in place of tabs, or an empty right side
            cells = line.text.split(None, 2)
            if cells[1:] and split_at_arrow(f"{cells[0]} {cells[1]}") == (f"{cells[0]} ", ""):
                return None
        weight, lhs, rhs = [*cells, "", "", ""][:3]
        further = list(takewhile(lambda cell: cell[0] != "#", filter(None, cells[3:])))
        has_comment = len(further) < sum(map(bool, cells[3:]))
    else:
        has_comment = any(cell.startswith("#") for cell in cells[3:]) or " #" in cells[-1]
        while len(cells) > 3 and cells[-1].startswith("#"):
            cells.pop()
        lhs, rhs, weight = cells[0], " ".join(cells[1:-1]), cells[-1].split(" #")[0].strip()
        if len(cells) < 3:
            return None
    parts = tokens(rhs)
    has_arrow = bool(parts) and split_at_arrow(f"{lhs} {parts[0]}") == (f"{lhs} ", "")
    if not is_number(weight) or len(lhs.split()) != 1 or has_arrow:
        return None
    return [RawRule(line.number, lhs, parts, weight, has_comment, tuple(further))]


def _unquoted(cells: list[str]) -> list[str]:
    """Undo a spreadsheet's quoting: of all text, of cells that hold quotes, of decimal commas."""
    inner = {cell: cell[1:-1] for cell in cells if re.fullmatch('"([^"]|"")*"', cell)}
    every = len(cells) > 2 and all(cell in inner or is_number(cell) for cell in cells)
    return [
        inner[cell].replace('""', '"')
        if cell in inner and (every or '""' in inner[cell] or re.fullmatch(r"\d*,\d+", inner[cell]))
        else cell
        for cell in cells
    ]


def notation_error(line: Line, notation: Notation, rival: Notation | None = None) -> InputError:
    """The error for a line that is not in `notation`, or that reads in `rival` just as well."""
    examples = {
        "nltk": "A -> B 'c' [0.5]",
        "semicolon": "A -> B C ; 0.5",
        "parentheses": "A -> B C (0.5)",
        "weight-first": "0.5 A --> B C",
        "tab-weight-first": "0.5 TAB A TAB B C",
        "tab-weight-last": "A TAB B C TAB 0.5",
        "weight-last": "A -> B C 0.5",
        "hash": "A -> B C # 0.5",
        "colon": "A -> B C : 0.5",
        "unweighted": "A -> B C",
    }
    if rival:
        cause = (
            f"this reads both as {notation} ({examples[notation]}) and as {rival} "
            f"({examples[rival]}); choose with --notation {notation} or --notation {rival}"
        )
    else:
        shown = line.text if len(line.text) < 60 else f"{line.text[:57]}..."
        weight = "" if notation == "unweighted" else ", with a weight for each right side,"
        cause = f"expected a rule like {examples[notation]}{weight} but found: {shown}"
    return InputError(cause, line=line.number)
