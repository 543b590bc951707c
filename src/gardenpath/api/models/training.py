"""Training one model outside the workflow. Torch is imported on the first call."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Literal, Unpack

from filelock import FileLock, Timeout

from gardenpath.api.inputs.file_options import FileOptions, SentenceOptions
from gardenpath.api.inputs.sentences import Sentences, as_training_data
from gardenpath.api.inputs.values import GrammarLike, naming
from gardenpath.api.models.trained import (
    CURVE_FILE,
    MODEL_FILES,
    SCORES_FILE,
    STATE_FILE,
    TrainedModel,
)
from gardenpath.api.models.training_data import (
    corpus_of,
    holds_dependencies,
    own_parts,
    training_data,
)
from gardenpath.api.models.training_defaults import (
    CHECKS,
    PATIENCE,
    TEXT_PRESET,
    TEXT_VOCABULARY,
    default_preset,
    default_steps,
)
from gardenpath.grammars.files.file_kinds import Format
from gardenpath.grammars.pcfg import Grammar
from gardenpath.models.training.examples import TextExamples
from gardenpath.parsing.context import Context
from gardenpath.pipeline.config.loading import ConfigFiles, config_files, load_model_entry
from gardenpath.pipeline.config.training_layers import given_keys
from gardenpath.support.activity import activity, activity_with_bar
from gardenpath.support.csv_files import write_rows
from gardenpath.support.displayed import Rows
from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName, write_record
from gardenpath.support.type_checks import type_checked

_LOCK_FILE = ".lock"

Bound = int | Literal["own"] | None


@type_checked
def train(
    model: str | None,
    data: GrammarLike | Sentences,
    output: PathName | None = None,
    *,
    validation: GrammarLike | Sentences | None = None,
    preset: str | None = None,
    config: ConfigFiles = None,
    lookback: Bound = "own",
    lookahead: Bound = "own",
    steps: int | None = None,
    batch_size: int | None = None,
    vocabulary: int | None = None,
    checks: int | None = None,
    patience: int | None = None,
    seed: int | None = None,
    device: str | None = None,
    progress: bool = False,
    format: Format | None = None,
    **options: Unpack[FileOptions],
) -> TrainedModel:
    """Train a model of a preset or config. With an `output` folder it is saved, and can resume.

    Arguments override the user's config, which overrides the defaults here and the preset.
    The `model` None is `distance-lstm`, or `dozat-manning` for dependency trees.
    """
    with activity("loading torch"):
        from gardenpath.api.models.validation_scores import validation_scores
        from gardenpath.models.devices import torch_device
        from gardenpath.models.interface import Budget, component_classes
        from gardenpath.models.training.restarts import train_with_restarts
        from gardenpath.models.training.validation import Source
        from gardenpath.support.plugins import allow_code_in

    counts = {"steps": (steps, 0), "batch_size": (batch_size, 1), "checks": (checks, 1)}
    counts |= {"vocabulary": (vocabulary, 1), "patience": (patience, 1), "seed": (seed, 0)}
    for name, (value, least) in counts.items():
        if value is not None and not (isinstance(value, int) and least <= value < 2**32):
            raise InputError(f"{name} must be a whole number from {least}, not {value!r}")
    files = config_files(config)
    reading: SentenceOptions = {**options, "format": format, "tokenize": False}
    data = as_training_data(data)
    validation = None if validation is None else as_training_data(validation)
    if model is None:
        model = "dozat-manning" if holds_dependencies(data, reading) else "distance-lstm"
    if not (preset or config):
        preset = default_preset(model, data, reading)
    in_own_context = lookback == lookahead == "own"
    entry, settings = load_model_entry(model, files, preset, in_own_context)
    given = given_keys(files, model)
    device = device or settings.training.device
    torch_device(device)
    allow_code_in(entry.code)
    with (
        activity_with_bar(f"training {model}"),
        nullcontext() if output is None else _claimed(Path(output)),
        _threads(settings.training.threads) if "threads" in given else nullcontext(),
    ):
        encoder, head = component_classes(entry.spec)
        # By default, the last lookahead that the config lists, or else the most that it can have.
        usual: list[Any] = settings.training.lookaheads if "lookaheads" in given else ["inf"]
        possible = [bound for bound in usual if bound != "inf" or encoder.reads_to_the_end]
        listed = entry.own_lookaheads or possible or [0]
        default = Context.named(entry.lookback, listed[-1])
        context = Context(
            default.lookback if lookback == "own" else lookback,
            default.lookahead if lookahead == "own" else lookahead,
        )
        read = partial(training_data, needs_trees=head.supervised, reading=reading)
        training, validation = own_parts(data, validation, reading)
        examples, held_out = read(training), None if validation is None else read(validation)
        corpus = corpus_of(examples, held_out, settings, keeps_order=not head.supervised)
        if not isinstance(corpus.train, TextExamples):
            with naming(data):
                entry.kind.require_own_trees(corpus.train[0].targets, f"the model {model}")
        planned = entry.budget(settings.training)
        batch_size = batch_size or planned["batch_size"]
        has_text_preset = preset == TEXT_PRESET and not head.supervised
        if steps is None:
            steps_key = "whole_language_steps" if corpus.whole_language else "steps"
            steps = planned[steps_key]
            if steps and given.isdisjoint({"steps", steps_key}):
                bptt = getattr(head.Settings(**entry.spec.head.settings), "bptt", None)
                steps = default_steps(steps, corpus.train, batch_size, bptt, has_text_preset)
        checks = checks or (planned["checks"] if "checks" in given else entry.checks or CHECKS)
        patience = patience or planned["patience"] or (None if corpus.whole_language else PATIENCE)
        source: Source = "grammar" if isinstance(examples, Grammar) else "treebank"
        state = None if output is None else Path(output, STATE_FILE)
        parser, curve, _ = train_with_restarts(
            entry.spec,
            context,
            corpus,
            Budget(steps, batch_size),
            settings.seeds[0] if seed is None else seed,
            checks,
            restarts=planned["restarts"],
            source=source,
            vocabulary=vocabulary or (TEXT_VOCABULARY if has_text_preset else None),
            patience=patience,
            keep=planned["keep"],
            device=device,
            precision=planned["precision"],
            state_file=state,
            shows_progress=progress,
        )
        columns = dict.fromkeys(key for point in curve for key in point if point[key] is not None)
        parser.curve = Rows({key: point[key] for key in columns} for point in curve)
        parser.scores |= validation_scores(parser, corpus.validation, source)
        if output is not None:
            write_rows(Path(output, CURVE_FILE), parser.curve)
            write_record(Path(output, SCORES_FILE), "scores", 1, validation=parser.scores)
            parser.save(output)
            for file in Path(output).glob(f"*{STATE_FILE}"):  # one for each restart
                file.unlink()
    return TrainedModel(parser)


@contextmanager
def _threads(count: int) -> Iterator[None]:
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Hold a folder for one training. Refuse it if another has it, or has finished there."""
    if folder.is_file():
        raise InputError("is a file, but a model is a folder", folder)
    _refuse_if_finished(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / _LOCK_FILE).acquire(blocking=False)
    except Timeout:
        raise InputError(
            "another training is writing here; choose another folder", folder
        ) from None
    with held:
        _refuse_if_finished(folder)  # the other may have finished just now
        yield
        (folder / _LOCK_FILE).unlink(missing_ok=True)  # from now on, the model bars others


def _refuse_if_finished(folder: Path) -> None:
    """Only an unfinished training has the state file."""
    taken = [name for name in MODEL_FILES if (folder / name).exists()]
    if taken and not (folder / STATE_FILE).exists():
        raise InputError(f"already holds {taken[0]}; choose another folder", folder)
