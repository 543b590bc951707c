"""Refuses a reading of a grammar that its author can hardly have meant.

- The start symbol is a number, or most symbols cannot be reached from any one.
- Every rule ends in the same mark, or has a second number before its weight.
- A word looks like a symbol in another syntax, such as `[B`, `np,` or `NP?`.
- A word looks like the start of a remark, such as `(see` or `swifts//`.
"""

import re
from collections.abc import Sequence

from gardenpath.grammars.files.assembly import Warn
from gardenpath.grammars.files.lexing import is_number, is_quoted
from gardenpath.grammars.files.notations import Notation, RawRule
from gardenpath.grammars.rules import Rule, by_lhs, children_of
from gardenpath.support.errors import InputError
from gardenpath.support.graphs import components, reachable

_MOST_RIVALS = 20  # of the start symbol
_MARKS = ";:.,#!%/"
_FOREIGN_SYNTAX = re.compile(r"[\[\](){}<>,;?*+]|\.$")
_HALF_BRACKETED = re.compile(r"[\[{]\w[^\]}]*|[^\[{]*\w[\]}][,.;]?")
_REMARK_IN_BRACKETS = re.compile(r"\([^\W\d][^()]*\)?")
_TOUCHES_A_REMARK = re.compile(r".*[^\W\d](//.*|[;%#]|--)")


def refuse_implausible(rules: Sequence[RawRule], notation: Notation) -> None:
    """Refuse the first rule that shows another syntax, whose signs would be read as words."""
    defined = {rule.lhs for rule in rules}
    endings = {rule.line: rule.rhs[-1] if rule.rhs else "" for rule in rules}
    marks = {token[-1:] if token not in defined else "" for token in endings.values()}
    if len(endings) > 1 and len(marks) == 1 and (mark := marks.pop()) and mark in _MARKS:
        cause = f"every rule ends in {mark}, which would be read as a word"
        raise insistable(cause, rules[0].line, notation)
    if len(defined) > 1 and all(_has_two_numbers(rule, defined) for rule in rules):
        cause = "every rule has a number before its weight, which would be read as a word"
        raise insistable(cause, rules[0].line, notation)
    for rule in rules:
        if fault := _garbled_word(rule.rhs, defined):
            raise insistable(fault, rule.line, notation)


def insistable(cause: str, line: int, notation: Notation) -> InputError:
    return InputError(f"{cause}; if that is meant, --notation {notation} insists", line=line)


def _has_two_numbers(rule: RawRule, defined: set[str]) -> bool:
    last = rule.rhs[-1] if len(rule.rhs) > 1 else ""
    return rule.weight is not None and is_number(last) and last not in defined


def _garbled_word(rhs: list[str], defined: set[str]) -> str | None:
    for index, token in enumerate(rhs):
        if token in defined or is_quoted(token):
            continue
        if symbol := _symbol_within(token, defined, is_alone=len(rhs) == 1):
            return f"{token} would be read as a word, and not as the symbol {symbol}"
        if len(rhs) > 1 and _HALF_BRACKETED.fullmatch(token):
            return f"{token} would be read as a word, bracket and all"
        is_bracketed = index and _REMARK_IN_BRACKETS.fullmatch(token)
        if is_bracketed or (index + 1 < len(rhs) and _TOUCHES_A_REMARK.fullmatch(token)):
            return f"{token} would be read as a word, and not as a comment"
    return None


def _symbol_within(token: str, defined: set[str], is_alone: bool) -> str | None:
    """The symbol in a token such as NP, or [NP]. Alone, S. or A+ may well be a real word."""
    pieces = [piece for piece in _FOREIGN_SYNTAX.split(token) if piece]
    if not pieces or not defined.issuperset(pieces) or not any(map(str.isalpha, token)):
        return None
    is_like_a_word = is_alone and len(pieces[0]) == 1 and token[0].isalnum()
    return None if is_like_a_word else pieces[0]


def check_guessed_start(
    start: str, rules: Sequence[Rule], line: int, warn: Warn, may_refuse: bool
) -> None:
    """Warn if another symbol would clearly be better. Refuse if the rules do not hang together."""
    insist = f"if that is meant, --start {start} insists"
    if may_refuse and is_number(start):
        cause = f"the start symbol would be the number {start}, so this may be no grammar"
        raise InputError(f"{cause}; {insist}", line=line)
    below = {lhs: children_of(group) for lhs, group in by_lhs(rules).items()}

    def reach(symbol: str) -> int:
        return sum(other in below for other in reachable([symbol], lambda s: below.get(s, ())))

    reached, total = reach(start), len(below)
    if reached == total:
        return
    rival = max(_possible_starts(below), key=reach)
    reaches_little = 2 * reached < total
    share = f"the start symbol {start} reaches {reached} of {total} symbols"
    if (reach(rival) == total and reached < total - 1) or (
        reaches_little and 2 * reach(rival) > total
    ):
        advice = f"{{names}} reaches {reach(rival)}; choose with --start"
        warn(f"{share}, but {advice}", line, [rival])
    elif reaches_little and may_refuse:
        raise InputError(f"{share}, and no other reaches most of them; {insist}", line=line)


def _possible_starts(below: dict[str, list[str]]) -> list[str]:
    """A symbol of each group that no other group uses; those with the most children first."""
    groups = components(below)
    group_of = {symbol: index for index, group in enumerate(groups) for symbol in group}
    used = {
        group_of[child]
        for lhs, children in below.items()
        for child in children
        if group_of[child] != group_of[lhs]
    }
    unused = (group for index, group in enumerate(groups) if index not in used)
    symbols = ["S" if "S" in group else group[0] for group in unused]
    return sorted(symbols, key=lambda symbol: -len(below[symbol]))[:_MOST_RIVALS]
