"""The best dependency tree under scores for single arcs (Chu & Liu 1965; Edmonds 1967)."""

import numpy as np

from gardenpath.trees.dependencies import ROOT, find_cycle


def best_heads(scores: np.ndarray) -> list[int]:
    """Each word's head, with just one root. `scores` is (words, 1 + words): dependent by head."""
    words = len(scores)
    if not words:
        return []
    table = np.vstack([np.zeros(words + 1), scores])
    np.fill_diagonal(table, -np.inf)
    heads = table.argmax(1)[1:].tolist()
    if heads.count(ROOT) == 1 and not find_cycle(heads):
        return list(heads)
    # A second root would now cost more than any tree can gain.
    table[:, ROOT] -= 1 + words * np.ptp(table[np.isfinite(table)])
    return list(_contracted(table)[1:].tolist())


def _contracted(table: np.ndarray) -> np.ndarray:
    """Merge each cycle of best heads into its first word, and then undo that, last merge first."""
    merges = []
    heads: np.ndarray = table.argmax(1)
    while cycle := find_cycle(heads[1:].tolist()):
        members, first = np.array(cycle), cycle[0]
        inner = heads[members]
        # What it gains to enter the cycle at each member, and the best member to hang from.
        entering = table[members] - table[members, inner][:, None]
        entries, exits = members[entering.argmax(0)], members[table[:, members].argmax(1)]
        leaving = table[:, members].max(1)
        table[members], table[:, members] = -np.inf, -np.inf
        table[first], table[:, first] = entering.max(0), leaving
        table[first, members], table[members, first] = -np.inf, -np.inf
        merges.append((members, inner, entries, exits))
        heads = table.argmax(1)  # a word that has been merged away gets the root
    for members, inner, entries, exits in reversed(merges):
        outer = heads[members[0]]
        heads = np.where(heads == members[0], exits, heads)
        heads[members] = inner
        heads[entries[outer]] = outer
    return heads
