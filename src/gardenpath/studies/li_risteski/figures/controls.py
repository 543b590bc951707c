import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_forests, over_seeds
from gardenpath.plots.style import BAND, in_words, model_styles, with_legend, wrapped

FIGURE = FigureEntry(
    order=100,
    title="Builders, layers and controls",
    caption="Unlabelled F1 per sentence, between binary shapes. Each row is one set of networks, "
    "and each marker one way of building trees from them: the mean over seeds, with their range. "
    "The vertical lines are trees that always branch one way. No network here saw a tree, unless "
    "its row says supervised.",
    tables=("trained_vs_ceiling", "grammars"),
    subject="builders",
)
_BUILDERS = {"algorithm-1": "Algorithm 1", "right-leaning": "right-leaning builder"}
_BUILDERS |= {"viterbi": "most likely tree", "minimum-risk": "tree of least risk"}


def draw(trained_vs_ceiling: pd.DataFrame, grammars: pd.DataFrame) -> Figure:
    models = trained_vs_ceiling.groupby("model")
    chosen = (models.readout.transform("nunique") > 1) & (models.beam.transform("max") == 1)
    runs = trained_vs_ceiling[chosen]
    several = runs.groupby("model").encoder_lookahead.transform("nunique") > 1
    reach = runs.encoder_lookahead.map(", lookahead {:.0f}".format).where(several, "")
    taught = (runs.objective == "supervised").map({True: ", supervised", False: ""})
    layers = runs.readout.str.extract(r"(layer \d+)")[0]
    has_layers = layers.notna().groupby(runs.model).transform("any")
    layer = layers.fillna("default layer").radd(", ").where(has_layers, "")
    runs = runs.assign(name=runs.model.map(in_words) + taught + reach + layer)
    runs = runs.replace({"builder": _BUILDERS})
    names, styles = list(dict.fromkeys(runs["name"])), model_styles(runs.builder)
    groups = runs.groupby("grammar", sort=False)
    figure, panels = wrapped(len(groups), 2, 0.6 + 0.3 * len(names), "", sharey=True)
    for axes, (grammar, shown) in zip(panels, groups, strict=True):
        facts = grammars[grammars.grammar == grammar].iloc[0]
        for side, line in ("right", "-"), ("left", ":"):
            baseline = facts[f"{side}_branching_f1"]
            axes.axvline(baseline, color=BAND, linestyle=line, label=f"{side} branching")
        scores = over_seeds(shown, ["model", "name", "builder"], "f1")
        draw_forests(axes, scores, names, "mean", "builder", styles)
        axes.set(title=in_words(str(grammar)), xlabel="F1", xlim=(-0.03, 1.03))
    return with_legend(figure)
