"""What the discriminative and the generative RNNG (Dyer et al. 2016) share."""

from collections.abc import Generator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn

from gardenpath.models.beam_memory import BeamMemory
from gardenpath.models.beam_search import Beam, BeamSearch, History, Scores
from gardenpath.models.interface import Encoder, Task, Words
from gardenpath.models.spec import DEFAULT_READOUT, Readout
from gardenpath.models.stack_lstm import Plan, StackLSTM
from gardenpath.models.supervised import SupervisedHead, SupervisedOptions
from gardenpath.models.vocabulary import UNKNOWN
from gardenpath.parsing.machine import Cell, State, apply
from gardenpath.parsing.targets import Prediction
from gardenpath.parsing.transitions import FINISH, REDUCE, SHIFT, Action, derivation
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import first_tree
from gardenpath.trees.transforms import UNLABELLED


class ActionOptions(SupervisedOptions):
    size: PositiveInt = 128
    layers: PositiveInt = 2
    dropout: float = Field(0.2, ge=0, lt=1)
    max_opened: PositiveInt = 100


class Batch(NamedTuple):
    words: Tensor  # (batch, positions)
    previous: Tensor  # (batch, steps): the action before each step
    stacks: Plan
    owner: Tensor  # this and the rest have one entry for each step of each sentence
    step: Tensor
    position: Tensor
    illegal: Tensor
    gold: Tensor


def action_inventory(task: Task) -> list[Action]:
    """FINISH comes first, and also stands before the first action of a history."""
    shown = (task.kind.labelled and task.labels) or [UNLABELLED]
    if task.kind.system != "shift-reduce":
        building = [REDUCE, *(Action("NT", label) for label in shown)]
    elif task.kind.labelled:
        building = [Action(k, label) for k in ("REDUCE", "PARTIAL", "UNARY") for label in shown]
    else:
        building = [REDUCE]
    return [FINISH, SHIFT, *building]


