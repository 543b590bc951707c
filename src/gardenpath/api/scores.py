"""Scoring trees."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, Unpack, get_args, overload

from gardenpath.api.inputs.file_options import TreebankOptions
from gardenpath.api.inputs.values import TreesLike, as_trees, is_path, wrong_type
from gardenpath.api.results import Differences
from gardenpath.scoring import scorer
from gardenpath.scoring.attachment import Attachment, AttachmentScore
from gardenpath.scoring.breakdown import Aspect
from gardenpath.scoring.evalb import Evalb
from gardenpath.scoring.evalb_parameters import read_evalb_parameters
from gardenpath.scoring.protocol import ScoringProtocol
from gardenpath.scoring.scorer import Score
from gardenpath.scoring.trivial_trees import TRIVIAL_SHAPES
from gardenpath.scoring.unsupervised import Unsupervised
from gardenpath.support.activity import activity
from gardenpath.support.errors import InputError, nearest, warn
from gardenpath.support.files import PathName
from gardenpath.support.type_checks import require_type, type_checked
from gardenpath.treebanks.step_files import StepsFile, holds_steps, read_steps
from gardenpath.treebanks.word_filters import WordFilter
from gardenpath.trees.dependencies import DependencyTree
from gardenpath.trees.items import Steps
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree

ProtocolName = Literal["evalb", "unsupervised", "ud"]
Predictions = TreesLike | Iterable[Steps | None]


@overload
def score(
    gold: TreesLike,
    predicted: Predictions,
    protocol: Attachment | None = None,
    *,
    incremental: bool = False,
    by: Aspect | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> AttachmentScore: ...


@overload
def score(
    gold: TreesLike,
    predicted: Predictions,
    protocol: ScoringProtocol,
    *,
    incremental: bool = False,
    by: Aspect | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> Score: ...


def score(
    gold: TreesLike,
    predicted: Predictions,
    protocol: ScoringProtocol | Attachment | None = None,
    *,
    incremental: bool = False,
    by: Aspect | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> Score | AttachmentScore:
    """Score trees or a file of them. `predicted` may name trivial trees, or hold None for no parse.

    Dependency trees need no protocol, and give an AttachmentScore. Other trees give a Score.
    If `incremental`, `predicted` is a file of steps, or a model's `steps`.
    """
    if protocol is not None and (
        isinstance(protocol, type) or not hasattr(protocol, "description")
    ):
        raise wrong_type(protocol, "a protocol, such as Evalb(), Unsupervised() or Attachment()")
    require_type("incremental", incremental, bool)
    require_type("by", by, Aspect | None)
    if by not in (None, *get_args(Aspect)):
        raise InputError(f"by must be label or length, not {by!r}")
    trees = _trees(gold, protocol or Attachment(), {})
    cause = "constituency trees need a protocol: Evalb() or Unsupervised()"
    chosen = protocol or _default_protocol(trees, incremental, cause, gold)
    offered = _steps(predicted, chosen, {}) if incremental else _predictions(predicted, chosen, {})
    return scorer.score(trees, offered, chosen, resamples, seed, by)


@type_checked
def paired_test(
    first: Score | AttachmentScore,
    second: Score | AttachmentScore,
    *,
    resamples: int = 1000,
    seed: int = 0,
) -> Differences:
    """For each metric, `first` minus `second`. Both must be scores on the same gold trees."""
    return Differences(scorer.paired_test(first, second, resamples=resamples, seed=seed))


def score_files(
    gold: PathName,
    predicted: PathName,
    *,
    protocol: ProtocolName | None,
    params: PathName | None,
    word_filter: WordFilter | None,
    against: PathName | None,
    incremental: bool,
    by: Aspect | None,
    resamples: int,
    seed: int,
    **options: Unpack[TreebankOptions],
) -> tuple[Score | AttachmentScore, Differences | None]:
    """The command `score`: the scores, and their differences from those of `against`."""
    chosen = _protocol(protocol, params, word_filter, options.get("encoding"))
    trees = _trees(gold, chosen, options)
    if protocol is None:
        cause = "holds constituency trees: give --protocol evalb or unsupervised"
        chosen = _default_protocol(trees, incremental, cause, gold)

    def scored(source: PathName, are_steps: bool) -> Score | AttachmentScore:
        offered = (_steps if are_steps else _predictions)(source, chosen, options)
        with activity(f"scoring {source}"):
            return scorer.score(trees, offered, chosen, resamples, seed, by)

    result = scored(predicted, incremental)
    if not against:
        return result, None
    other = scored(against, incremental and holds_steps(against, options.get("encoding")))
    with activity("resampling the difference"):
        return result, paired_test(result, other, resamples=resamples, seed=seed)


def _default_protocol(
    trees: Iterable[Tree | None], incremental: bool, cause: str, gold: object
) -> Evalb | Attachment:
    """Whole phrase trees have none, since their two protocols give very different scores."""
    if all(isinstance(tree, DependencyTree | None) for tree in trees):
        return Attachment()
    if not incremental:
        raise InputError(cause, gold if is_path(gold) else None)
    return Evalb()


def _protocol(
    name: ProtocolName | None,
    params: PathName | None,
    word_filter: WordFilter | None,
    encoding: str | None,
) -> ScoringProtocol | Attachment:
    if params and name != "evalb":
        raise InputError("--params belongs to --protocol evalb")
    if name == "unsupervised":
        return Unsupervised(word_filter)
    if word_filter:
        raise InputError("--word-filter belongs to --protocol unsupervised")
    if name == "evalb":
        return read_evalb_parameters(params, encoding=encoding) if params else Evalb()
    return Attachment()


def _trees(
    value: TreesLike, protocol: ScoringProtocol | Attachment, options: TreebankOptions
) -> Any:
    keep = {"keep_empty": protocol.needs_empty_elements, "keep_wrapper": True}
    return as_trees(value, options, True, **keep)


def _steps(
    value: Any, protocol: ScoringProtocol | Attachment, options: TreebankOptions
) -> StepsFile:
    if is_path(value):
        found = read_steps(value, options.get("encoding"))
    else:
        found = StepsFile("", [(steps, line) for line, steps in enumerate(value, 1)])
        if strange := [s for s, _ in found.lines if not isinstance(s, Steps | None)]:
            raise wrong_type(strange[0], "a model's steps, or the path of a file of them")
    wants_arcs = isinstance(protocol, Attachment)
    for steps, line in found.lines:
        if steps and steps.words and steps.has_arcs != wants_arcs:
            brackets = "the last step has a position 0, but brackets count their words from 1"
            cause = "the last step has no root, whose head is 0" if wants_arcs else brackets
            raise InputError(cause, found.file, line)
    labels = {label for steps, _ in found.lines if steps for _, _, label in steps.steps[-1]}
    if isinstance(protocol, Evalb) and protocol.labelled and labels == {UNLABELLED}:
        warn("these brackets have no labels; --protocol unsupervised compares none", found.file)
    return found


def _predictions(
    value: Any, protocol: ScoringProtocol | Attachment, options: TreebankOptions
) -> Any:
    """Trees, or the name of trivial ones."""
    if is_path(value) and holds_steps(value, options.get("encoding")):
        raise InputError("holds a parser's steps; score those with --incremental", value)
    if isinstance(value, PathLike) or not isinstance(value, str):
        return _trees(value, protocol, options)
    try:
        return value if value in TRIVIAL_SHAPES else _trees(value, protocol, options)
    except InputError as error:
        if not error.cause.startswith("cannot be read"):
            raise
        cause = f"{error.cause}; for trivial trees, {nearest(value, TRIVIAL_SHAPES)}"
        raise InputError(cause, value) from None
