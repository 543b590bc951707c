"""The ordered-neurons LSTM (Shen et al. 2019)."""

from typing import Self

from pydantic import PositiveInt, model_validator
from torch import Tensor, nn

from gardenpath.models.layers.awd_lstm import GatedLayer, LayerOutput, RecurrentStack, StackOptions
from gardenpath.models.layers.lstms import Memory
from gardenpath.models.layers.ordered_recurrence import recur
from gardenpath.parsing.context import Context


class Layer(GatedLayer):
    """One layer. Its pre-activations are: master input, master forget, o, candidate, i, f."""

    def __init__(self, inputs: int, hidden: int, chunk: int, dropconnect: float) -> None:
        super().__init__(inputs, hidden, 4 * hidden + 2 * (hidden // chunk), dropconnect)
        self.chunk, self.masters = chunk, hidden // chunk

    def recur(self, inputs: Tensor, recurrent: Tensor, memory: Memory) -> LayerOutput:
        """Run over time, and report the master forget gates as its gates."""
        bias = self.from_input.bias + self.from_state.bias
        by_time = inputs.transpose(0, 1).contiguous()
        driven = nn.functional.linear(by_time, self.from_input.weight, bias)
        states, gates, cell = recur(driven, recurrent, *memory)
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
