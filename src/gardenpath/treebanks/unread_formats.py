"""Formats that could pass for a grammar or a treebank of ours, and would be misread."""

import re
from collections.abc import Callable

from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName, plain_suffix
from gardenpath.treebanks.word_tables import find_table

_OPENING = 200_000  # characters that are looked at

_NEGRA = re.compile(r"(?m)^#BOS\s+\d+.*\n[^(#\s]")
_TIGER = re.compile(r"<terminals[\s>]|<graph\s+root=")
_XML = re.compile(r"\A\s*<\?xml[^(]*\Z")
_CONLL = re.compile(r"(?m)^(?:1|1-\d+)(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){1,3}\s*$")
_JSON = re.compile(r'\A\s*(?:\[\s*)?(?:\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*[,\]])')
_LEAF = re.compile(r"\(\s*[^\s()]+\s+([^\s()]+)\s*\)")
_SENTENCE_AFTER_TREE = re.compile(r"\d\)+\t[^\s(#]")
_FEATURES = re.compile(
    r"""(?mx) ^(?![#%]) (?=[^\n]*(?:->|→)) [^\n'"]*?
    \w \[ [^\]\n'"]*? (?: \w\s*=|\?\w|(?<!\w)[+-][A-Za-z] )"""
)
_PROLOG_HEAD = re.compile(r"(?m)^(?::-|(?:[\d.]+ *::? *)?[a-z]\w*(?:\(|\s*(?:--+>|:-)))")
_PROLOG_END = re.compile(r"(?m)[\w)\]}!'\"]\s?\.[ \t]*(?:%.*)?$")
_UNINDENTED = re.compile(r"(?m)^[^\s%#/*]")
_YIELD_FUNCTION = re.compile(r"(?m)^\S+(?:\t\S+){1,2}\t[01]+(?:,[01]+)*\t[\d./e-]+$")

Finder = Callable[[str], re.Match[str] | None]  # finds the first place that shows a format


def _discontinuous(text: str) -> re.Match[str] | None:
    """Every leaf is a position, with its word beside it or in a sentence after the tree."""
    first = _LEAF.search(text)
    if not first or not first[1][0].isdigit():
        return None
    leaves = _LEAF.findall(text)
    has_words = all(re.match(r"\d+=", leaf) for leaf in leaves)
    has_sentence = all(map(str.isdigit, leaves)) and _SENTENCE_AFTER_TREE.search(text)
    return first if has_words or has_sentence else None


def _prolog(text: str) -> re.Match[str] | None:
    heads = list(_PROLOG_HEAD.finditer(text))
    if not heads or 2 * len(heads) <= len(_UNINDENTED.findall(text)):
        return None
    return heads[0] if 2 * len(_PROLOG_END.findall(text)) > len(heads) else None


def _lcfrs(text: str) -> re.Match[str] | None:
    """Every rule has a column that says how its children's words interleave."""
    rules = list(_YIELD_FUNCTION.finditer(text))
    return rules[0] if rules and len(rules) >= text.strip().count("\n") + 1 else None


_TO_BRACKETS = "convert it to bracketed trees"
_TREEBANKS: dict[str, tuple[Finder, str]] = {
    "the Negra export format": (_NEGRA.search, _TO_BRACKETS),
    "Tiger XML": (_TIGER.search, _TO_BRACKETS),
    "XML": (_XML.search, _TO_BRACKETS),
    "JSON": (_JSON.search, "write a sentence or a bracketed tree on each line"),
    "discontinuous brackets": (_discontinuous, "make the trees continuous, with words as leaves"),
}
_GRAMMARS: dict[str, tuple[Finder, str]] = {
    "a feature grammar": (_FEATURES.search, "spell out each combination as a symbol of its own"),
    "Prolog clauses": (_prolog, "write the rules like s -> np vp"),
    "LCFRS rules, with yield functions": (_lcfrs, "only context-free rules are read"),
}


def refuse_unread_format(text: str, file: PathName | None, flag: str, grammars: bool) -> None:
    """Refuse such treebanks by name, and such `grammars`. With `flag` the user can insist."""
    if len(text) > _OPENING:
        text = text[:_OPENING].rpartition("\n")[0]
    insisting = f"If it is not, {flag} reads it all the same"
    if grammars and (place := _CONLL.search(text)):
        cause = "looks like CoNLL, which holds dependency trees and no grammar"
        raise InputError(f"{cause}. {insisting}", file, _line_of(place))
    for name, (find, advice) in (_TREEBANKS | _GRAMMARS if grammars else _TREEBANKS).items():
        if place := find(text):
            cause = f"looks like {name}, which gardenpath does not read; {advice}"
            raise InputError(f"{cause}. {insisting}", file, _line_of(place))


def refuse_table(text: str, file: PathName | None, flag: str) -> None:
    """Refuse a table whose columns are in no known layout. With `flag` the user can insist."""
    if table := find_table(text, plain_suffix(file or "")):
        description, line = table
        cause = (
            f"looks like {description}, in no layout that gardenpath reads. Write a sentence "
            "a line; or, with a word a line, name the columns in a first line such as "
            f"'# global.columns = FORM XPOS'. If it is no table, {flag} reads it all the same"
        )
        raise InputError(cause, file, line)


def _line_of(place: re.Match[str]) -> int:
    return place.string.count("\n", 0, place.start()) + 1
