from math import inf

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import MEASURES, draw_series
from gardenpath.plots.style import BAND, COLOURS, RULE, in_words, with_legend, wrapped

FIGURE = FigureEntry(
    order=50,
    title="The cost of committing early",
    caption="The points that one set of networks gains when a wider search replaces its greedy "
    "read-out; bars are paired 95% intervals. The encoder sees no more than before, but the final "
    "choice may use the whole sentence. With full context no word is unseen, so a gain there "
    "repairs only search error. The net gain, where the results have it, is the first gain minus "
    "the second: only that part can be put down to committing before the words are seen.",
    tables=("readout_gains",),
    subject="searches",
    claims=("beam-helps-transitions", "beam-undoes-commitment", "chart-undoes-commitment"),
)
_FULL, _NET = "gain with full context (search error)", "net gain"
_MEASURES = {"las": "LAS", "uas": "UAS"} | MEASURES  # a model is shown by the first that it has


def draw(readout_gains: pd.DataFrame) -> Figure:
    groups = readout_gains.groupby(["treebank", "model"], sort=False)
    least = {lookahead for lookahead in groups.lookahead.min() if lookahead < inf}
    limited = "gain without lookahead" if least == {0} else "gain at the least lookahead"
    styles = {
        limited: {"color": COLOURS[0], "marker": "o"},
        _FULL: {"color": BAND, "marker": "s"},
        _NET: {"color": COLOURS[1], "marker": "D"},
    }
    figure, panels = wrapped(len(groups), 3, 2.6, "points gained over greedy", sharey=True)
    for axes, ((treebank, model), gains) in zip(panels, groups, strict=True):
        metric = next(metric for metric in _MEASURES if metric in set(gains.metric))
        rows = _series(
            gains[gains.metric == metric].replace({"readout": {"viterbi": "chart"}}), limited
        )
        draw_series(axes, rows, "readout", list(dict.fromkeys(rows.readout)), "gain", styles)
        axes.axhline(0, **RULE)
        axes.set_title(f"{treebank}\n{in_words(str(model))}, {_MEASURES[metric]}")
    return with_legend(figure)


def _series(gains: pd.DataFrame, limited: str) -> pd.DataFrame:
    """One model's gains at its least lookahead, with full context, and net, each as a `model`."""
    is_full = gains.lookahead == inf
    least = gains[(gains.lookahead == gains.lookahead.min()) & ~is_full]
    net = least[["net_gain", "net_low", "net_high"]].apply(pd.to_numeric, errors="coerce")
    net = net.set_axis(["gain", "low", "high"], axis=1)
    series = [
        least.assign(model=limited),
        gains[is_full].assign(model=_FULL),
        net.assign(readout=least.readout, model=_NET).dropna(),
    ]
    return pd.concat([rows for rows in series if len(rows)], ignore_index=True)
