"""Models under each builder and layer, beside the branching baselines."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.style import BAND, COLOURS, FAINT, INK, grid, with_legend

FIGURE = FigureEntry(
    order=100,
    title="Builders, layers and controls",
    caption="Each row is one set of networks under one way of building trees; one marker a seed. "
    "Hollow markers never saw a tree. A bar is that row's ceiling on exact match, and the lines "
    "are the F1 of trees that always branch one way. F1 is unlabelled, per sentence, between "
    "binary shapes. A row that names no layer has the model's own parsing layer.",
    tables=("trained_vs_ceiling", "grammars"),
    subject="builders",
)


def draw(trained_vs_ceiling: pd.DataFrame, grammars: pd.DataFrame) -> Figure:
    models = trained_vs_ceiling.groupby("model")
    chosen = (models.readout.transform("nunique") > 1) & (models.beam.transform("max") == 1)
    runs = trained_vs_ceiling[chosen]
    several = runs.groupby("model").encoder_lookahead.transform("nunique") > 1
    reach = runs.encoder_lookahead.map(", lookahead {:.0f}".format).where(several, "")
    layers = runs.readout.str.extract(r"(layer \d+)")[0].radd(", ").fillna("")
    runs = runs.assign(row=runs.model + reach + layers)
    rows = [row for _, group in runs.groupby("model", sort=False) for row in sorted(set(group.row))]
    names, builders = list(dict.fromkeys(runs.grammar)), list(dict.fromkeys(runs.builder))
    figure, [panels] = grid(1, 2 * len(names), 0.6 + 0.26 * len(rows), sharey=True)
    for index, name in enumerate(names):
        f1, exact = panels[2 * index : 2 * index + 2]
        facts = grammars[grammars.grammar == name].iloc[0]
        for side, line in ("right", "-"), ("left", ":"):
            baseline = facts[f"{side}_branching_f1"]
            f1.axvline(baseline, color=BAND, linestyle=line, label=f"{side} branching")
        for builder, built in runs[runs.grammar == name].groupby("builder", sort=False):
            order = builders.index(builder)
            y = built.row.map(rows.index) + (0.17 if order % 2 else -0.17)
            colour = COLOURS[order]
            fills = [colour if kind == "supervised" else "none" for kind in built.objective]
            style = {"s": 14, "marker": "o^sD"[order % 4], "edgecolors": colour, "zorder": 3}
            f1.scatter(built.f1, y, facecolors=fills, label=builder, **style)  # type: ignore[arg-type]
            exact.scatter(built.exact_match, y, facecolors=fills, **style)  # type: ignore[arg-type]
            exact.scatter(built.ceiling, y, s=30, marker="|", color=INK, label="ceiling")
        for axes, measure in (f1, "F1"), (exact, "exact match"):
            axes.set(title=name, xlabel=measure, xlim=(-0.06, 1.06), xticks=[0, 0.5, 1])
            for row in range(0, len(rows), 2):
                axes.axhspan(row - 0.5, row + 0.5, color=FAINT, alpha=0.5, linewidth=0, zorder=0)
    panels[0].set_yticks(range(len(rows)), rows)
    panels[0].set_ylim(len(rows) - 0.5, -0.5)
    return with_legend(figure)
