"""The commands `train`, `predict` and `export`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from gardenpath.activity import activity, activity_with_bar, note
from gardenpath.cli import inputs
from gardenpath.cli.output import Commands, Record, add_command, at_least, bound, emit
from gardenpath.errors import InputError, LimitError
from gardenpath.files import write_text
from gardenpath.grammars.files.file_kinds import guess_format, guess_text_format
from gardenpath.overwriting import STDIN, check_outputs
from gardenpath.parsing.kinds import Decoder
from gardenpath.text import sentence_text, sentence_words, tokenized
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import tags, with_tags

if TYPE_CHECKING:
    from gardenpath.models.neural_parser import NeuralParser

Rows = list[list[str]]  # each sentence's words, or its tags


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "train", _train, "train a neural parser; run again to resume")
    add = parser.add_argument
    add("data", metavar="DATA", help="a treebank, a grammar, or a sentence a line")
    add("-o", "--output", metavar="FOLDER", required=True)
    add("--model", metavar="NAME", default="distance-lstm", help="default: %(default)s")
    add("--preset", metavar="NAME", help="where the model is defined; default: extended")
    add("--config", metavar="FILE", help="a config that defines or overrides the model")
    add("--validation", metavar="DATA", help="default: a tenth of DATA, at most 500 sentences")
    for side in "lookback", "lookahead":
        add(f"--{side}", metavar="K", type=_bound_or_own, default="own", help="a number, or inf")
    add("--steps", metavar="N", type=at_least(0), help="default: 20 passes, or the model's if more")
    add("--batch-size", metavar="N", type=at_least(1))
    add("--checks", metavar="N", type=at_least(1), help="validations; default: 20")
    add("--patience", metavar="N", type=at_least(1), help="stop after N in vain; default: 5")
    add("--seed", metavar="S", type=at_least(0), default=0, help="default: 0")
    _add_common(parser, ("treebank", "grammar", "text"))
    inputs.add_grammar_options(parser)

    parser = add_command(commands, "predict", _predict, "parse sentences with a trained model")
    add = parser.add_argument
    add("model", metavar="FOLDER")
    add("sentences", metavar="FILE", nargs="?", help="a sentence a line, or a treebank; or stdin")
    add("-o", "--output", metavar="FILE", help="default: stdout")
    add("--builder", choices=get_args(Decoder), metavar="NAME", help="one of %(choices)s")
    add("--beam", metavar="B", type=at_least(1), default=1, help="default: 1")
    add("--layer", metavar="N", type=at_least(1), help="whose distances to use")
    add("--logprob", action="store_true", help="also each sentence's log-probability")
    add("--surprisal", action="store_true", help="also each word's surprisal, and the end's")
    add("--code", metavar="FOLDER", help="trust the module:Class that the model names, found here")
    inputs.add_tokenize_option(parser)
    _add_common(parser, ("treebank", "text"))

    parser = add_command(commands, "export", _export, "write a neural PCFG as a grammar file")
    parser.add_argument("model", metavar="FOLDER")
    parser.add_argument("-o", "--output", metavar="FILE", required=True)
    parser.add_argument("--code", metavar="FOLDER", help="as for predict")


def _add_common(parser: ArgumentParser, formats: tuple[str, ...]) -> None:
    parser.add_argument("--device", default="cpu", help="cpu (the default), cuda, cuda:N or auto")
    parser.add_argument("--format", choices=formats, help="default: guessed")
    inputs.add_treebank_options(parser)
    inputs.add_encoding_option(parser)


def _bound_or_own(text: str) -> int | str | None:
    return text if text == "own" else bound(text)


def _train(options: Namespace) -> None:
    from gardenpath.runner.single_models import train

    keys = """validation preset config lookback lookahead steps batch_size checks patience seed
    device format notation start"""
    given = {key: getattr(options, key) for key in keys.split()} | inputs.treebank_options(options)
    with activity("loading torch"):
        import_module("gardenpath.models.training.loop")
    with activity_with_bar(f"training {options.model}"):
        parser = train(options.model, options.data, options.output, progress=True, **given)
    text = f"Wrote {options.output}."
    best = min(parser.curve, key=lambda point: point["validation_loss"], default={})
    if best:
        text += (
            f" It trained for {parser.curve[-1]['step']} steps. At step {{step}} the validation "
            "loss was least, {validation_loss:.3f}, with exact match {exact_match:.3f}."
        ).format(**best)
    emit(options, {"folder": options.output} | best, text)


def _predict(options: Namespace) -> int:
    from gardenpath.models.spec import check_beam

    check_beam(options.beam)
    check_outputs(
        [options.output], [STDIN if options.sentences in (None, "-") else options.sentences]
    )
    parser = _model_argument(options, options.device)
    parser.shows_progress = True
    places, sentences, tag_rows = _input_sentences(options)
    limit, status = parser.max_words, 0
    records: list[Record] = [{"tree": None} for _ in sentences]
    parsable, unknown = [], inputs.UnknownWords()
    for index, words in enumerate(sentences):
        unknown.add(words, parser.unknown_words(words))
        if len(words) > limit:
            cause = f"has {len(words)} words, and this model takes at most {limit}"
            note(f"gardenpath: error: {LimitError(cause, *places[index])}")
            status = 2
        elif words:
            parsable.append(index)
    with activity_with_bar(f"parsing {len(parsable):,} sentences"):
        analyses = _analyses(parser, [sentences[index] for index in parsable], options)
    for index, analysis in zip(parsable, analyses, strict=True):
        tree = analysis["tree"]
        if tag_rows:
            tree = _for_scoring(tree, tag_rows[index], parser.network.supervised)
        records[index] = analysis | {"tree": str(tree)}
    text = ""
    for (_, line), words, record in zip(places, sentences, records, strict=True):
        whole = {"line": line, "sentence": sentence_text(words)} | record
        text += (json.dumps(whole, ensure_ascii=False) if options.json else _text(record)) + "\n"
    if options.output:
        write_text(options.output, text)
    else:
        sys.stdout.write(text)
    unknown.report(always=options.tokenize)
    return status


def _model_argument(options: Namespace, device: str) -> "NeuralParser":
    """Load the model, unless the output would replace a part of it."""
    from gardenpath.runner.single_models import MODEL_FILES, load_model

    parts = [Path(options.model, name) for name in MODEL_FILES]
    check_outputs(
        [options.output], [*parts, *(Path(options.code).rglob("*.py") if options.code else ())]
    )
    with activity(f"loading {options.model}"):
        parser = load_model(options.model, code=options.code, device=device)
    if parser.spec.encoder.name == "pretrained":  # its weights may be in a folder of the user's
        check_outputs([options.output], [parser.spec.encoder.settings.get("model")])
    return parser


def _for_scoring(tree: Tree, gold_tags: list[str], has_learned_tags: bool) -> Tree:
    """The tree with a preterminal wherever the gold one has one: the model's own tag, or X.

    A tag that is wrong about punctuation becomes X too, or EVALB would leave out the sentence.
    """
    from gardenpath.scoring.evalb import Evalb

    punctuation = Evalb().deleted | {"PU"}  # in the Penn Treebank and in Keyaki

    def shown(tag: str, gold: str) -> str:
        if not gold:
            return ""
        agrees = (tag in punctuation) == (gold in punctuation)
        return tag if tag and has_learned_tags and agrees else UNLABELLED

    return with_tags(tree, map(shown, tags(tree), gold_tags))


def _input_sentences(options: Namespace) -> tuple[list[tuple[str, int]], Rows, Rows]:
    """Each sentence's file and line, its words, and from a treebank its tags."""
    from gardenpath.runner.user_data import text_sentences

    path = options.sentences if options.sentences not in (None, "-") else None
    if path and (options.format or guess_format(path, options.encoding)) == "treebank":
        if options.tokenize:
            raise InputError("is a treebank, whose words need no --tokenize", path)
        entries = inputs.treebank_argument(path, options).entries
        trees = [entry.tree or Tree("") for entry in entries]
        places = [(entry.file, entry.line) for entry in entries]
        return places, [list(tree.words()) for tree in trees], list(map(tags, trees))
    text = inputs.text_argument(path, options)
    if not path and (options.format or guess_text_format(text, "stdin")) == "treebank":
        raise InputError("looks like trees; name their file, or pass --format text", "stdin")
    sentences = text_sentences(text, tokenized if options.tokenize else sentence_words)
    return [(path or "stdin", line) for line in range(1, len(sentences) + 1)], sentences, []


