"""A transition parser after the discriminative RNNG (Dyer et al. 2016), decoded greedily."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn

from gardenpath.models.interface import Encoder, Task, Words
from gardenpath.models.spec import DEFAULT_READOUT, Readout
from gardenpath.models.stack_lstm import Plan, StackLSTM, StepLSTM, plan_stacks
from gardenpath.models.supervised import SupervisedHead, SupervisedOptions
from gardenpath.models.vocabulary import UNKNOWN
from gardenpath.parsing.kinds import PARSER_NAMES
from gardenpath.parsing.machine import Cell, State, apply, closed_tree, legal_kinds
from gardenpath.parsing.targets import Prediction
from gardenpath.parsing.transitions import FINISH, REDUCE, SHIFT, Action, derivation
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import first_tree
from gardenpath.trees.transforms import UNLABELLED

MAX_OPENED_AT_ONCE = 100  # so that decoding ends, whatever the weights


class Batch(NamedTuple):
    words: Tensor  # (batch, positions)
    previous: Tensor  # (batch, steps): the action before each step
    stacks: Plan
    owner: Tensor  # this and the rest have one entry for each step of each sentence
    step: Tensor
    position: Tensor
    illegal: Tensor
    gold: Tensor


@dataclass
class _Run:
    """One sentence while it is decoded."""

    index: int
    words: Words
    state: State = field(default_factory=State)
    actions: list[Action] = field(default_factory=list)
    opened: int = 0


class Transition(SupervisedHead):
    parsers = PARSER_NAMES[1:]

    class Settings(SupervisedOptions):
        size: PositiveInt = 128
        layers: PositiveInt = 2
        dropout: float = Field(0.2, ge=0, lt=1)

    def __init__(self, settings: Settings, encoder: Encoder, task: Task) -> None:
        super().__init__(settings, encoder, task)
        labels = list(dict.fromkeys([UNLABELLED, *task.labels]))
        self.labels = {label: number for number, label in enumerate(labels)}
        shown = (task.kind.labelled and task.labels) or [UNLABELLED]
        if task.kind.system != "shift-reduce":
            building = [REDUCE, *(Action("NT", label) for label in shown)]
        elif task.kind.labelled:
            building = [Action(k, label) for k in ("REDUCE", "PARTIAL", "UNARY") for label in shown]
        else:
            building = [REDUCE]
        self.actions = [FINISH, SHIFT, *building]  # FINISH also stands before the first action
        self.numbers = {action: number for number, action in enumerate(self.actions)}
        size, layers = settings.size, settings.layers
        self.stack = StackLSTM(size, layers, len(task.vocabulary) + len(labels), len(labels))
        self.action_vectors = nn.Embedding(len(self.actions), size)
        self.history = nn.LSTM(size, size, layers, batch_first=True)
        self.choose = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(2 * size + encoder.size, size),
            nn.ReLU(),
            nn.Linear(size, len(self.actions)),
        )

    def _token(self, cell: Cell) -> int:
        if cell.action != SHIFT:
            return len(self.task.vocabulary) + self._label(cell)
        if self.encoder.context.lookback is not None:
            return UNKNOWN  # a word on the stack would outlast the lookback
        return self.task.vocabulary.numbers(cell.trees[0].words())[0]

    def _label(self, cell: Cell) -> int:
        return self.labels.get(cell.label, 0)

    def _tensor(self, values: Sequence[object]) -> Tensor:
        return torch.tensor(values, device=self.device)

    def _illegal(self, allowed: Sequence[frozenset[str]]) -> Tensor:
        row = cache(lambda kinds: [action.kind not in kinds for action in self.actions])
        return self._tensor([row(kinds) for kinds in allowed])

    def prepare(self, sentences: Sequence[Sentence]) -> Batch:
        histories = [derivation(self.task.kind, first_tree(s.targets)) for s in sentences]
        return self._batch([sentence.words for sentence in sentences], histories)

    def _batch(self, sentences: Sequence[Words], histories: list[list[Action]]) -> Batch:
        kind, rows, tops, allowed = self.task.kind, [], [], []
        previous = [[0] * max(map(len, histories)) for _ in histories]
        for owner, (words, actions) in enumerate(zip(sentences, histories, strict=True)):
            state, last = State(), 0
            for step, action in enumerate(actions):
                # A label unseen in training has no action; that step is left unscored.
                previous[owner][step], last = last, self.numbers.get(action, -1)
                rows.append((owner, step, state.shifted, last))
                tops.append(state.top)
                allowed.append(legal_kinds(kind, state, state.shifted == len(words)))
                state = apply(kind, state, action, words)
        owners, steps, positions, gold = self._tensor(rows).unbind(1)
        plan = plan_stacks(tops, self._token, self._label, self.device)
        before, illegal = self._tensor(previous).clamp(min=0), self._illegal(allowed)
        return Batch(self.encode(sentences), before, plan, owners, steps, positions, illegal, gold)

    def _scores(self, stack: Tensor, buffer: Tensor, history: Tensor, illegal: Tensor) -> Tensor:
        scores: Tensor = self.choose(torch.cat([stack, buffer, history], 1))
        return scores.masked_fill(illegal, -torch.inf)

    def _step_scores(self, batch: Batch) -> Tensor:
        buffer = self.encoder(batch.words).states[batch.owner, batch.position]
        history = self.history(self.action_vectors(batch.previous))[0][batch.owner, batch.step]
        return self._scores(self.stack(batch.stacks), buffer, history, batch.illegal).log_softmax(1)

    def log_likelihood(self, batch: Batch) -> Tensor:
        gold = self._step_scores(batch).gather(1, batch.gold.clamp(min=0)[:, None])[:, 0]
        gold = gold.masked_fill(batch.gold < 0, 0)
        return gold.new_zeros(len(batch.words)).index_add(0, batch.owner, gold)

    def decisions(self, sentence: Sentence, words: Words) -> list[Tensor]:
        batch = self._batch([words], [derivation(self.task.kind, first_tree(sentence.targets))])
        scores = self._step_scores(batch)
        return [scores[batch.position == position] for position in range(len(words) + 1)]

    def predict(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[Prediction]:
        kind = self.task.kind
        buffers = self.encoder(self.encode(sentences)).states
        runs = [_Run(index, words) for index, words in enumerate(sentences)]
        vectors: dict[Cell, Tensor] = {}
        stacks: dict[Cell | None, Tensor] = {None: self.stack.push.empty[0]}
        active, chosen, memory = runs, self._tensor([0] * len(runs)), None
        while True:
            history, memory = self.history(self.action_vectors(chosen)[:, None], memory)
            allowed = [self._allowed(run) for run in active]
            live = [index for index, kinds in enumerate(allowed) if kinds]
            if not live:
                break
            active, memory = [active[i] for i in live], (memory[0][:, live], memory[1][:, live])
            self._push([run.state.top for run in active if run.state.top], vectors, stacks)
            scores = self._scores(
                StepLSTM.output(torch.stack([stacks[run.state.top] for run in active])),
                buffers[[run.index for run in active], [run.state.shifted for run in active]],
                history[live, 0],
                self._illegal([allowed[index] for index in live]),
            )
            chosen = scores.float().argmax(1)
            for run, number in zip(active, chosen.tolist(), strict=True):
                action = self.actions[number]
                run.state = apply(kind, run.state, action, run.words)
                run.actions.append(action)
                run.opened = 0 if action == SHIFT else run.opened + (action.kind in ("NT", "UNARY"))
        trees = [closed_tree(kind, run.state, run.words) for run in runs]
        return [
            Prediction(tree, derivation(kind, tree) == run.actions)
            for run, tree in zip(runs, trees, strict=True)
        ]

    def _allowed(self, run: _Run) -> frozenset[str]:
        kinds = legal_kinds(self.task.kind, run.state, run.state.shifted == len(run.words))
        return kinds - {"NT", "UNARY"} if run.opened >= MAX_OPENED_AT_ONCE else kinds

    def _push(
        self, cells: list[Cell], vectors: dict[Cell, Tensor], stacks: dict[Cell | None, Tensor]
    ) -> None:
        """Compute the vector and the stack state of cells that were just pushed."""
        for count in sorted({len(cell.parts) for cell in cells}):
            group = [cell for cell in cells if len(cell.parts) == count]
            if count:
                parts = torch.stack([vectors[part] for cell in group for part in cell.parts])
                labels = self._tensor([self._label(cell) for cell in group])
                made = self.stack.compose(labels, parts.unflatten(0, (len(group), count)))
            else:
                made = self.stack.tokens(self._tensor([self._token(cell) for cell in group]))
            states = self.stack.push(made, torch.stack([stacks[cell.below] for cell in group]))
            vectors.update(zip(group, made, strict=True))
            stacks.update(zip(group, states, strict=True))
