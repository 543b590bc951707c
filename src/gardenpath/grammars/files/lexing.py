"""The pieces of a grammar file's lines: weights, arrows, quoted words and escapes."""

import re
from collections.abc import Container
from fractions import Fraction

from gardenpath.grammars.rules import Symbol, Word
from gardenpath.support.errors import InputError

NUMBER = r"[-+]?(?:\d+[ ]*/[ ]*\d+|(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?%?)"
EPSILONS = ("ε", "ϵ")
COMMENT_SIGN = r"#|//|%+|;+|--+(?![->])"  # each may start a comment that runs to the line's end
LINE_BREAK = "\n"  # the token between the lines of one rule

_ARROW = r"(?:-->|->|→|⟶|::=)"
_SPACED_ARROW = re.compile(rf"(?<=\s){_ARROW}(?!\S)")
_ANY_ARROW = re.compile(rf"(?<=.){_ARROW}")
# Quotes around " | " are two apostrophes, as in: POS -> 's | '
QUOTED = "|".join(
    rf"{first}(?:(?! \| )[^{last}\n])+{last}" for first, last in ("''", '""', "‘’", "“”")
)
_WEIGHT = rf"\[\s*{NUMBER}\s*\]"
_TOKEN = re.compile(
    rf"""{_WEIGHT} | \(\s*{NUMBER}\s*\) | (?:{QUOTED.replace(" ", "[ ]")})(?=[\s|\[(;]|//|[%\#]\s|$)
    | \|(?=['"]) | (?:(?!{_WEIGHT}|\|['"])\S)+ | \n""",
    re.VERBOSE,
)
_IS_QUOTED = re.compile(QUOTED)
_IS_NUMBER = re.compile(NUMBER)
_COMMENT_SIGN = re.compile(COMMENT_SIGN)
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
_UNPRINTABLE = r"\\(?=u[0-9a-f]{4})|[\0-\x1f\ufeff]"
_IN_WORD = re.compile(rf"{_UNPRINTABLE}|[^\S ]|(?<= )\|")
_IN_NAME = re.compile(rf"""{_UNPRINTABLE}|[\s\[(]|\|(?=['"]|$)|^[|%;/'"‘“]|^#(?=.)|^{_ARROW}$""")


def split_at_arrow(line: str) -> tuple[str, str] | None:
    arrow = _SPACED_ARROW.search(line) or _ANY_ARROW.search(line)
    return (line[: arrow.start()], line[arrow.end() :]) if arrow else None


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def is_quoted(token: str) -> bool:
    return bool(_IS_QUOTED.fullmatch(token))


def is_number(token: str) -> bool:
    return bool(_IS_NUMBER.fullmatch(token))


def comment_sign(token: str) -> str | None:
    """The sign with which the token starts, if a comment may start so."""
    sign = _COMMENT_SIGN.match(token)
    return sign[0] if sign else None


def weight_value(text: str, line: int) -> Fraction:
    exponent = text.lower().rstrip("%").partition("e")[2]
    if len(text) > 4000 or (exponent and abs(int(exponent)) > 4000):
        raise InputError(f"the weight {text[:20]} is out of range", line=line)
    try:
        value = Fraction(text.rstrip("%").replace(",", ".").replace(" ", ""))
    except ZeroDivisionError:
        raise InputError(f"the weight {text} divides by zero", line=line) from None
    if value < 0:
        cause = f"the weight {text} is negative; give probabilities, not logarithms"
        raise InputError(cause, line=line)
    return value / 100 if text.endswith("%") else value


def weight_text(weight: Fraction) -> str:
    """A decimal where that is exact and short, so that NLTK can read it; else a fraction."""
    if 10**12 % weight.denominator:
        return str(weight)
    return f"{float(weight):.12f}".rstrip("0").rstrip(".")


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    return "" if text == "\\u0000" else _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)


def spell(symbol: Symbol, defined: Container[str]) -> str:
    """A token that reads back as this very symbol; \\uXXXX stands for a troublesome character."""

    def code(match: re.Match[str]) -> str:
        return f"\\u{ord(match[0][0]):04x}{match[0][1:]}"

    if isinstance(symbol, Word):
        text = _IN_WORD.sub(code, symbol.text) or "\\u0000"
        if "'" in text and '"' not in text:
            return f'"{text}"'
        return "'" + text.replace("'", "\\u0027") + "'"
    if symbol == "''":  # the Penn Treebank's closing quote
        return symbol
    name = _IN_NAME.sub(code, symbol) or "\\u0000"
    if symbol in EPSILONS or (symbol not in defined and re.search("[|#]", name)):
        return re.sub("[|#εϵ]", code, name)
    return name
