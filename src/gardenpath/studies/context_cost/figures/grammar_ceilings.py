import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots import staircases
from gardenpath.plots.style import in_words, with_legend, wrapped
from gardenpath.support.data_frames import usual_runs

FIGURE = FigureEntry(
    order=130,
    title="The ceiling of each grammar",
    caption="The best exact match on a grammar's whole language: a line where it is exact, and a "
    "band where the language is infinite and it is bounded by sampling.",
    notes={
        "networks": "Markers are trained models, one a seed. Where they are scored on a sample, "
        "noise can lift one above the band.",
    },
    tables=("language_ceilings",),
    optional_tables=("trained_vs_ceiling",),
)
_KEYS = ["grammar", "parser", "direction"]


def draw(language_ceilings: pd.DataFrame, trained_vs_ceiling: pd.DataFrame | None = None) -> Figure:
    curves = list(language_ceilings.groupby([*_KEYS, "binarise"], sort=False))
    figure, panels = wrapped(len(curves), 3, 2.1, "exact match", sharey=True)
    for axes, ((grammar, *_), curve) in zip(panels, curves, strict=True):
        full = staircases.draw_language_ceiling(axes, curve)
        if trained_vs_ceiling is not None:
            runs = usual_runs(trained_vs_ceiling).merge(curve[[*_KEYS, "lookahead"]])
            runs = runs[runs.objective == "supervised"] if staircases.is_crowded(runs) else runs
            staircases.draw_runs(axes, runs, full, staircases.run_styles(trained_vs_ceiling))
        axes.set_title(f"{in_words(str(grammar))}\n{staircases.kind_title(curve.iloc[0])}")
    return with_legend(figure)
