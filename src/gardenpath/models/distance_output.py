"""From a network's distances to trees, for every head that has distances."""

from collections.abc import Sequence

from torch import Tensor

from gardenpath.models.interface import Head, Words
from gardenpath.parsing.distances import algorithm_1
from gardenpath.parsing.targets import Prediction
from gardenpath.trees.corpus import Sentence


class DistanceOutput(Head):
    def distances(self, words: Tensor) -> Tensor:
        """(batch, positions): entry t - 1 is d[t], the gap before w[t]."""
        raise NotImplementedError

    def decisions(self, sentence: Sentence, words: Words) -> list[Tensor]:
        return list(self.distances(self.encode([words]))[0, : len(words)])

    def predict(self, sentences: Sequence[Words]) -> list[Prediction]:
        rows = self.distances(self.encode(sentences)).float().tolist()
        return [
            algorithm_1(words, row[1 : len(words)])
            for words, row in zip(sentences, rows, strict=True)
        ]
