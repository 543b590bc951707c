"""Batches of sentences of one length, which a chart fills without padding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import ceil

import torch

from gardenpath.errors import InputError
from gardenpath.trees.corpus import Sentence

_CELLS_AT_ONCE = 2**16


def equal_lengths(lengths: Sequence[int], most: int) -> Iterator[list[int]]:
    """Indices, in groups whose charts fit in memory. Lengths 0 and 1 have no chart."""
    by_length: dict[int, list[int]] = {}
    for index, length in enumerate(lengths):
        if length > 1:
            by_length.setdefault(length, []).append(index)
    for length, indices in by_length.items():
        size = max(min(most, _CELLS_AT_ONCE // length**2), 1)
        yield from (indices[first : first + size] for first in range(0, len(indices), size))


def curriculum(
    sentences: Sequence[Sentence], size: int, cap: int, growth: int, random: torch.Generator
) -> Iterator[tuple[list[Sentence], float]]:
    """Batches without end, each with the factor that makes its epoch's mean batch weigh 1.

    Each epoch leaves out the sentences longer than `cap`, and then raises it by `growth`.
    """
    if all(len(sentence.words) < 2 for sentence in sentences):
        raise InputError("a PCFG head needs a training sentence of at least two words")
    shortest = min(len(s.words) for s in sentences if len(s.words) > 1)
    if shortest > cap:
        cause = f"no training sentence has 2 to {cap} words"
        raise InputError(f"{cause}; raise length_cap to at least {shortest}")
    pieces = _evenly_weighted(sentences)
    for limit in count(cap, growth):
        order = torch.randperm(len(pieces), generator=random).tolist()
        epoch = [pieces[index] for index in order if 1 < len(pieces[index].words) <= limit]
        groups = list(equal_lengths([len(sentence.words) for sentence in epoch], size))
        scale = len(groups) / sum(float(sentence.weight) for sentence in epoch)
        for group in torch.randperm(len(groups), generator=random).tolist():
            yield [epoch[index] for index in groups[group]], scale


def _evenly_weighted(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Heavy sentences as several lighter copies: clipping would cut one heavy batch down."""
    mean = sum(sentence.weight for sentence in sentences) / len(sentences)
    pieces = []
    for sentence in sentences:
        copies = ceil(sentence.weight / mean)
        pieces += [replace(sentence, weight=sentence.weight / copies)] * copies
    return pieces
