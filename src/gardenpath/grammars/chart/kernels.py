"""The compiled loops that fill the chart. All weights are natural logarithms.

They allocate nothing and use no containers, which would make them far slower to compile.
"""

from math import exp, inf, log
from typing import NamedTuple

import numpy as np
from numba import njit

from gardenpath.grammars.chart.closures import Closure
from gardenpath.grammars.chart.tables import Structure

# Without reference counts, a call with arrays costs no more than one that is inlined.
kernel = njit(cache=True, nogil=True, _nrt=False)
helper = njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)


class Cells(NamedTuple):
    """Each span's items as a sparse list, and its symbols again as a dense row."""

    bounds: np.ndarray  # (spans, 2), into `item` and `weight`
    item: np.ndarray
    weight: np.ndarray
    symbol_weight: np.ndarray  # (spans, symbols)


class Workspace(NamedTuple):
    """What `fill` keeps from one call to the next."""

    cursor: np.ndarray  # the start and end of the next span, and the number of stored items
    peak: np.ndarray  # by item; a span's total so far is exp(peak) * ratio
    ratio: np.ndarray
    touched: np.ndarray  # the items that have a total
    entering: np.ndarray  # by member of a cycle
    # By start, in rising order, the ends of the spans with an item that can go on; and by end, in
    # falling order, the starts of those with a symbol that can follow. Column 0 has their number.
    left_ends: np.ndarray
    right_starts: np.ndarray


@helper
def span_index(start: int, end: int) -> int:
    return end * (end + 1) // 2 + start


@helper
def add(work: Workspace, count: int, item: int, weight: float, summing: bool) -> int:
    """Accumulate into exp(peak) * ratio, which neither underflows nor needs a logarithm."""
    old = work.peak[item]
    if old == -inf:
        work.peak[item] = weight
        work.ratio[item] = 1.0
        work.touched[count] = item
        return count + 1
    if weight > old:
        work.peak[item] = weight
        if summing:
            work.ratio[item] = work.ratio[item] * exp(old - weight) + 1.0
    elif summing:
        work.ratio[item] += exp(weight - old)
    return count


@helper
def _pass_up(closure: Closure, work: Workspace, count: int, item: int) -> int:
    """Leave an item's final total in `peak`, and add it to the parents outside its cycle."""
    if closure.summing:
        work.peak[item] += log(work.ratio[item])
    for step in range(closure.step_start[item], closure.step_start[item + 1]):
        weight = work.peak[item] + closure.step_weight[step]
        count = add(work, count, np.int64(closure.step[step, 0]), weight, closure.summing)
    return count


@helper
def close(closure: Closure, work: Workspace, count: int) -> int:
    """Apply every step that keeps the span, children first."""
    for index in range(count):
        if not closure.is_reached[work.touched[index]]:
            count = _pass_up(closure, work, count, work.touched[index])
    for group in range(len(closure.group_start) - 1):
        first, last = closure.group_start[group], closure.group_start[group + 1]
        alive = False
        for member in range(first, last):
            item = np.int64(closure.group[member, 0])
            work.entering[member] = work.peak[item]
            if work.peak[item] > -inf:
                alive = True
                if closure.summing:
                    work.entering[member] += log(work.ratio[item])
                work.ratio[item] = 0.0  # the closure counts it again, as the path of no steps
        if not alive:
            continue
        path = closure.loop_start[group]
        for member in range(first, last):
            item = np.int64(closure.group[member, 0])
            for source in range(first, last):
                weight = work.entering[source] + closure.loop[path]
                path += 1
                if weight > -inf:
                    count = add(work, count, item, weight, closure.summing)
            count = _pass_up(closure, work, count, item)
    return count


@helper
def _store(
    structure: Structure, cells: Cells, work: Workspace, count: int, start: int, end: int
) -> None:
    """Move a span's totals into the chart, and list the span if it can be half of a longer one."""
    span, used = span_index(start, end), work.cursor[2]
    can_go_on = can_follow = False
    for index in range(count):
        item = work.touched[index]
        cells.item[used + index] = item
        cells.weight[used + index] = work.peak[item]
        if item < structure.symbols:
            cells.symbol_weight[span, item] = work.peak[item]
            can_follow |= structure.can_follow[item]
        can_go_on |= structure.extension_start[item] < structure.extension_start[item + 1]
        work.peak[item] = -inf
    cells.bounds[span, 0] = used
    cells.bounds[span, 1] = work.cursor[2] = used + count
    if can_go_on:
        work.left_ends[start, 0] += 1
        work.left_ends[start, work.left_ends[start, 0]] = end
    if can_follow:
        work.right_starts[end, 0] += 1
        work.right_starts[end, work.right_starts[end, 0]] = start


@kernel
def fill(
    structure: Structure,
    closure: Closure,
    words: np.ndarray,
    cells: Cells,
    work: Workspace,
    budget: int,
) -> None:
    """CKY over the items that are alive, for the best derivation or for the sum of all.

    It goes on from the cursor, and pauses after about `budget` steps.
    """
    start, end = work.cursor[0], work.cursor[1]
    while end <= len(words) and budget > 0:
        count = np.int64(0)
        if end - start == 1:
            word = words[start]
            for entry in range(structure.entry_start[word], structure.entry_start[word + 1]):
                symbol = np.int64(structure.entry[entry, 0])
                weight = structure.rule_weight[structure.entry[entry, 1]]
                count = add(work, count, symbol, weight, closure.summing)
        lefts, rights = work.left_ends[start, 0], work.right_starts[end, 0]
        for rank in range(min(lefts, rights)):  # the shorter list has every useful split
            if lefts < rights:
                split = np.int64(work.left_ends[start, rank + 1])
            else:
                split = np.int64(work.right_starts[end, rights - rank])
            left, right = span_index(start, split), span_index(split, end)
            if cells.bounds[right, 0] == cells.bounds[right, 1]:
                continue
            starts, extension = structure.extension_start, structure.extension
            if end - split > 1:
                starts, extension = structure.phrase_extension_start, structure.phrase_extension
            for index in range(cells.bounds[left, 0], cells.bounds[left, 1]):
                item = cells.item[index]
                budget -= 1 + starts[item + 1] - starts[item]
                for step in range(starts[item], starts[item + 1]):
                    weight = cells.symbol_weight[right, extension[step, 0]]
                    if weight > -inf:
                        weight += cells.weight[index]
                        longer = np.int64(extension[step, 1])
                        count = add(work, count, longer, weight, closure.summing)
        if count:
            _store(structure, cells, work, close(closure, work, count), start, end)
            budget -= len(closure.loop)
        start -= 1
        if start < 0:
            start, end = end, end + 1
    work.cursor[0] = start
    work.cursor[1] = end


@kernel
def forget(cells: Cells, work: Workspace, kept: int, length: int) -> None:
    """Empty the spans that end after the first `kept` of `length` words, and go back to there."""
    for end in range(length, kept, -1):
        work.right_starts[end, 0] = 0
        for start in range(end):
            span = span_index(start, end)
            for index in range(cells.bounds[span, 0], cells.bounds[span, 1]):
                work.cursor[2] -= 1
                if cells.item[index] < cells.symbol_weight.shape[1]:
                    cells.symbol_weight[span, cells.item[index]] = -inf
            cells.bounds[span, 0] = cells.bounds[span, 1] = 0
            lefts = work.left_ends[start, 0]
            if lefts and work.left_ends[start, lefts] == end:
                work.left_ends[start, 0] -= 1
    work.cursor[0] = kept
    work.cursor[1] = kept + 1