def _analyses(parser: "NeuralParser", sentences: Rows, options: Namespace) -> list[Record]:
    from gardenpath.models.spec import Readout

    def finite(value: float) -> float | None:
        return value if isfinite(value) else None

    readout = Readout(builder=options.builder, beam=options.beam, layer=options.layer)
    columns: dict[str, list[Any]] = {}
    if options.surprisal:
        columns["surprisal"] = [list(map(finite, r)) for r in parser.surprisals(sentences, readout)]
    if options.logprob:
        columns["logprob"] = list(map(finite, parser.log_probability(sentences, readout)))
    columns = {"tree": parser.trees(sentences, readout)} | columns
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _text(record: Record) -> str:
    """A record as a line of a treebank file: what is not a tree is a comment."""

    def shown(value: Any) -> str:
        if isinstance(value, list):
            return " ".join(map(shown, value))
        return "none" if value is None else f"{value:.4f}"

    facts = ", ".join(f"{key} {shown(value)}" for key, value in record.items() if key != "tree")
    tree: str = record["tree"] or "()"
    return f"{tree}  # {facts}" if facts else tree


def _export(options: Namespace) -> None:
    from gardenpath.grammars.files.grammar_files import write_grammar

    parser = _model_argument(options, "cpu")
    with activity(f"writing {options.output}"):
        grammar = parser.grammar()
        write_grammar(options.output, grammar)
    facts = {"file": options.output, "rules": len(grammar.rules)}
    emit(options, facts, "Wrote {rules} rules to {file}.".format(**facts))
