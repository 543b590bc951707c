from math import inf

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.settings_axis import offset, settings_axis
from gardenpath.plots.staircases import draw_level, plain_g
from gardenpath.plots.style import grid, model_styles, with_legend
from gardenpath.support.data_frames import usual_runs

FIGURE = FigureEntry(
    order=80,
    title="Accuracy against m",
    caption="Mean and range, over seeds and lookaheads, of exact match on G(m, L′) with "
    "right-branching chains. Each m that was run has a column. Theorems 2, 4 and 5 bound the "
    "first panel by 1/m.",
    notes={
        "unsupervised": "Hollow markers are language models.",
    },
    tables=("trained_vs_ceiling", "grammars"),
    subject="theorems",
    claims=("theorem-2", "corollary", "full-context-transitions"),
)


def draw(trained_vs_ceiling: pd.DataFrame, grammars: pd.DataFrame) -> Figure:
    runs = usual_runs(trained_vs_ceiling).merge(plain_g(grammars, "right")[["grammar", "m", "gap"]])
    runs = runs[runs.direction == "left-to-right"]
    styles = model_styles(trained_vs_ceiling.model)
    figure, [[limited, full]] = grid(1, 2, 2.4, "exact match", sharey=True, sharex=True)
    sizes = sorted(set(runs.m))
    for place, m in enumerate(sizes):
        draw_level(limited, [place - 0.46, place + 0.46], [1 / m, 1 / m], "1/m")
    models = list(dict.fromkeys(runs.model))
    for axes, shown, title in (
        (limited, runs[runs.lookahead <= runs.gap], "lookahead up to L′"),
        (full, runs[runs.lookahead == inf], "full context"),
    ):
        for model, model_runs in shown.groupby("model", sort=False):
            scores = model_runs.groupby("m").exact_match.agg(["min", "mean", "max"])
            x = scores.index.map(sizes.index) + offset(models.index(model), len(models))
            style = styles[str(model)]
            fill = "none" if "unsupervised" in set(model_runs.objective) else style["color"]
            axes.vlines(x, scores["min"], scores["max"], color=style["color"], linewidth=1)
            axes.plot(x, scores["mean"], linestyle="", markerfacecolor=fill, label=model, **style)
        settings_axis(axes, sizes)
        axes.set(title=title, xlabel="m", ylim=(-0.04, 1.06))
    return with_legend(figure)