class ActionHead(SupervisedHead):
    """Scores actions from summaries of the stack, of the words and of the earlier actions."""

    has_beam = True

    def __init__(
        self, settings: Any, encoder: Encoder, task: Task, word_size: int, composition_layers: int
    ) -> None:
        super().__init__(settings, encoder, task)
        labels = list(dict.fromkeys([UNLABELLED, *task.labels]))
        self.labels = {label: number for number, label in enumerate(labels)}
        self.actions = action_inventory(task)
        self.numbers = {action: number for number, action in enumerate(self.actions)}
        size, layers, tokens = settings.size, settings.layers, len(task.vocabulary) + len(labels)
        self.stack = StackLSTM(size, layers, composition_layers, tokens, len(labels))
        self.action_vectors = nn.Embedding(len(self.actions), size)
        self.history = nn.LSTM(size, size, layers, batch_first=True)
        self.choose = nn.Sequential(
            nn.Dropout(settings.dropout),
            nn.Linear(2 * size + word_size, size),
            nn.ReLU(),
            nn.Linear(size, len(self.actions)),
        )

    def read(self, words: Tensor) -> Tensor:
        """(batch, positions, word_size): the summary of the words at each position."""
        raise NotImplementedError

    def legal(self, state: State, at_end: bool) -> frozenset[str]:
        """The kinds of action that share the probability."""
        raise NotImplementedError

    def beam(self, width: int) -> Beam:
        raise NotImplementedError

    def with_words(self, scores: Tensor, states: Tensor, words: Tensor, rows: Tensor) -> Tensor:
        """The actions' scores, with the cost of generating its word added to these rows' SHIFT."""
        return scores

    def _symbol(self, cell: Cell) -> int:
        """A composed cell's label, or any other's token."""
        if cell.action != SHIFT:
            return self.labels.get(cell.label, 0) + (0 if cell.parts else len(self.task.vocabulary))
        if self.encoder.context.lookback is not None:
            return UNKNOWN  # a word on the stack would outlast the lookback
        return self.task.vocabulary.numbers(cell.trees[0].words())[0]

    def _tensor(self, values: Sequence[object]) -> Tensor:
        return torch.tensor(values, device=self.device)

    def _outside(self, kinds: Sequence[frozenset[str]]) -> Tensor:
        """(rows, actions): whether the action is of none of the row's kinds."""
        places = {each: place for place, each in enumerate(dict.fromkeys(kinds))}
        table = self._tensor([[a.kind not in each for a in self.actions] for each in places])
        return table[self._tensor([places[each] for each in kinds])]

    def _decide(self, stack: Tensor, words: Tensor, history: Tensor) -> tuple[Tensor, Tensor]:
        """The parser's state, and from it the logits of all actions."""
        dropout, mix, relu, output = self.choose
        states = relu(mix(dropout(torch.cat([stack, words, history], 1))))
        return states, output(states)

    def prepare(self, sentences: Sequence[Sentence]) -> Batch:
        histories = [derivation(self.task.kind, first_tree(s.targets)) for s in sentences]
        return self._batch([sentence.words for sentence in sentences], histories)

    def _batch(self, sentences: Sequence[Words], histories: list[list[Action]]) -> Batch:
        rows, tops, legal = [], [], []
        previous = [[0] * max(map(len, histories)) for _ in histories]
        for owner, (words, actions) in enumerate(zip(sentences, histories, strict=True)):
            state, last = State(), 0
            for step, action in enumerate(actions):
                # A label unseen in training has no action; that step is left unscored.
                previous[owner][step], last = last, self.numbers.get(action, -1)
                rows.append((owner, step, state.shifted, last))
                tops.append(state.top)
                legal.append(self.legal(state, state.shifted == len(words)))
                state = apply(self.task.kind, state, action, words)
        owners, steps, positions, gold = self._tensor(rows).unbind(1)
        plan = self.stack.plan(tops, self._symbol)
        before, illegal = self._tensor(previous).clamp(min=0), self._outside(legal)
        return Batch(self.encode(sentences), before, plan, owners, steps, positions, illegal, gold)

    def _step_scores(self, batch: Batch) -> Tensor:
        """(steps, actions): log-probabilities under the gold history."""
        words = self.read(batch.words)[batch.owner, batch.position]
        history = self.history(self.action_vectors(batch.previous))[0][batch.owner, batch.step]
        states, logits = self._decide(self.stack(batch.stacks), words, history)
        scores = logits.masked_fill(batch.illegal, -torch.inf).log_softmax(1)
        shifts = batch.gold == self.numbers[SHIFT]
        return self.with_words(scores, states, batch.words[batch.owner, batch.position], shifts)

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
        return [search.prediction() for search in self.search(sentences, readout.beam)]

    @torch.no_grad()
    def search(self, sentences: Sequence[Words], width: int) -> list[BeamSearch]:
        """Run every sentence's search to its end, scoring all their histories together."""
        words = self.encode(sentences)
        summaries = self.read(words)
        memory = BeamMemory(self.stack, self.history, self.action_vectors.weight, self._symbol)
        searches = [
            BeamSearch(self.task.kind, self.actions, s, self.beam(width)) for s in sentences
        ]
        runs = [search.run() for search in searches]
        waiting = {owner: next(run) for owner, run in enumerate(runs)}
        while waiting:
            asked = [(owner, history) for owner, some in waiting.items() for history in some]
            at = self._tensor([(owner, h.state.shifted) for owner, h in asked]).unbind(1)
            stack, actions = memory.summaries([history for _, history in asked])
            states, logits = self._decide(stack, summaries[at], actions)
            legal = [self.legal(h.state, h.state.shifted == len(sentences[i])) for i, h in asked]
            barred = self._outside([searches[owner].allowed(history) for owner, history in asked])
            # Once rounded to single precision, a row no longer depends on its place in the batch.
            logits = logits.float().to(logits).masked_fill(self._outside(legal), -torch.inf)
            scores = logits.log_softmax(1).masked_fill(barred, -torch.inf)
            costs = torch.zeros_like(scores)
            costs = self.with_words(costs, states, words[at], ~barred[:, self.numbers[SHIFT]])
            rows = iter((scores + costs.float()).tolist())
            waiting = {
                owner: following
                for owner, some in waiting.items()
                if (following := _resumed(runs[owner], list(islice(rows, len(some)))))
            }
        return searches


def _resumed(run: Generator[list[History], Scores, None], scores: Scores) -> list[History]:
    try:
        return run.send(scores)
    except StopIteration:
        return []
