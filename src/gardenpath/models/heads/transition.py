"""A transition parser after the discriminative RNNG (Dyer et al. 2016), over any encoder."""

from torch import Tensor

from gardenpath.errors import InputError
from gardenpath.models.action_head import ActionHead, ActionOptions
from gardenpath.models.beam_search import Beam
from gardenpath.models.interface import Encoder, Task
from gardenpath.parsing.kinds import PARSER_NAMES
from gardenpath.parsing.machine import State, legal_kinds


class Transition(ActionHead):
    parsers = PARSER_NAMES[1:]
    Settings = ActionOptions

    def __init__(self, settings: ActionOptions, encoder: Encoder, task: Task) -> None:
        if not encoder.size:
            raise InputError("the transition head needs an encoder, such as buffer")
        super().__init__(settings, encoder, task, encoder.size, settings.layers)

    def read(self, words: Tensor) -> Tensor:
        states: Tensor = self.encoder(words).states
        return states

    def legal(self, state: State, at_end: bool) -> frozenset[str]:
        return legal_kinds(self.task.kind, state, at_end)

    def beam(self, width: int) -> Beam:
        """With no fast track and one width throughout, a beam of 1 is greedy."""
        forgets = self.encoder.context.lookback is not None
        return Beam(width, width, self.settings.max_opened, forgets=forgets)
