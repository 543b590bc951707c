"""The class-factored softmax over words that the RNNG uses (Dyer et al. 2016)."""

from math import isqrt

import torch
from torch import Tensor, nn

from gardenpath.models.vocabulary import UNKNOWN


class WordSoftmax(nn.Module):
    """p(word) = p(class) p(word | class). A class is a run of consecutive vocabulary entries.

    The unknown word has a probability. The boundary has none: an action ends the sentence.
    """

    def __init__(self, size: int, vocabulary_size: int, classes: int | None) -> None:
        super().__init__()
        words = vocabulary_size - UNKNOWN
        self.class_size = -(-words // (classes or isqrt(words)))
        sizes = [min(self.class_size, words - first) for first in range(0, words, self.class_size)]
        self.classes = nn.Linear(size, len(sizes))
        self.members = nn.ModuleList(nn.Linear(size, members) for members in sizes)

    def forward(self, states: Tensor, words: Tensor) -> Tensor:
        """(rows, size) and (rows,) to (rows,): the log-probability of each row's word."""
        classes, places = (words - UNKNOWN) // self.class_size, (words - UNKNOWN) % self.class_size
        order, counts = classes.argsort(stable=True), classes.bincount().tolist()
        by_class = states[order].split(counts), places[order].split(counts)
        groups = zip(self.members, *by_class, strict=False)
        within = [_picked(layer(rows), picks) for layer, rows, picks in groups if len(rows)]
        return _picked(self.classes(states), classes).index_add(0, order, torch.cat(within))


def _picked(logits: Tensor, picks: Tensor) -> Tensor:
    return -nn.functional.cross_entropy(logits, picks, reduction="none")
