"""Linked states that predict the words too.

Each state reads the one before it, and the last ones at which the words beneath or just joined
were on top. It acts before it sees the next word, and then predicts that word, so lookahead must
be 0. That suits arc-standard; `arc-latent` is nearer to Titov & Henderson 2007.

It predicts a word rarer than 1 in 4,000 only by shape and ending, so it gives no surprisal.
"""

from typing import Any

from torch import Tensor, nn

from gardenpath.models.bases.arc_head import ArcPlan
from gardenpath.models.bases.arc_words import WordPredictingHead
from gardenpath.models.interface import Encoder, Task
from gardenpath.parsing.context import Context
from gardenpath.support.errors import InputError


class ArcGenerative(WordPredictingHead):
    generates_words = True

    def __init__(self, settings: Any, encoder: Encoder, task: Task) -> None:
        if encoder.context != Context(None, 0):
            cause = "the arc-generative head generates each word from those before it"
            raise InputError(f"{cause}: lookback must be inf and lookahead 0")
        super().__init__(settings, encoder, task)
        self.next_word = nn.Sequential(
            nn.Dropout(settings.dropout), nn.Linear(settings.size, len(self.classes))
        )

    def features(self, views: Tensor, owners: Tensor, positions: Tensor, plan: ArcPlan) -> Tensor:
        """With the last word read in the place of w[t]."""
        return super().features(views, owners, positions - 1, plan)

    def reading_costs(self, states: Tensor, words: Tensor) -> Tensor:
        classes = words[:, -1].long()
        return -nn.functional.cross_entropy(self.next_word(states), classes, reduction="none")
