"""A parser's answer, and whether it is one of a sentence's targets."""

from typing import NamedTuple

from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.oracles import accepts
from gardenpath.trees.forest import Parses
from gardenpath.trees.transforms import mirror, mirror_parses
from gardenpath.trees.tree import Tree


class Prediction(NamedTuple):
    """A tree. If it took a broken tie or a patch, it is not `decided`, and is never right."""

    tree: Tree
    decided: bool = True


def is_right(kind: ParserKind, parses: Parses, prediction: Prediction) -> bool:
    """Exact match, between the trees as this kind of parser sees them."""
    tree, decided = prediction
    if kind.direction == "right-to-left":
        kind, parses, tree = kind.forward, mirror_parses(parses), mirror(tree)
    system = kind.transitions
    return decided and accepts(system.oracle(parses), system.derivation_blocks(tree))
