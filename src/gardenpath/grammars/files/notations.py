"""The notations for grammar rules, and how a file shows which one it uses."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from gardenpath.errors import InputError
from gardenpath.grammars.files.lexing import NUMBER, is_number, is_quoted, split_at_arrow, tokens

Notation = Literal[
    "nltk",
    "semicolon",
    "parentheses",
    "weight-first",
    "tab-weight-first",
    "tab-weight-last",
    "weight-last",
    "unweighted",
]
NOTATIONS: tuple[Notation, ...] = get_args(Notation)


class Line(NamedTuple):
    number: int
    text: str


class RawRule(NamedTuple):
    line: int
    lhs: str
    rhs: list[str]  # where no weight ends the rule, a comment may still trail in here
    weight: str | None


# Takes an alternative's tokens; gives those before its weight, and the weight.
Ending = Callable[[list[str]], tuple[list[str], str] | None]


def _wrapped(pattern: str) -> Ending:
    shape = re.compile(pattern.format(rf"\s*({NUMBER})\s*"))

    def ending(parts: list[str]) -> tuple[list[str], str] | None:
        match = shape.fullmatch(parts[-1]) if parts else None
        return (parts[:-1], match[1]) if match else None

    return ending


def _after_semicolon(parts: list[str]) -> tuple[list[str], str] | None:
    """Split off a weight after a semicolon, which may touch it, the last symbol, or both."""
    if len(parts) > 1 and parts[-2].endswith(";") and is_number(parts[-1]):
        parts = [*parts[:-2], parts[-2] + parts[-1]]
    symbol, semicolon, weight = (parts[-1] if parts else "").rpartition(";")
    if not semicolon or not is_number(weight):
        return None
    return [*parts[:-1], *([symbol] if symbol else [])], weight


_ENDINGS: dict[Notation, Ending] = {
    "nltk": _wrapped(r"\[{}\]"),
    "semicolon": _after_semicolon,
    "parentheses": _wrapped(r"\({}\)"),
    "weight-last": _wrapped("{}"),
}


def parse_line(notation: Notation, line: Line) -> list[RawRule] | None:
    """The rules on a line, or None if it is not in this notation."""
    if notation in ("tab-weight-first", "tab-weight-last"):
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
            rules.append(RawRule(line.number, head[0], *ended))
            if token != "|":
                return rules
            parts = []
        elif token == "|" and (parts or rules) and notation != "weight-last":
            return None  # an alternative without a weight
        else:
            parts.append(token)
    ended = ending(parts)
    return [*rules, RawRule(line.number, head[0], *ended)] if ended else None


def _with_bars_apart(body: list[str], ending: Ending) -> Iterator[str]:
    for index, token in enumerate(body):
        if token.startswith("|") and len(token) > 1 and ending(body[max(index - 2, 0) : index]):
            yield from ("|", token[1:])
        else:
            yield token


def _columns(notation: Notation, line: Line) -> list[RawRule] | None:
    cells = _unquoted([cell.strip() for cell in line.text.strip().split("\t")])
    if notation == "tab-weight-first":
        if len(cells) < 3:  # spaces in place of tabs, or an empty right side
            cells = line.text.split(None, 2)
        weight, lhs, rhs = [*cells, "", "", ""][:3]  # a fourth column is not a symbol
    else:
        while len(cells) > 3 and cells[-1].startswith("#"):
            cells.pop()
        lhs, rhs, weight = cells[0], " ".join(cells[1:-1]), cells[-1].split(" #")[0].strip()
        if len(cells) < 3:
            return None
    parts = tokens(rhs)
    has_arrow = bool(parts) and split_at_arrow(f"{lhs} {parts[0]}") == (f"{lhs} ", "")
    if not is_number(weight) or len(lhs.split()) != 1 or has_arrow:
        return None
    return [RawRule(line.number, lhs, parts, weight)]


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


def detect(lines: Sequence[Line]) -> Notation:
    """The notation that most lines are in. Raises InputError where two fit and disagree."""
    step = max(len(lines) // 2000, 1)
    sample = lines[::step]
    parsed = {name: [parse_line(name, line) for line in sample] for name in NOTATIONS}
    fits = {name: sum(rules is not None for rules in parsed[name]) for name in NOTATIONS}
    if not any(fits.values()):
        raise InputError("expected a rule such as A -> B 'c' [0.5]", line=lines[0].number)
    # A weight in brackets is never meant as a word, so one such line settles it.
    marked = max(NOTATIONS[:3], key=fits.__getitem__)
    best = max(NOTATIONS[:-1], key=fits.__getitem__)
    if fits[marked] and fits[marked] >= fits[best] / 2:
        return marked
    both_columns = best == "tab-weight-first" and fits["tab-weight-last"] == fits[best]
    if both_columns and parsed[best] != parsed["tab-weight-last"]:
        raise notation_error(sample[0], best, rival="tab-weight-last")
    if best == "tab-weight-last" and fits["weight-last"] == fits[best]:
        best = "weight-last"
    if fits[best] < fits["unweighted"] / 2:
        return "unweighted"
    if best == "weight-last":
        rules = [rule for on_line in parsed[best] for rule in on_line or ()]
        quoted = any(is_quoted(token) for rule in rules for token in rule.rhs)
        whole = all(str(rule.weight).isdigit() for rule in rules)
        if not quoted and (whole or not any(rule.rhs for rule in rules)):
            if fits[best] == fits["unweighted"]:
                raise notation_error(sample[0], best, rival="unweighted")
            return "unweighted"
    return best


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
