"""From the text of a grammar, in any notation, to its start symbol and its rules."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from gardenpath.errors import InputError, InputWarning
from gardenpath.files import PathName
from gardenpath.grammars.files import notations
from gardenpath.grammars.files.assembly import assemble
from gardenpath.grammars.files.lexing import is_quoted, split_at_arrow, unescape
from gardenpath.grammars.files.notations import NOTATIONS, Line, Notation, RawRule, parse_line
from gardenpath.grammars.rules import Rule

VERSION = 1

_OUR_HEADER = re.compile(r"# gardenpath grammar, format (\d+)")
_NLTK_HEADER = re.compile(r"Grammar with \d+ productions \(start state = (.*)\)")
_START = re.compile(r"%\s*start\s+(\S+)(\s+#.*)?")
_COLUMN_NAMES = re.compile(r"((weight|prob\w*|count|p|lhs|rhs|left|right|switch)\b\s*){3,}", re.I)
# A spreadsheet's #DIV/0! in place of a weight is a fault, not a comment.
_COMMENT = re.compile(r"#(?!(DIV/0!|N/A|[A-Z]+[!?])\t)|//|%|;")


class WrittenGrammar(NamedTuple):
    """What a text says: its rules, with their weights as written, and how it was read."""

    start: str
    rules: list[Rule]
    notation: Notation
    start_reason: str


@dataclass
class _Contents:
    lines: list[Line] = field(default_factory=list)
    start: Line | None = None
    ours: bool = False
    printed_by_nltk: bool = False


def read_rules(
    text: str,
    file: PathName | None = None,
    notation: Notation | None = None,
    start: str | None = None,
) -> WrittenGrammar:
    def warn(message: str, line: int, names: list[str]) -> None:
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
        cause = message.format(names=listed)
        warnings.warn(str(InputError(cause, file, line)), InputWarning, stacklevel=2)

    if notation not in (None, *NOTATIONS):
        raise InputError(f"there is no notation {notation!r}; choose from {', '.join(NOTATIONS)}")
    try:
        contents = _contents(text)
        if not contents.lines:
            raise InputError("has no rules")
        notation = notation or ("nltk" if contents.ours else notations.detect(contents.lines))
        rules = assemble(list(_raw_rules(contents, notation)), notation, contents.ours, warn)
        start, reason = _start(start, contents.start, [r.lhs for r in rules if r.probability])
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None
    return WrittenGrammar(start, rules, notation, reason)


def _contents(text: str) -> _Contents:
    contents, continued = _Contents(), False
    for number, whole in enumerate(text.split("\n"), 1):
        line = whole.strip()
        if not line:
            continue
        if contents.lines and (continued or (line[0] == "|" and not _names_a_symbol(line))):
            earlier = contents.lines.pop()
            # A comment after the earlier line's last weight or word must not swallow this one.
            before = re.sub(r"""(?<=[\]'"])\s+#[^'"\]]*$|\s\\$""", "", earlier.text)
            contents.lines.append(Line(earlier.number, f"{before} {line}"))
        elif header := _OUR_HEADER.fullmatch(line):
            if int(header[1]) > VERSION:
                cause = f"grammar format {header[1]} needs a newer gardenpath"
                raise InputError(cause, line=number)
            contents.ours = True
        elif declared := _START.fullmatch(line) or _NLTK_HEADER.fullmatch(line):
            if contents.start and contents.start.text != declared[1]:
                raise InputError(f"the start symbol is already {contents.start.text}", line=number)
            contents.start = Line(number, declared[1])
            contents.printed_by_nltk |= declared.re is _NLTK_HEADER
        elif _COMMENT.match(line) and not _names_a_symbol(line):
            continue
        elif contents.lines or not _COLUMN_NAMES.fullmatch(line):
            contents.lines.append(Line(number, line))
        continued = line.endswith(" \\") and not line.endswith("> \\") and "\t" not in line
    return contents


def _names_a_symbol(line: str) -> bool:
    """Whether a line that starts like a comment is a rule for the symbol #, %, ; or |."""
    if sides := split_at_arrow(line):
        return len(sides[0].strip()) == 1 and not sides[1].startswith("-")
    has_three_columns = line[1:2] == "\t" and line.count("\t") == 2
    return has_three_columns and bool(parse_line("tab-weight-last", Line(0, line)))


def _raw_rules(contents: _Contents, notation: Notation) -> Iterator[RawRule]:
    for line in contents.lines:
        rules = parse_line(notation, line)
        if rules is None:
            raise notations.notation_error(line, notation)
        for rule in rules:
            if contents.printed_by_nltk:  # it prints words as Python does, with doubled backslashes
                rhs = [t.replace("\\\\", "\\") if is_quoted(t) else t for t in rule.rhs]
                rule = rule._replace(rhs=rhs)
            yield rule


def _start(chosen: str | None, declared: Line | None, symbols: list[str]) -> tuple[str, str]:
    if not symbols:
        raise InputError("every rule has the weight 0")
    if chosen is None and declared is None:
        usual = [symbol for symbol in ("ROOT", "TOP") if symbol in symbols]
        return (usual[0], "a usual name for it") if usual else (symbols[0], "the first rule's")
    line = declared.number if chosen is None and declared else None
    start = unescape(declared.text) if chosen is None and declared else str(chosen)
    if start not in symbols:
        close = get_close_matches(start, set(symbols), 1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise InputError(f"no rule expands the start symbol {start}{hint}", line=line)
    return start, "as asked" if line is None else "declared in the file"
