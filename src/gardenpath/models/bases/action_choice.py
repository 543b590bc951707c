"""What every transition parser shares: legal actions, their likelihood, and beam search."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, final

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gardenpath.models.bases.supervised import SupervisedHead, SupervisedOptions
from gardenpath.models.decoding import batched_search
from gardenpath.models.decoding.beam_search import Beam, BeamSearch, Choice, History, Scorer
from gardenpath.models.interface import Encoder, Options, Task, Words
from gardenpath.models.layers.perceptron import label_loss
from gardenpath.models.spec import DEFAULT_READOUT, Readout
from gardenpath.parsing.actions import FINISH, Action
from gardenpath.parsing.holdings import Following, Holdings, StackItems, of_derivation
from gardenpath.parsing.kinds import ParserKind, Prediction
from gardenpath.parsing.stack import Cell, State
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import first_tree
from gardenpath.trees.transforms import UNLABELLED


class ChoiceOptions(SupervisedOptions):
    max_opened: PositiveInt = 100


class Steps(NamedTuple):
    """Every step of a batch's gold derivations."""

    words: Tensor  # (batch, positions)
    lengths: Tensor  # (batch,)
    previous: Tensor  # (batch, steps): the action before each step
    plan: Any  # the head's own
    owner: Tensor  # this and the rest have one entry for each step of each sentence
    step: Tensor
    position: Tensor
    illegal: Tensor
    gold: Tensor
    sentences: Sequence[Sentence] = ()  # this and the next only in training
    tags: Tensor | None = None  # (batch, positions)


