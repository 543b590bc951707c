from math import inf

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.settings_axis import draw_side_by_side
from gardenpath.plots.staircases import kind_title, language_bounds
from gardenpath.plots.style import INK, model_styles, with_legend, wrapped
from gardenpath.support.data_frames import usual_runs

FIGURE = FigureEntry(
    order=125,
    title="The context that each way of parsing needs",
    caption="A bar holds the ceiling of one system on a treebank's grammar; the table of whole "
    "languages has its confidence. Distances need only the unlabelled binary shape, which is "
    "easier. The others differ in which word they see when a label is due. "
    "A treebank's grammar is not the language: it knows nothing outside one rule, and the "
    "target is its own most likely parse.",
    notes={
        "networks": "Hollow markers are parsers trained on samples of that grammar, one a seed.",
    },
    tables=("language_ceilings", "grammars"),
    optional_tables=("trained_vs_ceiling",),
    subject="treebank grammars",
)


def draw(
    language_ceilings: pd.DataFrame,
    grammars: pd.DataFrame,
    trained_vs_ceiling: pd.DataFrame | None = None,
) -> Figure:
    names = list(grammars.grammar[grammars.family == "treebank"])
    ceilings = _named(language_ceilings[language_ceilings.lookahead < inf])
    styles = model_styles(ceilings.system)
    figure, panels = wrapped(len(names), 2, 3.2, "exact match", sharey=True)
    for axes, name in zip(panels, names, strict=True):
        systems = ceilings[ceilings.grammar == name].groupby("system", sort=False)
        curves = {str(system): language_bounds(curve) for system, curve in systems}
        places = draw_side_by_side(axes, curves, styles)
        limit = f", up to {ceilings.max_words.max():.0f} words" if "max_words" in ceilings else ""
        axes.set(title=name + limit, xlabel="lookahead (words)")
        if trained_vs_ceiling is None:
            continue
        runs = _named(usual_runs(trained_vs_ceiling[trained_vs_ceiling.grammar == name]))
        for (system, lookahead), x in places.items():
            scores = runs.exact_match[(runs.system == system) & (runs.lookahead == lookahead)]
            axes.plot([x] * len(scores), scores, ls="", ms=3.4, mfc="none", **styles[system])
        axes.plot([], [], "o", ms=3.4, mfc="none", color=INK, label="a trained parser")
    return with_legend(figure)


def _named(table: pd.DataFrame) -> pd.DataFrame:
    kinds = table[["parser", "direction"]]
    return table.assign(system=[kind_title(kind) for _, kind in kinds.iterrows()])
