"""Where the public drawing functions draw: on the caller's axes, or on a figure of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from typing import Any
from warnings import catch_warnings, filterwarnings

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.plots.style import FONT_SIZE, save, use_style
from gardenpath.support.files import PathName


class InlineFigure(Figure):
    """A notebook shows it without pyplot, which would keep every figure alive."""

    def _repr_svg_(self) -> str:
        text = StringIO()
        with styled(has_axes=False), catch_warnings():
            mpl.rc("svg", fonttype="none")  # so the browser finds a font for any script
            filterwarnings("ignore", "Glyph .* missing")
            self.savefig(text, format="svg", metadata={"Date": None})
        return text.getvalue()


def given_axes(ax: Any) -> list[Axes]:
    """The argument `ax` as a list. It may be None, one Axes, or several."""
    panels = [] if ax is None else np.ravel(ax).tolist()
    if not all(isinstance(axes, Axes) for axes in panels):
        raise TypeError(f"ax must be a matplotlib Axes, not {type(ax).__name__}")
    return panels


def one_axes(ax: Any) -> Axes | None:
    panels = given_axes(ax)
    if len(panels) > 1:
        raise TypeError(f"ax must be one Axes, not {len(panels)}")
    return panels[0] if panels else None


@contextmanager
def styled(has_axes: bool) -> Iterator[None]:
    """Our style within the block. The caller's axes keep their own, but words stay text."""
    with mpl.rc_context({"text.parse_math": False}):
        if not has_axes:
            use_style()
        yield


@contextmanager
def blank_axes(ax: Any, size: tuple[float, float], font_size: float = FONT_SIZE) -> Iterator[Axes]:
    """The caller's axes, or else some that fill a figure of `size` inches. They show no axis."""
    axes = one_axes(ax)
    with styled(has_axes=axes is not None):
        if axes is None:
            mpl.rc("font", size=font_size)
            mpl.rc("svg", fonttype="none")
            axes = InlineFigure(size).add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        yield axes


def finished(axes: Axes, path: PathName | None) -> Figure:
    """The whole figure of these axes, saved if there is a path."""
    figure = axes.get_figure(root=True)
    assert isinstance(figure, Figure)
    if path is not None:
        save(figure, Path(path))
    return figure
