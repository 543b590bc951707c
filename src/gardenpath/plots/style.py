"""One colour-blind-safe style for every figure, and files with the same bytes every time."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from PIL import Image

from gardenpath.plots.fonts import find_fonts
from gardenpath.plots.reflow import reflow
from gardenpath.support.errors import InputError
from gardenpath.support.files import atomic

# Okabe and Ito's palette. Markers differ too, so that grey print still reads.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = ("o", "^", "s", "D", "v", "P", "X")
INK, BAND, FAINT = "#222222", "#999999", "#E4E4E4"
RULE: dict[str, Any] = {"color": BAND, "linewidth": 0.8, "zorder": 1}  # a line to compare with
GATE_COLOURS = "Blues"
WIDTH = 7.0  # inches: the text width of a two-column paper
# Sizes are those of seaborn's theme for papers. Rounding these products would change our bytes.
FONT_SIZE, _TICK_FONT_SIZE = 12 * 0.8 * 0.9, 11 * 0.8 * 0.9  # points

Styles = dict[str, dict[str, Any]]  # by model

_UNDATED: dict[str, Any] = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}, ".png": None}
_request: dict[str, Any] = {}  # the arguments of the last `use_style`
_in_words: dict[str, str] = {}


def use_style(
    width: float | None = None,
    font_size: float | None = None,
    panels: Sequence[int] = (),
    legends: Mapping[str, str] | None = None,
) -> None:
    """Style the figures to come: `width` in inches, `font_size` in points of ordinary text.

    They keep only these `panels`, if any are given. Those count from 1, row by row.
    `legends` has the words that stand for the config's names of models and data.
    """
    _in_words.clear()
    _in_words.update(legends or {})
    _request.update(width=width, font_size=font_size, panels=panels)
    size = font_size or FONT_SIZE
    tick_size = size / FONT_SIZE * _TICK_FONT_SIZE
    mpl.rcdefaults()  # a user's matplotlibrc must not change our bytes
    # Seaborn's theme "ticks" for papers, spelt out because seaborn takes seconds to import.
    mpl.rc("axes", axisbelow=True, edgecolor=".15", labelcolor=".15", linewidth=1, titlesize=size)
    for ticks in "xtick", "ytick":
        mpl.rc(ticks, color=".15", labelsize=tick_size, **{"major.size": 6 * 0.8, "major.width": 1})
    mpl.rc("lines", linewidth=1.5 * 0.8, markersize=6 * 0.8, solid_capstyle="round")
    mpl.rc("patch", edgecolor="white", force_edgecolor=True, linewidth=0.8)
    mpl.rc("legend", fontsize=tick_size, frameon=False)
    mpl.rc("legend", columnspacing=1.2, handletextpad=0.4, handlelength=1.8)
    mpl.rc("text", color=".15", parse_math=False)  # a word may hold dollar signs
    mpl.rc("font", size=size)
    mpl.rc("axes.spines", right=False, top=False)
    mpl.rc("pdf", fonttype=42)  # TrueType
    mpl.rc("svg", hashsalt="gardenpath")
    mpl.rcParams["font.sans-serif"] = ["DejaVu Sans"]
    mpl.rcParams["axes.prop_cycle"] = cycler(color=COLOURS)


def in_words(name: str) -> str:
    return _in_words.get(name, name)


def model_styles(models: Iterable[str]) -> Styles:
    """A colour and a marker for each model. Pass all of a run's, so that all figures agree."""
    styles = {}
    for index, model in enumerate(dict.fromkeys(models)):
        lap, place = divmod(index, len(COLOURS))  # with each lap of the colours, the markers shift
        styles[model] = {"color": COLOURS[place], "marker": MARKERS[(place + lap) % len(MARKERS)]}
    return styles


def grid(
    rows: int, columns: int, height: float, *ylabels: str, **options: Any
) -> tuple[Figure, list[list[Axes]]]:
    """A figure and its rows of panels, `height` inches each; the rows take `ylabels` in turn."""
    figure = Figure((WIDTH * max(1, columns / 4), rows * height + 0.4), layout="constrained")
    panels = figure.subplots(rows, columns, squeeze=False, **options).tolist()
    for row, ylabel in zip(panels, cycle(ylabels)):
        row[0].set_ylabel(ylabel)
    return figure, panels


def wrapped(
    count: int, columns: int, height: float, ylabel: str, **options: Any
) -> tuple[Figure, list[Axes]]:
    """`count` panels, in rows of at most `columns`."""
    columns = min(count, columns)
    figure, rows = grid(ceil(count / columns), columns, height, ylabel, **options)
    panels = [axes for row in rows for axes in row]
    for axes in panels[count:]:
        axes.set_visible(False)
    return figure, panels[:count]


def with_legend(figure: Figure) -> Figure:
    """Give all panels one legend below them, in as few rows as fit, if they label anything."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    handles, labels = list(entries.values()), list(map(in_words, entries))
    counts = {ceil(len(entries) / rows) for rows in range(1, len(entries) + 1)}
    for columns in sorted(counts, reverse=True):
        figure.legends.clear()
        legend = figure.legend(handles, labels, loc="outside lower center", ncols=columns)
        if legend.get_window_extent().width < 0.98 * figure.bbox.width:
            break
    return figure


def checked_suffix(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in _UNDATED:
        raise InputError("a figure's name must end in .pdf, .svg or .png", path)
    return suffix


def save(figure: Figure, path: Path) -> None:
    """Write the figure in the format of the path's ending, at the size that `use_style` got."""
    suffix = checked_suffix(path)
    if any(_request.values()) and figure.get_layout_engine():  # a reflowed figure has none
        scale = mpl.rcParams["font.size"] / FONT_SIZE
        inches = _request["width"] or figure.get_figwidth()
        reflow(figure, inches, scale, with_legend, _request["panels"])
    find_fonts(figure, path)
    with atomic(path) as temporary, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # find_fonts has said so, once
        figure.savefig(temporary, dpi=200, metadata=_UNDATED[suffix])
        if suffix == ".png":  # 256 colours look the same, and take a third of the room
            picture = Image.open(temporary).convert("RGB")
            fewer = picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
            fewer.save(temporary, "png", dpi=(200, 200))
