from math import inf

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_series, over_seeds
from gardenpath.plots.staircases import draw_level, plain_g, run_styles
from gardenpath.plots.style import grid, with_legend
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
    styles = run_styles(trained_vs_ceiling)
    figure, [[limited, full]] = grid(1, 2, 2.4, "exact match", sharey=True, sharex=True)
    sizes = sorted(set(runs.m))
    for place, m in enumerate(sizes):
        draw_level(limited, [place - 0.46, place + 0.46], [1 / m, 1 / m], "1/m")
    for axes, shown, title in (
        (limited, runs[runs.lookahead <= runs.gap], "lookahead up to L′"),
        (full, runs[runs.lookahead == inf], "full context"),
    ):
        scores = over_seeds(shown, ["model", "m"], "exact_match")
        draw_series(axes, scores, "m", sizes, "mean", styles)
        axes.set(title=title, xlabel="m", ylim=(-0.04, 1.06))
    return with_legend(figure)
