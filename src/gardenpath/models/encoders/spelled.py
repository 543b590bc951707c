"""For real text: three LSTMs over each word and its spelling.

A word's own vector stands beside the sum of hashed features: its shape, its length, and its
first 1 to 3 and last 1 to 4 characters. The LSTMs read forwards, back from the last visible
word, and forwards again. Only the second looks ahead, so every lookahead has the same number of
weights. Lookback must be unbounded.
"""

from gardenpath.models.layers.readers import ReaderOptions, Readers
from gardenpath.models.layers.spellings import SpellingOptions, SpellingReader


class Spelled(SpellingReader, Readers):
    class Settings(SpellingOptions, ReaderOptions):
        pass
