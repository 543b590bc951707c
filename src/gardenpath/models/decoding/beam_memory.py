"""The recurrent states of a beam's histories, advanced one action at a time in batches."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from gardenpath.models.decoding.beam_search import History
from gardenpath.models.layers.stack_lstm import StackLSTM, Symbol


@dataclass(slots=True, eq=False)
class _Row:
    """A stack cell's row in the tables. It is reused once no history's stack holds the cell."""

    number: int
    free_rows: list[int]

    def __del__(self) -> None:
        self.free_rows.append(self.number)


class BeamMemory:
    """Keeps a row of states for each cell. A history's `memory` lists its rows by depth."""

    def __init__(self, stack: StackLSTM, history: nn.LSTM, actions: Tensor, symbol: Symbol) -> None:
        self._stack, self._history, self._action_vectors = stack, history, actions
        self._symbol = symbol
        # Row 0 is the empty stack, after the action that stands before the first.
        self._vectors = torch.zeros_like(actions[:1])  # (rows, size)
        self._stacks = stack.push.empty.clone()  # (rows, layers, 2, size)
        self._histories = self._after([0], torch.zeros_like(self._stacks))  # the same
        self._free: list[int] = []
        self._empty = (_Row(0, []),)

    def summaries(self, histories: Sequence[History]) -> tuple[Tensor, Tensor]:
        """Summarise each one's stack and actions, (histories, size). Ask once, parents first."""
        for history in histories:
            history.memory = history.memory or self._empty
        if extended := [history for history in histories if history.actions]:
            self._advance(extended)
        rows = self._tensor([history.memory[-1].number for history in histories])
        return self._stacks[rows, -1, 0], self._histories[rows, -1, 0]  # the last layer's h

    def _advance(self, histories: Sequence[History]) -> None:
        self._reserve(len(histories))
        before = [history.memory for history in histories]  # keeps the popped rows from reuse
        by_parts: dict[int, list[list[int]]] = defaultdict(list)
        for history in histories:
            cell, old = history.state.top, history.memory
            row = _Row(self._free.pop(), self._free)
            history.memory = (*old[: len(old) - len(history.state.popped)], row)
            parts = [old[part.depth].number for part in cell.parts]
            by_parts[len(parts)].append([row.number, self._symbol(cell), *parts])
        for count, group in by_parts.items():
            table = self._tensor(group)
            rows, symbols, children = table[:, 0], table[:, 1], self._vectors[table[:, 2:]]
            made = self._stack.compose(symbols, children) if count else self._stack.tokens(symbols)
            self._vectors[rows] = made
        rows = self._tensor([history.memory[-1].number for history in histories])
        under = self._stacks[self._tensor([history.memory[-2].number for history in histories])]
        self._stacks[rows] = self._stack.push(self._vectors[rows], under)
        earlier = self._histories[self._tensor([memory[-1].number for memory in before])]
        self._histories[rows] = self._after([history.actions[-1] for history in histories], earlier)

    def _after(self, actions: list[int], states: Tensor) -> Tensor:
        hidden, memory = states.permute(2, 1, 0, 3).contiguous()
        vectors = self._action_vectors[self._tensor(actions)]
        return torch.stack(self._history(vectors[:, None], (hidden, memory))[1]).permute(2, 1, 0, 3)

    def _reserve(self, count: int) -> None:
        if len(self._free) < count:
            size, more = len(self._vectors), max(len(self._vectors), count)
            self._free += range(size, size + more)
            self._stacks, self._histories, self._vectors = (
                torch.cat([table, table.new_zeros(more, *table.shape[1:])])
                for table in (self._stacks, self._histories, self._vectors)
            )

    def _tensor(self, values: Sequence[object]) -> Tensor:
        return torch.tensor(values, device=self._vectors.device)
