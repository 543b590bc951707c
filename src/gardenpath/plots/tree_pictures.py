"""A user's tree as text or as a picture."""

from itertools import accumulate
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from gardenpath.support.errors import LimitError
from gardenpath.support.files import PathName
from gardenpath.trees.dependencies import ROOT, DependencyTree, heads_first
from gardenpath.trees.tree import Tree

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_NODES = 20_000
MAX_MARGIN = 100_000_000  # characters of indentation in an outline, which grow as depth squared
_LARGEST_SIDE = 60.0  # inches; a larger tree is scaled down


def tree_text(tree: Tree) -> str:
    """The tree as an outline, one phrase or word a line."""
    if isinstance(tree, DependencyTree):
        return _arc_text(tree)
    if (needed := _total_margin(tree)) > MAX_MARGIN:
        cause = f"this tree is too deep to draw as text: it needs {needed:,} characters"
        raise LimitError(f"{cause} of indentation, and the limit is {MAX_MARGIN:,}")
    lines = []
    pending: list[tuple[Tree | str, str, str]] = [(tree, "", "")]
    while pending:
        node, branch, margin = pending.pop()
        if isinstance(node, str):
            lines.append(branch + node)
        elif node.is_preterminal:
            lines.append(f"{branch}{node.label}  {node.children[0]}")
        else:
            lines.append(branch + node.label)
            for index, child in enumerate(reversed(node.children)):
                fork, below = ("├─", "│ ") if index else ("└─", "  ")
                pending.append((child, margin + fork, margin + below))
    return "\n".join(lines)


def _arc_text(tree: DependencyTree) -> str:
    """Each word on a line, in order, indented by its depth and with the arc that leads to it."""
    depths, words = {ROOT: -1}, tree.words()
    for word in heads_first(tree.heads):
        depths[word] = depths[tree.heads[word - 1]] + 1
    if 2 * sum(depths.values()) > MAX_MARGIN:
        raise LimitError("this tree is too deep to draw as text")
    lines = []
    for word, (head, label) in enumerate(zip(tree.heads, tree.labels, strict=True), 1):
        arc = label if head == ROOT else f"{label} of {head} {words[head - 1]}"
        lines.append(f"{word:>3} {'  ' * depths[word]}{words[word - 1]}  ← {arc}")
    return "\n".join(lines)


def _total_margin(tree: Tree) -> int:
    total, pending = 0, [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if not node.is_preterminal:
            total += 2 * (depth + 1) * len(node.children)
            pending += ((child, depth + 1) for child in node.children if isinstance(child, Tree))
    return total


def draw(tree: Tree, path: PathName | None = None, *, ax: "Axes | None" = None) -> "Figure":
    """Draw a tree. A `path` gets the picture as PDF, SVG or PNG, by its ending."""
    if sum(1 for _ in tree.walk()) > MAX_NODES:
        raise LimitError(f"a picture can have at most {MAX_NODES:,} nodes and words")
    from gardenpath.plots import canvas  # matplotlib is slow to import
    from gardenpath.plots.tree_drawing import arc_heights, draw_arcs, draw_tree

    widths = [text_width(word) for word in tree.words()] or [text_width(tree.label)]
    for node, start, end in tree.spans():
        if end - start == 1:
            widths[start] = max(widths[start], text_width(node.label))
    if isinstance(tree, DependencyTree):  # the label of a short arc needs room too
        pairs = zip(widths, tree.labels, strict=True)
        widths = [max(width, text_width(label) + 0.2) for width, label in pairs]
        height = 0.25 * (2.2 + max(arc_heights(tree).values()))
    else:
        height = 0.4 * (1 + tree.fold(lambda _: 0, lambda _, below: 1 + max(below, default=0)))
    centres = [edge - width / 2 for edge, width in zip(accumulate(widths), widths, strict=True)]
    scale = min(1, _LARGEST_SIDE / max(sum(widths), height))
    size = max(sum(widths) * scale, 0.5), height * scale
    with canvas.blank_axes(ax, size, font_size=max(9 * scale, 1)) as axes:
        if isinstance(tree, DependencyTree):
            draw_arcs(axes, tree, centres)
        else:
            draw_tree(axes, tree, centres=centres)
        axes.set_xlim(0, sum(widths))
        return canvas.finished(axes, path)


def text_width(text: str) -> float:
    """In inches, with a margin."""
    return 0.2 + 0.08 * sum(1 + (east_asian_width(character) in "WF") for character in text)
