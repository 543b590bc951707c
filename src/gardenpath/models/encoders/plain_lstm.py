"""The ON-LSTM's control (Dyer, Melis & Blunsom 2019): the same stack with ordinary LSTM cells.

It has the contexts and the departures of `onlstm`. Its distance is 1 minus the mean forget
gate.
"""

import torch
from torch import Tensor, nn

from gardenpath.models.layers.awd_lstm import GatedLayer, LayerOutput, RecurrentStack, StackOptions
from gardenpath.models.layers.lstms import Memory


class Layer(GatedLayer):
    """One layer. Its pre-activations lie in torch's order: i, f, candidate, o."""

    def recur(self, inputs: Tensor, recurrent: Tensor, memory: Memory) -> LayerOutput:
        weights = [self.from_input.weight, recurrent, self.from_input.bias, self.from_state.bias]
        states, state, cell = torch.lstm(
            inputs,
            [part[None] for part in memory],
            weights,
            has_biases=True,
            num_layers=1,
            dropout=0.0,
            train=torch.is_grad_enabled(),
            bidirectional=False,
            batch_first=True,
        )
        # The fused LSTM keeps its gates to itself, but they follow from its states.
        previous = torch.cat([memory[0][:, None], states[:, :-1]], 1)
        by_input, by_state, *biases = (part[self.hidden : 2 * self.hidden] for part in weights)
        forget = nn.functional.linear(inputs, by_input, biases[0])
        forget = forget + nn.functional.linear(previous, by_state, biases[1])
        return states, forget.sigmoid(), (state[0], cell[0])


class PlainLSTM(RecurrentStack):
    Settings = StackOptions
    distance_range = 0.0, 1.0

    def layer(self, inputs: int, hidden: int) -> Layer:
        return Layer(inputs, hidden, 4 * hidden, self.settings.dropconnect)
