"""A labelled tree as a binary shape, a chain of labels for each gap, and one for each word.

A chain lists a unary chain's labels from the top down. A gap has the chain of the node that splits
there, which is empty if binarisation made the node. A word's chain ends in its part of speech.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gardenpath.parsing.distances import splits
from gardenpath.trees.chains import Chain, one_tree, under
from gardenpath.trees.transforms import Side
from gardenpath.trees.tree import Tree, escape, unescape
from gardenpath.trees.words import without_empty_nodes


class Chains(NamedTuple):
    gaps: list[Chain]  # entry i belongs to the gap after word i
    words: list[Chain]


def tree_chains(tree: Tree, binarise: Side) -> Chains:
    length = len(tree.words())
    chains = Chains([()] * max(length - 1, 0), [()] * length)
    pruned = without_empty_nodes(tree)
    homes: dict[tuple[int, int], tuple[list[Chain], int]] = {}  # where each span's chain is kept
    widths: dict[int, int] = {}
    for node, start, end in pruned.spans() if pruned else ():
        widths[id(node)] = end - start
        if end - start == 1:
            homes[start, end] = chains.words, start
        elif len(node.children) > 1:
            first, last = (widths.get(id(node.children[index]), 1) for index in (0, -1))
            split = start + first if binarise == "right" else end - last
            homes[start, end] = chains.gaps, split - 1
        row, index = homes[start, end]
        row[index] = (node.label, *row[index])
    return chains


def labelled_tree(shape: Tree, chains: Chains) -> Tree:
    """Undo `tree_chains`. The children of a node with the empty chain join its parent."""
    words = shape.words()
    built = {(i, i + 1): under(chains.words[i], [word]) for i, word in enumerate(words)}
    for start, split, end in splits(shape):
        children = built.pop((start, split)) + built.pop((split, end))
        built[start, end] = under(chains.gaps[split - 1], children)
    return one_tree(built.get((0, len(words)), []))


def chain_names(trees: Iterable[Tree]) -> list[str]:
    """Each chain as one string, such as "gap S VP" or "word NP NN"."""
    names = set()
    for tree in trees:
        gaps, words = tree_chains(tree, "right")  # either side has the same chains
        for place, chains in ("gap", gaps), ("word", words):
            names |= {" ".join([place, *map(escape, chain)]) for chain in chains if chain}
    return sorted(names)


def named_chains(names: Sequence[str], place: str) -> list[Chain]:
    """The empty chain, and then those that `chain_names` lists for "gap" or for "word"."""
    rows = (name.split(" ") for name in names)
    return [(), *(tuple(map(unescape, row[1:])) for row in rows if row[0] == place)]
