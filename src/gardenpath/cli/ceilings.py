"""The command `ceiling`."""

import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, get_args

from gardenpath.activity import activity, note
from gardenpath.cli import ceiling_report, inputs
from gardenpath.cli.output import Commands, Record, add_command, at_least, bound, emit
from gardenpath.deadline import DEFAULT_TIME_LIMIT, time_limit
from gardenpath.errors import InputError, OutOfTime
from gardenpath.overwriting import check_outputs
from gardenpath.parsing.kinds import Builder, Direction, ParserKind, parser_names
from gardenpath.plugins import allow_code_in

if TYPE_CHECKING:
    from gardenpath.ceilings.curve import Ceiling, Curve
    from gardenpath.ceilings.explain.placement import Placement

_LONGEST_RANGE = 2000


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "ceiling", _ceiling, "find the best that any parser can do")
    parser.add_argument("file", metavar="FILE", help="a grammar or a treebank")
    add = parser.add_argument_group("the parser").add_argument
    names = f"one or a list of {', '.join(parser_names())}, or your own module:Class"
    add("--parser", type=_parsers, default="distance", metavar="NAME", help=names)
    add("--code", metavar="FOLDER", default=".", help="where that module is; default: here")
    forms = "K, A..B, inf or a list; default 0..3"
    add("--lookahead", type=_numbers, default="0..3", help=forms)
    add("--lookback", metavar="J", type=bound, help="default: inf")
    add("--beam", metavar="B", type=_beams, default="1", help="B, A..B or a list; default 1")
    add("--direction", choices=get_args(Direction), default="left-to-right")
    add("--binarise", choices=("right", "left"), default="right")
    add("--builder", choices=get_args(Builder), default="algorithm-1", help="for distances")
    add("--tags", action="store_true", help="it reads a treebank's tags, not its words")
    add("--max-words", metavar="N", type=at_least(0), help="count only sentences this short")
    add = parser.add_argument_group("effort").add_argument
    add("--time-limit", metavar="SECONDS", type=_seconds, default=DEFAULT_TIME_LIMIT, help="or inf")
    add("--samples", metavar="N", type=at_least(0), help="0 gives only certain bounds")
    add("--continuations", metavar="N", type=at_least(0), help="that vote on a hard decision")
    add("--derivations", metavar="N", type=at_least(1), help="enumerated for certain bounds")
    add("--confidence", metavar="P", type=_share, help="default: 0.95")
    add("--cores", metavar="N", type=at_least(1), help="it can use 2; default: all")
    add("--seed", metavar="S", type=at_least(0))
    add = parser.add_argument_group("more answers").add_argument
    add("--explain", action="store_true", help="show the costliest garden paths")
    add("--paths", metavar="N", type=at_least(1), default=3, help="how many; default: 3")
    add("--witness", metavar="FILE", help="write and replay a parser for each lower bound")
    add("--plot", metavar="FILE", help="draw the curve as .pdf, .svg or .png")
    add("--predictions", metavar="FILE", help="place another parser's trees on the curve")
    add("--reach", metavar="P", type=_share, help="the least lookahead with this accuracy")
    add("--f1", action="store_true", help="also the ceiling on bracket F1")
    inputs.add_grammar_options(parser)
    inputs.add_treebank_options(parser)
    inputs.add_encoding_option(parser)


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
    from gardenpath.ceilings.curve import ceiling_curves
    from gardenpath.reporting.ceiling_plot import plot_ceiling

    check_outputs([options.plot, options.witness], [options.file, options.predictions])
    if options.plot:  # before the long computation
        from gardenpath.reporting.style import checked_suffix

        checked_suffix(Path(options.plot))
    if any(":" in name for name in options.parser):
        allow_code_in(options.code)
    data: Any
    if inputs.is_treebank_argument(options.file, options):
        data, reading = inputs.treebank_argument(options.file, options), {}
    else:  # a grammar's symbols are taken as they are, and any node may hold several words
        data = inputs.grammar_argument(options.file, options)
        reading = dict.fromkeys(("keep_empty", "keep_function_tags", "keep_wrapper"), True)
        options.leaves = options.leaves or "literal"
    predictions = options.predictions
    trees = predictions and inputs.treebank_argument(predictions, options, **reading)
    names = """lookback direction binarise builder tags max_words time_limit samples continuations
    derivations seed cores"""
    settings = {name: value for name in names.split() if (value := vars(options)[name]) is not None}
    if options.confidence is not None:
        settings["confidence"] = float(options.confidence)
    deadline, placements, records = monotonic() + options.time_limit, [], {}
    try:
        curves = ceiling_curves(
            data, options.parser, options.lookahead, beams=options.beam, **settings
        )
        with activity("examining the best parsers"):
            for curve in curves:
                placements.append(curve.place(trees) if predictions else None)
                rows = _records(curve, placements[-1], options, deadline)
                records[str(curve[0].setting)] = list(rows)
    except InputError as error:
        raise InputError(error.cause, error.file or options.file, error.line) from None
    with suppress(BrokenPipeError):  # the files are wanted all the same
        if options.json:
            for record in chain.from_iterable(records.values()):
                emit(options, record, "")
        else:
            print("\n".join(ceiling_report.lines(records)))
    if options.witness:
        with activity(f"writing {options.witness}"):
            _write_and_replay(curves, options.witness, options.code)
    if options.plot:
        # Kinds of parser can score the same trees differently, and then no one line is right.
        placement = placements[0] if len(set(placements)) == 1 else None
        with activity(f"drawing {options.plot}"):
            plot_ceiling(curves, options.plot, placement, Path(options.file).name)
        note(f"Wrote {options.plot}.")