class ActionChooser(SupervisedHead):
    """A head that chooses actions, in training and in a search.

    A subclass that needs only the stack defines `choice`. One that remembers earlier steps defines
    `gold_choices` and `scorer` instead.
    """

    Settings: ClassVar[type[Options]] = ChoiceOptions
    has_beam = True
    generates_words: ClassVar[bool] = False  # if so, it defines `reading_costs`
    tagger: nn.Linear  # of a subclass that defines `tag_targets`

    @classmethod
    def serves(cls, kind: ParserKind) -> bool:
        return not kind.builds_dependencies

    def __init__(
        self, settings: Any, encoder: Encoder, task: Task, labels: Sequence[str] | None = None
    ) -> None:
        """`labels` are those that actions may have, if the task's include others."""
        super().__init__(settings, encoder, task)
        labels = task.labels if labels is None else labels
        self.labels = {name: n for n, name in enumerate(dict.fromkeys([UNLABELLED, *labels]))}
        named = labels if task.kind.labelled and labels else [UNLABELLED]
        # FINISH comes first, and also stands before a history's first action.
        self.actions = [FINISH, *task.kind.transitions.actions(named)]
        self.numbers = {action: number for number, action in enumerate(self.actions)}
        reads_word = task.kind.transitions.reads_word
        self.reading = [number for action, number in self.numbers.items() if reads_word(action)]

    def read(self, words: Tensor) -> Tensor:
        """(batch, positions, size): the state at each position."""
        states: Tensor = self.encoder(words).states
        return states

    def read_next(self, words: Words, place: int, memory: Any) -> tuple[Tensor, Any]:
        """(1, 1, size): the state at the word at `place`, and the memory for the next."""
        encoding, memory = self.encode_next(words, place, memory)
        return encoding.states, memory

    def views(self, states: Tensor, lengths: Tensor) -> Any:
        """What the choices need of the states, worked out once for all steps.

        If that is one tensor, it ends in a row for each position, made from that state alone.
        """
        return states

    def plan(self, tops: Sequence[Cell]) -> Any:
        """What the choices need of these stacks."""
        return None

    def choice(self, views: Any, owners: Tensor, positions: Tensor, plan: Any) -> Choice:
        raise NotImplementedError

    def gold_choices(self, batch: Steps, views: Any) -> Choice:
        return self.choice(views, batch.owner, batch.position, batch.plan)

    def scorer(self, views: Any) -> Scorer:
        return lambda histories, owners, positions: self.choice(
            views, owners, positions, self.plan([history.state.top for history in histories])
        )

    def tag_targets(self, sentences: Sequence[Sentence], words: Tensor) -> Tensor | None:
        """The tags that it also learns to predict, if any."""
        return None

    @final
    def legal(self, state: State, at_end: bool) -> frozenset[str]:
        """The kinds of action that share the probability."""
        system = self.task.kind.transitions
        if self.generates_words:  # where the sentence ends is then the model's own choice
            return system.legal(state, False) | system.legal(state, True)
        return system.legal(state, at_end)

    def beam(self, width: int) -> Beam:
        """How to search at this width. With no fast track, a beam of 1 is greedy."""
        forgets = self.encoder.context.lookback is not None
        return Beam(width, width, self.settings.max_opened, forgets=forgets)

    def reading_costs(self, states: Tensor, words: Tensor) -> Tensor:
        """(rows,): the log-probability of generating each row's word."""
        raise NotImplementedError

    def search_costs(self, states: Tensor, words: Tensor, reads: Tensor) -> Tensor:
        """What a search adds to the actions' log-probabilities. It must not be above 0."""
        costs = states.new_zeros(len(states), len(self.actions))
        return self._with_words(costs, states, words, reads) if self.generates_words else costs

    def _with_words(self, scores: Tensor, states: Tensor, words: Tensor, rows: Tensor) -> Tensor:
        """The actions' scores, with these rows' cost of generating the word added to reading it."""
        places = rows.nonzero()[:, 0]
        if not len(places):
            return scores
        costs = self.reading_costs(states[places], words[places])
        entries = places[:, None], self.tensor(self.reading)
        return scores.index_put(entries, costs[:, None], accumulate=True)

    def tensor(self, values: Sequence[object]) -> Tensor:
        return torch.tensor(values, device=self.device)

    def _outside(self, kinds: Sequence[frozenset[str]]) -> Tensor:
        """(rows, actions): whether the action is of none of the row's kinds."""
        places = {each: place for place, each in enumerate(dict.fromkeys(kinds))}
        table = self.tensor([[a.kind not in each for a in self.actions] for each in places])
        return table[self.tensor([places[each] for each in kinds])]

    def prepare(self, sentences: Sequence[Sentence]) -> Steps:
        system = self.task.kind.transitions
        histories = [system.derivation(first_tree(sentence.targets)) for sentence in sentences]
        steps = self._steps([sentence.words for sentence in sentences], histories)
        return steps._replace(sentences=sentences, tags=self.tag_targets(sentences, steps.words))

    def _steps(self, sentences: Sequence[Words], histories: list[list[Action]]) -> Steps:
        system, rows, legal, tops = self.task.kind.transitions, [], [], []
        previous = [[0] * max(map(len, histories)) for _ in histories]
        for owner, (words, actions) in enumerate(zip(sentences, histories, strict=True)):
            state, last = State(), 0
            for step, action in enumerate(actions):
                # A label unseen in training has no action; that step is left unscored.
                previous[owner][step], last = last, self.numbers.get(action, -1)
                rows.append((owner, step, state.shifted, last))
                tops.append(state.top)
                legal.append(self.legal(state, state.shifted == len(words)))
                state = system.apply(state, action, words)
        owners, steps, positions, gold = self.tensor(rows).unbind(1)
        before, illegal = self.tensor(previous).clamp(min=0), self._outside(legal)
        inputs, lengths = self.encode(sentences), self.tensor(list(map(len, sentences)))
        plan = self.plan(tops)
        return Steps(inputs, lengths, before, plan, owners, steps, positions, illegal, gold)

    def _step_scores(self, batch: Steps, choice: Choice) -> Tensor:
        """(steps, actions): log-probabilities under the gold history."""
        scores = choice.logits.masked_fill(batch.illegal, -torch.inf).log_softmax(1)
        if not self.generates_words:
            return scores
        words = batch.words[batch.owner, batch.position]
        reads = torch.isin(batch.gold, self.tensor(self.reading))
        return self._with_words(scores, choice.states, words, reads)

    def gold_log_likelihood(self, batch: Steps, choice: Choice) -> Tensor:
        gold = self._step_scores(batch, choice).gather(1, batch.gold.clamp(min=0)[:, None])[:, 0]
        gold = gold.masked_fill(batch.gold < 0, 0)
        return gold.new_zeros(len(batch.words)).index_add(0, batch.owner, gold)

    def log_likelihood(self, batch: Steps) -> Tensor:
        states = self.read(batch.words)
        tagging = 0 if batch.tags is None else label_loss(self.tagger(states), batch.tags)
        choice = self.gold_choices(batch, self.views(states, batch.lengths))
        return self.gold_log_likelihood(batch, choice) - tagging

    def predict(
        self, sentences: Sequence[Words], readout: Readout = DEFAULT_READOUT
    ) -> list[Prediction]:
        return self._searched(sentences, readout.beam)[1]

    def _searched(
        self, sentences: Sequence[Words], width: int
    ) -> tuple[list[BeamSearch], list[Prediction]]:
        known = {} if self.remembered is None else self.remembered
        if (key := (tuple(map(tuple, sentences)), width)) not in known:
            searches = self.search(sentences, width)
            known[key] = searches, self.predictions(searches)
        found: tuple[list[BeamSearch], list[Prediction]] = known[key]
        return found

    def predictions(self, searches: Sequence[BeamSearch]) -> list[Prediction]:
        """Of searches that have ended."""
        return [search.prediction() for search in searches]

    def holdings(self, sentences: Sequence[Words], readout: Readout) -> list[Holdings]:
        found = []
        for search, prediction in zip(*self._searched(sentences, readout.beam), strict=True):
            states = list(map(search.leader, range(len(search.words))))
            found.append(of_derivation(search.system, states, prediction.tree))
        return found

    def follow(self, words: Words, readout: Readout) -> Following:
        system = self.task.kind.transitions
        search = BeamSearch(system, self.actions, words, self.beam(readout.beam))
        items, read_next = StackItems(system), partial(self.read_next, words)
        scorers = batched_search.growing_scorers(read_next, self.views, self.scorer)
        for place, choose in enumerate(scorers):
            word = self.encode([tuple(words[place : place + 1])])[0, 0]
            inputs = word.expand(1, place + 1, *word.shape)  # only the last is read
            scoring = self._scoring([search], choose, inputs)
            batched_search.run_together([search.run_position()], scoring, search)
            if place == len(words):
                break
            yield items(search.leader(place))
        return self.predictions([search])[0].tree

    @torch.no_grad()
    def search(
        self, sentences: Sequence[Words], width: int, guides: Sequence[tuple[int, ...]] = ()
    ) -> list[BeamSearch]:
        """Run every sentence's search, scoring all their histories together.

        A search with a guide, which is a whole derivation, stops where that leaves its beam.
        """
        system, beam = self.task.kind.transitions, self.beam(width)
        searches = [BeamSearch(system, self.actions, sentence, beam) for sentence in sentences]
        words, lengths = self.encode(sentences), self.tensor(list(map(len, sentences)))
        choose = self.scorer(self.views(self.read(words), lengths))
        batched_search.run_searches(searches, self._scoring(searches, choose, words), guides)
        return searches

    def _scoring(
        self, searches: Sequence[BeamSearch], choose: Scorer, words: Tensor
    ) -> batched_search.Scoring:
        """`words` are these sentences' inputs, as `encode` makes them."""
        system = self.task.kind.transitions

        def scores(owners: list[int], histories: list[History]) -> Tensor:
            asked = list(zip(owners, histories, strict=True))
            at = self.tensor(owners), self.tensor([history.state.shifted for history in histories])
            states, logits = choose(histories, *at)
            illegal = barred = self._outside([searches[i].allowed(h) for i, h in asked])
            if self.generates_words or system.opening:  # otherwise `legal` is just what is allowed
                legal = [
                    self.legal(h.state, h.state.shifted == len(searches[i].words)) for i, h in asked
                ]
                illegal = self._outside(legal)
            # Rounded from double precision, a row no longer depends on its place in the batch.
            logits = logits.float().to(logits).masked_fill(illegal, -torch.inf)
            costs = self.search_costs(states, words[at], ~barred[:, self.reading].all(1))
            return logits.log_softmax(1).masked_fill(barred, -torch.inf) + costs.float()

        return scores
