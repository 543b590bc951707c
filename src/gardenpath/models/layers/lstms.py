"""What the LSTMs of the encoders and heads share."""

import torch
from torch import Tensor, nn

Memory = tuple[Tensor, Tensor]  # h and c: the output and the cell


def retentive_lstm(size: int, layers: int = 1) -> nn.LSTM:
    """An LSTM whose forget gates start open, so that distant words reach it from the first step."""
    lstm = nn.LSTM(size, size, layers, batch_first=True)
    for layer in range(layers):
        nn.init.constant_(getattr(lstm, f"bias_hh_l{layer}")[size : 2 * size], 3.0)
    return lstm


def read_backwards(lstm: nn.LSTM, vectors: Tensor, is_word: Tensor) -> Tensor:
    """Run an LSTM from each sentence's own end symbol to its start, so padding changes nothing."""
    positions = torch.arange(is_word.shape[1], device=is_word.device)
    order = (is_word.sum(1, keepdim=True) - positions).clamp(min=0)[..., None]
    states: Tensor = lstm(vectors.take_along_dim(order, 1))[0]
    return states.take_along_dim(order, 1)


def locked_dropout(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout with one mask for all time steps of (batch, time, size) (Gal & Ghahramani 2016)."""
    if not training or not rate:
        return values
    return values * nn.functional.dropout(torch.ones_like(values[:, :1]), rate)
