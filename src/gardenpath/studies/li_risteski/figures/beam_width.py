import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.settings_axis import join_neighbours
from gardenpath.plots.staircases import parser_title
from gardenpath.plots.style import grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=150,
    title="Beams",
    caption="The ceiling on G(m, 1) at lookahead 1 when several action histories may survive each "
    "word, and the final choice among them sees the whole sentence.",
    tables=("ceilings_by_beam",),
    claims=("beam-width",),
    on_request=True,
)


def draw(ceilings_by_beam: pd.DataFrame) -> Figure:
    table = ceilings_by_beam.assign(name=[f"beam {beam:.0f}" for beam in ceilings_by_beam.beam])
    parsers = list(table.groupby("parser", sort=False))
    figure, [row] = grid(1, len(parsers), 2.3, "ceiling on exact match", sharey=True)
    for axes, (parser, rows) in zip(row, parsers, strict=True):
        for name, style in model_styles(table.name).items():
            curve = rows[rows.name == name]
            axes.plot(curve.m, curve.ceiling, label=name, linestyle="", markersize=4, **style)
            join_neighbours(axes, curve.m, curve.m, curve.ceiling, style["color"])
        axes.set_title(parser_title(str(parser)))
        axes.set(xlabel="m", ylim=(0, 1.05), xticks=sorted(set(rows.m))[::2])
    return with_legend(figure)
