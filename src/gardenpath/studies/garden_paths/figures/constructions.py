"""Each construction word by word, against its control."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.intervals import draw_estimates
from gardenpath.plots.style import BAND, COLOURS, FAINT, INK, RULE, grid, with_legend
from gardenpath.studies.garden_paths.items import OFFSETS
from gardenpath.studies.garden_paths.measures import PEOPLE, PUBLISHED, REGION_WORDS, main_surprisal

FIGURE = FigureEntry(
    order=136,
    title="Garden paths, word by word",
    caption="Means over each construction's items, with 95% intervals. The critical word is "
    "shaded. Top: the share of the prefix's probability that the meant reading has under the "
    "grammar, as a geometric mean. Middle: surprisal. Bottom: how much more slowly people read "
    "the ambiguous sentence than its control.",
    tables=("item_profiles", "item_effects"),
    claims=("ambiguity-demotes-the-reading", "ambiguity-raises-surprisal"),
)
# Sentences of ours in the shape of the SAP Benchmark's. The control has what is in brackets.
_EXAMPLES = {
    "MV/RR": ("reduced relative", "The girl (who was)", "told the joke laughed very loudly"),
    "NP/S": ("missing “that”", "The girl", "knew_(that) the joke fell rather flat"),
    "NP/Z": ("missing comma", "When the girl", "left(,) the room grew very quiet"),
}
_LOOKS: dict[str, dict[str, Any]] = {
    "ambiguous": {"color": COLOURS[1], "marker": "o", "label": "ambiguous"},
    "control": {"color": COLOURS[0], "marker": "s", "label": "control"},
    PEOPLE: {"color": INK, "marker": "D", "label": "people"},
    PUBLISHED: {"color": BAND, "marker": "^", "label": "predicted from GPT-2 by Huang et al."},
}


def draw(item_profiles: pd.DataFrame, item_effects: pd.DataFrame) -> Figure:
    surprisal = main_surprisal(item_profiles.measure)
    name = item_profiles["name"][item_profiles.measure == surprisal].iloc[0]
    labels = "share of the\nmeant reading", f"{name}\n(bits)", "slowdown (ms)"
    constructions = list(dict.fromkeys(item_profiles.construction))
    figure, lines = grid(3, len(constructions), 1.35, *labels, sharex="col", sharey="row")
    offsets = {region: words[0] for region, words in REGION_WORDS.items() if len(words) == 1}
    slowdowns = item_effects.assign(offset=item_effects.region.map(offsets)).dropna(subset="offset")
    for construction, top, middle, bottom in zip(constructions, *lines, strict=True):
        own = item_profiles[item_profiles.construction == construction]
        for version, rows in own.groupby("version"):
            shares = rows[rows.measure == "share"]
            shares = shares.assign(
                mean=2 ** -shares["mean"], low=2**-shares.high, high=2**-shares.low
            )
            _draw_line(top, shares, "mean", str(version))
            _draw_line(middle, rows[rows.measure == surprisal], "mean", str(version))
        for measure in PEOPLE, PUBLISHED:
            rows = slowdowns[slowdowns.construction == construction]
            if len(rows := rows[rows.measure == measure]):
                _draw_line(bottom, rows, "effect", measure)
        top.set_yscale("log")
        top.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        top.minorticks_off()
        bottom.axhline(0, **RULE)
        for axes in top, middle, bottom:
            axes.axvspan(-0.4, 0.4, color=FAINT, zorder=0)
        _name_words(top, bottom, construction, PUBLISHED in set(item_effects.measure))
    return with_legend(figure)


def _draw_line(axes: Axes, rows: pd.DataFrame, value: str, series: str) -> None:
    draw_estimates(axes, rows.offset, rows, value, linestyle="-", **_LOOKS[series])


def _name_words(top: Axes, bottom: Axes, construction: str, has_example: bool) -> None:
    if has_example:
        kind, start, words = _EXAMPLES[construction]
        top.set_title(f"{construction}: {kind}\n{start} …")
        shown = [word.replace("_", " ") for word in words.split()]
        bottom.set_xticks(OFFSETS, shown, rotation=40, ha="right", rotation_mode="anchor")
    else:
        top.set_title(construction)
        bottom.set(xticks=OFFSETS, xlabel="words from the critical one")
