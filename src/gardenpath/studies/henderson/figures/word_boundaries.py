import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_series
from gardenpath.plots.style import grid, model_styles, with_legend
from gardenpath.scoring.statistics import title

FIGURE = FigureEntry(
    order=280,
    title="Inducing entities",
    caption="The word boundaries that BPE and the unigram model find in text with its spaces "
    "removed; means over samples of training text, with 95% intervals. Room for more pieces than "
    "there are words lets both join frequent neighbours, which costs recall.",
    tables=("segmentation",),
    claims=("bpe-finds-words", "unigram-finds-words"),
    on_request=True,
)


def draw(segmentation: pd.DataFrame) -> Figure:
    is_random = segmentation.cuts == "random"
    methods = segmentation.method.replace("bpe", "BPE")
    names = methods.mask(is_random, "random, as many cuts as " + methods)
    rows, sizes = segmentation.assign(model=names), sorted(set(segmentation.vocabulary))
    figure, [panels] = grid(1, 3, 2.4, "boundaries (%)", sharey=True)
    for axes, (metric, scores) in zip(panels, rows.groupby("metric", sort=False), strict=True):
        draw_series(axes, scores, "vocabulary", sizes, "score", model_styles(names))
        axes.set(title=title(str(metric)), xlabel="pieces in the vocabulary", ylim=(0, 103))
    return with_legend(figure)
