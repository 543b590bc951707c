"""Trees from a chart. Of tied choices, both decoders take the leftmost split."""

from collections.abc import Callable, Sequence
from math import inf

import numpy as np
import torch
from torch import Tensor

from gardenpath.models.pcfg.log_chart import log_cells, max_product
from gardenpath.models.pcfg.scores import Scores
from gardenpath.trees.transforms import UNLABELLED
from gardenpath.trees.tree import Tree

START = "ROOT"

Item = tuple[int, int, int]  # symbol, start, end


def symbol_names(nonterminals: int, preterminals: int) -> list[str]:
    return [f"N{n}" for n in range(nonterminals)] + [f"T{n}" for n in range(preterminals)]


@torch.no_grad()
def viterbi(scores: Scores, words: Sequence[str]) -> Tree:
    """The most likely derivation of one sentence, in the grammar's symbols."""
    length, (nonterminals, symbols, _) = len(words), scores.binary[0].shape
    chart = scores.words.new_full((length + 1, length + 1, symbols), -inf)
    chart.diagonal(1)[nonterminals:] = scores.words[0].T
    for width, cells in enumerate(log_cells(scores, max_product), 2):
        chart.diagonal(width)[:nonterminals] = cells.T

    def children(parent: int, start: int, end: int) -> tuple[Item, Item]:
        lefts, rights = chart[start, start + 1 : end, :, None], chart[start + 1 : end, end, None]
        offset, pair = divmod(_first_best(lefts + rights + scores.binary[0, parent]), symbols**2)
        split = start + 1 + offset
        return (pair // symbols, start, split), (pair % symbols, split, end)

    top = _first_best(scores.roots[0] + chart[0, length, :nonterminals])
    names = symbol_names(nonterminals, symbols - nonterminals)
    return Tree(START, [_tree(words, top, children, names)])


def minimum_risk(marginals: Tensor, words: Sequence[str]) -> Tree:
    """The tree with the most spans right in expectation (Goodman 1996), from (start, end)."""
    best = marginals.cpu().numpy().astype(np.float64)
    splits = np.zeros(best.shape, np.int64)
    for width in range(2, len(words) + 1):
        starts = np.arange(len(words) - width + 1)
        ends, middles = starts + width, starts[:, None] + np.arange(1, width)
        totals = best[starts[:, None], middles] + best[middles, ends[:, None]]
        splits[starts, ends] = starts + 1 + totals.astype(np.float32).argmax(1)
        best[starts, ends] += totals.max(1)

    def children(_: int, start: int, end: int) -> tuple[Item, Item]:
        split = int(splits[start, end])
        return (0, start, split), (0, split, end)

    return _tree(words, 0, children, [UNLABELLED])


def _first_best(candidates: Tensor) -> int:
    # In single precision, so that derivations which tie but for rounding do tie.
    return int(candidates.float().cpu().numpy().argmax())


def _tree(
    words: Sequence[str],
    top: int,
    children: Callable[[int, int, int], tuple[Item, Item]],
    names: Sequence[str],
) -> Tree:
    items = [(top, 0, len(words))]
    parts: dict[Item, tuple[Item, Item]] = {}
    for item in items:
        if item[2] - item[1] > 1:
            parts[item] = children(*item)
            items += parts[item]
    built: dict[Item, Tree] = {}
    for item in reversed(items):
        below = [built[part] for part in parts.get(item, ())]
        built[item] = Tree(names[item[0]], below or [words[item[1]]])
    return built[items[0]]
