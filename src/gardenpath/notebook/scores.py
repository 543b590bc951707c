"""The public functions that score trees."""

from typing import Any

from gardenpath.errors import InputError, nearest
from gardenpath.notebook.results import Differences
from gardenpath.runner.arguments import as_trees, wrong_type
from gardenpath.scoring import scorer
from gardenpath.scoring.attachment import Attachment, AttachmentScore
from gardenpath.scoring.protocol import ScoringProtocol
from gardenpath.scoring.scorer import Score
from gardenpath.scoring.trivial_trees import TRIVIAL_SHAPES


def score(
    gold: Any,
    predicted: Any,
    protocol: ScoringProtocol | Attachment,
    *,
    resamples: int = 1000,
    seed: int = 0,
) -> Any:
    """Score trees or a file of them. `predicted` may name trivial trees, or hold None for no parse.

    The result is a Score, or under `Attachment` an AttachmentScore.
    """
    if isinstance(protocol, type) or not hasattr(protocol, "description"):
        raise wrong_type(protocol, "a protocol, such as Evalb(), Unsupervised() or Attachment()")
    reading = {"keep_empty": getattr(protocol, "needs_empty_elements", False), "keep_wrapper": True}
    gold = as_trees(gold, may_be_missing=True, **reading)
    if not (isinstance(predicted, str) and predicted in TRIVIAL_SHAPES):
        try:
            predicted = as_trees(predicted, may_be_missing=True, **reading)
        except InputError as error:
            if not (isinstance(predicted, str) and error.cause.startswith("cannot be read")):
                raise
            cause = f"{error.cause}; for trivial trees, {nearest(predicted, TRIVIAL_SHAPES)}"
            raise InputError(cause, predicted) from None
    return scorer.score(gold, predicted, protocol, resamples=resamples, seed=seed)


def paired_test(
    first: Score | AttachmentScore,
    second: Score | AttachmentScore,
    *,
    resamples: int = 1000,
    seed: int = 0,
) -> Differences:
    """For each metric, `first` minus `second` on the sentences that both were scored on."""
    for result in first, second:
        if not isinstance(result, Score | AttachmentScore):
            raise wrong_type(result, "a result of score")
    return Differences(scorer.paired_test(first, second, resamples=resamples, seed=seed))
