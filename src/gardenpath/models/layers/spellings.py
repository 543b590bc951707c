"""Each word as a vector, with its beginning, ending and shape, which unseen words have too."""

import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gardenpath.models.interface import Encoder, Options, Words
from gardenpath.models.spec import Rate
from gardenpath.models.vocabulary import BOUNDARY, UNKNOWN, Vocabulary
from gardenpath.parsing.context import Context

_PREFIXES, _SUFFIXES = (1, 2, 3), (1, 2, 3, 4)
_FEATURES = 2 + len(_PREFIXES) + len(_SUFFIXES)


class SpellingOptions(Options):
    buckets: PositiveInt = 8192  # that the features of spelling are hashed into
    word_dropout: Rate = 0.25
    spelling_dropout: Rate = 0.1


class SpellingReader(Encoder):
    """An encoder's first layer. Its settings are `SpellingOptions` and an `embedding`."""

    reads_spelling = True

    def __init__(self, settings: Any, vocabulary_size: int, context: Context) -> None:
        super().__init__(settings, vocabulary_size, context)
        self.words = nn.Embedding(vocabulary_size, settings.embedding // 2)
        self.spellings = nn.EmbeddingBag(settings.buckets, -(-settings.embedding // 2), mode="sum")
        for table in self.words, self.spellings:  # small, so that what is rare adds little noise
            nn.init.normal_(table.weight, std=0.03)

    def inputs(self, sentences: Sequence[Words], vocabulary: Vocabulary) -> Tensor:
        """(batch, positions, 1 + features): each word's number, then its features' buckets."""
        numbers, buckets = vocabulary.encode(sentences), self.settings.buckets
        rows = [[_buckets(word, buckets) for word in words] for words in sentences]
        padded = [row + [(0,) * _FEATURES] * (numbers.shape[1] - len(row)) for row in rows]
        return torch.cat([numbers[..., None], torch.tensor(padded)], 2)

    def vectors(self, words: Tensor) -> tuple[Tensor, Tensor]:
        numbers, features = words[..., 0], words[..., 1:].flatten(0, 1)
        is_word, weights = numbers != BOUNDARY, None
        if self.training:
            hidden = torch.rand(numbers.shape, device=words.device) < self.settings.word_dropout
            numbers = numbers.masked_fill(hidden & is_word, UNKNOWN)
            ones = self.spellings.weight.new_ones(features.shape)
            weights = nn.functional.dropout(ones, self.settings.spelling_dropout)
        spellings = self.spellings(features, per_sample_weights=weights)
        return torch.cat([self.words(numbers), spellings.unflatten(0, numbers.shape)], 2), is_word


@lru_cache(2**16)
def _buckets(word: str, count: int) -> tuple[int, ...]:
    lower = word.lower()
    features = [f"shape {shape(word)}", f"length {min(len(word), 8)}"]
    features += [f"first {size} {lower[:size]}" for size in _PREFIXES]
    features += [f"last {size} {lower[-size:]}" for size in _SUFFIXES]
    return tuple(zlib.crc32(text.encode(errors="replace")) % count for text in features)


def shape(word: str) -> list[str]:
    """The kinds of its first four runs of characters."""
    return [kind for kind, _ in groupby(map(_kind, word))][:4]


def _kind(character: str) -> str:
    """Upper case, digit and so on; for a letter without case, its script."""
    category = unicodedata.category(character)
    return unicodedata.name(character, "").partition(" ")[0] if category == "Lo" else category
