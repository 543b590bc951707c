"""One colour-blind-safe style for every figure, and files with the same bytes every time."""

from collections.abc import Iterable
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib as mpl
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.errors import InputError
from gardenpath.files import atomic

# Okabe and Ito's palette. Markers differ too, so that grey print still reads.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = ("o", "^", "s", "D", "v", "P", "X")
INK, BAND, FAINT = "#222222", "#999999", "#E4E4E4"
GATE_COLOURS = "Blues"
WIDTH = 7.0  # inches: the text width of a two-column paper

_UNDATED: dict[str, Any] = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}, ".png": None}


def use_style(width: float | None = None, font_size: float | None = None) -> None:
    """Style the figures to come: `width` in inches, `font_size` in points of ordinary text."""
    mpl.rcdefaults()  # a user's matplotlibrc must not change our bytes
    settings = {
        "axes.spines.right": False,
        "axes.spines.top": False,
        "figure.constrained_layout.use": True,
        "figure.figsize": (width or WIDTH, 1),
        "font.sans-serif": ["DejaVu Sans"],
        "legend.frameon": False,
        "pdf.fonttype": 42,
        "svg.hashsalt": "gardenpath",
        "text.parse_math": False,  # a word may hold dollar signs
    }
    scale = font_size / 9.6 if font_size else 0.9
    sns.set_theme(context="paper", style="ticks", palette=COLOURS, font_scale=scale, rc=settings)


def model_styles(models: Iterable[str]) -> dict[str, dict[str, Any]]:
    """Pass every model of the run, so that each looks the same in all figures."""
    count = len(COLOURS)  # when the colours start again, the markers shift by one
    return {
        model: {
            "color": COLOURS[index % count],
            "marker": MARKERS[(index + index // count) % count],
        }
        for index, model in enumerate(dict.fromkeys(models))
    }


def grid(rows: int, columns: int, height: float, **options: Any) -> tuple[Figure, list[list[Axes]]]:
    width = mpl.rcParams["figure.figsize"][0]
    if width == WIDTH:
        width *= max(1, columns / 4)
    figure = Figure(figsize=(width, rows * height + 0.4))
    return figure, figure.subplots(rows, columns, squeeze=False, **options).tolist()


def wrapped(
    count: int, columns: int, height: float, ylabel: str, **options: Any
) -> tuple[Figure, list[Axes]]:
    """`count` panels, in rows of at most `columns`."""
    columns = min(count, columns)
    figure, rows = grid(ceil(count / columns), columns, height, **options)
    for row in rows:
        row[0].set_ylabel(ylabel)
    panels = [axes for row in rows for axes in row]
    for axes in panels[count:]:
        axes.set_visible(False)
    return figure, panels[:count]


def is_crowded(runs: pd.DataFrame) -> bool:
    """Whether one panel could not tell these runs' models apart."""
    return runs.model.nunique() > len(MARKERS)


def shared_legend(figure: Figure, columns: int = 4) -> None:
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(list(entries.values()), list(entries), loc="outside lower center", ncols=columns)


def checked_suffix(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in _UNDATED:
        raise InputError("a figure's name must end in .pdf, .svg or .png", path)
    return suffix


def save(figure: Figure, path: Path) -> None:
    suffix = checked_suffix(path)
    with atomic(path) as temporary:
        figure.savefig(temporary, dpi=200, metadata=_UNDATED[suffix])
