"""Tells whether a file is a treebank, a grammar or plain sentences."""

import re
from collections.abc import Iterator
from typing import Literal

from gardenpath.files import PathName, read_text
from gardenpath.grammars.files.lexing import split_at_arrow
from gardenpath.treebanks.chunking import COMMENT
from gardenpath.treebanks.sources import SUFFIXES, is_collection, plain_suffix

Format = Literal["treebank", "grammar", "text"]

_OPENS_A_TREE = re.compile(r"\(\s*(\)?$|\(|[^\s()]+\s*($|\()|[^\s()]+\s+[^\s()]+\)$)")
_WEIGHTED_RULE = re.compile(r"%start\s|[\d.e/-]+\t\S+\t")


def is_treebank(path: PathName) -> bool:
    """Tell a treebank from a grammar, by the first line that looks like a tree or a rule."""
    if _is_treebank_by_path(path):
        return True
    for line in _content_lines(read_text(path)):
        sides = split_at_arrow(line)
        if line[0] == "(":
            is_left_side = line[1:2] == "\t" or (sides and sides[0].strip() == "(")
            return not is_left_side
        if sides or "\t" in line:
            return False
    return False


def guess_format(path: PathName) -> Format:
    """Tell all three apart. This is stricter, since a sentence may start with a bracket."""
    if _is_treebank_by_path(path):
        return "treebank"
    if plain_suffix(path) in (".pcfg", ".cfg", ".gr"):
        return "grammar"
    return guess_text_format(read_text(path))


def guess_text_format(text: str) -> Format:
    first = next(_content_lines(text), "")
    sides = split_at_arrow(first)
    if _WEIGHTED_RULE.match(first) or (sides and 1 <= len(sides[0].split()) <= 2):
        return "grammar"
    return "treebank" if _OPENS_A_TREE.match(first) else "text"


def _is_treebank_by_path(path: PathName) -> bool:
    return is_collection(path) or plain_suffix(path) in SUFFIXES


def _content_lines(text: str) -> Iterator[str]:
    lines = map(str.strip, text.split("\n"))
    return (line for line in lines if line and not COMMENT.match(line))
