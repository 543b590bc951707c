"""The compiled loops that find the edges of a filled chart. As in `kernels`, none allocates."""

from math import inf
from typing import NamedTuple

import numpy as np

from gardenpath.grammars.chart.kernels import Cells, helper, kernel, span_index
from gardenpath.grammars.chart.tables import EMPTY, LEXICAL, Structure


class Ways(NamedTuple):
    """Ways to build one item. A row is a rule and the item that completes it, or -1 and a split."""

    how: np.ndarray  # (ways, 2)
    weight: np.ndarray


class Search(NamedTuple):
    """What `nearly_best_edges` works in."""

    edges: np.ndarray  # (room, 5): item, start, end, and a row of `Ways`
    pending: np.ndarray  # (2 * room + 1, 3): item, start, end
    is_seen: np.ndarray


@helper
def _stored_at(cells: Cells, item: int, start: int, end: int) -> int:
    """Where the chart has an item, or -1."""
    span = span_index(start, end)
    for index in range(cells.bounds[span, 0], cells.bounds[span, 1]):
        if cells.item[index] == item:
            return index
    return -1


@helper
def _offer(ways: Ways, count: int, rule: int, detail: int, weight: float) -> int:
    ways.how[count, 0] = rule
    ways.how[count, 1] = detail
    ways.weight[count] = weight
    return count + 1


@kernel
def incoming(
    structure: Structure,
    cells: Cells,
    words: np.ndarray,
    item: int,
    start: int,
    end: int,
    ways: Ways,
) -> int:
    """Put each way to build an item into `ways`, and give their number."""
    count = np.int64(0)
    if item >= structure.symbols:
        shorter, symbol = np.int64(structure.parts[item, 0]), structure.parts[item, 1]
        for split in range(start, end + 1):
            weight = cells.symbol_weight[span_index(split, end), symbol]
            index = _stored_at(cells, shorter, start, split) if weight > -inf else -1
            if index >= 0:
                count = _offer(ways, count, np.int64(-1), split, cells.weight[index] + weight)
        return count
    starts, completion = structure.completion_start, structure.completion
    if end - start == 1:
        word = words[start]
        for entry in range(structure.entry_start[word], structure.entry_start[word + 1]):
            if structure.entry[entry, 0] == item:
                rule = np.int64(structure.entry[entry, 1])
                count = _offer(ways, count, rule, np.int64(LEXICAL), structure.rule_weight[rule])
    if end == start:
        for step in range(starts[-2], starts[-1]):
            if completion[step, 0] == item:
                rule = np.int64(completion[step, 1])
                count = _offer(ways, count, rule, np.int64(EMPTY), structure.rule_weight[rule])
    span = span_index(start, end)
    for index in range(cells.bounds[span, 0], cells.bounds[span, 1]):
        body = np.int64(cells.item[index])
        for step in range(starts[body], starts[body + 1]):
            if completion[step, 0] == item:
                rule = np.int64(completion[step, 1])
                weight = cells.weight[index] + structure.rule_weight[rule]
                count = _offer(ways, count, rule, body, weight)
    return count


@helper
def _push(search: Search, height: int, item: int, start: int, end: int) -> int:
    search.pending[height, 0] = item
    search.pending[height, 1] = start
    search.pending[height, 2] = end
    return height + 1


@kernel
def nearly_best_edges(
    structure: Structure,
    cells: Cells,
    words: np.ndarray,
    ways: Ways,
    search: Search,
    slack: float,
    per_node: int,
) -> int:
    """Find the edges within `slack` of the best, from the root down, and give their number.

    It is -1 if `search` has no room for them.
    """
    zero = np.int64(0)
    count, height = zero, _push(search, zero, zero, zero, len(words))
    while height:
        height -= 1
        item = search.pending[height, 0]
        start, end = search.pending[height, 1], search.pending[height, 2]
        index = _stored_at(cells, item, start, end)
        # All empty spans share one list of items, so each has flags of its own, before the others.
        flag = index + cells.bounds[0, 1] * (start if start == end else len(words))
        if search.is_seen[flag]:
            continue
        search.is_seen[flag] = True
        taken, least = 0, cells.weight[index] - slack
        for way in range(incoming(structure, cells, words, item, start, end, ways)):
            if ways.weight[way] < least or taken == per_node:
                continue
            if count == len(search.edges):
                return -1
            detail = ways.how[way, 1]
            search.edges[count, 0] = item
            search.edges[count, 1] = start
            search.edges[count, 2] = end
            search.edges[count, 3] = ways.how[way, 0]
            search.edges[count, 4] = detail
            count, taken = count + 1, taken + 1
            if item >= structure.symbols:
                height = _push(search, height, np.int64(structure.parts[item, 0]), start, detail)
                height = _push(search, height, np.int64(structure.parts[item, 1]), detail, end)
            elif detail >= 0:
                height = _push(search, height, detail, start, end)
    return count
