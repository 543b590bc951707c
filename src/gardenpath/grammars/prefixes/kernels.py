"""The compiled loops that give the weights of prefixes. Weights are logarithms."""

from math import inf, log
from typing import NamedTuple

import numpy as np

from gardenpath.grammars.chart.closures import Closure
from gardenpath.grammars.chart.kernels import Cells, Workspace, add, close, kernel, span_index
from gardenpath.grammars.prefixes.expectations import Expected


class Forward(NamedTuple):
    wanted: np.ndarray  # (places, symbols): of the words before a place, and the symbol there
    prefix: np.ndarray  # by length


@kernel
def look_forward(
    expected: Expected,
    corners: Closure,
    words: np.ndarray,
    cells: Cells,
    work: Workspace,
    forward: Forward,
    first: int,
    end: int,
) -> None:
    """Fill `wanted` at each place, and `prefix` through the word there if there is one.

    It takes several places, since passing these arrays costs as much as one.
    """
    wanted, summing = forward.wanted, corners.summing
    for place in range(first, end):
        count = np.int64(0)
        if place == 0:
            count = add(work, count, np.int64(0), 0.0, summing)
        for start in range(place):
            span = span_index(start, place)
            for index in range(cells.bounds[span, 0], cells.bounds[span, 1]):
                item = cells.item[index]
                for row in range(expected.start[item], expected.start[item + 1]):
                    weight = wanted[start, expected.row[row, 0]]
                    if weight > -inf:
                        weight += cells.weight[index] + expected.weight[row]
                        count = add(work, count, np.int64(expected.row[row, 1]), weight, summing)
        close(corners, work, count)
        for symbol in range(wanted.shape[1]):
            wanted[place, symbol] = work.peak[symbol]
            work.peak[symbol] = -inf
        if place == len(words):
            break
        word, total = words[place], np.int64(0)  # the workspace is free, so any item can hold it
        for row in range(expected.reading_start[word], expected.reading_start[word + 1]):
            weight = wanted[place, expected.reading[row, 0]] + expected.reading_weight[row]
            if weight > -inf:
                add(work, total, total, weight, summing)
        weight = work.peak[total]
        forward.prefix[place + 1] = weight + log(work.ratio[total]) if weight > -inf else weight
        work.peak[total] = -inf


@kernel
def add_left_corners(corners: Closure, work: Workspace, wanted: np.ndarray) -> None:
    """Leave in `work.peak` these weights of symbols, with those that they pass down."""
    count = np.int64(0)
    for symbol in range(len(wanted)):
        if wanted[symbol] > -inf:
            count = add(work, count, np.int64(symbol), wanted[symbol], corners.summing)
    close(corners, work, count)
