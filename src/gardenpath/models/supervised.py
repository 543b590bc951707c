"""Training on trees, towards likelihood or towards exact match."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Literal

import torch
from pydantic import PositiveFloat
from torch import Tensor, nn

from gardenpath.ceilings.trie import PrefixTrie
from gardenpath.models.interface import Budget, Head, Options
from gardenpath.parsing.machine import run
from gardenpath.trees.corpus import Sentence


class SupervisedOptions(Options):
    loss: Literal["likelihood", "annealed", "attainable"] = "likelihood"
    learning_rate: PositiveFloat = 1e-3
    clip: PositiveFloat = 1.0


class SupervisedHead(Head):
    """Three losses over p, the probability that a network gives to a sentence's whole tree.

    likelihood  -log p. Under limited context it can settle on a tree right for no sentence.
    annealed    (1 - p^q) / q, as q goes from 0 to 1: from likelihood to expected exact match.
    attainable  -log p, on the heaviest set of training sentences that one parser can get right.
    """

    def fit(self, sentences: Sequence[Sentence], budget: Budget) -> Iterator[float]:
        settings = self.settings
        if settings.loss == "attainable":
            sentences = self._attainable(sentences)
        optimiser = torch.optim.Adam(self.parameters(), settings.learning_rate, fused=True)
        batches = self._batches(sentences, budget.batch_size)
        for step, (batch, weights) in zip(range(budget.steps), batches, strict=False):
            progress = step / budget.steps
            optimiser.param_groups[0]["lr"] = settings.learning_rate * min(1, 3 * (1 - progress))
            self.train()
            log_likelihood = self.log_likelihood(batch)
            surprise = -(weights * log_likelihood).sum()
            loss = surprise
            if settings.loss == "annealed" and step:
                power = min(1, 2 * progress)
                loss = -(power * log_likelihood + weights.log()).logsumexp(0) / power
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self.parameters(), settings.clip, foreach=True)
            optimiser.step()
            yield surprise.item()

    def _attainable(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        kind = self.task.kind
        optimum = PrefixTrie(sentences, kind).optimum(self.encoder.context.lookahead)
        kept = []
        for index, blocks in sorted(optimum.derivations.items()):
            words, actions = sentences[index].words, [a for block in blocks for a in block]
            kept.append(Sentence(words, sentences[index].weight, run(kind, actions, words)))
        return kept

    def _batches(self, sentences: Sequence[Sentence], size: int) -> Iterator[tuple[Any, Tensor]]:
        """Endless passes, in a new order each, over fixed batches of similar length."""
        shuffled = [sentences[index] for index in torch.randperm(len(sentences)).tolist()]
        # Sorting within pools keeps padding low and still mixes short and long sentences.
        groups = []
        for start in range(0, len(shuffled), 4 * size):
            pool = sorted(shuffled[start : start + 4 * size], key=lambda s: len(s.words))
            groups += [pool[first : first + size] for first in range(0, len(pool), size)]
        scale = len(groups) / sum(sentence.weight for sentence in sentences)
        prepared: dict[int, tuple[Any, Tensor]] = {}
        for _ in count():
            for index in torch.randperm(len(groups)).tolist():
                if index not in prepared:
                    weights = [float(sentence.weight * scale) for sentence in groups[index]]
                    batch = self.prepare(groups[index])
                    prepared[index] = batch, torch.tensor(weights, device=self.device)
                yield prepared[index]
