"""What a config may say. config/README.md describes every key."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PlainValidator,
    PositiveInt,
    model_validator,
)

from gardenpath.grammars.notations import Notation
from gardenpath.models.spec import DEFAULT_READOUT, ModelSpec, Readout
from gardenpath.trees.conventions import Leaves
from gardenpath.trees.transforms import Branching

Item = TypeVar("Item")

NAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_.-]*"


def _bound(value: Any) -> int | Literal["inf"]:
    if value in ("inf", float("inf")):
        return "inf"
    if type(value) is not int or not 0 <= value <= 1000:
        raise ValueError(f"must be a whole number from 0 to 1000, or inf; not {value!r}")
    return value


def _distinct(values: list[Item]) -> list[Item]:
    for index, value in enumerate(values):
        if value in values[:index]:
            raise ValueError(f"lists {value!r} twice")
    return values


Name = Annotated[str, Field(pattern=f"^{NAME_PATTERN}$")]
Names = Annotated[list[str], AfterValidator(_distinct)]
Bound = Annotated[int | Literal["inf"], PlainValidator(_bound, json_schema_input_type=Any)]
Bounds = Annotated[list[Bound], Field(min_length=1), AfterValidator(_distinct)]
Seed = Annotated[int, Field(ge=0, le=2**32 - 1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class GrammarEntry(Section):
    file: str | None = None
    notation: Notation | None = None
    start: str | None = None
    glob: str | None = None
    leaves: Leaves | None = None
    skip_malformed: bool = False
    family: Literal["right-influenced", "random"] | None = None
    m: Annotated[int, Field(ge=2, le=1000)] = 4
    gap: Annotated[int, Field(ge=1, le=1000)] = 2
    branching: Branching = "right"
    seed: Seed = 0
    symbols: PositiveInt = 4
    words: PositiveInt = 3
    orientation: Literal["forward", "mirrored", "joined"] = "forward"
    models: Names | None = None
    lookaheads: Bounds | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.file is None) == (self.family is None):
            raise ValueError("needs either file or family")
        for key in READING_KEYS:
            if key in self.model_fields_set and self.file is None:
                raise ValueError(f"{key} applies only to a file")
        for family, keys in FAMILY_KEYS.items():
            for key in keys:
                if key in self.model_fields_set and family != self.family:
                    raise ValueError(f"{key} applies only to the family {family}")
        return self


READING_KEYS = ("notation", "start", "glob", "leaves", "skip_malformed")
FAMILY_KEYS = {
    "right-influenced": ("m", "gap", "branching"),
    "random": ("seed", "symbols", "words"),
}


class ModelEntry(ModelSpec):
    grammars: Names | None = None
    lookback: Bound = "inf"
    lookaheads: Bounds | None = None
    steps: NonNegativeInt | None = None
    whole_language_steps: PositiveInt | None = None
    batch_size: PositiveInt | None = None
    checks: PositiveInt | None = None
    patience: PositiveInt | None = None
    readouts: Annotated[list[Readout], AfterValidator(_distinct)] = Field(default_factory=list)
    code: str | None = None
    megabytes: PositiveInt | None = None
    minutes: PositiveInt | None = None

    @model_validator(mode="after")
    def _reads_out_differently(self) -> Self:
        if DEFAULT_READOUT in self.readouts:
            raise ValueError("the default read-out is always scored; list only others")
        return self

    @property
    def own_lookaheads(self) -> list[Bound] | None:
        return self.lookaheads or (["inf"] if self.parser == "chart" else None)

    def budget(self, defaults: "TrainingSection") -> dict[str, Any]:
        """This model's steps, batch size and validations, or else those of all models."""
        keys = {"steps", "whole_language_steps", "batch_size", "checks", "patience"}
        own = self.model_dump(include=keys, exclude_none=True)
        if self.steps == 0:  # an untrained control is untrained on every grammar
            own["whole_language_steps"] = 0
        return defaults.model_dump(include=keys) | own

    @property
    def spec(self) -> ModelSpec:
        return ModelSpec(**self.model_dump(include=set(ModelSpec.model_fields)))


class CorpusSection(Section):
    train: PositiveInt = 4000
    validation: PositiveInt = 300
    test: PositiveInt = 1000
    seed: Seed = 0
    max_words: PositiveInt = 30
    whole_language_limit: Annotated[NonNegativeInt, Field(le=100_000)] = 500


class TrainingSection(Section):
    lookaheads: Bounds = Field(default_factory=lambda: list[Bound]([0, 1, 2, "inf"]))
    steps: PositiveInt = 400
    whole_language_steps: PositiveInt = 100
    batch_size: PositiveInt = 32
    checks: PositiveInt = 5
    patience: PositiveInt | None = None
    threads: PositiveInt = 1
    device: Literal["cpu", "cuda"] = "cpu"
    megabytes: PositiveInt = 1500
    minutes: PositiveInt = 15


class ClaimsSection(Section):
    theorems: bool = True
    tree_words: Annotated[int, Field(ge=5, le=12)] = 10
    largest_m: Annotated[int, Field(ge=3, le=40)] = 12
    oracle_m: Annotated[int, Field(ge=3, le=10)] = 5
    random_cases: Annotated[int, Field(ge=3)] = 100


class CeilingsSection(Section):
    last_lookahead: Annotated[NonNegativeInt, Field(le=1000)] = 2
    samples: NonNegativeInt = 10_000
    derivations: PositiveInt = 2_000
    seed: Seed = 0


class Config(Section):
    version: Literal[1] = 1
    preset: None = None  # resolved away before validation
    name: Name
    seeds: Annotated[list[Seed], Field(min_length=1), AfterValidator(_distinct)]
    grammars: Annotated[dict[Name, GrammarEntry], Field(min_length=1)]
    models: dict[Name, ModelEntry] = Field(default_factory=dict)
    corpus: CorpusSection = CorpusSection()
    training: TrainingSection = TrainingSection()
    ceilings: CeilingsSection = CeilingsSection()
    claims: ClaimsSection = ClaimsSection()

    def pairs(self) -> list[tuple[str, str]]:
        """Each grammar with each model, unless either one's list leaves the other out."""
        return [
            (grammar_name, model_name)
            for grammar_name, grammar in self.grammars.items()
            for model_name, model in self.models.items()
            if (grammar.models is None or model_name in grammar.models)
            and (model.grammars is None or grammar_name in model.grammars)
        ]
