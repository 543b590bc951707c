"""What every neural parser is made of: an encoder, built for a Context, under a head."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict
from torch import Tensor, nn

from gardenpath.models.spec import (
    DEFAULT_READOUT,
    HEADS_CHOICE,
    WHOLE_SENTENCE_PARSERS,
    ModelSpec,
    Readout,
)
from gardenpath.models.training.network import Budget as Budget
from gardenpath.models.training.network import Network
from gardenpath.models.vocabulary import BOUNDARY, Vocabulary
from gardenpath.parsing.context import Context
from gardenpath.parsing.holdings import Following, Holdings
from gardenpath.parsing.kinds import Decoder, ParserKind, Prediction
from gardenpath.support.errors import InputError
from gardenpath.support.plugins import find_class
from gardenpath.trees.corpus import Example, Sentence
from gardenpath.trees.forest import first_tree
from gardenpath.trees.items import Items, completed_at, items_of
from gardenpath.trees.tree import Tree

Words = Sequence[str]


class Options(BaseModel):
    """The settings of an encoder or a head, which declares a subclass named `Settings`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Encoding(NamedTuple):
    """An encoder's output. Entry t - 1 depends only on what the Context lets position t see."""

    states: Tensor  # (batch, positions, size)
    distances: Tensor | None = None  # (batch, positions), if the encoder has its own
    layer_distances: Sequence[Tensor] = ()  # the same, of every layer

    def at(self, place: int) -> "Encoding":
        """That of one position, counted from 0."""
        one = slice(None), slice(place, place + 1)
        distances = None if self.distances is None else self.distances[one]
        return Encoding(self.states[one], distances, [layer[one] for layer in self.layer_distances])


class Encoder(nn.Module):
    Settings: ClassVar[type[Options]] = Options
    reads_to_the_end: ClassVar[bool] = True  # whether it can be built for unbounded lookahead
    reads_spelling: ClassVar[bool] = False  # if so, training hides no word from it
    reads_saved_features: ClassVar[bool] = False  # if so, `inputs` gets no made-up sentence
    size: int
    distance_range: tuple[float, float] | None = None  # where its own distances saturate

    def __init__(self, settings: Any, vocabulary_size: int, context: Context) -> None:
        super().__init__()
        self.settings, self.context = settings, context

    def inputs(self, sentences: Sequence[Words], vocabulary: Vocabulary) -> Tensor:
        """(batch, longest + 1, ...): what `forward` reads. As a rule, each word's number."""
        return vocabulary.encode(sentences)

    def forward(self, words: Tensor) -> Encoding:
        """Encode `words`, which is as `inputs` makes it."""
        raise NotImplementedError

    @property
    def words_behind(self) -> int | None:
        """How many earlier words `advance` needs; None is all."""
        return self.context.lookback

    def advance(self, words: Tensor, place: int, memory: Any) -> tuple[Encoding, Any]:
        """Encode the next position alone. It is at `place` in `words`, which are those in view.

        A recurrent encoder returns a memory, which it gets back with the position after.
        """
        return self(words).at(place), None

    @classmethod
    def has_forward(cls) -> bool:
        """Whether it encodes at all. It need not, under a head that reads the words itself."""
        return cls.forward is not Encoder.forward

    def recorded_settings(self) -> dict[str, Any]:
        """The settings that build this very encoder again, for its checkpoint."""
        return dict(self.settings.model_dump())

    def layer_range(self, layer: int) -> tuple[float, float] | None:
        return self.distance_range


@dataclass(frozen=True)
class Task:
    """What a head must know of the data. `kind` reads left to right."""

    kind: ParserKind
    vocabulary: Vocabulary
    labels: Sequence[str]


