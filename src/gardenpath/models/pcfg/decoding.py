"""Trees from a chart. Of tied choices, both decoders take the leftmost split."""

from collections.abc import Sequence
from math import inf

import torch
from torch import Tensor

from gardenpath.models.decoding import span_chart
from gardenpath.models.pcfg.log_chart import log_cells, max_product
from gardenpath.models.pcfg.scores import Scores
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
    items = [(top, 0, length)]
    parts: dict[Item, tuple[Item, Item]] = {}
    for symbol, start, end in items:
        if end - start > 1:
            parts[symbol, start, end] = children(symbol, start, end)
            items += parts[symbol, start, end]
    built: dict[Item, Tree] = {}
    for symbol, start, end in reversed(items):
        below = [built[part] for part in parts.get((symbol, start, end), ())]
        built[symbol, start, end] = Tree(names[symbol], below or [words[start]])
    return Tree(START, [built[items[0]]])


def minimum_risk(marginals: Tensor, words: Sequence[str]) -> Tree:
    """The shape with the most spans right in expectation (Goodman 1996), from (start, end)."""
    scores = marginals[span_chart.all_spans(len(words), marginals.device)].double()
    return span_chart.shape_of(span_chart.viterbi(scores, len(words)), words)


def _first_best(candidates: Tensor) -> int:
    # In single precision, so that derivations which tie but for rounding do tie.
    return int(candidates.float().cpu().numpy().argmax())
