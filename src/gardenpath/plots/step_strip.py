"""One sentence's steps, as text or as a strip of small pictures."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from gardenpath.plots.tree_pictures import text_width
from gardenpath.support.errors import LimitError
from gardenpath.support.files import PathName
from gardenpath.trees.dependencies import ROOT
from gardenpath.trees.items import Item, Items, Steps, completed_at

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_WORDS = 50
_WIDTH, _GAP, _LEVEL = 8.0, 0.3, 0.19  # inches: of a row, between pictures, and of one item
_KEY = "grey: held before     orange: new     dashed blue: withdrawn"


class _Panel(NamedTuple):
    title: str
    seen: int  # words
    shown: int  # as many, or more if an item reaches beyond them
    before: Items
    after: Items
    levels: dict[Item, int]


def steps_text(steps: Steps) -> str:
    """A line for each step, with the items that it adds and withdraws."""

    def spelt(item: Item) -> str:
        first, second, label = item
        if not steps.has_arcs:
            return f"[{label} {' '.join(steps.words[first - 1 : second])}]"
        head = "ROOT" if first == ROOT else steps.words[first - 1]
        return f"{label}({head} → {steps.words[second - 1]})"

    lines, names = [], [*steps.words, "(end)"]
    for number, (before, after) in enumerate(pairwise([Items(), *steps.steps]), 1):
        changes = [f"-{spelt(item)}" for item in sorted(before - after, key=_inner_first)]
        changes += [f"+{spelt(item)}" for item in sorted(after - before, key=_inner_first)]
        name = names[number - 1].ljust(max(map(len, names)))
        lines.append("  ".join([f"{number:>3} {name}", *changes]).rstrip())
    return "\n".join(lines)


def _inner_first(item: Item) -> tuple[bool, int, Item]:
    return item[0] == ROOT, abs(item[1] - item[0]), item


def draw_steps(steps: Steps, path: PathName | None = None, ax: "Axes | None" = None) -> "Figure":
    if len(steps.words) > MAX_WORDS:
        raise LimitError(f"a picture of steps has room for {MAX_WORDS} words")
    from gardenpath.plots import canvas  # matplotlib is slow to import

    edges = _word_edges(steps)
    width, rows = max(_WIDTH, edges[-1]), list[list[tuple[float, _Panel]]]()
    left = width
    for panel in _panels(steps):
        needed = max(edges[panel.shown], text_width(panel.title) * 0.8)
        if left + needed > width:
            rows.append([])
            left = 0
        rows[-1].append((left, panel))
        left += needed + _GAP
    tallest = [max(max(panel.levels.values(), default=0) for _, panel in row) for row in rows]
    baselines = [-depth for depth in accumulate(_LEVEL * levels + 0.65 for levels in tallest)]
    height = 0.55 - baselines[-1]
    with canvas.blank_axes(ax, (width + 0.2, height)) as axes:
        for row, baseline in zip(rows, baselines, strict=True):
            for left, panel in row:
                _draw_panel(axes, steps, panel, [left + edge for edge in edges], baseline)
        axes.text(0, -0.1, _KEY, va="top", size="smaller")
        axes.set(xlim=(-0.1, width + 0.1), ylim=(-height + 0.15, 0))
        return canvas.finished(axes, path)


def _word_edges(steps: Steps) -> list[float]:
    """Each word has room for the label of a bracket over it alone, or of its arc."""
    widths = [text_width(word) - 0.1 for word in steps.words]
    for first, second, label in Items().union(*steps.steps):
        if steps.has_arcs or first == second:
            widths[second - 1] = max(widths[second - 1], text_width(label) - 0.05)
    return [0, *accumulate(widths)]


def _panels(steps: Steps) -> Iterator[_Panel]:
    length = len(steps.words)
    for number, (before, after) in enumerate(pairwise([Items(), *steps.steps]), 1):
        levels, heights = {}, [0] * (length + 1)
        for item in sorted(before | after, key=_inner_first):
            first, last = sorted(item[:2])
            covered = slice(first, last if steps.has_arcs and first else last + 1)
            levels[item] = 1 + max(heights[covered], default=0)
            heights[covered] = [levels[item]] * len(heights[covered])
        seen = min(number, length)
        shown = max([seen, *map(completed_at, levels)])
        yield _Panel(str(number) if number <= length else "end", seen, shown, before, after, levels)


def _draw_panel(axes: "Axes", steps: Steps, panel: _Panel, edges: list[float], y: float) -> None:
    from gardenpath.plots.style import BAND, COLOURS, FAINT, INK

    centres = [(left + right) / 2 for left, right in pairwise(edges)]
    for place, word in enumerate(steps.words[: panel.shown]):
        colour = INK if place < panel.seen else BAND
        axes.text(centres[place], y, word, ha="center", va="center", style="italic", color=colour)
    axes.plot([edges[0], edges[panel.shown]], [y - 0.12] * 2, color=FAINT)
    axes.text(edges[0], y - 0.15, panel.title, va="top", size="smaller", color="#666666")
    for item, level in panel.levels.items():
        first, second, label = item
        looks: dict[str, Any] = {"color": "#666666" if item in panel.before else COLOURS[1]}
        if item not in panel.after:
            looks = {"color": COLOURS[0], "linestyle": "dashed"}
        top = y + 0.03 + _LEVEL * level
        if steps.has_arcs:
            end, foot = centres[second - 1], y + 0.13
            start = centres[first - 1] + (0.05 if first < second else -0.05) if first else end
            axes.plot(end, foot, "v", markersize=3, color=looks["color"])
        else:
            start, end, foot = edges[first - 1] + 0.03, edges[second] - 0.03, top - 0.07
        axes.plot([start, start, end, end], [foot, top, top, foot], linewidth=0.8, **looks)
        halo = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}
        middle, colour = (start + end) / 2, looks["color"]
        axes.text(middle, top, label, ha="center", va="center", size=6.5, color=colour, bbox=halo)
