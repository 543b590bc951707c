"""Runs searches on a network's scores: many sentences side by side, or one as its words arrive."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import Any

import torch
from torch import Tensor

from gardenpath.models.decoding.beam_search import BeamSearch, History, Run, Scorer
from gardenpath.models.spec import MAX_WORDS

# Given histories and the place of each one's search: (histories, actions), as in `Scores`.
Scoring = Callable[[list[int], list[History]], Tensor]


def run_searches(
    searches: Sequence[BeamSearch], scoring: Scoring, guides: Sequence[tuple[int, ...]]
) -> None:
    if searches[0].beam.is_greedy and not guides:
        return _run_greedily(searches, scoring)
    runs = [search.run(guides[owner] if guides else None) for owner, search in enumerate(searches)]
    run_together(runs, scoring, searches[0])


def run_together(runs: Sequence[Run], scoring: Scoring, pruning: BeamSearch | None = None) -> None:
    """Score in one batch all that the runs ask for, less what the beam of `pruning` would drop."""
    waiting = {owner: first for owner, run in enumerate(runs) if (first := next(run, None))}
    while waiting:
        owners = [owner for owner, some in waiting.items() for _ in some]
        scores = scoring(owners, [history for some in waiting.values() for history in some])
        rows = iter((_without_hopeless(scores, pruning) if pruning else scores).tolist())
        for owner, some in list(waiting.items()):
            try:
                waiting[owner] = runs[owner].send(list(islice(rows, len(some))))
            except StopIteration:
                del waiting[owner]


def _run_greedily(searches: Sequence[BeamSearch], scoring: Scoring) -> None:
    """The same as a beam of 1, in a fraction of the time."""
    owners = list(range(len(searches)))
    while owners:
        scores = scoring(owners, [searches[owner].survivors[0] for owner in owners])
        best, actions = scores.max(1)
        steps = zip(owners, actions.tolist(), best.tolist(), strict=True)
        owners = [owner for owner, action, score in steps if searches[owner].take(action, score)]


def _without_hopeless(scores: Tensor, search: BeamSearch) -> Tensor:
    """Bar each action that a whole beam of the same history's others would push out."""
    ends = torch.tensor(search.ends, device=scores.device)
    width = max(search.beam.words, search.beam.actions)
    for group in ends, ~ends:
        among = scores.masked_fill(~group, -torch.inf)
        least = among.topk(min(width, len(ends))).values[:, -1:]
        scores = scores.masked_fill(group & (scores < least), -torch.inf)
    return scores


def growing_scorers(
    read_next: Callable[[int, Any], tuple[Tensor, Any]],
    views_of: Callable[[Tensor, Tensor], Any],
    scorer_of: Callable[[Any], Scorer],
) -> Iterator[Scorer]:
    """A head's scorer at each position of a sentence whose states arrive one at a time.

    Views that are one tensor get a new row in place, so that one scorer serves the sentence.
    Any others are made again from all the states, for a new scorer.
    """
    states, memory = read_next(0, None)
    no_words = torch.tensor([0], device=states.device)  # the length that goes with a single state
    views = views_of(states, no_words)
    if isinstance(views, Tensor):
        first = views.shape[1] - 1  # the row of position 0
        views = torch.cat([views, views.new_zeros(1, MAX_WORDS, *views.shape[2:])], 1)
    scorer = scorer_of(views)
    for place in count(1):
        yield scorer
        state, memory = read_next(place, memory)
        if isinstance(views, Tensor):
            views[:, first + place] = views_of(state, no_words)[:, -1]
        else:
            states = torch.cat([states, state], 1)
            scorer = scorer_of(views_of(states, torch.tensor([place], device=states.device)))
