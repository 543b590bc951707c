"""From the text of a grammar, in any notation, to its start symbol and its rules."""

from collections import Counter
from difflib import get_close_matches
from typing import NamedTuple

from gardenpath.grammars.files.assembly import Warn, assemble
from gardenpath.grammars.files.detection import detect
from gardenpath.grammars.files.lexing import is_number, is_quoted, tokens, unescape
from gardenpath.grammars.files.line_comments import without_comments
from gardenpath.grammars.files.notations import (
    NOTATIONS,
    Notation,
    RawRule,
    notation_error,
    parse_line,
    unclear_comment,
    with_arrow,
)
from gardenpath.grammars.files.plausibility import (
    check_guessed_start,
    insistable,
    refuse_implausible,
)
from gardenpath.grammars.files.rule_lines import Contents, contents_of
from gardenpath.grammars.rules import Rule, Trait
from gardenpath.support.errors import InputError, warn
from gardenpath.support.files import PathName
from gardenpath.support.user_text import composed
from gardenpath.treebanks.unread_formats import refuse_unread_format


class WrittenGrammar(NamedTuple):
    """What a text says: its rules, with their weights as written, and how it was read."""

    start: str
    rules: list[Rule]
    notation: Notation
    start_reason: str
    left_out: Counter[str]  # what is no symbol, word or weight, by kind
    traits: list[Trait]


def read_rules(
    text: str,
    file: PathName | None = None,
    notation: Notation | None = None,
    start: str | None = None,
) -> WrittenGrammar:
    """Read a grammar's text. Naming its `notation` insists on a reading that looks implausible."""

    def doubt(message: str, line: int, names: list[str]) -> None:
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
        warn(message.replace("{names}", listed), file, line)

    if notation not in (None, *NOTATIONS):
        raise InputError(f"there is no notation {notation!r}; choose from {', '.join(NOTATIONS)}")
    try:
        contents = contents_of(text)
        is_guessed = not (notation or contents.ours)
        if is_guessed:
            refuse_unread_format(text, file, "--notation", grammars=True)
        if not contents.lines:
            raise InputError("has no rules")
        notation = notation or ("nltk" if contents.ours else detect(contents.lines))
        raw = _raw_rules(contents, notation, is_guessed, doubt)
        if is_guessed:
            refuse_implausible(raw, notation)
        rules = assemble(raw, notation, contents.ours, doubt)
        live = [rule for rule in rules if rule.probability]
        contents.left_out["rules of weight 0"] = len(rules) - len(live)
        is_named = start is not None or contents.start is not None
        start, reason = _start_symbol(start, contents, [r.lhs for r in live])
        if not is_named:
            line = next((rule.line for rule in raw if rule.lhs == start), raw[0].line)
            check_guessed_start(start, live, line, doubt, may_refuse=is_guessed)
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None
    return WrittenGrammar(start, rules, notation, reason, +contents.left_out, contents.traits)


def _start_symbol(chosen: str | None, contents: Contents, symbols: list[str]) -> tuple[str, str]:
    """The start symbol among those with a rule, and the reason for it."""
    if not symbols:
        raise InputError("every rule has the weight 0")
    if chosen is not None:
        start, line = str(chosen), None
    elif contents.start:
        start, line = unescape(contents.start.text), contents.start.number
    else:
        usual = [symbol for symbol in ("ROOT", "TOP") if symbol in symbols]
        return (usual[0], "a usual name for it") if usual else (symbols[0], "the first rule's")
    start = start if start in symbols else composed(start)
    if start not in symbols:
        close = get_close_matches(start, set(symbols), 1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise InputError(f"no rule expands the start symbol {start}{hint}", line=line)
    return start, "as asked" if line is None else "declared in the file"


def _raw_rules(
    contents: Contents, notation: Notation, is_guessed: bool, doubt: Warn
) -> list[RawRule]:
    raw: list[RawRule] = []
    without_arrow: list[RawRule] = []
    for line in contents.lines:
        rules = parse_line(notation, line)
        if rules is None and notation != "nltk" and (repaired := with_arrow(line)):
            rules = parse_line(notation, repaired)
            without_arrow += rules or ()
            if rules and not rules[0].rhs:
                rules = None
        if rules is None:
            raise notation_error(line, notation)
        raw += rules
    if is_guessed and len(without_arrow) < len(raw):
        _check_lexicon(without_arrow, raw, notation)
    if is_guessed and without_arrow and notation == "unweighted":  # it may be a broken line
        symbols = list(dict.fromkeys(rule.lhs for rule in without_arrow))
        doubt("read lines without an arrow as rules for {names}", without_arrow[0].line, symbols)
    if contents.printed_by_nltk:  # it prints words as Python does, with doubled backslashes
        raw = [rule._replace(rhs=list(map(_with_single_backslashes, rule.rhs))) for rule in raw]
    raw = _with_further_columns(raw, notation, is_guessed)
    for rule in raw:
        if is_guessed and rule.unclear:
            raise unclear_comment(list(rule.unclear), rule.line, notation)
    raw = without_comments(raw, notation, is_guessed, doubt)
    contents.left_out["comments"] += sum(rule.has_comment for rule in raw)
    contents.left_out["further columns"] += sum(len(rule.further_columns) for rule in raw)
    return raw


def _with_single_backslashes(token: str) -> str:
    return token.replace("\\\\", "\\") if is_quoted(token) else token


def _check_lexicon(without_arrow: list[RawRule], raw: list[RawRule], notation: Notation) -> None:
    """Among rules with arrows, a line without one is a rule only if it starts with a symbol."""
    used = {token for rule in raw for token in rule.rhs}
    strays = [rule for rule in without_arrow if rule.lhs not in used]
    if strays and (notation == "unweighted" or 2 * len(strays) > len(without_arrow)):
        cause = f"this line has no arrow, and its left side {strays[0].lhs} is in no other rule"
        raise insistable(cause, strays[0].line, notation)


def _with_further_columns(
    raw: list[RawRule], notation: Notation, is_guessed: bool
) -> list[RawRule]:
    """Columns after the third go on with the right side if they hold symbols; numbers do not."""
    cells = [(cell, rule.line) for rule in raw for cell in rule.further_columns]
    texts = [(cell, line) for cell, line in cells if not is_number(cell)]
    defined = {rule.lhs for rule in raw}
    if any(cell in defined or is_quoted(cell) for cell, _ in texts):
        return [
            rule._replace(rhs=rule.rhs + tokens(" ".join(rule.further_columns)), further_columns=())
            for rule in raw
        ]
    if texts and is_guessed:
        cause = f"{texts[0][0]} stands after the third column, and would be left out"
        raise insistable(cause, texts[0][1], notation)
    return raw
