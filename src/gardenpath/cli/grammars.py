"""The commands `inspect`, `parse` and `sample`."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from gardenpath.cli import flags
from gardenpath.cli.flags import (
    Commands,
    FileName,
    add_command,
    at_least,
    keywords,
)
from gardenpath.cli.output import Record, emit, note_fault, progress
from gardenpath.support.sentence_lines import sentence_text

if TYPE_CHECKING:
    from gardenpath.grammars.chart.batch import Analysis


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "inspect", _inspect, "describe a grammar, a treebank or a model")
    parser.add_argument("path", metavar="FILE", help="for a trained model, its folder")
    flags.add_file_options(parser)

    parser = add_command(commands, "parse", _parse, "find each sentence's most likely parse")
    add = parser.add_argument
    add("grammar", metavar="GRAMMAR", type=FileName)
    add("--count", action="store_true", help="count the parses")
    add("--top", metavar="K", type=at_least(1), default=0, help="the K likeliest")
    add("--probabilities", action="store_true", help="show them also in a pipe")
    add("--cores", metavar="N", type=at_least(1), help="default: all")
    add("--max-memory", metavar="MB", type=at_least(1), help="of one chart")
    flags.add_sentence_options(parser)

    parser = add_command(commands, "sample", _sample, "draw sentences from a grammar")
    parser.add_argument("grammar", metavar="GRAMMAR", type=FileName)
    add = parser.add_argument
    add("-n", dest="count", metavar="N", type=at_least(0), default=10, help="default: 10")
    add("--seed", metavar="S", type=at_least(0), default=0, help="default: 0")
    add("--trees", action="store_true", help="print the derivations")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--max-words", metavar="N", type=at_least(0), help="reject longer draws")
    choice.add_argument("--likeliest", action="store_true", help="the N likeliest derivations")
    flags.add_grammar_options(parser)
    flags.add_encoding_option(parser)


def _inspect(options: Namespace) -> None:
    from gardenpath.api.inputs.values import counted
    from gardenpath.api.inspection import inspect
    from gardenpath.models.saved_models import settings_text

    facts = inspect(**keywords(options))

    def readable(value: Any) -> str:
        if isinstance(value, list):
            return " ".join([*value[:12], "..."] if len(value) > 12 else value) or "none"
        if isinstance(value, dict) and facts["kind"] == "model":
            return settings_text(value) or "none"
        if isinstance(value, dict):
            return counted(value) or "nothing"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{value:.10g}" if isinstance(value, float) else str(value)

    lines = (f"{key.replace('_', ' '):20} {readable(value)}" for key, value in facts.items())
    emit(options, facts, "\n".join(lines))


def _parse(options: Namespace) -> int:
    from gardenpath.api.inputs.sentences import UnknownWords
    from gardenpath.api.parsing import parse

    arguments = keywords(options, "probabilities", "max_memory")
    arguments["sentences"] = flags.sentence_source(options.sentences)
    if arguments["sentences"] is sys.stdin:
        arguments["cores"] = 1  # so that each is answered before the next is typed
    if options.max_memory:
        arguments["max_chart_bytes"] = options.max_memory * 2**20
    analyses = parse(**arguments)
    sys.set_int_max_str_digits(0)  # a count of parses can have thousands of digits
    status, unknown = 0, UnknownWords()
    for line, analysis in enumerate(progress(analyses.once(), analyses.total, "sentence"), 1):
        emit(options, {"line": line} | _record(analysis, options), _text(analysis, options))
        unknown.add(analysis.words, analysis.unknown)
        if analysis.over_limit:
            note_fault("gardenpath: error", str(analysis.error), options.sentences, line)
            status = 2
    unknown.report(always=options.tokenize)
    return status


def _record(analysis: "Analysis", options: Namespace) -> Record:
    tree = analysis.tree and str(analysis.tree)
    record: Record = {"sentence": sentence_text(analysis.words), "tree": tree}
    record |= {key: getattr(analysis, key) for key in ("logprob", "inside", "tied", "error")}
    if options.count:
        record["parses"] = analysis.parses
    if options.top:
        record["top"] = [{"tree": str(tree), "logprob": logprob} for tree, logprob in analysis.top]
    return record


def _text(analysis: "Analysis", options: Namespace) -> str:
    """An analysis as lines of a treebank file: what is not a tree is a comment."""
    if analysis.tree is None:
        return f"()  # {analysis.error}"
    if not (options.probabilities or options.count or options.top or sys.stdout.isatty()):
        return str(analysis.tree)
    facts = f"logprob {analysis.logprob:.6f}, inside {analysis.inside:.6f}"
    if analysis.tied:
        facts += ", tied"
    if options.count:
        facts += f", parses {analysis.parses}"
    for rank, (tree, logprob) in enumerate(analysis.top, 1):
        facts += f"\n#{rank:4} {logprob:12.6f}  {tree}"
    return f"{analysis.tree}  # {facts}"


def _sample(options: Namespace) -> None:
    from gardenpath.api.grammars import sample_file

    for tree, logprob in progress(sample_file(**keywords(options, "trees")), options.count, "tree"):
        record: Record = {"sentence": sentence_text(tree.words())}
        if options.trees:
            record["tree"] = str(tree)
        if options.likeliest:
            record["logprob"] = logprob
        emit(options, record, record["tree" if options.trees else "sentence"])
