import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import MEASURES, draw_series, experiment_scores
from gardenpath.plots.style import BAND, grid, model_styles, with_legend

FIGURE = FigureEntry(
    order=260,
    title="Systematicity",
    caption="Means over seeds, with 95% intervals. Each split but the ordinary one trains on no "
    "tree of the named kind, and tests on those only. A hollow marker did not pass the training "
    "gate, and its score is no evidence about its architecture.",
    tables=("experiments", "treebank_scores"),
    optional_tables=("readiness",),
    subject="systematicity",
    claims=(
        "transformers-generalise-to-roles",
        "transformers-generalise-to-depths",
        "transformers-generalise-to-lengths",
        "transformers-outgeneralise-bilstms",
        "relative-positions-help",
    ),
)


def draw(
    experiments: pd.DataFrame,
    treebank_scores: pd.DataFrame,
    readiness: pd.DataFrame | None = None,
) -> Figure:
    rows = experiment_scores("systematicity", experiments, treebank_scores, readiness)
    conditions = rows.drop_duplicates("treebank").set_index("treebank").role
    figure, [panels] = grid(1, 2, 2.8)
    for axes, metric in zip(panels, ("labelled_f1", "exact_match"), strict=True):
        scores = rows[rows.metric == metric]
        best, trained = scores[scores.model == "own-grammar"], scores[scores.model != "own-grammar"]
        order = list(conditions.index)
        draw_series(axes, trained, "treebank", order, "score", model_styles(trained.model))
        places, label = best.treebank.map(order.index), "the grammar's most likely parse"
        axes.hlines(best.score, places - 0.4, places + 0.4, BAND, "dashed", label=label)
        axes.set_xticks(range(len(order)), [text.replace(" ", "\n", 1) for text in conditions])
        axes.set(xlabel="test trees", ylabel=f"{MEASURES[metric]} (%)")
    return with_legend(figure)
