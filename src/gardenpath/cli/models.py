"""The commands `train`, `predict` and `export`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import get_args

from gardenpath.cli import flags
from gardenpath.cli.flags import (
    STDIN,
    Commands,
    add_command,
    at_least,
    bound,
    keywords,
)
from gardenpath.cli.output import emit
from gardenpath.parsing.kinds import Decoder
from gardenpath.support.activity import note


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "train", _train, "train a neural parser; run again to resume")
    add = parser.add_argument
    add("data", metavar="DATA", help="a treebank, a grammar, or a sentence a line")
    add("-o", "--output", metavar="FOLDER", required=True)
    add("--model", metavar="NAME", help="default: distance-lstm, or for CoNLL dozat-manning")
    presets = "default: unsupervised for its models on real text, else extended or dependencies"
    add("--preset", metavar="NAME", help=f"that defines it; {presets}")
    flags.add_config_option(parser, "a config that defines or overrides the model")
    add("--validation", metavar="DATA", help="default: a tenth of DATA, at most 500 sentences")
    for side in "lookback", "lookahead":
        add(f"--{side}", metavar="K", type=_bound_or_own, default="own", help="a number, or inf")
    steps = "default: 20 passes, or the model's if more; with unsupervised, 2 to 20 passes"
    add("--steps", metavar="N", type=at_least(0), help=steps)
    add("--batch-size", metavar="N", type=at_least(1))
    words = "know only the N commonest words; default: all, or with unsupervised 10000"
    add("--vocabulary", metavar="N", type=at_least(1), help=words)
    add("--checks", metavar="N", type=at_least(1), help="validations; default: 20")
    add("--patience", metavar="N", type=at_least(1), help="stop after N with no gain; default: 5")
    add("--seed", metavar="S", type=at_least(0), help="default: the config's first, or 0")
    _add_common(parser, ("treebank", "grammar", "text"))
    parser.set_defaults(device=None)  # so that a config can choose it
    flags.add_grammar_options(parser)

    parser = add_command(commands, "predict", _predict, "parse sentences with a trained model")
    add = parser.add_argument
    add("model", metavar="FOLDER")
    sentences = "a sentence a line, or a treebank; or stdin"
    add("sentences", metavar="FILE", nargs="?", default=STDIN, help=sentences)
    add("-o", "--output", metavar="FILE", help="default: stdout")
    add("--builder", choices=get_args(Decoder), metavar="NAME", help="one of %(choices)s")
    add("--beam", metavar="B", type=at_least(1), help="default: 1; for an RNNG's sums, 100")
    add("--layer", metavar="N", type=at_least(1), help="whose distances to use")
    add("--logprob", action="store_true", help="also each sentence's log-probability")
    add("--surprisal", action="store_true", help="also each word's surprisal, and the end's")
    steps = "also the brackets or arcs that it holds after each word; implies --json"
    add("--incremental", action="store_true", help=steps)
    add("--code", metavar="FOLDER", help="trust the module:Class that the model names, found here")
    flags.add_tokenize_option(parser)
    _add_common(parser, ("treebank", "text"))

    parser = add_command(commands, "export", _export, "write a neural PCFG as a grammar file")
    parser.add_argument("model", metavar="FOLDER")
    parser.add_argument("-o", "--output", metavar="FILE", required=True)
    parser.add_argument("--code", metavar="FOLDER", help="as for predict")


def _add_common(parser: ArgumentParser, formats: tuple[str, ...]) -> None:
    parser.add_argument("--device", default="cpu", help="cpu (the default), cuda, cuda:N or auto")
    parser.add_argument("--format", choices=formats, help="default: guessed")
    flags.add_treebank_options(parser)
    flags.add_encoding_option(parser)


def _bound_or_own(text: str) -> int | str | None:
    return text if text == "own" else bound(text)


def _train(options: Namespace) -> None:
    from gardenpath.api.models.training import train
    from gardenpath.models.training.messages import TITLES, outcome_text

    scores = train(progress=True, **keywords(options)).scores
    text = f"Wrote {options.output}. {outcome_text(scores)}"
    if shown := [f"{title} {scores[key]:.1%}" for key, title in TITLES.items() if key in scores]:
        text += f"\nOn validation: {', '.join(shown)}."
    emit(options, {"folder": options.output} | scores, text)


def _predict(options: Namespace) -> int:
    from gardenpath.api.models.predictions import predict_file

    as_json = options.json or options.incremental
    text, too_long, unknown = predict_file(as_json=as_json, **keywords(options))
    for error in too_long:
        note(f"gardenpath: error: {error}")
    if not options.output:
        sys.stdout.write(text)
    unknown.report(always=options.tokenize)
    return 2 if too_long else 0


def _export(options: Namespace) -> None:
    from gardenpath.api.models.predictions import export_grammar

    facts = export_grammar(**keywords(options))
    emit(options, facts, "Wrote {rules} rules to {file}.".format(**facts))
