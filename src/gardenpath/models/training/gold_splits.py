"""Where a batch's gold trees split, and the likelihood of that under distances."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from gardenpath.parsing.distances import splits
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import first_tree
from gardenpath.trees.transforms import Side, binary_shape


class GoldSplits(NamedTuple):
    """An entry for each binary node of each sentence. Gap g lies after the first g words."""

    owner: Tensor
    start: Tensor
    split: Tensor
    end: Tensor
    height: Tensor  # a word's is 0

    def totals(self, values: Tensor, sentences: int) -> Tensor:
        """(sentences,): the sum of the nodes' values in each."""
        return values.new_zeros(sentences).index_add(0, self.owner, values)


def gold_splits(sentences: Sequence[Sentence], binarise: Side, device: torch.device) -> GoldSplits:
    rows = []
    for owner, sentence in enumerate(sentences):
        heights: dict[tuple[int, int], int] = {}
        for start, split, end in splits(binary_shape(first_tree(sentence.targets), binarise)):
            below = max(heights.get((start, split), 0), heights.get((split, end), 0))
            heights[start, end] = below + 1
            rows.append((owner, start, split, end, below + 1))
    return GoldSplits(*torch.tensor(rows, dtype=torch.long, device=device).reshape(-1, 5).unbind(1))


def split_log_likelihood(distances: Tensor, gold: GoldSplits) -> Tensor:
    """(batch,): Algorithm 1 made soft. A span splits by a softmax over its gaps' distances."""
    gaps = torch.arange(distances.shape[1], device=distances.device)
    outside = (gaps <= gold.start[:, None]) | (gaps >= gold.end[:, None])
    choices = distances[gold.owner].masked_fill(outside, -torch.inf).log_softmax(1)
    return gold.totals(choices.gather(1, gold.split[:, None])[:, 0], len(distances))
