"""What a config may say of the experiments on networks that are not parsers."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from gardenpath.config.sections import Section

Rate = Annotated[float, Field(ge=0, lt=1)]
AtLeastTwo = Annotated[int, Field(ge=2)]

STANDALONE_KEYS = ("language_model", "reranking", "role_labelling")
# The keys of `reranking` that the lists of parses depend on.
LISTING_KEYS = frozenset({"parses", "folds", "max_words", "horizontal", "vertical"})


class LanguageModel(Section):
    treebank: str
    least_count: PositiveInt = 4
    order: AtLeastTwo = 5
    embedding: PositiveInt = 48
    hidden: PositiveInt = 96
    dropout: Rate = 0.3
    steps: PositiveInt = 1000
    batch_size: PositiveInt = 24
    learning_rate: PositiveFloat = 4e-3
    margin: PositiveFloat = 2.0
    compared_words: AtLeastTwo = 1000
    vector_margin: PositiveFloat = 5.0


class Reranking(Section):
    treebank: str
    parses: AtLeastTwo = 20
    folds: AtLeastTwo = 5
    max_words: PositiveInt = 40
    horizontal: NonNegativeInt | None = 2
    vertical: PositiveInt = 2
    size: PositiveInt = 32
    dropout: Rate = 0.3
    steps: PositiveInt = 400
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 5e-3
    margin: PositiveFloat = 1.0


class RoleLabelling(Section):
    treebank: str
    model: str
    parser_treebank: str
    train_words: PositiveInt = 40_000
    validation_words: PositiveInt = 4000
    size: PositiveInt = 48
    dropout: Rate = 0.3
    steps: PositiveInt = 1400
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 7e-3
    margin: PositiveFloat = 1.0
