"""Training by gradient descent on batches of sentences, which most heads share."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any, ClassVar

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor, nn

from gardenpath.models.interface import Budget, Head, Options
from gardenpath.models.training.progress import Progress
from gardenpath.trees.corpus import Sentence

_BATCHES_KEPT = 2000  # prepared batches; past this, they are prepared again on each pass


def descend(head: Head, optimiser: torch.optim.Optimizer, loss: Tensor, clip: float) -> None:
    optimiser.zero_grad()
    if loss.requires_grad:
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(head.parameters(), clip, foreach=True)
        optimiser.step()


class DescentOptions(Options):
    learning_rate: PositiveFloat = 1e-3
    clip: PositiveFloat = 1.0
    pool: PositiveInt = 4  # batches whose sentences are sorted by length together


class DescentHead(Head):
    """Adam on the weighted negative `log_likelihood`. Each method below `fit` may be replaced."""

    Settings: ClassVar[type[Options]] = DescentOptions

    def fit(
        self, sentences: Sequence[Sentence], budget: Budget, progress: Progress
    ) -> Iterator[float]:
        optimiser, random = progress.tracked(self.optimiser()), progress.generator()
        groups = self.groups(sentences, budget.batch_size, random)
        scale = len(groups) / sum(sentence.weight for group in groups for sentence in group)
        order = (i for _ in count() for i in torch.randperm(len(groups), generator=random).tolist())
        prepared: dict[int, tuple[Any, Tensor]] = {}
        for step, index in islice(enumerate(order), progress.steps, budget.steps):
            batch, weights = prepared.get(index) or self._weighted(groups[index], scale)
            if len(prepared) < _BATCHES_KEPT:
                prepared[index] = batch, weights
            for group in optimiser.param_groups:
                group["lr"] = self.settings.learning_rate * self.schedule(step / budget.steps)
            self.train()
            loss, surprise = self.objective(batch, weights, step / budget.steps)
            descend(self, optimiser, loss, self.settings.clip)
            yield surprise.item()

    def _weighted(self, group: Sequence[Sentence], scale: Any) -> tuple[Any, Tensor]:
        weights = [float(sentence.weight * scale) for sentence in group]
        return self.prepare(group), torch.tensor(weights, device=self.device)

    def optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), fused=True)

    def schedule(self, done: float) -> float:
        """The learning rate's factor, when this fraction of the training is done."""
        return min(1, 3 * (1 - done))

    def objective(self, batch: Any, weights: Tensor, done: float) -> tuple[Tensor, Tensor]:
        """What to minimise, and the negative log-likelihood to report."""
        surprise = -(weights * self.log_likelihood(batch)).sum()
        return surprise, surprise

    def groups(
        self, sentences: Sequence[Sentence], size: int, random: torch.Generator
    ) -> list[Sequence[Sentence]]:
        """Fixed batches. Sorting within pools keeps padding low and still mixes the lengths."""
        shuffled = [sentences[i] for i in torch.randperm(len(sentences), generator=random).tolist()]
        groups: list[Sequence[Sentence]] = []
        pooled = self.settings.pool * size
        for start in range(0, len(shuffled), pooled):
            pool = sorted(shuffled[start : start + pooled], key=lambda s: len(s.words))
            groups += [pool[first : first + size] for first in range(0, len(pool), size)]
        return groups
