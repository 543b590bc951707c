"""Tests of systematicity: which trees are kept out of training, to be the only ones tested."""

from collections.abc import Sequence

from gardenpath.trees.tree import Tree


def depth(tree: Tree) -> int:
    """The most nodes above any word."""
    return tree.fold(lambda _: 0, lambda _, below: 1 + max(below, default=0))


def words_in_role(tree: Tree, parent: str, phrase: str) -> set[str]:
    """The words whose nearest `phrase` above is a child of `parent`, as a subject's NP is of S."""
    fillers = set()
    pending = [(tree, False)]
    while pending:
        node, fills = pending.pop()
        for child in node.children:
            if isinstance(child, Tree):
                pending.append((child, node.label == parent if child.label == phrase else fills))
            elif fills:
                fillers.add(child)
    return fillers


def is_held_out(
    tree: Tree,
    words: Sequence[str] | None = None,
    role: Sequence[str] | None = None,
    deeper_than: int | None = None,
    longer_than: int | None = None,
) -> bool:
    return bool(
        (words and role and words_in_role(tree, *role) & set(words))
        or (deeper_than and depth(tree) > deeper_than)
        or (longer_than and len(tree.words()) > longer_than)
    )
