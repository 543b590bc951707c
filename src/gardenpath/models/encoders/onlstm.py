"""The ordered-neurons LSTM (Shen et al. 2019).

It reads a start symbol and then the sentence. The distance d_t is equation (1) of Li &
Risteski, divided by D, on the master forget gate of `parse_layer` while it reads word t. A
read-out can name any other `layer`.

The last layer has the embedding's size. Each size must be at least two whole chunks, because
the top chunk is never written. Lookback must be unbounded. Its first training on a CPU compiles
its kernels, which takes a few seconds.

Lookahead is our extension: step t reads the words t to t + lookahead, and full context adds a
backward LSTM. Unlike the released code, it trains the last word's embedding.
"""

from typing import Any, Self

import torch
from pydantic import PositiveInt, model_validator
from torch import Tensor
from torch.autograd.function import once_differentiable

from gardenpath.models.layers.awd_lstm import GatedLayer, LayerOutput, RecurrentStack, StackOptions
from gardenpath.models.layers.lstms import Memory
from gardenpath.models.precision import factor, linear
from gardenpath.parsing.context import Context

Recurrence = tuple[Tensor, Tensor, Tensor]


class Layer(GatedLayer):
    """One layer. Its pre-activations are: master input, master forget, o, candidate, i, f."""

    def __init__(self, inputs: int, hidden: int, chunk: int, dropconnect: float) -> None:
        super().__init__(inputs, hidden, 4 * hidden + 2 * (hidden // chunk), dropconnect)
        self.chunk, self.masters = chunk, hidden // chunk

    def recur(self, inputs: Tensor, recurrent: Tensor, memory: Memory) -> LayerOutput:
        """Run over time, and report the master forget gates as its gates."""
        bias = self.from_input.bias + self.from_state.bias
        by_time = inputs.transpose(0, 1).contiguous()
        driven = linear(by_time, self.from_input.weight, bias)
        fits_kernels = driven.device.type == "cpu" and driven.dtype == torch.float32
        loop = _Fused.apply if fits_kernels else _plain
        states, gates, cell = loop(driven, recurrent, *memory)
        return states.transpose(0, 1), gates.transpose(0, 1), (states[-1], cell)


class ONLSTM(RecurrentStack):
    class Settings(StackOptions):
        chunk: PositiveInt = 10

        @model_validator(mode="after")
        def _fits(self) -> Self:
            for name, size in ("embedding", self.embedding), ("hidden", self.hidden):
                # The top chunk is never written, so a single chunk would compute nothing.
                if size % self.chunk or size < 2 * self.chunk:
                    nearest = max(round(size / self.chunk), 2) * self.chunk
                    cause = f"{name} must be two or more whole chunks of {self.chunk}"
                    raise ValueError(f"{cause}, not {size}; the nearest is {nearest}")
            return self

    def __init__(self, settings: Settings, vocabulary_size: int, context: Context) -> None:
        super().__init__(settings, vocabulary_size, context)
        self.distance_range = self.layer_range(settings.parse_layer)

    def layer_range(self, layer: int) -> tuple[float, float]:
        settings = self.settings
        size = settings.embedding if layer == settings.layers else settings.hidden
        return 0.0, 1 - settings.chunk / size  # the top gate is always 1

    def layer(self, inputs: int, hidden: int) -> Layer:
        return Layer(inputs, hidden, self.settings.chunk, self.settings.dropconnect)


def _plain(driven: Tensor, weights: Tensor, state: Tensor, cell: Tensor) -> Recurrence:
    """The loop over time (section 4), from the recurrent weights, h and c.

    `driven` (time, batch, activations) is the inputs' share of the pre-activations. It gives the
    states (time, batch, hidden), the master forget gates (time, batch, masters) and the last c.
    """
    batch, hidden = state.shape
    masters = len(weights) // 2 - 2 * hidden
    cell, weights = cell.reshape(batch, masters, -1), weights.T
    states, gates = [], []
    for step in driven.unbind():
        master, rest = torch.addmm(step, state, weights).split([2 * masters, 4 * hidden], 1)
        closed, forget = master.reshape(batch, 2, masters, 1).softmax(2).cumsum(2).unbind(1)
        output, candidate, write, keep = rest.reshape(batch, 4, masters, -1).unbind(1)
        admit = 1 - closed
        overlap = forget * admit
        retained = torch.addcmul(forget - overlap, keep.sigmoid(), overlap)
        added = torch.addcmul(admit - overlap, write.sigmoid(), overlap)
        cell = torch.addcmul(retained * cell, added, candidate.tanh())
        state = (output.sigmoid() * cell.tanh()).flatten(1)
        states.append(state)
        gates.append(forget)
    return torch.stack(states), torch.stack(gates)[..., 0], cell.flatten(1)


class _Fused(torch.autograd.Function):
    """`_plain` with one matrix product and one kernel a step; the weights' gradient comes last."""

    @staticmethod
    def forward(
        ctx: Any, driven: Tensor, weights: Tensor, state: Tensor, cell: Tensor
    ) -> Recurrence:
        from gardenpath.models.layers.ordered_kernels import forward_step  # numba is slow to import

        time, (batch, hidden) = len(driven), state.shape
        activations = driven.clone(memory_format=torch.contiguous_format)
        states, cells = (state.new_empty(time + 1, batch, hidden) for _ in range(2))
        states[0], cells[0] = state, cell
        squashed, scratch = state.new_empty(time, batch, hidden), state.new_empty(2, hidden)
        arrays = [tensor.numpy() for tensor in (activations, cells, squashed, states, scratch)]
        transposed = weights.T.contiguous()
        for t, (step, previous) in enumerate(zip(activations, states, strict=False)):
            step.addmm_(previous, transposed)
            forward_step(t, *arrays)
        ctx.save_for_backward(weights, activations, cells, squashed, states)
        masters = len(weights) // 2 - 2 * hidden
        return states[1:], activations[..., masters : 2 * masters].cumsum(2), cells[-1]

    @staticmethod
    @once_differentiable
    def backward(
        ctx: Any, d_outputs: Tensor, d_gates: Tensor, d_last: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        from gardenpath.models.layers.ordered_kernels import backward_step

        weights, activations, cells, squashed, states = ctx.saved_tensors
        d_states, d_activations = torch.empty_like(states), torch.empty_like(activations)
        d_states[0], d_states[1:] = 0, d_outputs
        d_cell = d_last.clone(memory_format=torch.contiguous_format)
        scratch = states.new_empty(4, states.shape[2])
        given = activations, cells, squashed, d_states, d_gates.contiguous()
        arrays = [tensor.numpy() for tensor in (*given, d_cell, d_activations, scratch)]
        d_steps, d_previous = d_activations.unbind(), d_states.unbind()
        for t in reversed(range(len(activations))):
            backward_step(t, *arrays)
            d_previous[t].addmm_(d_steps[t], weights)
        d_weights = factor(d_activations.flatten(0, 1)).T @ factor(states[:-1].flatten(0, 1))
        return d_activations, d_weights, d_states[0], d_cell
