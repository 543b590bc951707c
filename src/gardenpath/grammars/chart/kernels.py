"""The compiled loops of the chart. All weights are natural logarithms."""

from math import exp, inf, log
from typing import NamedTuple

import numpy as np
from numba import njit

from gardenpath.grammars.chart.tables import EMPTY, LEXICAL, Closure, Structure


class Cells(NamedTuple):
    """Each span's items as a sparse list, and its symbols again as a dense row."""

    bounds: np.ndarray  # (spans, 2), into `item` and `weight`
    item: np.ndarray
    weight: np.ndarray
    symbol_weight: np.ndarray  # (spans, symbols)


@njit(inline="always")
def span_index(start: int, end: int) -> int:
    return end * (end + 1) // 2 + start


@njit(inline="always")
def _add(
    peak: np.ndarray,
    ratio: np.ndarray,
    touched: np.ndarray,
    count: int,
    item: int,
    weight: float,
    summing: bool,
) -> int:
    """Accumulate into exp(peak) * ratio, which neither underflows nor needs a logarithm."""
    old = peak[item]
    if old == -inf:
        peak[item], ratio[item], touched[count] = weight, 1.0, item
        return count + 1
    if not summing:
        peak[item] = max(old, weight)
    elif weight > old:
        peak[item], ratio[item] = weight, ratio[item] * exp(old - weight) + 1.0
    else:
        ratio[item] += exp(weight - old)
    return count


@njit(cache=True, nogil=True)
def _close(
    closure: Closure, peak: np.ndarray, ratio: np.ndarray, touched: np.ndarray, count: int
) -> int:
    """Apply every step that keeps the span, children first, and leave the totals in `peak`."""
    summing, starts = closure.summing, closure.step_start
    parents, weights, members = closure.step, closure.step_weight, closure.group
    for index in range(count):
        item = touched[index]
        if not closure.is_reached[item]:
            if summing:
                peak[item] += log(ratio[item])
            for step in range(starts[item], starts[item + 1]):
                weight = peak[item] + weights[step]
                count = _add(peak, ratio, touched, count, parents[step, 0], weight, summing)
    entering = np.empty(len(members))
    for group in range(len(closure.group_start) - 1):
        first, last = closure.group_start[group], closure.group_start[group + 1]
        alive = False
        for member in range(first, last):
            item = members[member, 0]
            entering[member] = peak[item]
            if peak[item] > -inf:
                alive = True
                entering[member] += log(ratio[item]) if summing else 0.0
                ratio[item] = 0.0  # the closure counts it again, as the path of no steps
        if not alive:
            continue
        path = closure.loop_start[group]
        for member in range(first, last):
            item = members[member, 0]
            for source in range(first, last):
                weight = entering[source] + closure.loop[path]
                path += 1
                if weight > -inf:
                    count = _add(peak, ratio, touched, count, item, weight, summing)
            if summing:
                peak[item] += log(ratio[item])
            for step in range(starts[item], starts[item + 1]):
                weight = peak[item] + weights[step]
                count = _add(peak, ratio, touched, count, parents[step, 0], weight, summing)
    return count


