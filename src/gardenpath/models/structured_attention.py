"""The reading and predict networks of PRPN (Shen et al. 2018b), and the gates on their attention.

Position 0 is the start symbol. At position t, slot k of a memory holds the state of t - 1 - k.
"""

from collections import deque

import torch
from torch import Tensor, nn

from gardenpath.models.padded_batch_norm import PaddedBatchNorm


def memory_gates(
    levels: Tensor, distances: Tensor, slots: int, resolution: float, hard: bool
) -> Tensor:
    """(batch, positions, slots): open as far back as no distance exceeds the position's level."""
    padded = nn.functional.pad(distances, (slots - 1, 0), value=torch.inf)
    margins = (levels[..., None] - padded.unfold(1, slots, 1).flip(2)) / resolution
    passes = (1 + margins).clamp(0, 1) if hard else (10 * margins + 5).sigmoid()
    return passes.cumprod(2)


def gated_softmax(scores: Tensor, gates: Tensor) -> Tensor:
    """Over the last axis. Where every gate is shut, every weight is 0."""
    weights = (scores - scores.amax(-1, keepdim=True)).exp() * gates
    return weights / (weights.sum(-1, keepdim=True) + 1e-8)


class ReadingLayer(nn.Module):
    """A layer-normalised LSTM, whose previous h and c are replaced by a summary of its memory."""

    def __init__(
        self, inputs: int, hidden: int, input_rate: float, key_rate: float, state_rate: float
    ) -> None:
        super().__init__()
        self.hidden = hidden
        self.input_dropout, self.key_dropout = nn.Dropout(input_rate), nn.Dropout(key_rate)
        self.state_dropout = nn.Dropout(state_rate)
        self.key = nn.Linear(inputs + hidden, hidden)
        self.from_input = nn.Sequential(nn.Linear(inputs, 4 * hidden), nn.LayerNorm(4 * hidden))
        self.from_state = nn.Sequential(nn.Linear(hidden, 4 * hidden), nn.LayerNorm(4 * hidden))
        self.cell_norm = nn.LayerNorm(hidden)

    def forward(self, inputs: Tensor, gates: Tensor) -> Tensor:
        """The states, (batch, positions, hidden). Pre-activations lie as: i, f, o, candidate."""
        hidden, slots = self.hidden, gates.shape[2]
        key_by_input, key_by_state = self.key.weight.split([inputs.shape[2], hidden], 1)
        keys = nn.functional.linear(self.key_dropout(inputs), key_by_input, self.key.bias)
        driven = self.from_input(self.input_dropout(inputs))
        state_mask = self.state_dropout(inputs.new_ones(hidden))
        state = inputs.new_zeros(len(inputs), hidden)
        # Of the zero states before the start, only the nearest can have an open gate.
        states, cells = deque([state], slots), deque([state], slots)
        outputs = []
        for key, drive, gate in zip(keys.unbind(1), driven.unbind(1), gates.unbind(1), strict=True):
            key = self.key_dropout(torch.addmm(key, self.key_dropout(state), key_by_state.T))
            past_states, past_cells = torch.stack(tuple(states), 1), torch.stack(tuple(cells), 1)
            scores = (past_states * key[:, None]).sum(2) * hidden**-0.5
            weights = gated_softmax(scores, gate[:, : len(states)])[..., None]
            state, cell = (weights * past_states).sum(1), (weights * past_cells).sum(1)
            drive = drive + self.from_state(state * state_mask)
            gating, candidate = drive.split([3 * hidden, hidden], 1)
            write, keep, output = gating.sigmoid().chunk(3, 1)
            cell = torch.addcmul(keep * cell, write, candidate.tanh())
            state = output * self.cell_norm(cell).tanh()
            states.appendleft(state)
            cells.appendleft(cell)
            outputs.append(state)
        return torch.stack(outputs, 1)


class PredictNetwork(nn.Module):
    """From each state and a summary of those before it, to the vector that scores the next word."""

    def __init__(self, hidden: int, outputs: int, rate: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(rate)
        self.key = nn.Linear(hidden, hidden)
        self.output = nn.Linear(2 * hidden, outputs)
        self.norm = PaddedBatchNorm(outputs)

    def forward(self, states: Tensor, gates: Tensor, real: Tensor) -> Tensor:
        (_, positions, hidden), slots = states.shape, gates.shape[2]
        keys = self.dropout(self.key(self.dropout(states)))
        # A view for each slot: all slots in one tensor would take that many times the memory.
        padded = nn.functional.pad(states, (0, 0, slots, 0))
        past = [padded.narrow(1, slots - 1 - slot, positions) for slot in range(slots)]
        scores = torch.stack([(earlier * keys).sum(2) for earlier in past], 2) * hidden**-0.5
        weights = gated_softmax(scores, gates).split(1, 2)
        summary = torch.zeros_like(states)
        for weight, earlier in zip(weights, past, strict=True):
            summary = summary.addcmul(weight, earlier)
        both = self.dropout(torch.cat([states, summary], 2))
        return torch.tanh(self.norm(self.output(both), real))
