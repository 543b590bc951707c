"""Curves of ceilings as a picture."""

from collections.abc import Iterable, Sequence
from math import inf
from textwrap import fill
from typing import TYPE_CHECKING, Any

from gardenpath.ceilings.curve import Curve
from gardenpath.ceilings.explain.placement import Placement
from gardenpath.ceilings.labelled_f1.curve import F1Points
from gardenpath.support.files import PathName
from gardenpath.support.type_checks import type_checked

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@type_checked
def plot_ceiling(
    curve: Curve | F1Points | Iterable[Curve | F1Points],
    path: PathName | None = None,
    predictions: Placement | None = None,
    title: str = "",
    *,
    ax: "Axes | None" = None,
) -> "Figure":
    """Draw one curve or several. A `path` gets them as PDF, SVG or PNG, by its ending."""
    from gardenpath.plots import canvas  # matplotlib is slow to import
    from gardenpath.plots.style import COLOURS, with_legend

    is_one = isinstance(curve, Curve | F1Points) or not isinstance(curve, Iterable)
    curves: list[Any] = [curve] if is_one else list(curve)
    is_f1 = len(curves) == 1 and isinstance(curves[0], F1Points)
    if not is_f1 and (not curves or not all(isinstance(each, Curve) for each in curves)):
        raise TypeError("expected a curve from ceiling, or a list of curves of exact match")
    given = canvas.one_axes(ax)
    with canvas.styled(has_axes=given is not None):
        size = (5.2, 3.4) if len(curves) == 1 else (7, 3.6 + 0.08 * len(curves))
        axes = given or canvas.InlineFigure(size, layout="constrained").subplots()
        heading = _draw_one(axes, curves[0]) if len(curves) == 1 else _draw_several(axes, curves)
        if predictions:
            name = f"predictions, on {predictions.scored_on}"
            axes.axhline(float(predictions.exact_match), color=COLOURS[1], ls="--", label=name)
        if not is_f1 and len(limits := {c.max_words for c in curves}) == 1 and None not in limits:
            heading += f", up to {curves[0].max_words} words"
        axes.set(xlabel="lookahead (words)", ylabel="labelled F1" if is_f1 else "exact match")
        # matplotlib's own wrapping reads $...$ as mathematics
        axes.set_title(fill(f"{title}: {heading}" if title else heading, 70), parse_math=False)
        if given:
            entries = dict(zip(*axes.get_legend_handles_labels()[::-1], strict=True))
            axes.legend(entries.values(), entries)
        else:
            with_legend(canvas.finished(axes, None))
        return canvas.finished(axes, path)


def _bounds(curve: Curve | F1Points) -> dict[float, tuple[float, float]]:
    return {inf if p.lookahead is None else p.lookahead: (p.lower, p.upper) for p in curve}


def _sureness(curves: Sequence[Curve | F1Points]) -> str:
    level = min((p.confidence for curve in curves for p in curve if p.confidence), default=None)
    return f"{100 * level:g}% interval" if level else "certain interval"


def _draw_one(axes: "Axes", curve: Curve | F1Points) -> str:
    from gardenpath.plots.staircases import draw_intervals
    from gardenpath.plots.style import COLOURS

    full = draw_intervals(axes, _bounds(curve), _sureness([curve]))
    if isinstance(curve, F1Points):
        return "any phrase parser" + ", right to left" * (curve.direction == "right-to-left")
    if points := [point for point in curve if point.memorisation]:
        x = [full if point.lookahead is None else point.lookahead for point in points]
        y = [p.lower - p.memorisation.memorised for p in curve if p.memorisation]
        axes.plot(x, y, "o", color=COLOURS[2], label="the part that cannot be memorised")
        return f"{curve[0].setting}, on these very trees, which can be memorised"
    return str(curve[0].setting)


def _draw_several(axes: "Axes", curves: Sequence[Curve]) -> str:
    from gardenpath.plots.settings_axis import draw_side_by_side
    from gardenpath.plots.style import model_styles

    names = [str(curve[0].setting) for curve in curves]
    if len(set(names)) < len(names):  # one kind of parser, on different data
        names = [f"{number}: {name}" for number, name in enumerate(names, 1)]
    named = dict(zip(names, map(_bounds, curves), strict=True))
    draw_side_by_side(axes, named, model_styles(named))
    if any(point.memorisation for curve in curves for point in curve):
        return "ceilings on these very trees, which can be memorised"
    is_exact = all(point.exact is not None for curve in curves for point in curve)
    return "exact ceilings" if is_exact else f"ceilings, each in its {_sureness(curves)}"
