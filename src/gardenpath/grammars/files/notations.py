"""The notations for grammar rules."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple, get_args

from gardenpath.grammars.files.lexing import (
    COMMENT_SIGN,
    LINE_BREAK,
    NUMBER,
    comment_sign,
    is_number,
    split_at_arrow,
    tokens,
)
from gardenpath.support.errors import InputError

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

_BRACKETED: tuple[Notation, ...] = ("nltk", "parentheses")
_WEIGHT_TOKENS: dict[Notation, re.Pattern[str]] = {
    "nltk": re.compile(rf"\[\s*({NUMBER})\s*\]"),
    "parentheses": re.compile(rf"\(\s*({NUMBER})\s*\)"),
    "weight-last": re.compile(rf"\s*({NUMBER})\s*"),
}
_MARKS: dict[Notation, str] = {"semicolon": ";", "hash": "#", "colon": ":"}  # before the weight
_PROBABILITY = re.compile(r"0?[.,]\d+|1([.,]0*)?|.*(/|[eE]-|%).*")
_OTHER_ARROW = re.compile(r"[-=:>⇒]+\s+\S+\s+\S")
_TOUCHES_A_COMMENT = re.compile(rf"([;:#]?(?>{NUMBER}))((?:;|//|#|--)\D*)")
_WEIGHT_CELL = re.compile(rf"((?>{NUMBER}))\s*((?:{COMMENT_SIGN}).*)?")
_COMMENT_CELL = re.compile(rf"#|(?>{COMMENT_SIGN}).")  # a sign alone may be a word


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
    unclear: tuple[str, ...] = ()  # its last words and weight, if they may be a comment instead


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
    return _alternatives(notation, line.number, head[0], body)


def _alternatives(
    notation: Notation, number: int, lhs: str, body: list[str]
) -> list[RawRule] | None:
    """The rules of a right side in which a weight ends each."""
    rules: list[RawRule] = []
    parts: list[str] = []
    unclear: tuple[str, ...] = ()
    in_comment = is_closed = False  # after a comment, only a bar may come
    body = list(_with_signs_apart(body, notation))
    for index, token in enumerate(body):
        if token == LINE_BREAK or in_comment:
            in_comment = token != LINE_BREAK
        elif is_closed:
            if token != "|":
                return None
            is_closed = False
        elif token == "|" and (ended := _ended(notation, parts)):
            rules.append(RawRule(number, lhs, *ended, unclear=unclear))
            parts, unclear = [], ()
        elif comment_sign(token) and (ended := _ended(notation, parts)):
            tail = list(takewhile(lambda part: part not in ("|", LINE_BREAK), body[index:]))
            later = None if notation in _BRACKETED or token[0] == "#" else _ended(notation, tail)
            if later and not _is_likelier_weight(ended[1], later[1]):
                unclear = () if _is_likelier_weight(later[1], ended[1]) else tuple(tail)
                parts.append(token)
            else:
                rules.append(RawRule(number, lhs, *ended, has_comment=True, unclear=unclear))
                parts, unclear = [], ()
                in_comment = is_closed = True
        elif token == "|" and (parts or rules) and notation != "weight-last":
            return None  # an alternative without a weight
        else:
            parts.append(token)
    if is_closed:
        return rules
    ended = _ended(notation, parts)
    return [*rules, RawRule(number, lhs, *ended, unclear=unclear)] if ended else None


def _ended(notation: Notation, parts: list[str]) -> tuple[list[str], str] | None:
    """The symbols and the weight. A fraction such as 1 / 4 is several tokens."""
    if any("/" in part for part in parts[-2:]):
        for count in (3, 2):
            last = " ".join(parts[-count:])
            is_fraction = re.fullmatch(r"\S*\d ?/ ?\d+", last)
            if is_fraction and (ended := _split_off_weight(notation, [*parts[:-count], last])):
                return ended
    return _split_off_weight(notation, parts) if parts else None


def _split_off_weight(notation: Notation, parts: list[str]) -> tuple[list[str], str] | None:
    """A weight is a token of its own or follows a mark, which may touch it, a symbol, or both."""
    if notation in _WEIGHT_TOKENS:
        match = _WEIGHT_TOKENS[notation].fullmatch(parts[-1])
        return (parts[:-1], match[1]) if match else None
    mark = _MARKS[notation]
    if len(parts) > 1 and parts[-2].endswith(mark) and is_number(parts[-1]):
        parts = [*parts[:-2], parts[-2] + parts[-1]]
    symbol, has_mark, weight = parts[-1].rpartition(mark)
    if not has_mark or not is_number(weight):
        return None
    return [*parts[:-1], *([symbol] if symbol else [])], weight


def _is_likelier_weight(number: str, other: str) -> bool:
    """Whether it is written as a probability, and the other is not: 0.3 in `NP -> 5 % 0.3`."""
    return bool(_PROBABILITY.fullmatch(number) and not _PROBABILITY.fullmatch(other))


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


def _with_signs_apart(body: list[str], notation: Notation) -> Iterator[str]:
    """The tokens, where a weight is cut from a bar or a comment that touches it."""
    for index, token in enumerate(body):
        before = body[max(index - 5, 0) : index]  # enough for a weight such as ; 1 / 4
        if (
            token[0] == "|"
            and token[1:]
            and _ended(notation, [part for part in before if part != LINE_BREAK])
        ):
            yield from ("|", token[1:])
        elif (touching := _TOUCHES_A_COMMENT.fullmatch(token)) and _ended(
            notation, [*before, touching[1]]
        ):
            yield from touching.groups()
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
        further = list(
            takewhile(lambda cell: not _COMMENT_CELL.match(cell), filter(None, cells[3:]))
        )
        has_comment = len(further) < sum(map(bool, cells[3:]))
    else:
        if (found := _weight_column(cells)) is None:
            return None
        column, weight = found
        lhs, rhs = cells[0], " ".join(cells[1:column])
        has_comment = cells[column:] != [weight]
    parts = tokens(rhs)
    has_arrow = bool(parts) and split_at_arrow(f"{lhs} {parts[0]}") == (f"{lhs} ", "")
    if not is_number(weight) or len(lhs.split()) != 1 or has_arrow:
        return None
    return [RawRule(line.number, lhs, parts, weight, has_comment, tuple(further))]


def _weight_column(cells: list[str]) -> tuple[int, str] | None:
    """Where the weight is, and its text: at the end, or before a comment."""
    for column in range(2, len(cells)):
        if weight := _WEIGHT_CELL.fullmatch(cells[column]):
            rest = list(filter(None, cells[column + 1 :]))
            ends_in_a_number = bool(rest) and is_number(rest[-1])
            starts_comment = weight[2] or (rest and comment_sign(rest[0]))
            if not rest or rest[0][0] == "#" or (starts_comment and not ends_in_a_number):
                return column, weight[1]
    return None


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
        shown = _shortened(line.text.replace(f" {LINE_BREAK}", ""))
        weight = "" if notation == "unweighted" else ", with a weight for each right side,"
        cause = f"expected a rule like {examples[notation]}{weight} but found: {shown}"
    return InputError(cause, line=line.number)


def unclear_comment(tail: list[str], line: int, notation: Notation) -> InputError:
    """The error for tokens that may be a comment."""
    cause = (
        f"{_shortened(' '.join(tail))} may be a comment or words; write a comment as /* ... */. "
        f"If words are meant, --notation {notation} insists"
    )
    return InputError(cause, line=line)


def _shortened(text: str) -> str:
    return text if len(text) < 60 else f"{text[:57]}..."
