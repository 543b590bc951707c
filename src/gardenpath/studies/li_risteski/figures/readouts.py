from math import inf

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.pipeline.pages.figure_catalogue import FigureEntry
from gardenpath.plots.settings_axis import settings_axis
from gardenpath.plots.staircases import ceiling_label, context_title, draw_level, draw_runs
from gardenpath.plots.style import in_words, with_legend, wrapped

FIGURE = FigureEntry(
    order=90,
    title="What escapes the theorem",
    caption="Each panel is one set of networks, read out greedily (beam 1) and by wider beams; "
    "one marker a seed. Only the read-out changes: the encoder sees no further than its stated "
    "lookahead, and only the final choice among the surviving histories uses the whole sentence. "
    "A solid line is the best that any parser with that beam can do on the language. A dashed one "
    "is that of the test sentences only: a parser could memorise those, so the language's can be "
    "lower.",
    notes={
        "builder viterbi": "A chart keeps every history.",
        "head transition or head stack-features": "A discriminative transition parser can gain "
        "little: its actions share probability 1 whatever the next word is, so a word that "
        "refutes a history need not lower its score.",
    },
    tables=("trained_vs_ceiling", "grammars"),
    subject="beams",
    claims=("trained-readout-escapes",),
)
_NETWORKS = ["grammar", "model", "encoder_lookahead"]


def draw(trained_vs_ceiling: pd.DataFrame, grammars: pd.DataFrame) -> Figure:
    groups = [runs for _, runs in trained_vs_ceiling.groupby(_NETWORKS, sort=False)]
    groups = [runs for runs in groups if runs.beam.max() > 1]
    columns = min(len({runs.model.iloc[0] for runs in groups}), 4)
    figure, panels = wrapped(len(groups), max(columns, 2), 2.0, "exact match", sharey=True)
    for axes, runs in zip(panels, groups, strict=True):
        grammar, model, lookahead = runs[_NETWORKS].iloc[0]
        widths = runs.beam.mask(runs.parser == "chart", inf)  # a chart keeps every history
        ceilings = runs.ceiling.groupby(widths).max()
        for place, ceiling in enumerate(ceilings):
            x = [place - 0.44, place + 0.44]
            draw_level(axes, x, [ceiling, ceiling], ceiling_label(grammars, grammar))
        draw_runs(axes, runs.assign(lookahead=widths.map(list(ceilings.index).index)), inf)
        settings_axis(axes, ["chart" if width == inf else width for width in ceilings.index])
        title = f"{in_words(model)}\n{in_words(grammar)}, {context_title(lookahead)}"
        axes.set(title=title, xlabel="beam", ylim=(-0.04, 1.06))
    return with_legend(figure)
