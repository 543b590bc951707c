"""The flags that commands share, and how flags become the arguments of a call."""

import sys
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TextIO, TypeAlias, get_args

from gardenpath.grammars.files.notations import NOTATIONS
from gardenpath.treebanks.conventions import Leaves

if TYPE_CHECKING:
    from argparse import _SubParsersAction

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"


class FileName(str):
    """A name as it was typed. Being a PathLike, it is never taken for a sentence or for rules."""

    def __fspath__(self) -> str:
        return str(self)


STDIN = FileName("-")


def keywords(options: Namespace, *others: str) -> dict[str, Any]:
    """A command's flags as the keywords of its call, but for some `others` that it uses itself."""
    left_out = {"run", "json", "given_flags", *others}
    return {name: value for name, value in vars(options).items() if name not in left_out}


def sentence_source(file: FileName) -> FileName | TextIO:
    """The file, or the lines as they come if they are being typed."""
    return sys.stdin if file == STDIN and sys.stdin.isatty() else file


class _StoreOnce(Action):
    """Refuses a flag's second value, which argparse would silently put in place of the first."""

    def __call__(
        self, parser: ArgumentParser, options: Namespace, value: Any, flag: str | None = None
    ) -> None:
        given = vars(options).setdefault("given_flags", {})
        if flag and self.dest in given and given[self.dest] != value:
            raise ArgumentError(self, "is given twice, with different values")
        given[self.dest] = value
        setattr(options, self.dest, value)


def add_command(
    commands: Commands, name: str, run: Callable[[Namespace], int | None], summary: str
) -> ArgumentParser:
    description = f"{summary[0].upper()}{summary[1:]}."
    parser = commands.add_parser(name, help=summary, description=description)
    parser.register("action", None, _StoreOnce)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.set_defaults(run=run)
    return parser


def add_config_option(parser: ArgumentParser, summary: str) -> None:
    parser.add_argument(
        "--config", metavar="FILE", action="append", help=f"{summary}; several apply in order"
    )


def at_least(minimum: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < minimum:
            raise ArgumentTypeError(f"needs a whole number from {minimum}, not {text!r}")
        return int(text)

    return whole_number


def bound(text: str) -> int | None:
    return None if text == "inf" else at_least(0)(text)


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


def add_file_options(parser: ArgumentParser) -> None:
    """For a file that may hold a grammar or trees."""
    add_grammar_options(parser)
    add_treebank_options(parser)
    add_encoding_option(parser)


def add_tokenize_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tokenize", action="store_true", help="split raw English as the Penn Treebank does"
    )


def add_sentence_options(parser: ArgumentParser) -> None:
    """The sentences, which may be the words of a treebank, and how to read them and a grammar."""
    parser.add_argument(
        "sentences",
        metavar="SENTENCES",
        nargs="?",
        type=FileName,
        default=STDIN,
        help="one a line, or a treebank; default: stdin",
    )
    parser.add_argument(
        "--format", choices=("treebank", "text"), help="of the sentences; default: guessed"
    )
    add_tokenize_option(parser)
    add_treebank_options(parser)
    add_grammar_options(parser)
    add_encoding_option(parser)