@njit(cache=True, nogil=True)
def fill(structure: Structure, closure: Closure, words: np.ndarray) -> Cells:
    """CKY over the items that are alive, for the best derivation or for the sum of all."""
    items, length, summing = len(structure.parts), len(words), closure.summing
    starts, extension = structure.extension_start, structure.extension
    spans = span_index(length, length) + 1
    bounds = np.zeros((spans, 2), np.int64)
    stored_item, stored_weight = np.empty(spans * items, np.int32), np.empty(spans * items)
    symbol_weight = np.full((spans, structure.symbols), -inf)
    peak, ratio, touched = np.full(items, -inf), np.empty(items), np.empty(items, np.int32)
    used = 0
    for item in range(items):
        if closure.empty[item] > -inf:
            stored_item[used], stored_weight[used] = item, closure.empty[item]
            used += 1
    for end in range(length + 1):
        bounds[span_index(end, end), 1] = used
        symbol_weight[span_index(end, end)] = closure.empty[: structure.symbols]
    for end in range(1, length + 1):
        for start in range(end - 1, -1, -1):
            count = 0
            if end - start == 1:
                word = words[start]
                for entry in range(structure.entry_start[word], structure.entry_start[word + 1]):
                    symbol, rule = structure.entry[entry, 0], structure.entry[entry, 1]
                    weight = structure.rule_weight[rule]
                    count = _add(peak, ratio, touched, count, symbol, weight, summing)
            for split in range(start + 1, end):
                left, right = span_index(start, split), span_index(split, end)
                if bounds[right, 0] == bounds[right, 1]:
                    continue
                for index in range(bounds[left, 0], bounds[left, 1]):
                    item = stored_item[index]
                    for step in range(starts[item], starts[item + 1]):
                        weight = symbol_weight[right, extension[step, 0]]
                        if weight > -inf:
                            weight += stored_weight[index]
                            longer = extension[step, 1]
                            count = _add(peak, ratio, touched, count, longer, weight, summing)
            if count:
                count = _close(closure, peak, ratio, touched, count)
            span = span_index(start, end)
            bounds[span, 0], bounds[span, 1] = used, used + count
            for item in touched[:count]:
                stored_item[used], stored_weight[used] = item, peak[item]
                if item < structure.symbols:
                    symbol_weight[span, item] = peak[item]
                peak[item] = -inf
                used += 1
    return Cells(bounds, stored_item, stored_weight, symbol_weight)


@njit(cache=True, nogil=True)
def incoming(
    structure: Structure, cells: Cells, words: np.ndarray, item: int, start: int, end: int
) -> list[tuple[int, int, float]]:
    """Each way to build an item: (rule, completing item, weight), or (-1, split, weight)."""
    ways = [(0, 0, 0.0) for _ in range(0)]
    bounds, stored_item, stored_weight = cells.bounds, cells.item, cells.weight
    if item >= structure.symbols:
        shorter, symbol = structure.parts[item, 0], structure.parts[item, 1]
        for split in range(start, end + 1):
            weight = cells.symbol_weight[span_index(split, end), symbol]
            if weight > -inf:
                left = span_index(start, split)
                for index in range(bounds[left, 0], bounds[left, 1]):
                    if stored_item[index] == shorter:
                        ways.append((-1, split, stored_weight[index] + weight))
                        break
        return ways
    starts, completion = structure.completion_start, structure.completion
    if end - start == 1:
        word = words[start]
        for entry in range(structure.entry_start[word], structure.entry_start[word + 1]):
            if structure.entry[entry, 0] == item:
                rule = np.int64(structure.entry[entry, 1])
                ways.append((rule, LEXICAL, structure.rule_weight[rule]))
    if end == start:
        for step in range(starts[-2], starts[-1]):
            if completion[step, 0] == item:
                rule = np.int64(completion[step, 1])
                ways.append((rule, EMPTY, structure.rule_weight[rule]))
    span = span_index(start, end)
    for index in range(bounds[span, 0], bounds[span, 1]):
        body = np.int64(stored_item[index])
        for step in range(starts[body], starts[body + 1]):
            if completion[step, 0] == item:
                rule = np.int64(completion[step, 1])
                ways.append((rule, body, stored_weight[index] + structure.rule_weight[rule]))
    return ways


@njit(cache=True, nogil=True)
def nearly_best_edges(
    structure: Structure, cells: Cells, words: np.ndarray, slack: float, per_node: int, limit: int
) -> list[tuple[int, int, int, int, int]]:
    """(item, start, end, rule, detail) of the edges within `slack` of the best, from the root down.

    Stops once it has more than `limit`.
    """
    edges = [(0, 0, 0, 0, 0) for _ in range(0)]
    pending = [(0, 0, len(words))]
    seen = set(pending[:0])
    while pending and len(edges) <= limit:
        node = pending.pop()
        if node in seen:
            continue
        seen.add(node)
        item, start, end = node
        ways = incoming(structure, cells, words, item, start, end)
        best = max([weight for _, _, weight in ways])
        taken = 0
        for rule, detail, weight in ways:
            if weight < best - slack or taken == per_node:
                continue
            taken += 1
            edges.append((item, start, end, rule, detail))
            if item >= structure.symbols:
                pending.append((np.int64(structure.parts[item, 0]), start, detail))
                pending.append((np.int64(structure.parts[item, 1]), detail, end))
            elif detail >= 0:
                pending.append((detail, start, end))
    return edges
