"""The kinds of parser, and how each sees a tree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from gardenpath.errors import InputError
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.transforms import Side, mirror_parses

ParserName = Literal[
    "distance",
    "top-down",
    "top-down-unlabelled",
    "in-order",
    "in-order-unlabelled",
    "shift-reduce",
    "shift-reduce-unlabelled",
]
Direction = Literal["left-to-right", "right-to-left"]
Builder = Literal["algorithm-1", "right-leaning"]

PARSER_NAMES: tuple[ParserName, ...] = get_args(ParserName)


@dataclass(frozen=True)
class ParserKind:
    name: ParserName
    direction: Direction = "left-to-right"
    binarise: Side = "right"

    def __post_init__(self) -> None:
        for value, options in (
            (self.name, PARSER_NAMES),
            (self.direction, get_args(Direction)),
            (self.binarise, get_args(Side)),
        ):
            if value not in options:
                raise InputError(f"{value!r} is not one of {', '.join(options)}")

    @property
    def system(self) -> str:
        """The transition system. Distances fix the same shapes as unlabelled shift-reduce."""
        return "shift-reduce" if self.name == "distance" else self.name.removesuffix("-unlabelled")

    @property
    def module(self) -> str:
        """The module of its transition system. It is loaded by name, so no import shows it."""
        return "gardenpath.parsing.machine"

    @property
    def uses_distances(self) -> bool:
        """Whether it scores gaps and so always gives a tree, where actions may derive none."""
        return self.name == "distance"

    @property
    def labelled(self) -> bool:
        return self.name == self.system

    @property
    def forward(self) -> "ParserKind":
        """The left-to-right parser that does this one's job on the `oriented` sentences."""
        if self.direction == "left-to-right":
            return self
        other: Side = "left" if self.binarise == "right" else "right"
        return replace(self, direction="left-to-right", binarise=other)

    def oriented(self, sentences: Sequence[Sentence]) -> Sequence[Sentence]:
        if self.direction == "left-to-right":
            return sentences
        return [Sentence(s.words[::-1], s.weight, mirror_parses(s.targets)) for s in sentences]
