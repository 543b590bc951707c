"""A tree on a pair of axes: phrases as branches, and dependencies as arcs over the words."""

from collections.abc import Collection, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path

from gardenpath.plots.style import COLOURS, INK
from gardenpath.trees.dependencies import NO_TAG, ROOT, DependencyTree
from gardenpath.trees.tree import Tree

Span = tuple[int, int]
Placed = tuple[float, int, int, int]  # x, height, and the start and end of its span
_HALO = {"facecolor": "white", "edgecolor": "none", "pad": 1.0}
_ARROW: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 7, "color": INK, "lw": 0.8}
_FOOT = 0.45  # the height at which an arc meets its words
_SLANT = 0.12  # how far the top of an arc is drawn in, and how far from a word's centre it starts


def draw_tree(
    axes: Axes, tree: Tree, marked: Collection[Span] = (), centres: list[float] | None = None
) -> None:
    """Draw the words at x = 0, 1, ... or at `centres`, under phrases coloured if `marked`."""
    position = 0

    def place_word(word: str) -> Placed:
        nonlocal position
        x = centres[position] if centres else position
        axes.text(x, 0, word, ha="center", va="center", style="italic", bbox=_HALO)
        position += 1
        return x, 0, position - 1, position

    def place(node: Tree, children: list[Placed]) -> Placed:
        if not children:  # an empty node stands between its neighbours
            around = centres[max(position - 1, 0) : position + 1] if centres else [position - 0.5]
            children = [(sum(around) / len(around), 0, position, position)]
        x, span = (children[0][0] + children[-1][0]) / 2, (children[0][2], children[-1][3])
        height = 1 + max(child[1] for child in children)
        colour, weight = (COLOURS[1], "bold") if span in marked else (INK, "normal")
        for child_x, child_height, _, _ in children if node.children else ():
            width = 1.6 if span in marked else 0.8
            # A branch slants for one level and then drops, so that no two cross.
            heights = [height - 0.22, height - 0.74, child_height + 0.26]
            axes.plot([x, child_x, child_x], heights, color=colour, lw=width)
        axes.text(x, height, node.label, ha="center", va="center", color=colour, weight=weight)
        return x, height, *span

    _, top, _, _ = tree.fold(place_word, place)
    axes.set(xlim=(-0.6, position - 0.4), ylim=(-0.5, top + 0.5))
    axes.set_axis_off()


def arc_heights(tree: DependencyTree) -> dict[int, int]:
    """By dependent: each arc lies above every shorter one that it overlaps. The root's tops all."""
    heights: dict[int, int] = {}
    over_gap = [0] * len(tree.heads)
    arcs = [(word, head) for word, head in enumerate(tree.heads, 1) if head != ROOT]
    for word, head in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        first, last = min(word, head), max(word, head)
        heights[word] = 1 + max(over_gap[first:last])
        over_gap[first:last] = [heights[word]] * (last - first)
    return heights | dict.fromkeys(tree.roots, 1 + max(over_gap))


def draw_arcs(axes: Axes, tree: DependencyTree, centres: Sequence[float]) -> None:
    """Draw the words at `centres`, with a labelled arrow from each head to its dependent."""
    heights = arc_heights(tree)
    columns = zip(tree.words(), tree.heads, tree.labels, tree.tags, centres, strict=True)
    for number, (word, head, label, tag, x) in enumerate(columns, 1):
        axes.text(x, 0, word, ha="center", va="center", style="italic")
        if tag != NO_TAG:
            axes.text(x, -0.7, tag, ha="center", va="center", size="smaller")
        top = _FOOT + heights[number]
        corners = [(x, top), (x, _FOOT)]
        if head != ROOT:
            inwards = _SLANT if head < number else -_SLANT
            start = centres[head - 1] + inwards / 2
            corners = [(start, _FOOT), (start + inwards, top), (x - inwards, top), (x, _FOOT)]
        axes.add_patch(FancyArrowPatch(path=Path(corners), **_ARROW))
        middle = (corners[0][0] + x) / 2
        axes.text(middle, top, label, ha="center", va="center", size="smaller", bbox=_HALO)
    axes.set_ylim(-1.2, max(heights.values()) + 1)
