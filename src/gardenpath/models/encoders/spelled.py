"""For real text: three LSTMs over each word and its spelling."""

from gardenpath.models.layers.readers import ReaderOptions, Readers
from gardenpath.models.layers.spellings import SpellingOptions, SpellingReader
from gardenpath.parsing.context import Context


class Spelled(SpellingReader, Readers):
    class Settings(SpellingOptions, ReaderOptions):
        pass

    def __init__(self, settings: Settings, vocabulary_size: int, context: Context) -> None:
        super().__init__(settings, vocabulary_size, context)
        self.add_word_tables(settings, vocabulary_size)
