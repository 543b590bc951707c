"""For real text without recurrence: one layer over the nearest words and their spelling.

It has the word vectors of `spelled`, for `reach` words on each unbounded side. It stands in for
the tagger that the published dependency parsers had.
"""

from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from gardenpath.models.interface import Encoding
from gardenpath.models.layers.spellings import SpellingOptions, SpellingReader
from gardenpath.models.spec import Rate
from gardenpath.parsing.context import Context


class SpelledWindow(SpellingReader):
    class Settings(SpellingOptions):
        embedding: PositiveInt = 96
        size: PositiveInt = 128
        reach: NonNegativeInt = 3  # words on an unbounded side
        dropout: Rate = 0.2

    def __init__(self, settings: Settings, vocabulary_size: int, context: Context) -> None:
        super().__init__(settings, vocabulary_size, context)
        sides = context.lookback, context.lookahead
        self.back, self.ahead = (settings.reach if side is None else side for side in sides)
        self.size = settings.size
        self.norm, self.dropout = nn.LayerNorm(settings.embedding), nn.Dropout(settings.dropout)
        self.layer = nn.Linear((self.back + 1 + self.ahead) * settings.embedding, self.size)

    @property
    def words_behind(self) -> int:
        return self.back

    def forward(self, words: Tensor) -> Encoding:
        vectors, is_word = self.vectors(words)
        vectors = self.dropout(self.norm(vectors)) * is_word[..., None]
        padded = nn.functional.pad(vectors, (0, 0, self.back, self.ahead))
        windows = padded.unfold(1, self.back + 1 + self.ahead, 1).flatten(2)
        return Encoding(self.dropout(self.layer(windows).relu()))
