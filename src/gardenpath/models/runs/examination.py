"""What the workflow records of a trained network: its trees, probabilities and distances."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from gardenpath.models.bases.distance_output import DistanceOutput
from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.runs.delays import mean_delays
from gardenpath.models.runs.records import Run
from gardenpath.models.spec import Readout
from gardenpath.parsing.context import FULL
from gardenpath.trees.corpus import Sentence, cross_entropy

SATURATION = 0.01  # the share of a distance's range, at either end, that counts as saturated


def examine(
    parser: NeuralParser,
    test: Sequence[Sentence],
    readouts: Sequence[Readout],
    seed: int,
    source: str,
) -> list[Run]:
    """The `source` of the sentences is "grammar" or "treebank"."""
    # A tie broken two ways could lift a run above its ceiling. With full context that takes two
    # equal sentences, which share one prediction here. On a grammar, claims rest on ties too.
    if source == "grammar" or parser.context != FULL:
        parser = parser.in_double_precision()
        # One pass serves all layers and builders, and one search both the trees and the delays.
        if isinstance(parser.network, DistanceOutput) or source == "treebank":
            parser.network.remembered = {}
    return [_read_out(parser, test, readout, seed, source) for readout in readouts]


def _read_out(
    parser: NeuralParser, test: Sequence[Sentence], readout: Readout, seed: int, source: str
) -> Run:
    head, builder = parser.network, parser.builder(readout)
    words = [sentence.words for sentence in test]
    by_words = dict(zip(words, parser.predict(words, readout), strict=True))
    predictions = [by_words[sentence] for sentence in words]
    run = Run(parser.spec.kind, parser.context, seed, head.supervised, predictions, [])
    run = run._replace(readout=readout, builder=builder)
    if head.adds_labels() and (head.supervised or source == "grammar"):
        run = run._replace(labelled=parser.trees(words, readout))
    if source == "treebank" and head.supervised:
        run = run._replace(delays=mean_delays(parser, test, readout, run.trees))
    # Only grammars have tables of the rest, and another builder changes nothing but the trees.
    if source != "grammar" or builder != head.builders[0]:
        return run
    if head.probability and not readout.layer:
        value = cross_entropy(test, parser.log_probability(words, readout))
        run = run._replace(cross_entropy={"value": value, "kind": head.probability})
    if isinstance(head, DistanceOutput):
        gaps = [row[1:] for row in parser.distances(words, readout.layer)]
        undecided = sum(not prediction.decided for prediction in predictions)
        bounds = head.encoder.layer_range(readout.layer) if readout.layer else head.distance_range
        counts = distance_counts(gaps, bounds) | {"undecided_sentences": undecided}
        run = run._replace(distance_counts=counts)
    return run


def distance_counts(
    rows: Sequence[Sequence[float]], bounds: tuple[float, float] | None
) -> dict[str, Any]:
    """Count all distances, the saturated, and those equal to another of their sentence."""
    saturated: int | str = ""
    if bounds:
        margin = SATURATION * (bounds[1] - bounds[0])
        saturated = sum(not bounds[0] + margin < d < bounds[1] - margin for r in rows for d in r)
    tied = sum(count for row in rows for count in Counter(row).values() if count > 1)
    return {"distances": sum(map(len, rows)), "tied_distances": tied, "saturated": saturated}
