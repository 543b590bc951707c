"""One network, read out greedily, by beams and globally."""

import pandas as pd
from matplotlib.figure import Figure

from gardenpath.reporting.staircases import draw_ceiling, draw_runs
from gardenpath.reporting.style import model_styles, shared_legend, wrapped

_NETWORKS = ["grammar", "model", "encoder_lookahead"]


def draw(trained_vs_ceiling: pd.DataFrame) -> Figure:
    groups = [own for _, own in trained_vs_ceiling.groupby(_NETWORKS, sort=False)]
    groups = [own for own in groups if own.beam.max() > 1]
    columns = min(len({own.model.iloc[0] for own in groups}), 4)
    figure, panels = wrapped(len(groups), max(columns, 2), 2.0, "exact match", sharey=True)
    for axes, own in zip(panels, groups, strict=True):
        is_global = own.parser == "chart"
        steps = own[~is_global].groupby("beam").ceiling.max()
        at_global = own[is_global].ceiling.max() if is_global.any() else None
        last = draw_ceiling(axes, list(steps), at_global, "ceiling of any parser with that beam")
        places = own.beam.map(list(steps.index).index).mask(is_global, last)
        shown = own.assign(lookahead=places, model="one seed")
        draw_runs(axes, shown, "exact_match", last, model_styles(shown.model))
        ticks = {place: f"{beam:.0f}" for place, beam in enumerate(steps.index)}
        labels = ticks | {last: "global"} if is_global.any() else ticks
        axes.set_xticks(list(labels), list(labels.values()))
        if not is_global.any():
            axes.set_xlim(-0.5, len(steps) - 0.5)
        grammar, model, lookahead = own[_NETWORKS].iloc[0]
        axes.set(title=f"{model}\n{grammar}, lookahead {lookahead:.0f}", xlabel="beam")
    shared_legend(figure)
    return figure
