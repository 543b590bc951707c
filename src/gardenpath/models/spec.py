"""A neural parser's description. Importing this does not import torch."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from gardenpath.parsing.kinds import Direction, ParserKind, ParserName
from gardenpath.trees.transforms import Side


class Component(BaseModel):
    """An encoder or a head: the name of its file, and the settings that the file declares."""

    model_config = ConfigDict(extra="allow", frozen=True)
    name: str

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


class ModelSpec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    encoder: Component
    head: Component
    parser: ParserName = "distance"
    direction: Direction = "left-to-right"
    binarise: Side = "right"

    @property
    def kind(self) -> ParserKind:
        return ParserKind(self.parser, self.direction, self.binarise)

    @property
    def modules(self) -> tuple[str, str]:
        """Loaded by name, so that one model's code is no dependency of another's."""
        return (
            f"gardenpath.models.encoders.{self.encoder.name.replace('-', '_')}",
            f"gardenpath.models.heads.{self.head.name.replace('-', '_')}",
        )
