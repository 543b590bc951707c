"""The options and the reading of grammar and treebank arguments."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from gardenpath.cli.output import note
from gardenpath.errors import InputError
from gardenpath.files import read_text
from gardenpath.grammars.files.file_kinds import is_treebank
from gardenpath.grammars.files.notations import NOTATIONS
from gardenpath.grammars.files.rule_text import read_rules
from gardenpath.grammars.pcfg import Grammar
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
    group.add_argument("--leaves", choices=get_args(Leaves), help="how to read a leaf like (A b c)")


def grammar_argument(path: str, options: Namespace) -> Grammar:
    try:
        written = read_rules(read_text(path), path, options.notation, options.start)
    except InputError:
        if not is_treebank(path):
            raise
        raise InputError("is a treebank; gardenpath induce makes a grammar of it", path) from None
    start = f"start symbol {written.start} ({written.start_reason})"
    note(f"{path}: {written.notation} notation; {start}")
    return Grammar(written.start, written.rules)


def treebank_options(options: Namespace) -> dict[str, Any]:
    return {key: getattr(options, key) for key in ("glob", "skip_malformed", "leaves")}


def treebank_argument(path: str, options: Namespace, **keep: Any) -> Treebank:
    return read_treebank(path, **treebank_options(options), **keep)


def is_treebank_argument(path: str, options: Namespace) -> bool:
    return not options.notation and is_treebank(path)


def refuse_to_overwrite(output: str, source: str) -> None:
    with suppress(OSError):  # one of them is not a file
        if Path(output).samefile(source):
            raise InputError("is also the input; choose another name for the output", output)
