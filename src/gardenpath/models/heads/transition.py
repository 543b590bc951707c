"""A transition parser after the discriminative RNNG (Dyer et al. 2016), over any encoder."""

from gardenpath.models.bases.action_head import ActionHead, ActionOptions
from gardenpath.models.interface import Encoder, Task
from gardenpath.models.layers.perceptron import state_size


class Transition(ActionHead):
    Settings = ActionOptions

    def __init__(self, settings: ActionOptions, encoder: Encoder, task: Task) -> None:
        super().__init__(settings, encoder, task, state_size(encoder), settings.layers)
