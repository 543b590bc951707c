"""The inside algorithm (Baker 1979), and span marginals as its gradient (Eisner 2016)."""

from contextlib import suppress

import torch
from torch import Tensor

from gardenpath.models.pcfg.log_chart import log_cells, log_product
from gardenpath.models.pcfg.scaled_chart import UnderflowError, scaled_inside
from gardenpath.models.pcfg.scores import Scores


def inside(scores: Scores) -> Tensor:
    """(batch,): each sentence's log-probability; minus infinity, with gradient 0, if impossible."""
    return _log_total(scores, _no_bonus(scores))


@torch.enable_grad()
def span_marginals(scores: Scores) -> Tensor:
    """(batch, start, end): the probability that a span of two or more words is a constituent."""
    bonus = _no_bonus(scores).requires_grad_()
    total = _log_total(Scores(*(part.detach() for part in scores)), bonus)
    return torch.autograd.grad(total.sum(), bonus)[0]


def _no_bonus(scores: Scores) -> Tensor:
    batch, length, _ = scores.words.shape
    return scores.words.new_zeros(batch, length + 1, length + 1)


def _log_total(scores: Scores, bonus: Tensor) -> Tensor:
    """The log total of all trees. `bonus` (batch, start, end) is added to those with that span."""
    whole = _whole_spans(scores, bonus)
    return log_product(whole[:, None], scores.roots.expand_as(whole)[..., None]).flatten()


def _whole_spans(scores: Scores, bonus: Tensor) -> Tensor:
    """Inside scores, by the fastest arithmetic in which nothing that matters underflows."""
    for precision in dict.fromkeys([bonus.dtype, torch.float64]):
        with suppress(UnderflowError):
            widened = Scores(*(part.to(precision) for part in scores))
            return scaled_inside(widened, bonus.to(precision)).to(bonus.dtype)
    rows = range(len(bonus))
    return torch.cat([log_cells(scores.sentence(r), log_product, bonus[r])[-1] for r in rows])
