"""What the transition parsers for dependency trees share: the features of a configuration."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gardenpath.models.bases.action_choice import ActionChooser
from gardenpath.models.bases.supervised import SupervisedOptions
from gardenpath.models.decoding.beam_search import Beam, BeamSearch, Choice, History
from gardenpath.models.decoding.unshifting import repaired_trees
from gardenpath.models.interface import Encoder, Options, Task
from gardenpath.models.layers.arc_labels import ArcLabels
from gardenpath.models.layers.perceptron import state_size
from gardenpath.models.spec import Rate
from gardenpath.parsing.arc_system import NO_WORD, node_of
from gardenpath.parsing.kinds import ParserKind, Prediction
from gardenpath.parsing.stack import Cell
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.dependencies import DependencyTree

_STACK_SLOTS, _DEPENDENT_SLOTS = 3, 5
_NO_WORD, _NO_LABEL = 0, 1  # a slot's first two symbols; the labels follow


class ArcOptions(SupervisedOptions):
    size: PositiveInt = 128
    dropout: Rate = 0.2
    dependents: bool = True  # whether the features show the arcs made so far


class ArcPlan(NamedTuple):
    slots: Tensor  # (stacks, slots, 2): a word's number, and a symbol
    own: Any = None  # of a subclass


class ArcHead(ActionChooser):
    """It reads the encoder's states at w[t] and at the top three words of the stack.

    With `dependents` it also reads the outermost dependents of the top two and of w[t], and the
    label of each word that has a head. In training it also predicts each word's tag.
    """

    Settings: ClassVar[type[Options]] = ArcOptions
    label_inventory = staticmethod(ArcLabels.inventory)

    @classmethod
    def serves(cls, kind: ParserKind) -> bool:
        return kind.builds_dependencies

    def __init__(self, settings: Any, encoder: Encoder, task: Task) -> None:
        encoder.context.require_unbounded_lookback("a word may wait on the stack for any time")
        names = ArcLabels(task.labels)
        super().__init__(settings, encoder, task, list(names.arcs))
        self.names = names
        shown = names.arcs if settings.dependents else {}
        self.label_symbols = {label: _NO_LABEL + 1 + number for label, number in shown.items()}
        self.symbol_count = _NO_LABEL + 1 + len(shown)
        self.slot_count = _STACK_SLOTS + (_DEPENDENT_SLOTS if settings.dependents else 0)
        inputs, size = state_size(encoder), settings.size
        self.project = nn.Linear(inputs, (self.slot_count + 1) * size, bias=False)
        self.symbols = nn.EmbeddingBag(self.slot_count * self.symbol_count, size, mode="sum")
        nn.init.normal_(self.symbols.weight, std=0.1)
        self.choose = nn.Sequential(
            nn.Dropout(settings.dropout), nn.Linear(size, len(self.actions))
        )
        self.tagger = nn.Linear(inputs, max(len(names.tags), 1))

    def views(self, states: Tensor, lengths: Tensor) -> Any:
        """(batch, 1 + positions, slots + 1, size): what a word adds in each slot. 0 is no word."""
        projected = nn.functional.pad(self.project(states), (0, 0, 1, 0))
        return torch.unflatten(projected, 2, (self.slot_count + 1, -1))

    def features(self, views: Any, owners: Tensor, positions: Tensor, plan: ArcPlan) -> Tensor:
        """(stacks, size). The last slot is that of the word after so many `positions`."""
        slots = plan.slots
        order = torch.arange(self.slot_count + 1, device=views.device)
        words = torch.cat([slots[..., 0], positions[:, None] + 1], 1)
        rows = (owners[:, None] * views.shape[1] + words) * len(order) + order
        summed = nn.functional.embedding_bag(rows, views.flatten(0, 2), mode="sum")
        features: Tensor = summed + self.symbols(slots[..., 1] + order[:-1] * self.symbol_count)
        return features

    def plan(self, tops: Sequence[Cell]) -> ArcPlan:
        values: list[int] = []
        symbols, shows_dependents = self.label_symbols, self.settings.dependents
        for top in tops:
            first, second = node_of(top), node_of(top.below)
            nodes = [first, second, node_of(top.below.below)]
            if shows_dependents:
                sides = first.left, first.right, second.left, second.right, first.waiting
                nodes += [side[-1] if side else NO_WORD for side in sides]
            for node in nodes:
                values += node.word, symbols.get(node.label, _NO_LABEL) if node.word else _NO_WORD
        return ArcPlan(self.tensor(values).view(-1, self.slot_count, 2))

    def decide(self, summed: Tensor) -> Choice:
        states = summed.relu()
        return Choice(states, self.choose(states))

    def choice(self, views: Any, owners: Tensor, positions: Tensor, plan: ArcPlan) -> Choice:
        return self.decide(self.features(views, owners, positions, plan))

    def beam(self, width: int) -> Beam:
        return Beam(width, width, max_opened=0, fast_track=self.generates_words)

    def tag_targets(self, sentences: Sequence[Sentence], words: Tensor) -> Tensor:
        return self.names.tag_targets(sentences, words)

    def predictions(self, searches: Sequence[BeamSearch]) -> list[Prediction]:
        """The tree of a dead end is repaired. It is not `decided`, as a forced one is not."""
        repaired = iter(self._repaired([search for search in searches if not search.survivors]))
        predictions = []
        for search in searches:
            tree, decided = search.prediction() if search.survivors else (next(repaired), False)
            assert isinstance(tree, DependencyTree)
            predictions.append(Prediction(self.names.with_root(tree), decided))
        return predictions

    @torch.no_grad()
    def _repaired(self, stuck: Sequence[BeamSearch]) -> list[DependencyTree]:
        if not stuck:
            return []
        sentences = [search.words for search in stuck]
        lengths = self.tensor(list(map(len, sentences)))
        choose = self.scorer(self.views(self.read(self.encode(sentences)), lengths))

        def scores(owners: list[int], histories: list[History]) -> Tensor:
            positions = self.tensor([history.state.shifted for history in histories])
            return choose(histories, self.tensor(owners), positions).logits.float()

        return repaired_trees(stuck, scores)
