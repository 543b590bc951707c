"""From a file's rules as written to a grammar: which tokens are words, and what they weigh."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from gardenpath.grammars.files.lexing import EPSILONS, is_number, is_quoted, unescape, weight_value
from gardenpath.grammars.files.notations import Notation, RawRule
from gardenpath.grammars.rules import Rule, Symbol, Word
from gardenpath.support.errors import InputError

# Takes a message, its line, and the names to list where the message says {names}.
Warn = Callable[[str, int, list[str]], None]

_LIKE_A_WEIGHT = re.compile(r"[\[(]\s*([-+.]?\d.*|(nan|-?inf)[\])])", re.I)


def assemble(raw: Sequence[RawRule], notation: Notation, quoted: bool, warn: Warn) -> list[Rule]:
    """Tell words from symbols and read the weights. With `quoted`, only quotes make a word."""
    defined = {rule.lhs for rule in raw}
    if notation == "unweighted":
        raw = [part for rule in raw for part in _alternatives(rule, defined)]
    quoted = quoted or any(is_quoted(token) for rule in raw for token in rule.rhs)
    tags_as_words = set() if quoted else _tags_that_are_words(raw, warn)
    undefined: dict[str, int] = {}
    rules = []
    for rule in raw:
        if is_quoted(rule.lhs):
            raise InputError(f"the left side {rule.lhs} is a word; drop its quotes", line=rule.line)
        rhs: list[Symbol] = []
        for token in rule.rhs:
            if is_quoted(token):
                rhs.append(Word(unescape(token[1:-1])))
            elif token in defined and not (rule.rhs == [rule.lhs] and token in tags_as_words):
                rhs.append(unescape(token))
            elif token in EPSILONS or (token in ("''", '""') and quoted and len(rule.rhs) == 1):
                continue
            else:
                _check_stray(token, rule, quoted, notation)
                if quoted or (rule.weight is None and is_number(token) and not token.isdigit()):
                    undefined.setdefault(token, rule.line)
                rhs.append(unescape(token) if quoted else Word(unescape(token)))
        rules.append(Rule(unescape(rule.lhs), tuple(rhs)))
    weights = _weights(raw, warn)
    if undefined:
        names, line = list(undefined), min(undefined.values())
        if quoted:
            warn("no rule expands {names}; probably a typo, or a word without quotes", line, names)
        else:
            warn("read {names} as words, since most rules have no weight", line, names)
    return [Rule(lhs, rhs, w) for (lhs, rhs, _), w in zip(rules, weights, strict=True)]


def _check_stray(token: str, rule: RawRule, quoted: bool, notation: Notation) -> None:
    """Refuse a token that is neither a symbol nor quoted, if it looks like a slip."""
    if quoted and token[0] in "'\"‘“" and token != "''":
        cause = f"the quote in {token} is never closed"
    elif token in ("->", "-->", "→", "::=") and len(rule.rhs) > 1:
        cause = f"a second {token}; put each rule on its own line, or quote it"
    elif notation == "nltk" and token[0] == "[" and token[-1] == "]" and is_number(token[1:-1]):
        cause = f"a | is missing after {token}"
    elif rule.weight is None and _LIKE_A_WEIGHT.fullmatch(token):
        cause = f"{token} looks like a weight; then each right side must end in a number like it"
    elif token == "|" and len(rule.rhs) > 1 and notation in ("weight-first", "weight-last"):
        cause = "each alternative needs its own weight; quote | if it is a word"
    else:
        return
    raise InputError(cause, line=rule.line)


def _alternatives(rule: RawRule, defined: set[str]) -> Iterator[RawRule]:
    parts: list[str] = []
    for token in [*rule.rhs, "|"]:
        whole = token in defined or is_quoted(token)  # such as the treebank label ADVP|PRT
        for piece in [token] if whole else filter(None, re.split(r"(\|)", token)):
            if piece == "|":
                yield rule._replace(rhs=parts)
                parts = []
            else:
                parts.append(piece)


def _tags_that_are_words(raw: Sequence[RawRule], warn: Warn) -> set[str]:
    """The symbols whose unquoted `A -> A`, like a treebank's `, -> ,`, is a tag over a word."""
    counts = Counter(rule.lhs for rule in raw)
    loops = {
        rule.lhs: rule.line
        for rule in raw
        if rule.rhs == [rule.lhs]
        and (counts[rule.lhs] == 1 or re.fullmatch(r"[^\w]+|-[LR][RCS]B-", rule.lhs))
    }
    if loops:
        rules = [f"{tag} -> {tag}" for tag in loops]
        warn("read the right side as a word in {names}", min(loops.values()), rules)
    return set(loops)


def _weights(raw: Sequence[RawRule], warn: Warn) -> list[Fraction]:
    values: dict[str | None, Fraction] = {None: Fraction(1)}
    groups: dict[str, list[RawRule]] = {}
    for rule in raw:
        groups.setdefault(rule.lhs, []).append(rule)
        if rule.weight is not None and rule.weight not in values:
            values[rule.weight] = weight_value(rule.weight, rule.line)
    commas = [rule for rule in raw if "," in (rule.weight or "")]
    if all(re.fullmatch(r"[1-9]\d{0,2},\d{3}", rule.weight or "") for rule in commas):
        for rule in commas:
            if len(groups[rule.lhs]) > 1:
                cause = f"{rule.weight} may be a decimal or thousands; use a point, or no comma"
                raise InputError(cause, line=rule.line)
    weighted = {lhs: rules for lhs, rules in groups.items() if rules[0].weight is not None}
    totals = {lhs: sum(values[rule.weight] for rule in rules) for lhs, rules in weighted.items()}
    off = [lhs for lhs, total in totals.items() if abs(float(min(total, 2)) - 1) > 1e-9]
    if off:
        line = groups[off[0]][0].line
        warn("the weights of {names} do not sum to 1, and were normalised", line, off)
    return [values[rule.weight] for rule in raw]
