"""How well a model that was just trained parses its validation sentences."""

from collections.abc import Sequence
from math import lcm
from typing import TYPE_CHECKING

import numpy as np

from gardenpath.ceilings.evaluation import Evaluator
from gardenpath.grammars.pcfg import Grammar
from gardenpath.runner.user_data import Examples, has_trees
from gardenpath.scoring import statistics
from gardenpath.scoring.arc_counts import ArcCounter
from gardenpath.scoring.document_counts import BracketCounter
from gardenpath.scoring.scored_parsers import METRICS
from gardenpath.treebanks.conventions import TOP
from gardenpath.treebanks.views import guess_punctuation
from gardenpath.trees.corpus import Corpus, Sentence
from gardenpath.trees.transforms import as_tree
from gardenpath.trees.tree import Tree

if TYPE_CHECKING:
    from gardenpath.models.neural_parser import NeuralParser

TITLES = {
    "exact_match": "exact match",
    "labelled_f1": "labelled F1",
    "sentence_f1": "unlabelled F1",
    "uas": "UAS",
    "las": "LAS",
}


def validation_scores(parser: "NeuralParser", corpus: Corpus, source: Examples) -> dict[str, float]:
    """Fractions of 1. There are none if the sentences came without trees."""
    if isinstance(source, Grammar):
        return _on_grammar(parser, corpus.validation)
    return _on_treebank(parser, corpus.validation) if has_trees(source) else {}


def _on_grammar(parser: "NeuralParser", sentences: Sequence[Sentence]) -> dict[str, float]:
    """As in trained_vs_ceiling.csv: against the nearest of each sentence's most likely parses."""
    predictions = parser.predict([sentence.words for sentence in sentences])
    exact_match, f1 = Evaluator(sentences, parser.spec.kind).scores(predictions)
    return {"exact_match": float(exact_match), "sentence_f1": f1, "f1": f1}


def _on_treebank(parser: "NeuralParser", sentences: Sequence[Sentence]) -> dict[str, float]:
    """As in treebank_scores.csv, but not in percent. `f1` is labelled if the parser is."""
    kind, words = parser.spec.kind, [sentence.words for sentence in sentences]
    predictions = parser.predict(words)
    scores = {"exact_match": float(Evaluator(sentences, kind).scores(predictions)[0])}
    trees = parser.trees(words)
    if not (kind.uses_distances or kind.builds_dependencies):  # malformed output has no phrase
        flat = (Tree(TOP, map(as_tree, row)) for row in words)
        outputs = zip(trees, flat, predictions, strict=True)
        trees = [tree if parse.decided else no_phrase for tree, no_phrase, parse in outputs]
    total = lcm(*(sentence.weight.denominator for sentence in sentences))  # equal trees are merged
    gold: list[Tree] = []
    parsed: list[Tree] = []
    for sentence, tree in zip(sentences, trees, strict=True):
        assert isinstance(sentence.targets, Tree)
        copies = int(sentence.weight * total)
        gold += [sentence.targets] * copies
        parsed += [tree] * copies
    labelled = parser.network.supervised and (kind.labelled or parser.network.adds_labels())
    if kind.builds_dependencies:
        counts = ArcCounter([gold])(parsed, kind.labelled)
    else:
        counts = BracketCounter([gold], guess_punctuation(gold))(parsed, labelled)
    for metric in "uas", "las", "sentence_f1", "labelled_f1":
        part, name = METRICS[metric]
        if part in counts and np.any(counts[part]):
            percent = statistics.metrics(np.sum(counts[part], 0))[statistics.METRICS.index(name)]
            scores[metric] = float(percent) / 100
            scores |= {"f1": scores[metric]} if metric.endswith("f1") else {}
    return scores