def _records(
    curve: "Curve", placement: "Placement | None", options: Namespace, deadline: float
) -> Iterator[Record]:
    """A record for each lookahead. Further searches get the time that is left until `deadline`."""

    def least_lookahead(accuracy: Fraction) -> Record:
        with time_limit(deadline - monotonic()):
            return vars(curve.least_lookahead(accuracy))

    shared: Record = {"total_probability": float(curve.total_probability)}
    if curve.max_words is not None:
        shared |= {"max_words": curve.max_words, "short_share": curve.short_share}
    if (crossing := curve.non_projective) is not None:
        shared["non_projective"] = float(crossing)
    if options.explain:
        shared["merges_words"] = curve.merges_words
    if options.reach is not None:
        shared["reach"] = {"accuracy": float(options.reach)} | least_lookahead(options.reach)
    if placement:
        shared["predictions"] = vars(placement) | {"exact_match": float(placement.exact_match)}
        shared["predictions"] |= least_lookahead(placement.exact_match)
    for point in curve:
        lookback = point.setting.context.lookback
        record: Record = {
            "parser": point.setting.kind.name,
            "lookback": "inf" if lookback is None else lookback,
            "lookahead": "inf" if point.lookahead is None else point.lookahead,
            "beam": point.setting.beam,
            "lower": point.lower,
            "upper": point.upper,
            "exact": None if point.exact is None else str(point.exact),
            "confidence": point.confidence,
            "method": point.method,
            "timed_out": point.timed_out,
        }
        if point.advice:
            record["advice"] = point.advice
        if point.memorisation:
            record["memorisation"] = vars(point.memorisation)
        if options.f1:
            with time_limit(deadline - monotonic()):
                record |= _f1(point)
        if options.explain:
            record["garden_paths"] = [
                vars(path)
                | {"lost": float(path.lost), "loser": str(path.loser)}
                | {"winner": path.winner and str(path.winner)}
                for path in point.garden_paths()[: options.paths]
            ]
        yield record | shared


def _f1(point: "Ceiling") -> Record:
    try:
        f1 = point.f1()
    except OutOfTime as error:
        note(f"warning: {error}; --time-limit gives it more")
        return {"f1": None, "f1_exact": None}
    return {"f1": float(f1), "f1_exact": str(f1)}


def _write_and_replay(curves: "list[Curve]", file: str, code: str) -> None:
    """Write the curves' witnesses, then read them back and score them, to check the file."""
    from gardenpath.ceilings.explain.witness_files import read_witnesses, write_witnesses

    points = [point for curve in curves for point in curve if point.witness]
    if not points:
        note(f"warning: time ran out before any parser was found, so {file} was not written")
        return
    write_witnesses(file, [point.witness for point in points if point.witness])
    scores = [point.replay(w) for point, w in zip(points, read_witnesses(file, code), strict=True)]
    shown = ", ".join(f"{float(score):.4f}" for score in scores)
    note(f"Wrote {file}. Replayed from that file, its parsers score {shown}.")
