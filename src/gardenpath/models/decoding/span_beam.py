"""Word-synchronous beam search over the shift-reduce histories of scored spans.

The tables, and the rank of a history, are those of `span_chart`.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gardenpath.models.decoding.span_chart import Split, span_row

Table = NDArray[np.float64]


class History(NamedTuple):
    starts: tuple[int, ...] = (0,)  # of the subtrees on the stack; the top one is a single word
    closed: tuple[Split, ...] = ()
    score: float = 0.0  # of the closed spans

    def reduced(self, top: int, end: int) -> tuple[Split, ...]:
        """The closed spans, once the subtrees from the `top`-th on are reduced to one."""
        return *self.closed, *((start, split, end) for start, split in pairwise(self.starts[top:]))


def survivors(scores: Table, keys: Table, queries: Table, width: int) -> list[History]:
    """The best histories, best first, after a word for each query and one more."""
    beam = [History()]
    for end, query in enumerate(queries, 1):
        ranks, choices = [], []
        for history in beam:
            # Entry i of each array is for reducing the subtrees from the i-th on, and shifting.
            starts = np.array(history.starts)
            tops = span_row(starts, end)
            closed = np.append(scores[tops[:-1]], history.score)[::-1].cumsum()[::-1]
            below = np.append(0, keys[span_row(starts[:-1], starts[1:])] @ query).cumsum()
            ranks.append(closed + below + keys[tops] @ query)
            choices += [(history, top, score) for top, score in enumerate(closed.tolist())]
        order = np.argsort(-np.concatenate(ranks).astype(np.float32), kind="stable")
        beam = [
            History((*history.starts[: top + 1], end), history.reduced(top, end), score)
            for history, top, score in (choices[index] for index in order[:width])
        ]
    return beam


def best_survivor(beam: list[History], scores: Table, length: int) -> tuple[Split, ...]:
    """Finish each history, and choose the tree whose spans have the greatest sum of `scores`."""
    trees = [history.reduced(0, length) for history in beam]
    totals = [scores[[span_row(start, end) for start, _, end in tree]].sum() for tree in trees]
    return trees[np.array(totals, np.float32).argmax()]
