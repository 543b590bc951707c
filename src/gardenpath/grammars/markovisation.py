"""Markovised trees (Klein & Manning 2003, section 2), and the way back to a treebank's own.

NP^S is a noun phrase under an S. @NP^S|DT stands for the children of one that follow a DT. Such
a symbol has just one child of the treebank's tree, so a prefix of that tree has one derivation.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from urllib.parse import quote, unquote

from gardenpath.trees.transforms import Node, as_tree
from gardenpath.trees.tree import Tree


def markovised(tree: Tree, horizontal: int | None, vertical: int) -> Tree:
    """Each phrase knows `vertical` - 1 ancestors, and each child `horizontal` earlier sisters."""
    tree = as_tree(tree.fold(str, _with_escaped_label))  # a copy, so no node is in two places
    ancestors: dict[int, tuple[str, ...]] = {id(tree): ()}
    for node in tree.walk():
        if isinstance(node, Tree):
            known = (node.label, *ancestors[id(node)])[: vertical - 1]
            ancestors |= {id(child): known for child in node.children}

    def rebuilt(node: Tree, children: list[Node]) -> Node:
        if node.is_preterminal:
            return node
        symbol = "^".join([node.label, *ancestors[id(node)]])
        if horizontal is None:
            return Tree(symbol, children)
        return Tree(symbol, _one_at_a_time(symbol, node.children, children, horizontal))

    return as_tree(tree.fold(str, rebuilt))


def orders_of(symbols: Collection[str]) -> tuple[int | None, int]:
    """The horizontal and vertical orders that a markovised grammar's symbols show."""
    sisters = [symbol.count("|") for symbol in symbols if symbol.startswith("@")]
    return max(sisters, default=None), 1 + max(symbol.count("^") for symbol in symbols)


def _one_at_a_time(
    parent: str, plain: Sequence[Node], children: list[Node], memory: int
) -> list[Node]:
    names = [node.label if isinstance(node, Tree) else _escaped(node) for node in plain]
    rest: list[Node] = []
    for index in range(len(children) - 1, 0, -1):
        symbol = "|".join([f"@{parent}", *names[max(index - memory, 0) : index]])
        rest = [Tree(symbol, [children[index], *rest])]
    return [*children[:1], *rest]


def _with_escaped_label(node: Tree, children: list[Node]) -> Node:
    return Tree(_escaped(node.label), children)


def _escaped(label: str) -> str:
    return re.sub(r"[%@^|]", lambda match: quote(match[0]), label)


@lru_cache(maxsize=100_000)
def treebank_label(symbol: str) -> str | None:
    """The label that a symbol stands for; None if its children belong to its parent."""
    return None if symbol.startswith("@") else unquote(symbol.partition("^")[0])


def unmarkovised(tree: Tree) -> Tree:
    def restored(node: Tree, children: list[list[Node]]) -> list[Node]:
        nodes = [child for some in children for child in some]
        label = treebank_label(node.label)
        return nodes if label is None and node is not tree else [Tree(label or "", nodes)]

    def alone(word: str) -> list[Node]:
        return [word]

    return as_tree(tree.fold(alone, restored)[0])
