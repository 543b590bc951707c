"""The options and the reading of grammar and treebank arguments."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from gardenpath.activity import note
from gardenpath.errors import InputError
from gardenpath.files import decode, read_text
from gardenpath.grammars.files.file_kinds import is_conll_file, is_treebank
from gardenpath.grammars.files.grammar_files import read_written
from gardenpath.grammars.files.notations import NOTATIONS
from gardenpath.grammars.pcfg import Grammar
from gardenpath.text import sentence_text, sentence_words, tokenized
from gardenpath.treebanks.bracket_files import Treebank, read_treebank
from gardenpath.treebanks.conventions import Leaves


def add_grammar_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading a grammar")
    group.add_argument("--notation", choices=NOTATIONS, metavar="NAME", help="one of %(choices)s")
    group.add_argument("--start", metavar="SYMBOL", help="the start symbol")


def add_treebank_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading a treebank")
    group.add_argument("--glob", metavar="PATTERN", help="the files to read in a folder or zip")
    group.add_argument("--skip-malformed", action="store_true", help="count bad trees and go on")
    group.add_argument(
        "--leaves", choices=get_args(Leaves), help="how words are written; default: guessed"
    )


def add_encoding_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="of files not in Unicode; default: guessed"
    )


def add_tokenize_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tokenize", action="store_true", help="split raw English as the Penn Treebank does"
    )


def grammar_argument(path: str, options: Namespace) -> Grammar:
    try:
        written = read_written(path, options.notation, options.start, options.encoding)
    except InputError:
        if is_conll_file(path, options.encoding) or not is_treebank(path, options.encoding):
            raise
        raise InputError("is a treebank; gardenpath induce makes a grammar of it", path) from None
    start = f"start symbol {written.start} ({written.start_reason})"
    left_out = f"; left out {counted(written.left_out)}" if written.left_out else ""
    note(f"{path}: {written.notation} notation; {start}{left_out}")
    return Grammar(written.start, written.rules, written.traits)


def treebank_options(options: Namespace) -> dict[str, Any]:
    return {key: getattr(options, key) for key in ("glob", "skip_malformed", "leaves", "encoding")}


def treebank_argument(path: str, options: Namespace, **keep: Any) -> Treebank:
    treebank = read_treebank(path, **treebank_options(options), **keep)
    if treebank.left_out:
        note(f"{path}: left out {counted(treebank.left_out)}")
    return treebank


def is_treebank_argument(path: str, options: Namespace) -> bool:
    return not options.notation and is_treebank(path, options.encoding)


def text_argument(path: str | None, options: Namespace) -> str:
    """The text of a file, or else of stdin."""
    if path:
        return read_text(path, options.encoding)
    return decode(sys.stdin.buffer.read(), "stdin", options.encoding)


def sentences_argument(
    path: str | None, options: Namespace, may_be_empty: bool = False
) -> tuple[Iterable[list[str]], int | None]:
    """The words of each line, and the number of lines unless they are being typed.

    Blank lines at the end are sentences only if a sentence `may_be_empty`.
    """
    split = tokenized if options.tokenize else sentence_words
    if path is None and sys.stdin.isatty():
        return map(split, sys.stdin), None
    text = text_argument(path, options)
    text = text if may_be_empty else text.rstrip()
    lines = text.removesuffix("\n").split("\n") if text else []
    return map(split, lines), len(lines)


class UnknownWords:
    """Counts the words that a grammar or a model does not know."""

    def __init__(self) -> None:
        self._total, self._unknown = 0, Counter[str]()

    def add(self, words: Sequence[str], unknown: Sequence[str]) -> None:
        self._total += len(words)
        self._unknown.update(unknown)

    def report(self, always: bool) -> None:
        if always or self._unknown:
            commonest = sentence_text(word for word, _ in self._unknown.most_common(8))
            listed = f": {commonest}{' ...' * (len(self._unknown) > 8)}" if commonest else ""
            note(f"{self._unknown.total():,} of {self._total:,} words are unknown{listed}")


def counted(left_out: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} ({count:,})" for kind, count in left_out.items())
