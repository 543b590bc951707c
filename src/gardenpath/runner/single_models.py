"""Training and loading one model outside the workflow. Torch is imported on the first call."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from filelock import FileLock, Timeout

from gardenpath.config.loading import load_model_entry
from gardenpath.csv_files import write_rows
from gardenpath.displayed import Rows
from gardenpath.errors import InputError
from gardenpath.files import PathName, write_record
from gardenpath.grammars.files.file_kinds import Format
from gardenpath.parsing.context import Context
from gardenpath.runner.user_data import Data, corpus_of, holds_dependencies, training_data

if TYPE_CHECKING:
    from gardenpath.models.neural_parser import NeuralParser

DEFAULT_PRESET, DEPENDENCY_PRESET = "extended", "dependencies"
PASSES, CHECKS, PATIENCE = 20, 20, 5
STATE_FILE, CURVE_FILE, SCORES_FILE = "unfinished.safetensors", "curve.csv", "scores.json"
MODEL_FILES = ("model.json", "weights.safetensors", CURVE_FILE, SCORES_FILE)
_LOCK_FILE = ".lock"

Bound = int | Literal["own"] | None


def train(
    model: str,
    data: Data,
    output: PathName | None = None,
    *,
    validation: Data | None = None,
    preset: str | None = None,
    config: PathName | None = None,
    lookback: Bound = "own",
    lookahead: Bound = "own",
    steps: int | None = None,
    batch_size: int | None = None,
    checks: int | None = None,
    patience: int | None = None,
    seed: int = 0,
    device: str = "cpu",
    progress: bool = False,
    format: Format | None = None,
    **reading: Any,
) -> "NeuralParser":
    """Train a model of a preset or config. With an `output` folder it is saved, and can resume."""
    from gardenpath.models.components import component_classes
    from gardenpath.models.interface import Budget
    from gardenpath.models.neural_parser import torch_device
    from gardenpath.models.training import loop
    from gardenpath.plugins import allow_code_in
    from gardenpath.runner.validation_scores import validation_scores

    counts = {"steps": (steps, 0), "batch_size": (batch_size, 1), "checks": (checks, 1)}
    for name, (value, least) in (counts | {"patience": (patience, 1), "seed": (seed, 0)}).items():
        if value is not None and not (isinstance(value, int) and least <= value < 2**32):
            raise InputError(f"{name} must be a whole number from {least}, not {value!r}")
    torch_device(device)
    files = [config] if config else []
    if isinstance(data, Iterator):
        data = list(data)
    if not (preset or config):
        has_arcs = format in (None, "treebank") and holds_dependencies(data, reading)
        preset = DEPENDENCY_PRESET if has_arcs else DEFAULT_PRESET
    entry, settings = load_model_entry(model, files, preset)
    allow_code_in(entry.code)
    with nullcontext() if output is None else _claimed(Path(output)):
        encoder, head = component_classes(entry.spec)
        # By default, the last lookahead that the entry lists, or else the most that it can have.
        listed = entry.own_lookaheads or ["inf" if encoder.reads_to_the_end else 0]
        default = Context.named(entry.lookback, listed[-1])
        context = Context(
            default.lookback if lookback == "own" else lookback,
            default.lookahead if lookahead == "own" else lookahead,
        )
        read = partial(training_data, form=format, needs_trees=head.supervised, reading=reading)
        examples, held_out = read(data), None if validation is None else read(validation)
        corpus = corpus_of(examples, held_out, settings)
        try:
            entry.kind.require_own_trees(corpus.train[0].targets, f"the model {model}")
        except InputError as error:
            raise InputError(error.cause, data if isinstance(data, str | Path) else None) from None
        planned = entry.budget(settings.training)
        batch_size = batch_size or planned["batch_size"]
        if steps is None:
            least = planned["whole_language_steps" if corpus.whole_language else "steps"]
            steps = least and max(least, PASSES * len(corpus.train) // batch_size)
        state = None if output is None else Path(output, STATE_FILE)
        parser, curve = loop.train(
            entry.spec,
            context,
            corpus,
            Budget(steps, batch_size),
            seed,
            checks or entry.checks or CHECKS,
            patience=patience or planned["patience"] or PATIENCE,
            keep=planned["keep"],
            device=device,
            state_file=state,
            shows_progress=progress,
        )
        parser.curve = Rows(point._asdict() for point in curve)
        by_loss = itemgetter("validation_loss")
        keeps_last = planned["keep"] == "last" or corpus.whole_language
        kept = parser.curve[-1:] if keeps_last else sorted(parser.curve, key=by_loss)[:1]
        parser.scores = dict(*kept) | validation_scores(parser, corpus, held_out or examples)
        if output is not None and state:
            write_rows(Path(output, CURVE_FILE), parser.curve)
            write_record(Path(output, SCORES_FILE), "scores", 1, validation=parser.scores)
            parser.save(output)
            state.unlink(missing_ok=True)
    return parser


def load_model(
    folder: PathName, *, code: PathName | None = None, device: str = "cpu"
) -> "NeuralParser":
    """Load a trained model. One that names a `module:Class` needs `code`, that code's folder."""
    from gardenpath.models.neural_parser import NeuralParser, torch_device

    if not Path(folder, "model.json").exists():
        is_unfinished = Path(folder, STATE_FILE).exists()
        cause = "its training has not finished; run it again" if is_unfinished else "has no model"
        raise InputError(f"{cause} (model.json is missing)", folder)
    parser = NeuralParser.load(folder, code)
    parser.network.to(torch_device(device)).eval()
    return parser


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
