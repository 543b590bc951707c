"""Tells whether a file is a treebank, a grammar or plain sentences."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from gardenpath.files import PathName, read_bytes
from gardenpath.grammars.files.lexing import split_at_arrow
from gardenpath.text import decoded
from gardenpath.treebanks.chunking import COMMENT, IDENTIFIER, LONE_IDENTIFIER, without_tags
from gardenpath.treebanks.sources import SUFFIXES, is_collection, is_conll, plain_suffix
from gardenpath.unread_formats import refuse_unread_format

Format = Literal["treebank", "grammar", "text"]

_OPENS_A_TREE = re.compile(r"\(\s*(\)?$|\(|[^\s()]+\s*($|\()|[^\s()]+\s+[^\s()]+\)$)")
_BLOCK_COMMENT = re.compile(r"(?ms)^/\*.*?\*/")
_WEIGHTED_RULE = re.compile(r"%start\s|[\d.e/-]+\t\S+\t")


def is_treebank(path: PathName, encoding: str | None = None) -> bool:
    """Tell a treebank from a grammar, by the first line that looks like a tree or a rule."""
    if _is_treebank_by_path(path):
        return True
    text = _text(path, encoding)
    if is_conll(path, text):
        return True
    for line in _content_lines(text):
        sides = split_at_arrow(line)
        if line[0] == "(":
            is_left_side = line[1:2] == "\t" or (sides and sides[0].strip() == "(")
            return not is_left_side
        if sides or "\t" in line:
            return False
    return False


def is_conll_file(path: PathName, encoding: str | None = None) -> bool:
    return not is_collection(path) and is_conll(path, _text(path, encoding))


def guess_format(path: PathName, encoding: str | None = None) -> Format:
    """Tell all three apart. This is stricter, since a sentence may start with a bracket."""
    if _is_treebank_by_path(path):
        return "treebank"
    if plain_suffix(path) in (".pcfg", ".cfg", ".gr"):
        return "grammar"
    return guess_text_format(_text(path, encoding), path)


def guess_text_format(text: str, file: PathName | None = None) -> Format:
    first, second, *_ = *islice(_content_lines(text), 2), "", ""
    if LONE_IDENTIFIER.fullmatch(first) or split_at_arrow(second):  # or it names the start
        first = second if len(first.split()) <= 3 and not _OPENS_A_TREE.match(first) else first
    if _OPENS_A_TREE.match(first) or is_conll(file or "", text):
        return "treebank"
    refuse_unread_format(text, file, "--format", grammars=False)
    sides = split_at_arrow(first)
    is_rule = _WEIGHTED_RULE.match(first) or (sides and 1 <= len(sides[0].split()) <= 2)
    return "grammar" if is_rule else "text"


def _text(path: PathName, encoding: str | None) -> str:
    """The text, without a word on its encoding: the reader will say that."""
    return decoded(read_bytes(path), path, encoding).text


def _is_treebank_by_path(path: PathName) -> bool:
    return is_collection(path) or plain_suffix(path) in SUFFIXES


def _content_lines(text: str) -> Iterator[str]:
    """The lines that are no comments, without any identifier before a tree."""
    for line in map(without_tags, map(str.strip, _BLOCK_COMMENT.sub("", text).split("\n"))):
        if line and not COMMENT.match(line):
            identifier = IDENTIFIER.match(line)
            rest = line[identifier.end() :] if identifier else ""
            is_tree = identifier and not split_at_arrow(identifier[0]) and _OPENS_A_TREE.match(rest)
            yield rest if is_tree and len(rest) > 1 else line
