import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.style import GATE_COLOURS, INK, grid, in_words

FIGURE = FigureEntry(
    order=40,
    title="Where the loss falls",
    caption="The points of labelled F1 that each model loses at its least lookahead against full "
    "context, among the phrases with one label or with one length in words. The commonest label "
    "comes first. A darker cell is a greater loss; a white one has a paired 95% interval that does "
    "not lie above 0.",
    tables=("losses_by_part",),
    subject="lookaheads",
    claims=("context-helps-transitions",),
)
_ASPECTS = {"label": "label of the phrase", "length": "words in the phrase"}


def draw(losses_by_part: pd.DataFrame) -> Figure:
    least = losses_by_part.groupby(["treebank", "model"]).lookahead.transform("min")
    rows = losses_by_part[losses_by_part.lookahead == least]
    treebanks = rows.groupby("treebank", sort=False)
    height = 0.9 + 0.2 * treebanks.model.nunique().max()
    figure, lines = grid(len(treebanks), 2, height, sharey="row")
    # By square roots, so that one rare label with a great loss does not bleach the others.
    shades = PowerNorm(0.5, 0, max(rows.loss.max(), 1))
    for panels, (treebank, losses) in zip(lines, treebanks, strict=True):
        models = list(dict.fromkeys(losses.model))
        for axes, (aspect, xlabel) in zip(panels, _ASPECTS.items(), strict=True):
            _draw_cells(axes, losses[losses.by == aspect], models, shades)
            axes.set(title=f"{treebank}: points lost", xlabel=xlabel)
    return figure


def _draw_cells(axes: Axes, losses: pd.DataFrame, models: list[str], shades: PowerNorm) -> None:
    parts = list(dict.fromkeys(losses.part))
    clear = losses.assign(loss=losses.loss.where(losses.low > 0))
    cells = clear.pivot(index="model", columns="part", values="loss").reindex(models, columns=parts)
    edges = [[place - 0.5 for place in range(len(names) + 1)] for names in (parts, models)]
    axes.pcolormesh(*edges, cells, cmap=GATE_COLOURS, norm=shades, ec="white", lw=0.5)
    for model, part, loss, low in losses[["model", "part", "loss", "low"]].to_numpy():
        colour = "white" if low > 0 and shades(loss) > 0.6 else INK
        place = parts.index(part), models.index(model)
        axes.text(*place, str(round(loss)), ha="center", va="center", color=colour)
    axes.set_xticks(range(len(parts)), parts, rotation=90)
    axes.set_yticks(range(len(models)), map(in_words, models))
    axes.set_ylim(len(models) - 0.5, -0.5)
    axes.tick_params(length=0)