class Head(Network):
    """It trains as any `Network` does. `SupervisedHead` has batches and a loss ready."""

    Settings: ClassVar[type[Options]] = Options
    parsers: ClassVar[tuple[str, ...]] = ()  # a model's `parser` is one, or one that it `serves`
    builders: ClassVar[tuple[Decoder, ...]] = ("stack",)  # the first is the default
    has_beam: ClassVar[bool] = False
    summing_beam: ClassVar[int] = 1  # the default of a head that searches for its probabilities
    supervised: ClassVar[bool] = True
    # Of a generative head: whether `log_probability` is exact or a lower bound.
    probability: ClassVar[Literal["exact", "bound"] | None] = None
    max_words: ClassVar[int | None] = None  # longer sentences are refused
    # Given a dictionary, it may keep its work on each batch there. Its weights must then stay.
    remembered: dict[Any, Any] | None = None

    def __init__(self, settings: Any, encoder: Encoder, task: Task) -> None:
        super().__init__()
        self.settings, self.encoder, self.task = settings, encoder, task

    @staticmethod
    def label_inventory(sentences: Sequence[Sentence]) -> list[str]:
        """What becomes `task.labels`, from the training sentences."""
        nodes = (node for sentence in sentences for node in first_tree(sentence.targets).walk())
        return sorted({n.label for n in nodes if isinstance(n, Tree) and not n.is_preterminal})

    @classmethod
    def serves(cls, kind: ParserKind) -> bool:
        """Whether it can also be this transition parser, judged by what its system is like."""
        return False

    @classmethod
    def can_be(cls, parser: str) -> bool:
        has_actions = parser != "distance" and parser not in WHOLE_SENTENCE_PARSERS
        return parser in cls.parsers or (has_actions and cls.serves(ParserKind(parser)))

    @classmethod
    def adds_labels(cls) -> bool:
        """Whether `trees` says more than `predict`, as it does for any head that defines it."""
        return any("trees" in vars(base) for base in cls.__mro__ if base is not Head)

    def encode(self, sentences: Sequence[Words]) -> Tensor:
        return self.encoder.inputs(sentences, self.task.vocabulary).to(self.device)

    def encode_next(self, words: Words, place: int, memory: Any) -> tuple[Encoding, Any]:
        """`Encoder.advance` to the word at `place`, from only the words that it needs."""
        encoder, behind = self.encoder, self.encoder.words_behind
        first = 0 if behind is None else max(place - behind, 0)
        inputs = encoder.inputs([self.in_view(words, place, first)], self.task.vocabulary)
        return encoder.advance(inputs.to(self.device), place - first, memory)

    def in_view(self, words: Words, place: int, first: int = 0) -> Words:
        """The words from `first` to the end of the lookahead of the one at `place`."""
        assert self.encoder.context.lookahead is not None
        return tuple(words[first : place + 1 + self.encoder.context.lookahead])

    def left_out(self, sentences: Sequence[Example]) -> str | None:
        """How many of these sentences training skips for their length, in words; None if none."""
        return None

    def predict(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[Prediction]:
        """The trees that exact match judges. `readout` asks only for what the class declares."""
        raise NotImplementedError

    def trees(self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT) -> list[Tree]:
        """The trees for a reader: those predicted, with whatever labels the head can add."""
        return [prediction.tree for prediction in self.predict(sentences, readout)]

    def follow(self, words: Words, readout: Readout) -> Following:
        """Parse a list of words that is still growing, under a bounded lookahead.

        This way suits any head: parse all that is in view, and keep what the position has passed.
        """
        place = 0
        while place < len(words):
            [tree] = self.trees([self.in_view(words, place)], readout)
            yield Items(item for item in items_of(tree) if completed_at(item) <= place)
            place += 1
        return self.trees([tuple(words)], readout)[0]

    def holdings(self, sentences: Sequence[Words], readout: Readout) -> list[Holdings]:
        """What `follow` gives for whole sentences. Most heads can do that in a batch."""
        pairs = zip(sentences, self.trees(sentences, readout), strict=True)
        return [Holdings(tree, list(self.follow(words, readout))) for words, tree in pairs]

    def surprisals(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[list[float]]:
        """-log p of each word given those before it, and then of the sentence's end."""
        raise InputError("this model gives no probability to each next word")

    def log_probability(
        self, sentences: Sequence[Words], readout: Readout = HEADS_CHOICE
    ) -> list[float]:
        """The log-probability of each sentence's words, its end included."""
        return [-sum(row) for row in self.surprisals(sentences, readout)]


def component_classes(spec: ModelSpec) -> tuple[type[Encoder], type[Head]]:
    encoder, head, _ = spec.modules
    return find_class(spec.encoder.name, encoder, Encoder), find_class(spec.head.name, head, Head)


def windows(words: Tensor, lookback: int, lookahead: int) -> Tensor:
    """(batch, positions, lookback + 1 + lookahead): the words around each position."""
    padded = nn.functional.pad(words, (lookback, lookahead), value=BOUNDARY)
    return padded.unfold(1, lookback + 1 + lookahead, 1)
