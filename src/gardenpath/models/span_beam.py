"""Word-synchronous beam search over the shift-reduce histories of scored spans.

The tables, and the rank of a history, are those of `span_chart`.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gardenpath.models.span_chart import span_row

Table = NDArray[np.float64]


class History(NamedTuple):
    starts: tuple[int, ...]  # of the subtrees on the stack; the top one is the word just shifted
    score: float  # of the spans closed so far
    widths: tuple[int, ...]  # for each gap, of the node that splits there; 0 while it is open


def beams(scores: Table, keys: Table, queries: Table, width: int) -> Iterator[list[History]]:
    """The histories that survive each of the positions 1 to n, best first."""
    beam = [History((0,), 0.0, ())]
    yield beam
    for end, query in enumerate(queries[:-1], 1):
        ranks, choices = [], []
        for history in beam:
            starts = np.array(history.starts)
            closed = _closed(history, scores, end)
            below = np.append(0, keys[span_row(starts[:-1], starts[1:])] @ query).cumsum()
            ranks.append(closed + below + keys[span_row(starts, end)] @ query)
            choices += [(history, top, score) for top, score in enumerate(closed.tolist())]
        survivors: dict[tuple[int, ...], History] = {}
        for index in np.argsort(-np.concatenate(ranks).astype(np.float32), kind="stable"):
            history, top, score = choices[index]
            stack = (*history.starts[: top + 1], end)
            if stack not in survivors:  # equal stacks have equal futures, so only the best can win
                survivors[stack] = History(stack, score, (*_widths(history, top, end), 0))
                if len(survivors) == width:
                    break
        beam = list(survivors.values())
        yield beam


def beam_widths(scores: Table, keys: Table, queries: Table, width: int) -> list[int]:
    """For each gap, the width of the node that splits there, in the best tree that survives."""
    length = len(queries)
    for beam in beams(scores, keys, queries, width):
        last = beam
    totals = np.array([_closed(history, scores, length)[0] for history in last], np.float32)
    return _widths(last[totals.argmax()], 0, length)


def _closed(history: History, scores: Table, end: int) -> Table:
    """Entry i: the history's score once its subtrees from the i-th on are reduced to one."""
    gains = np.append(scores[span_row(np.array(history.starts), end)][:-1], history.score)
    return gains[::-1].cumsum()[::-1]


def _widths(history: History, top: int, end: int) -> list[int]:
    widths = list(history.widths)
    for start, split in pairwise(history.starts[top:]):
        widths[split - 1] = end - start
    return widths
