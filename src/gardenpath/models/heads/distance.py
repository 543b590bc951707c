"""Syntactic distances, supervised by the likelihood of each gold split."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from pydantic import PositiveFloat
from torch import Tensor

from gardenpath.models.distance_output import DistanceOutput
from gardenpath.models.supervised import SupervisedHead, SupervisedOptions
from gardenpath.parsing.distances import splits
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import first_tree
from gardenpath.trees.transforms import binary_shape


class Batch(NamedTuple):
    words: Tensor  # (batch, positions)
    owner: Tensor  # (phrases,): the sentence of each gold phrase
    outside: Tensor  # (phrases, positions): the gaps that are not within it
    split: Tensor  # (phrases,)


class Distance(SupervisedHead, DistanceOutput):
    """Algorithm 1 made soft: a span splits by a softmax over the distances of its gaps."""

    class Settings(SupervisedOptions):
        sharpness: PositiveFloat = 30.0  # gate distances lie within (0, 1)

    def prepare(self, sentences: Sequence[Sentence]) -> Batch:
        phrases = [
            (owner, *phrase)
            for owner, sentence in enumerate(sentences)
            for phrase in splits(
                binary_shape(first_tree(sentence.targets), self.task.kind.binarise)
            )
        ]
        words = self.encode([sentence.words for sentence in sentences])
        table = torch.tensor(phrases, dtype=torch.long, device=self.device).reshape(-1, 4)
        owner, start, split, end = table.unbind(1)
        gaps = torch.arange(words.shape[1], device=self.device)
        return Batch(words, owner, (gaps <= start[:, None]) | (gaps >= end[:, None]), split)

    def log_likelihood(self, batch: Batch) -> Tensor:
        scores: Tensor = self.settings.sharpness * self.distances(batch.words)
        choices = scores[batch.owner].masked_fill(batch.outside, -torch.inf).log_softmax(1)
        gold = choices.gather(1, batch.split[:, None])[:, 0]
        return scores.new_zeros(len(scores)).index_add(0, batch.owner, gold)
