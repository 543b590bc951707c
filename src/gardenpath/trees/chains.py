"""A tree in which each unary chain counts as one node."""

from collections.abc import Sequence

from gardenpath.trees.transforms import UNLABELLED, Node, Side, binary_shape
from gardenpath.trees.tree import Tree
from gardenpath.trees.words import without_empty_nodes

Chain = tuple[str, ...]  # labels, from the top down


def collapsed(node: Node) -> tuple[Chain, Sequence[Node]]:
    """The chain of phrases at a node, and the children below it: none, if that is one word."""
    chain: list[str] = []
    while isinstance(node, Tree) and not node.is_preterminal:
        chain.append(node.label)
        if len(node.children) != 1:
            return tuple(chain), node.children
        node = node.children[0]
    return tuple(chain), ()


def under(chain: Chain, nodes: list[Node]) -> list[Node]:
    """The nodes as the children of a chain. The empty chain leaves them as they are."""
    for label in reversed(chain):
        nodes = [Tree(label, nodes)]
    return nodes


def one_tree(nodes: Sequence[Node]) -> Tree:
    """The only tree among the nodes, or else a new one over them."""
    return nodes[0] if len(nodes) == 1 and isinstance(nodes[0], Tree) else Tree(UNLABELLED, nodes)


def phrases_of(tree: Tree, labelled: bool, binarise: Side) -> list[Tree]:
    """The tree without empty nodes, as a binary shape unless it is labelled; none without words."""
    has_empty_nodes = any(isinstance(node, Tree) and not node.children for node in tree.walk())
    pruned = without_empty_nodes(tree) if has_empty_nodes else tree
    if pruned is None:
        return []
    return [pruned if labelled else binary_shape(pruned, binarise)]
