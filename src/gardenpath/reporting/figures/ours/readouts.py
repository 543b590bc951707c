"""One network, read out greedily, by beams and globally."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.figure_catalogue import FigureEntry
from gardenpath.reporting.staircases import draw_ceiling, draw_runs
from gardenpath.reporting.style import model_styles, with_legend, wrapped

FIGURE = FigureEntry(
    order=90,
    title="What escapes the theorem",
    caption="Each panel is one set of networks, read out greedily (beam 1), by wider beams and, "
    "where the head has a chart, globally; one marker a seed. Only the read-out changes: the "
    "encoder sees no further than its stated lookahead, and only the final choice among the "
    "surviving histories uses the whole sentence. The line is the best that any parser with that "
    "beam can do on these sentences. A discriminative transition parser can gain little: its "
    "actions share probability 1 whatever the next word is, so a word that refutes a history need "
    "not lower its score.",
    tables=("trained_vs_ceiling",),
    subject="beams",
    claims=("trained-readout-escapes",),
)
_NETWORKS = ["grammar", "model", "encoder_lookahead"]


def draw(trained_vs_ceiling: pd.DataFrame) -> Figure:
    groups = [runs for _, runs in trained_vs_ceiling.groupby(_NETWORKS, sort=False)]
    groups = [runs for runs in groups if runs.beam.max() > 1]
    columns = min(len({runs.model.iloc[0] for runs in groups}), 4)
    figure, panels = wrapped(len(groups), max(columns, 2), 2.0, "exact match", sharey=True)
    for axes, runs in zip(panels, groups, strict=True):
        is_global = runs.parser == "chart"
        steps = runs[~is_global].groupby("beam").ceiling.max()
        at_global = runs[is_global].ceiling.max() if is_global.any() else None
        last = draw_ceiling(axes, list(steps), at_global, "ceiling of any parser with that beam")
        places = runs.beam.map(list(steps.index).index).mask(is_global, last)
        shown = runs.assign(lookahead=places, model="one seed")
        draw_runs(axes, shown, last, model_styles(shown.model))
        ticks = {place: f"{beam:.0f}" for place, beam in enumerate(steps.index)}
        labels = ticks | {last: "global"} if is_global.any() else ticks
        axes.set_xticks(list(labels), list(labels.values()))
        if not is_global.any():
            axes.set_xlim(-0.5, len(steps) - 0.5)
        grammar, model, lookahead = runs[_NETWORKS].iloc[0]
        axes.set(title=f"{model}\n{grammar}, lookahead {lookahead:.0f}", xlabel="beam")
    return with_legend(figure)
