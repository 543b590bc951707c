import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.staircases import parser_title
from gardenpath.plots.style import GATE_COLOURS, grid

FIGURE = FigureEntry(
    order=140,
    title="Kinds of parser",
    caption="Up to lookahead L′ every kind gets one sentence right. After that, the later a "
    "parser has to commit to a bracket or a label, the sooner lookahead helps it.",
    tables=("ceilings_by_kind",),
    claims=("theorem-5", "s11-chain-shapes", "every-parser-kind"),
)


def draw(ceilings_by_kind: pd.DataFrame) -> Figure:
    m, gap = (int(ceilings_by_kind[column].iloc[0]) for column in ("m", "gap"))
    shapes = list(ceilings_by_kind.astype({"lookahead": int}).groupby("branching", sort=False))
    figure, [row] = grid(1, len(shapes), 1.9, sharey=True)
    for axes, (shape, rows) in zip(row, shapes, strict=True):
        won = m * rows.pivot(index="parser", columns="lookahead", values="ceiling")
        won = won.loc[list(dict.fromkeys(rows.parser))].rename(index=parser_title)
        colours = {"cmap": GATE_COLOURS, "vmin": 0, "vmax": m, "cbar": False}
        labels = {"annot": True, "fmt": ".0f", "xticklabels": True, "yticklabels": True}
        sns.heatmap(won, lw=0.5, ax=axes, **colours, **labels)
        axes.set(title=f"{shape} chains", xlabel="lookahead (words)", ylabel="")
        axes.tick_params(length=0, rotation=0)
    figure.suptitle(f"Of the {m} sentences of G({m}, {gap}), how many the best parser gets right")
    return figure
