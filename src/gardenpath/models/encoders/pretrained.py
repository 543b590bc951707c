"""The readers of `spelled`, over the vectors of a frozen pretrained model."""

from collections.abc import Sequence

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gardenpath.errors import InputError
from gardenpath.models.interface import Words
from gardenpath.models.layers.readers import ReaderOptions, Readers
from gardenpath.models.pretrained.cache import Source, features
from gardenpath.models.pretrained.defaults import LAYERS
from gardenpath.models.vocabulary import Vocabulary
from gardenpath.parsing.context import Context


class Pretrained(Readers):
    """Reads a model's vectors. Under a bounded lookahead, none of them has seen a later word."""

    class Settings(ReaderOptions):
        model: str
        layers: PositiveInt = LAYERS
        width: PositiveInt = 768  # of the model's vectors
        prefixes: bool = False  # cut the sentence with full context too

    def __init__(self, settings: Settings, vocabulary_size: int, context: Context) -> None:
        super().__init__(settings, vocabulary_size, context)
        prefixes = settings.prefixes or context.lookahead is not None
        self.source = Source(settings.model, settings.layers, prefixes)
        self.project = nn.Linear(settings.width, settings.embedding)

    def inputs(self, sentences: Sequence[Words], vocabulary: Vocabulary) -> Tensor:
        """(batch, positions, width), with zeros from each sentence's end on."""
        rows, width = features(self.source, list(map(tuple, sentences))), self.settings.width
        if (actual := rows[0].shape[1]) != width:
            raise InputError(f"{self.source.model} has vectors of {actual}; set width to that")
        padded = torch.zeros(len(rows), max(map(len, rows)) + 1, width, dtype=rows[0].dtype)
        for place, row in zip(padded, rows, strict=True):
            # A few channels of these models are huge in every vector, and would drown the rest.
            scaled = row.float() / row.float().abs().median(1, keepdim=True).values
            place[: len(row)] = scaled.clamp(-5, 5)
        return padded

    def vectors(self, words: Tensor) -> tuple[Tensor, Tensor]:
        values = self._dropped(words.to(self.project.weight.dtype))
        return self.project(values), words.abs().amax(2) > 0
