"""Curves of ceilings as a picture."""

from collections.abc import Sequence
from math import inf
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

from gardenpath.ceilings.curve import Curve
from gardenpath.ceilings.explain.placement import Placement
from gardenpath.files import PathName

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_ceiling(
    curve: Curve | Sequence[Curve],
    path: PathName,
    predictions: Placement | None = None,
    title: str = "",
) -> None:
    """Draw one curve or several, and save them as PDF, SVG or PNG, by the name's ending."""
    import matplotlib as mpl  # slow to import
    from matplotlib.figure import Figure

    from gardenpath.reporting.style import COLOURS, save, use_style, with_legend

    curves = [curve] if isinstance(curve, Curve) else list(curve)
    with mpl.rc_context():
        use_style()
        size = (5.2, 3.4) if len(curves) == 1 else (7, 3.6 + 0.08 * len(curves))
        figure = Figure(figsize=size, layout="constrained")
        axes = figure.subplots()
        heading = _draw_one(axes, curves[0]) if len(curves) == 1 else _draw_several(axes, curves)
        if predictions:
            name = f"predictions, on {predictions.scored_on}"
            axes.axhline(float(predictions.exact_match), color=COLOURS[1], ls="--", label=name)
        if curves[0].max_words is not None:
            heading += f", up to {curves[0].max_words} words"
        axes.set(xlabel="lookahead (words)", ylabel="exact match")
        # matplotlib's own wrapping reads $...$ as mathematics
        axes.set_title(fill(f"{title}: {heading}" if title else heading, 70))
        save(with_legend(figure, 2), Path(path))


def _bounds(curve: Curve) -> dict[float, tuple[float, float]]:
    return {inf if p.lookahead is None else p.lookahead: (p.lower, p.upper) for p in curve}


def _sureness(curves: Sequence[Curve]) -> str:
    level = min((p.confidence for curve in curves for p in curve if p.confidence), default=None)
    return f"{100 * level:g}% interval" if level else "certain interval"


def _draw_one(axes: "Axes", curve: Curve) -> str:
    from gardenpath.reporting.staircases import draw_intervals
    from gardenpath.reporting.style import COLOURS

    full = draw_intervals(axes, _bounds(curve), _sureness([curve]))
    if points := [point for point in curve if point.memorisation]:
        x = [full if point.lookahead is None else point.lookahead for point in points]
        y = [p.lower - p.memorisation.memorised for p in curve if p.memorisation]
        axes.plot(x, y, "o", color=COLOURS[2], label="won without a unique view")
    return str(curve[0].setting)


def _draw_several(axes: "Axes", curves: Sequence[Curve]) -> str:
    from gardenpath.reporting.side_by_side import draw_side_by_side
    from gardenpath.reporting.style import model_styles

    named = {str(curve[0].setting): _bounds(curve) for curve in curves}
    draw_side_by_side(axes, named, model_styles(named))
    if any(point.memorisation for curve in curves for point in curve):
        return "ceilings on these very trees, which can be memorised"
    is_exact = all(point.exact is not None for curve in curves for point in curve)
    return "exact ceilings" if is_exact else f"ceilings, each in its {_sureness(curves)}"
