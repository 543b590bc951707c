"""The command `surprisal`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from math import floor, log
from typing import TYPE_CHECKING

from gardenpath.cli import flags
from gardenpath.cli.flags import (
    Commands,
    FileName,
    add_command,
    at_least,
    keywords,
)
from gardenpath.cli.output import Record, emit, note_fault, progress
from gardenpath.support.activity import note
from gardenpath.support.csv_files import csv_text
from gardenpath.support.errors import InputError
from gardenpath.support.sentence_lines import sentence_text

if TYPE_CHECKING:
    from gardenpath.grammars.prefixes.explanation import Candidate, Explanation
    from gardenpath.grammars.prefixes.surprisals import Surprisals


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "surprisal", _surprisal, "follow sentences word by word")
    add = parser.add_argument
    source = "a grammar file, a generative model's folder, or a causal model of Hugging Face"
    add("source", metavar="GRAMMAR|MODEL", type=FileName, help=source)
    add("--text", metavar="COLUMN", help="the sentences are this column of a CSV or TSV file")
    readings = "explain the parses with these trees' brackets; _ is any label"
    add("--readings", metavar="FILE|COLUMN", type=FileName, help=readings)
    add("--bits", action="store_true", help="surprisal in bits; default: nats")
    add("--csv", action="store_true", help="print a row for each word")
    add("--explain", action="store_true", help="show the likeliest analyses at each word")
    add("--top", metavar="K", type=at_least(1), default=3, help="how many; default: 3")
    add("--plot", metavar="FILE", help="draw the garden path as .pdf, .svg or .png")
    beam = "keep only so many analyses; default: all for a grammar, 100 for an RNNG"
    add("--beam", metavar="B", type=at_least(1), help=beam)
    add("--revision", metavar="COMMIT", help="of a model from Hugging Face; default: the latest")
    add("--code", metavar="FOLDER", help="trust the module:Class that the model names, found here")
    flags.add_sentence_options(parser)


def _surprisal(options: Namespace) -> int:
    from gardenpath.api.inputs.sentences import UnknownWords
    from gardenpath.api.surprisals import surprisal

    if options.csv and options.json:
        raise InputError("choose one of --csv and --json")
    options.explain |= options.readings is not None
    sentences = options.sentences if options.text else flags.sentence_source(options.sentences)
    results = surprisal(sentences=sentences, progress=True, **keywords(options, "sentences", "csv"))
    unknown, status = UnknownWords(), 0
    for line, result in enumerate(progress(results.once(), results.total, "sentence"), 1):
        unknown.add(result.words, result.unknown)
        _print(result, line, options)
        if result.error:
            kind = "gardenpath: error" if result.over_limit else "warning"
            note_fault(kind, result.error, options.sentences, result.line or line)
            status = 2 if result.over_limit else status
    unknown.report(always=options.tokenize)
    if options.plot:
        note(f"Wrote {options.plot}.")
    return status


def _print(result: "Surprisals", line: int, options: Namespace) -> None:
    if options.csv:
        rows = [{"line": line} | row for row in result.rows()]
        sys.stdout.write(csv_text(rows, has_header=line == 1))
        return
    keys = "words", "prefix_logprobs", "logprob", "surprisal", "unit", "unknown", "error"
    record: Record = {"line": line} | {key: getattr(result, key) for key in keys}
    record |= {"lost_at": result.lost_at} if result.beam else {}
    record |= {"model": result.model, "revision": result.revision} if result.model else {}
    record |= {"item": result.item} if options.text else {}
    explanation = result.explanation if options.explain else None
    record |= _explained(explanation) if explanation else {}
    heading = [""] if line > 1 else []
    if result.revision and line == 1:
        heading.append(f"{result.model} at revision {result.revision}")
    if result.item:
        heading.append(", ".join(f"{name}: {cell}" for name, cell in result.item.items()))
    lines = [*heading, *_table(result, explanation), *_verdict(result, explanation, options)]
    emit(options, record, "\n".join(lines))


def _explained(explanation: "Explanation") -> Record:
    def shown(reading: "Candidate | None") -> Record | None:
        return {"tree": str(reading.tree), "share": reading.share} if reading else None

    return {
        "analyses": [list(map(shown, moment.likeliest)) for moment in explanation.moments],
        "winner": [shown(moment.winner) for moment in explanation.moments],
        "ranks": [moment.rank for moment in explanation.moments],
        "parse": explanation.parse and str(explanation.parse),
        "least_lookahead": explanation.least_lookahead,
        "least_beam": explanation.least_beam,
    }


def _table(result: "Surprisals", explanation: "Explanation | None") -> Iterator[str]:
    from gardenpath.grammars.prefixes.explanation import MAX_RANK

    rows, moments = result.rows(), iter(explanation.moments if explanation else ())
    words = [sentence_text([row["word"]]) for row in rows]
    width = max(map(len, words))
    yield f"{'word':{width}}  prefix probability  surprisal ({result.unit})"
    for place, (word, row) in enumerate(zip(words, rows, strict=True)):
        surprisal = "inf" if row["surprisal"] is None else f"{row['surprisal']:.4f}"
        is_past_hope = place and rows[place - 1]["surprisal"] is None
        probability = _probability(row["prefix_logprob"])
        yield f"{word:{width}}  {probability:>18}  {'-' if is_past_hope else surprisal:>16}"
        if moment := next(moments, None):
            ranked = list(enumerate(moment.likeliest, 1))
            if moment.winner and moment.winner.tree not in (r.tree for r in moment.likeliest):
                ranked.append((moment.rank or 0, moment.winner))
            for rank, (tree, share) in ranked:
                mark = "*" if moment.winner and tree == moment.winner.tree else " "
                name = f"{rank or f'>{MAX_RANK}'}."
                yield f"  {mark} {name:>6} {share:9.3g}  {str(tree).rstrip(')')} ..."


def _verdict(
    result: "Surprisals", explanation: "Explanation | None", options: Namespace
) -> Iterator[str]:
    from gardenpath.grammars.prefixes.explanation import MAX_RANK

    if explanation and explanation.parse:
        yield f"\n* {'is meant' if options.readings else 'wins in the end'}: {explanation.parse}"
        beam = f"a beam of {explanation.least_beam or f'over {MAX_RANK:,}'}"
        if explanation.least_lookahead is None:
            yield f"Another parse is likelier, so no lookahead finds it. To keep it takes {beam}."
        else:
            lookahead = f"a lookahead of {explanation.least_lookahead}"
            yield f"A parser that follows these shares finds it with {lookahead}, or with {beam}."
    parse = "the reading" if options.readings else "the likeliest parse"
    if result.lost_at:
        word = f'word {result.lost_at}, "{result.words[result.lost_at - 1]}"'
        yield f"A beam of {result.beam} loses {parse} at {word}."
    elif result.beam and not result.error:
        yield f"A beam of {result.beam} keeps {parse}."


def _probability(logarithm: float | None) -> str:
    """Written from its logarithm, since it may be too small for a float."""
    if logarithm is None:
        return "0"
    power = floor(logarithm / log(10))
    digits, _, carried = f"{10 ** (logarithm / log(10) - power):.4e}".partition("e")
    return f"{digits}e{power + int(carried):+03}"
