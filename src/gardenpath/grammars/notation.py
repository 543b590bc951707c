"""Grammar files in NLTK's notation: `A -> B 'c' [0.5] | D [1/2]`, with `%start`."""

import re
from fractions import Fraction

from gardenpath.errors import InputError
from gardenpath.files import PathName, read_text, write_text
from gardenpath.grammars.pcfg import Grammar, Rule, Symbol, Word

_TOKEN = re.compile(r"""'[^']+'|"[^"]+"|\[[^\]]*\]|\||#.*|[^\s'"\[|]+|\S""")


def read_grammar(path: PathName) -> Grammar:
    rules: list[Rule] = []
    start = None
    for number, line in enumerate(read_text(path).split("\n"), 1):
        tokens = [token for token in _TOKEN.findall(line) if not token.startswith("#")]
        if len(tokens) == 2 and tokens[0] == "%start":
            start = tokens[1]
        elif tokens[1:2] == ["->"]:
            rhs: list[Symbol] = []
            weight = Fraction(1)
            for token in [*tokens[2:], "|"]:
                if token == "|":
                    rules.append(Rule(tokens[0], tuple(rhs), weight))
                    rhs, weight = [], Fraction(1)
                elif token.startswith("["):
                    try:
                        weight = Fraction(token[1:-1])
                    except (ValueError, ZeroDivisionError):
                        raise InputError(f"{token} is not a weight", path, number) from None
                elif token in ("'", '"'):
                    raise InputError("a quote is never closed", path, number)
                else:
                    rhs.append(Word(token[1:-1]) if token[0] in "'\"" else token)
        elif tokens:
            raise InputError("expected a rule such as A -> B 'c' [0.5]", path, number)
    if not rules:
        raise InputError("no rules", path)
    try:
        return Grammar(start or rules[0].lhs, rules)
    except InputError as error:
        raise InputError(error.cause, path) from None


def grammar_text(grammar: Grammar) -> str:
    def spell(symbol: Symbol) -> str:
        if isinstance(symbol, str):
            return symbol
        return f'"{symbol.text}"' if "'" in symbol.text else f"'{symbol.text}'"

    lines = [" ".join([lhs, "->", *map(spell, rhs), f"[{p}]"]) for lhs, rhs, p in grammar.rules]
    return "\n".join([f"%start {grammar.start}", *lines, ""])


def write_grammar(path: PathName, grammar: Grammar) -> None:
    write_text(path, grammar_text(grammar))
