"""One curve of ceilings as a picture."""

from math import inf
from pathlib import Path
from textwrap import fill

from gardenpath.ceilings.curve import Curve
from gardenpath.ceilings.explain.placement import Placement
from gardenpath.files import PathName


def plot_ceiling(
    curve: Curve, path: PathName, predictions: Placement | None = None, title: str = ""
) -> None:
    """Draw the curve and save it as PDF, SVG or PNG, by the name's ending."""
    import matplotlib as mpl  # slow to import
    from matplotlib.figure import Figure

    from gardenpath.reporting.staircases import draw_intervals
    from gardenpath.reporting.style import COLOURS, save, use_style, with_legend

    with mpl.rc_context():
        use_style()
        figure = Figure(figsize=(5.2, 3.4), layout="constrained")
        axes = figure.subplots()
        levels = {point.confidence for point in curve} - {None}
        label = f"{100 * (levels.pop() or 0):g}% interval" if levels else "certain interval"
        bounds = {inf if p.lookahead is None else p.lookahead: (p.lower, p.upper) for p in curve}
        full = draw_intervals(axes, bounds, label)
        if points := [point for point in curve if point.memorisation]:
            x = [full if point.lookahead is None else point.lookahead for point in points]
            y = [p.lower - p.memorisation.memorised for p in curve if p.memorisation]
            axes.plot(x, y, "o", color=COLOURS[2], label="won without a unique view")
        if predictions:
            name = f"predictions, on {predictions.scored_on}"
            axes.axhline(float(predictions.exact_match), color=COLOURS[1], ls="--", label=name)
        heading = f"{title}: {curve[0].setting}" if title else str(curve[0].setting)
        axes.set(xlabel="lookahead (words)", ylabel="exact match")
        axes.set_title(fill(heading, 70))  # matplotlib's own wrapping reads $...$ as mathematics
        save(with_legend(figure, 2), Path(path))
