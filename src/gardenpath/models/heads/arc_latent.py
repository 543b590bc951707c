"""Linked latent states that generate the tags, the words and the arcs.

It is after Titov & Henderson 2007, for arc-eager only. Each step has `size` binary latent
variables, of which it keeps the means. They depend on the features and on three earlier steps:
the one before, and the last ones at which the present top and the word beneath it were on top.
Once a step's action is known, a mean-field update corrects its means, and later steps read those.

The encoder serves only to tag the words. The parser reads each word with its likeliest tag, and
predicts both as the word becomes the next one. A beam then prefers the histories that expected
them. A word rarer than 1 in 4,000 is known only by shape and ending, so it gives no surprisal.

It chooses an arc and its label at once, and takes one step of the update without iterating.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from gardenpath.models.bases.action_choice import Steps
from gardenpath.models.bases.arc_head import ArcPlan
from gardenpath.models.bases.arc_recurrence import Links
from gardenpath.models.bases.arc_words import WordPredictingHead
from gardenpath.models.decoding.beam_search import Choice
from gardenpath.models.interface import Encoder, Task, Words
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.stack import Cell, State


class ArcLatent(WordPredictingHead):
    """The variables are 1 or -1, so a mean is the tanh of a field.

    A memory has the step's field, the corrected means of the step before, the tag of a word that
    has just become the next one (or else -1), the expected weights of the step's action, and the
    means of the cell below. The first three are its state.
    """

    @classmethod
    def serves(cls, kind: ParserKind) -> bool:
        return kind.builds_dependencies and not kind.transitions.joins_pairs

    def __init__(self, settings: Any, encoder: Encoder, task: Task) -> None:
        super().__init__(settings, encoder, task)
        size, tags, classes = settings.size, self.tagger.out_features, len(self.classes)
        self.parts = [size, size, 1, size, size]
        self.memory_size = sum(self.parts)
        self.word_vectors, self.tag_vectors = nn.Embedding(classes, size), nn.Embedding(tags, size)
        for table in self.word_vectors, self.tag_vectors:
            nn.init.normal_(table.weight, std=0.3)
        self.tagger = nn.Linear(self.tagger.in_features + size, tags)
        self.project = nn.Linear(size, self.project.out_features, bias=False)
        self.dropout = nn.Dropout(settings.dropout)
        self.next_tag = nn.Linear(size, tags + 1)  # the last is the sentence's end
        self.next_word = nn.Linear(2 * size, classes)
        # By action: whether a new position follows it. Action 0 stands before the first.
        ends = [task.kind.transitions.ends_block(action) for action in self.actions]
        self.register_buffer("ends", torch.tensor(ends), persistent=False)

    def read(self, words: Tensor) -> Tensor:
        return self._with_own_vectors(super().read(words), words)

    def read_next(self, words: Words, place: int, memory: Any) -> tuple[Tensor, Any]:
        state, memory = super().read_next(words, place, memory)
        word = self.encode([tuple(words[place : place + 1])])[:, :1]
        return self._with_own_vectors(state, word), memory

    def _with_own_vectors(self, states: Tensor, words: Tensor) -> Tensor:
        """The encoder's states, and after them the parser's own vector of each word."""
        own = self.word_vectors(words[..., -1].long().clamp(min=0))
        return torch.cat([states, self.dropout(own)], 2)

    def views(self, states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Of the encoder's states only the tags are left."""
        tags = self.tagger(states).float().argmax(2)
        vectors = states[..., -self.settings.size :] + self.tag_vectors(tags)
        return super().views(vectors, lengths), tags

    def plan(self, tops: Sequence[Cell]) -> ArcPlan:
        """Its own part ends with the illegal actions. At the end there is no choice to correct."""
        plan, system = super().plan(tops), self.task.kind.transitions
        illegal = self._outside([system.legal(State(top), at_end=False) for top in tops])
        return plan._replace(own=torch.cat([plan.own, illegal.long()], 1))

    def features(self, views: Any, owners: Tensor, positions: Tensor, plan: ArcPlan) -> Tensor:
        """With the tag of w[t] and the illegal actions after them."""
        by_slot, tags = views
        features = super().features(by_slot, owners, positions, plan)
        tag, illegal = tags[owners, positions, None], plan.own[:, -len(self.actions) :]
        return torch.cat([features, tag.to(features), illegal.to(features)], 1)

    def remember(self, links: Links) -> Tensor:
        size = self.settings.size
        features, tag, illegal = links.features.split([size, 1, len(self.actions)], 1)
        last_field, _, _, last_expected, last_below = links.previous.split(self.parts, 1)
        weights, biases = self.choose.parameters()
        # The update adds the gradient of the action's log-probability with respect to the means.
        before = (last_field + weights[links.action] - last_expected).tanh()
        has_read = self.get_buffer("ends")[links.action, None]
        below = before.where(has_read, links.joined[:, -size:])
        below = below * (links.action[:, None] > 0)  # nothing is beneath the empty stack
        linked = torch.cat([before, below, last_below * ~has_read], 1)
        field = features + self.last_actions(links.action) + self.links(linked)
        logits = nn.functional.linear(field.tanh(), weights, biases)
        expected = logits.masked_fill(illegal > 0, -torch.inf).softmax(1) @ weights
        return torch.cat([field, before, tag.masked_fill(~has_read, -1), expected, below], 1)

    def state_of(self, memories: Tensor) -> Tensor:
        return memories[:, : sum(self.parts[:3])]

    def decide(self, summed: Tensor) -> Choice:
        return Choice(summed, self.choose(summed[:, : self.settings.size].tanh()))

    def word_costs(self, states: Tensor, words: Tensor) -> Tensor:
        """(rows, 1): at a position's first step, the log-probability of w[t] with its tag."""
        _, before, new_tags = states.split(self.parts[:3], 1)
        rows = (new_tags >= 0).nonzero()[:, 0]
        before, tags, classes = before[rows], new_tags[rows, 0].long(), words[rows, -1].long()
        is_end, end = classes < 0, self.next_tag.out_features - 1
        with_tag = torch.cat([self.dropout(before), self.tag_vectors(tags)], 1)
        surprise = nn.functional.cross_entropy
        costs = surprise(self.next_tag(before), tags.masked_fill(is_end, end), reduction="none")
        costs += surprise(self.next_word(with_tag), classes, ignore_index=-1, reduction="none")
        return torch.zeros_like(new_tags).index_put((rows,), -costs[:, None])

    def search_costs(self, states: Tensor, words: Tensor, reads: Tensor) -> Tensor:
        return self.word_costs(states, words)

    def _step_scores(self, batch: Steps, choice: Choice) -> Tensor:
        costs = self.word_costs(choice.states, batch.words[batch.owner, batch.position])
        return super()._step_scores(batch, choice) + costs
