"""Fit a drawn grid of panels to another width or font size. Lengths are in pixels."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from gardenpath.support.csv_files import is_number
from gardenpath.support.errors import InputError

_SMALLEST_FONT = 6  # points
_SPACE = 4  # between texts
_LABELS = 42  # the usual height of a row's title and ticks, and of a legend
_BREAKS = (r"[,:] (?!\d)", r" (?!\d)", "-", " ")  # the best first; a number stays with its word


def reflow(
    figure: Figure,
    inches: float,
    scale: float,
    add_legend: Callable[[Figure], object],
    wanted: Sequence[int],
) -> None:
    """Make the figure `inches` wide, for text of `scale` times the usual size, and freeze it.

    If any panels are `wanted`, by their numbers from 1, the others are left out.
    """
    width, usual_width = inches * figure.dpi, figure.bbox.width
    panels = [axes for axes in figure.axes if axes.get_gridspec() and axes.get_visible()]
    rows, columns = panels[0].get_gridspec().get_geometry()  # type: ignore[union-attr]
    height = ((figure.bbox.height - _LABELS) / rows - _LABELS) * scale
    names_height = max(_wrap_row_names(axes, 0.42 * width) for axes in panels)
    margin = panels[0].bbox.x0 - panels[0].get_tightbbox().x0  # type: ignore[union-attr]
    # A plot can do with less than its usual room; a tree or a table of numbers hardly can.
    share = 0.9 if any(axes.texts for axes in panels) else 0.52
    narrowest = max(share * (usual_width * scale - margin) / columns, 0.95 * figure.dpi * scale)
    fitting = max(1, int((width - margin) / narrowest))
    panels = _selected(panels, wanted)
    if fitting < columns or wanted:
        needed = min(columns, len(panels))
        evenly = ceil(needed / ceil(needed / fitting))
        rows = _rearrange(figure, figure.axes[: rows * columns], columns, evenly)
        if not names_height:  # narrower panels are lower too, down to an inch
            height = min(height, max(0.55 * (width - margin) / evenly, figure.dpi * scale))
    height = max(height * max(1, width / usual_width / scale), names_height)

    figure.set_size_inches(inches, (rows + 2) * (height / figure.dpi + 3 * scale))  # ample, for now
    if figure.legends:
        figure.legends.clear()
        add_legend(figure)
    for label in (label for legend in figure.legends for label in legend.texts):
        _wrap(label, width - 42 * scale)
    for title in figure.texts:
        _wrap(title, width - 2 * _SPACE)
    engine = ConstrainedLayoutEngine(hspace=0, wspace=0, h_pad=0.05 * scale, w_pad=0.04 * scale)
    engine.execute(figure)
    for axes in panels:
        _fit_panel(axes, height, scale)
    engine.execute(figure)
    spare = rows * (panels[0].bbox.height - height)
    figure.set_figheight((figure.bbox.height - spare) / figure.dpi)
    engine.execute(figure)
    figure.set_layout_engine(None)


def _selected(panels: list[Axes], wanted: Sequence[int]) -> list[Axes]:
    if wanted and max(wanted) > len(panels):
        raise InputError(f"the figure has no panel {max(wanted)}; its last is {len(panels)}")
    for number, axes in enumerate(panels, 1):
        axes.set_visible(not wanted or number in wanted)
    return [axes for axes in panels if axes.get_visible()]


def _rearrange(figure: Figure, grid: list[Axes], before: int, columns: int) -> int:
    """Turn rows of `before` panels into rows of `columns`; returns how many those are."""
    rows: list[list[Axes]] = []
    ylabels = [axes.get_ylabel() for axes in grid[::before]]
    row_ylabel = None
    for index, axes in enumerate(grid):
        old_row, old_column = divmod(index, before)
        top, bottom = grid[old_column], grid[-before:][old_column]
        axes.title.set_text(axes.get_title() or top.get_title())
        axes.set_xlabel(axes.get_xlabel() or bottom.get_xlabel(), visible=True)
        if not axes.get_visible():
            axes.remove()
            continue
        if ylabels[old_row] != row_ylabel or len(rows[-1]) == columns:
            row_ylabel = ylabels[old_row]
            rows.append([])
            axes.set_ylabel(axes.get_ylabel() or row_ylabel, visible=True)
        elif old_column == 0:
            axes.set_ylabel("")
        shares_scale = any(axes.get_shared_y_axes().joined(axes, left) for left in rows[-1])
        axes.tick_params(labelbottom=True, labelleft=not shares_scale)
        rows[-1].append(axes)
    cells = figure.add_gridspec(len(rows), columns)
    for place, row in enumerate(rows):
        for column, axes in enumerate(row):
            axes.set_subplotspec(cells[place, column])
    for bar in [image.colorbar for axes in grid for image in axes.collections if image.colorbar]:
        label = bar.ax.get_ylabel()
        bar.remove()
        figure.colorbar(bar.mappable, ax=figure.axes, label=label, location="bottom", pad=0.01)
    return len(rows)


def _wrap_row_names(axes: Axes, room: float) -> float:
    """Wrap the names along the y axis, if it has names; returns the height that they need."""
    names = axes.get_yticklabels()
    if all(map(_is_number, names)):
        return 0
    axes.set_yticks(axes.get_yticks(), [_wrap(name, room) for name in names])
    return len(names) * max(name.get_window_extent().height + _SPACE for name in names)


def _fit_panel(axes: Axes, height: float, scale: float) -> None:
    """Scale its marks and wrap its labels. Crowded names shrink or turn, and numbers thin out."""
    for line in axes.lines:
        line.set(linewidth=scale * line.get_linewidth(), markersize=scale * line.get_markersize())
    for marks in axes.collections:
        marks.set_linewidth(scale * np.array(marks.get_linewidth()))
        if isinstance(marks, PathCollection):
            marks.set_sizes(scale**2 * marks.get_sizes())
    _wrap(axes.title, axes.bbox.width + _SPACE)
    _wrap(axes.xaxis.label, axes.bbox.width + _SPACE)
    _wrap(axes.yaxis.label, height + 28 * scale)
    _shrink(axes.texts)
    ticks = axes.get_xticklabels()
    numbers = [tick for tick in ticks if _is_number(tick)]
    names = [tick for tick in ticks if tick not in numbers]
    if len(names) > 1:  # one name, such as "full", ends a scale of numbers
        if _crowding(ticks) > 1.25:
            axes.tick_params(axis="x", labelrotation=90)
        _shrink(ticks)
        return
    while len(numbers) > 1 and _crowding(numbers + names) > 1:
        for tick in numbers[1::2]:
            tick.set_visible(False)
        numbers = numbers[::2]


def _wrap(text: Text, room: float) -> str:
    """Break its longest line near the middle, until the text fits `room` or cannot be broken."""
    while max(text.get_window_extent().size) > room:
        line = max(text.get_text().split("\n"), key=len)
        for pattern in _BREAKS:
            if cuts := [match.end() for match in re.finditer(f"{pattern}(?=.)", line)]:
                cut = min(cuts, key=lambda place: abs(place - len(line) / 2))
                text.set_text(text.get_text().replace(line, f"{line[:cut].rstrip()}\n{line[cut:]}"))
                break
        else:
            break
    return text.get_text()


def _shrink(texts: Sequence[Text]) -> None:
    """Shrink the texts until they stand apart, but keep them legible."""
    crowding = max(1, _crowding(texts))
    for text in texts:
        size = float(text.get_fontsize())
        text.set_fontsize(max(size / crowding, min(size, _SMALLEST_FONT)))


def _crowding(texts: Sequence[Text]) -> float:
    """The room that two texts side by side need, over the room that they have, at its worst."""
    shares = [
        (one.width + other.width + 2 * _SPACE) / abs(one.x0 + one.x1 - other.x0 - other.x1)
        for one, other in combinations([text.get_window_extent() for text in texts], 2)
        if one.y0 < other.y1 and other.y0 < one.y1
    ]
    return max(shares, default=0)


def _is_number(label: Text) -> bool:
    return is_number(label.get_text().replace("−", "-"))
