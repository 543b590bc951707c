"""The small feed-forward network that heads put on an encoder's states."""

from torch import nn

from gardenpath.errors import InputError
from gardenpath.models.interface import Encoder


def state_size(encoder: Encoder) -> int:
    if not encoder.size:
        raise InputError("this head needs an encoder with states, such as lstm or transformer")
    return encoder.size


def perceptron(inputs: int, hidden: int, outputs: int, dropout: float = 0) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden, outputs)
    )
