"""The reading and predict networks of PRPN (Shen et al. 2018b), and the gates on their attention.

Position 0 is the start symbol. At position t, slot k of a memory holds the state of t - 1 - k.
"""

import torch
from torch import Tensor, nn


def memory_gates(
    levels: Tensor, distances: Tensor, slots: int, resolution: float, hard: bool
) -> Tensor:
    """(batch, positions, slots): open as far back as no distance exceeds the position's level."""
    padded = nn.functional.pad(distances, (slots - 1, 0), value=torch.inf)
    margins = (levels[..., None] - padded.unfold(1, slots, 1).flip(2)) / resolution
    passes = (1 + margins).clamp(0, 1) if hard else (10 * margins + 5).sigmoid()
    return passes.cumprod(2)


def _attention(memory: Tensor, keys: Tensor, gates: Tensor) -> Tensor:
    """(tokens, slots, 1), over `memory` (tokens, slots, hidden). All 0 where every gate is shut."""
    scores = (memory * keys[:, None]).sum(2) * keys.shape[1] ** -0.5
    weights: Tensor = (scores - scores.amax(1, keepdim=True)).exp() * gates
    return (weights / (weights.sum(1, keepdim=True) + 1e-8))[..., None]


class TokenNorm(nn.BatchNorm1d):
    """Batch normalisation over the real tokens of a batch, however few."""

    def forward(self, tokens: Tensor) -> Tensor:
        """Normalise (tokens, size). One token has no variance, so it gets running statistics."""
        if len(tokens) > 1:
            return super().forward(tokens)
        statistics = self.running_mean, self.running_var
        return nn.functional.batch_norm(tokens, *statistics, self.weight, self.bias, eps=self.eps)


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

    def forward(self, inputs: Tensor, gates: Tensor, counts: list[int]) -> Tensor:
        """The states, (tokens, hidden). Tokens are packed: `counts[t]` sentences reach t.

        Pre-activations lie in the order: i, f, o, candidate.
        """
        hidden, slots = self.hidden, gates.shape[1]
        key_by_input, key_by_state = self.key.weight.split([inputs.shape[1], hidden], 1)
        keys = nn.functional.linear(self.key_dropout(inputs), key_by_input, self.key.bias)
        driven = self.from_input(self.input_dropout(inputs))
        state_mask = self.state_dropout(inputs.new_ones(hidden))
        # Of the zero states before the start, only the nearest can have an open gate.
        state = cell = inputs.new_zeros(counts[0], hidden)
        past_states = past_cells = inputs.new_zeros(counts[0], 0, hidden)
        outputs = []
        for key, drive, gate in zip(*(x.split(counts) for x in (keys, driven, gates)), strict=True):
            rows = len(key)
            state, cell = state[:rows], cell[:rows]
            past_states = torch.cat([state[:, None], past_states[:rows, : slots - 1]], 1)
            past_cells = torch.cat([cell[:, None], past_cells[:rows, : slots - 1]], 1)
            key = self.key_dropout(torch.addmm(key, self.key_dropout(state), key_by_state.T))
            weights = _attention(past_states, key, gate[:, : past_states.shape[1]])
            state, cell = (weights * past_states).sum(1), (weights * past_cells).sum(1)
            drive = drive + self.from_state(state * state_mask)
            gating, candidate = drive.split([3 * hidden, hidden], 1)
            write, keep, output = gating.sigmoid().chunk(3, 1)
            cell = torch.addcmul(keep * cell, write, candidate.tanh())
            state = output * self.cell_norm(cell).tanh()
            outputs.append(state)
        return torch.cat(outputs)


class PredictNetwork(nn.Module):
    """From each state and a summary of those before it, to the vector that scores the next word."""

    def __init__(self, hidden: int, outputs: int, rate: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(rate)
        self.key = nn.Linear(hidden, hidden)
        self.output = nn.Linear(2 * hidden, outputs)
        self.norm = TokenNorm(outputs)

    def forward(self, states: Tensor, gates: Tensor, positions: Tensor) -> Tensor:
        """(tokens, outputs). Tokens lie sentence after sentence, each at its `positions`."""
        slots = torch.arange(gates.shape[1], device=states.device)
        tokens = torch.arange(len(states), device=states.device)
        earlier = (tokens[:, None] - slots) * (slots < positions[:, None])  # 0 is the zero state
        memory = nn.functional.embedding(earlier, nn.functional.pad(states, (0, 0, 1, 0)))
        weights = _attention(memory, self.dropout(self.key(self.dropout(states))), gates)
        both = torch.cat([states, (weights * memory).sum(1)], 1)
        return torch.tanh(self.norm(self.output(self.dropout(both))))
