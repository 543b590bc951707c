"""The command `ceiling`."""

import re
from argparse import SUPPRESS, ArgumentTypeError, Namespace
from fractions import Fraction
from itertools import chain
from typing import get_args

from gardenpath.ceilings.metrics import Metric
from gardenpath.cli import flags
from gardenpath.cli.flags import Commands, FileName, add_command, at_least, bound, keywords
from gardenpath.cli.output import emit
from gardenpath.parsing.kinds import Builder, Direction, ParserKind, parser_names
from gardenpath.support.activity import note
from gardenpath.support.deadline import DEFAULT_TIME_LIMIT
from gardenpath.support.errors import InputError

_LONGEST_RANGE = 2000


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "ceiling", _ceiling, "find the best that any parser can do")
    parser.add_argument("data", metavar="FILE", type=FileName, help="a grammar or a treebank")
    measures = "default: exact_match; labelled_f1 is for a grammar, and bounds all phrase parsers"
    parser.add_argument("--metric", choices=get_args(Metric), default=SUPPRESS, help=measures)
    add = parser.add_argument_group("the parser").add_argument
    names = f"one or a list of {', '.join(parser_names())}, or your own module:Class"
    usual = "default: distance, or arc-standard for dependencies"
    add("--parser", dest="parsers", type=_parsers, metavar="NAME", help=f"{names}; {usual}")
    add("--code", metavar="FOLDER", help="where that module is; default: here")
    forms = "K, A..B, inf or a list; default 0..3"
    add("--lookahead", type=_numbers, default="0..3", help=forms)
    add("--lookback", metavar="J", type=bound, help="default: inf")
    add(
        "--beam",
        dest="beams",
        metavar="B",
        type=_beams,
        default="1",
        help="B, A..B or a list; default 1",
    )
    add("--direction", choices=get_args(Direction), default="left-to-right")
    add("--binarise", choices=("right", "left"), default=SUPPRESS, help="default: right")
    add("--builder", choices=get_args(Builder), default=SUPPRESS, help="for distances")
    add("--tags", action="store_true", help="it reads a treebank's tags, not its words")
    add("--max-words", metavar="N", type=at_least(0), help="count only sentences this short")
    add = parser.add_argument_group("effort").add_argument
    add("--time-limit", metavar="SECONDS", type=_seconds, default=DEFAULT_TIME_LIMIT, help="or inf")
    add(
        "--samples",
        metavar="N",
        type=at_least(0),
        help="for exact match, 0 gives only certain bounds",
    )
    add("--continuations", metavar="N", type=at_least(0), help="that vote on a hard decision")
    add("--derivations", metavar="N", type=at_least(1), help="enumerated for certain bounds")
    add("--confidence", metavar="P", type=_share, default=SUPPRESS, help="default: 0.95")
    add("--cores", metavar="N", type=at_least(1), help="it can use 2; default: all")
    add("--seed", metavar="S", type=at_least(0), default=SUPPRESS)
    add = parser.add_argument_group("more answers").add_argument
    add("--explain", action="store_true", help="show the costliest garden paths, or labels")
    add("--paths", metavar="N", type=at_least(1), help="how many; default: 3")
    add("--witness", metavar="FILE", help="write and replay a parser for each lower bound")
    add("--plot", metavar="FILE", help="draw the curve as .pdf, .svg or .png")
    placing = "place another parser's trees on the curve"
    add("--predictions", metavar="FILE", type=FileName, help=placing)
    add("--reach", metavar="P", type=_share, help="the least lookahead with this accuracy")
    add("--f1", action="store_true", help="also that on unlabelled F1, for a tiny language")
    flags.add_file_options(parser)


def _parsers(text: str) -> list[str]:
    try:
        return [ParserKind(name).name for name in text.replace(" ", "").split(",")]
    except InputError as error:
        raise ArgumentTypeError(error.cause) from None


def _beams(text: str) -> list[int | None]:
    if not all(beams := _numbers(text)):
        raise ArgumentTypeError(f"needs whole numbers from 1, not {text!r}")
    return beams


def _numbers(text: str) -> list[int | None]:
    numbers: list[int | None] = []
    for part in text.replace(" ", "").split(","):
        ends = re.fullmatch(r"(\d+)\.\.(\d+)", part)
        if ends and not 0 <= int(ends[2]) - int(ends[1]) < _LONGEST_RANGE:
            raise ArgumentTypeError(f"{part} must rise, by less than {_LONGEST_RANGE}")
        numbers += range(int(ends[1]), int(ends[2]) + 1) if ends else [bound(part)]
    return numbers


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+|inf", text):
        raise ArgumentTypeError(f"needs a number of seconds, or inf; not {text!r}")
    return float(text)


def _share(text: str) -> Fraction:
    if not re.fullmatch(r"\d*\.?\d+|\d+/[1-9]\d*", text) or Fraction(text) > 1:
        raise ArgumentTypeError(f"needs a fraction of 1, such as 0.95; not {text!r}")
    return Fraction(text)


def _ceiling(options: Namespace) -> None:
    from gardenpath.api.ceilings.curves import ceiling_curves
    from gardenpath.api.display.ceiling_report import lines

    curves = ceiling_curves(**keywords(options))
    if options.json:
        for record in chain.from_iterable(curve.records for curve in curves):
            emit(options, record, "")
    else:
        print("\n".join(lines(curves)))
    if options.plot:
        note(f"Wrote {options.plot}.")
