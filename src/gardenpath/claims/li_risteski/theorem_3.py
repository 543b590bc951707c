"""Theorem 3: master forget gates can encode any binary tree."""

from collections.abc import Sequence

from gardenpath.claims.cases import corpus_trees, every_binary_tree
from gardenpath.claims.catalogue import Check
from gardenpath.claims.finding import Finding, both, judge, tally
from gardenpath.claims.inputs import Inputs
from gardenpath.parsing.distances import algorithm_1, depth_distances
from gardenpath.parsing.gates import Gate, gate_distance, is_legal, rank_gates
from gardenpath.trees.transforms import binary_shape
from gardenpath.trees.tree import Tree

CHECK = Check(order=30, ids=("theorem-3",), reads_corpora=True)


def _decodes(gates: Sequence[Gate], tree: Tree) -> bool:
    return algorithm_1(tree.words(), list(map(gate_distance, gates))) == (binary_shape(tree), True)


def _is_witness(gates: Sequence[Gate], tree: Tree) -> bool:
    return all(map(is_legal, gates)) and _decodes(gates, tree)


def _swap_extremes(gates: list[list[int]]) -> list[list[int]]:
    low, high = min(gates), max(gates)
    return [high if gate == low else low if gate == high else gate for gate in gates]


def check(inputs: Inputs) -> list[Finding]:
    trees = every_binary_tree(inputs.tree_words) + corpus_trees(inputs.corpora)
    trees = [tree for tree in trees if len(tree.words()) > 1]
    depths = list(map(depth_distances, trees))
    narrow = [rank_gates(distances, len(distances)) for distances in depths]
    wide = [rank_gates(distances, len(distances) + 1) for distances in depths]
    decoded = map(_decodes, narrow, trees)
    legal = (all(map(is_legal, gates)) for gates in narrow)
    witnessed = map(_is_witness, wide, trees)
    swapped = map(_is_witness, map(_swap_extremes, wide), trees)
    finding = judge(
        "theorem-3",
        "For any binary tree there are master forget gates, legal under Definition 4.5, "
        "from which equation (1) and Algorithm 1 recover it.",
        stated=both(
            tally(decoded, "the proof's vectors, with D = n - 1, decode to {} trees,"),
            tally(legal, "and are legal gates for {} (S5)."),
        ),
        repaired=tally(witnessed, "with D = n they are legal and decode for {}."),
        control=tally(swapped, "With the highest and the lowest gate swapped, {} decode."),
    )
    return [finding]
