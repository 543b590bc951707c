"""Sentences word by word as a picture: the shares of their analyses, with surprisal beneath."""

from collections.abc import Iterable, Mapping, Sequence
from math import nan
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gardenpath.grammars.prefixes.surprisals import Surprisals
from gardenpath.plots import canvas
from gardenpath.plots.style import BAND, COLOURS, WIDTH, with_legend
from gardenpath.support.errors import InputError, LimitError
from gardenpath.support.files import PathName

MAX_SENTENCES, MAX_WORDS = 10, 200
_INCHES_A_WORD = 0.22

Rows = Sequence[Mapping[str, Any]]  # as from `Surprisals.rows`


def plot_surprisal(
    sentences: Surprisals | Iterable[Surprisals], path: PathName | None = None, *, ax: Any = None
) -> Figure:
    shown = list(sentences) if isinstance(sentences, Iterable) else [sentences]
    if not all(isinstance(sentence, Surprisals) for sentence in shown):
        raise TypeError("expected a result of surprisal, or a list of them")
    check_plottable([sentence.words for sentence in shown])
    rows, panels = [sentence.rows() for sentence in shown], canvas.given_axes(ax)
    if panels and len(panels) not in (len(rows), _panels_of_each(rows) * len(rows)):
        raise TypeError("ax must be one Axes for each sentence, or two for each that is explained")
    with canvas.styled(has_axes=bool(panels)):
        if not panels:
            return canvas.finished(draw_sentences(rows).axes[0], path)
        _draw_on(panels, rows)
        if len(panels) > len(rows):
            panels[0].legend(fontsize="small")
        return canvas.finished(panels[0], path)


def check_plottable(sentences: Sequence[Sequence[str]]) -> None:
    if not sentences:
        raise InputError("there is no sentence to plot")
    if len(sentences) > MAX_SENTENCES or max(map(len, sentences)) > MAX_WORDS:
        raise LimitError(f"a plot has room for {MAX_SENTENCES} sentences of {MAX_WORDS} words")


def draw_sentences(sentences: Sequence[Rows]) -> Figure:
    each = _panels_of_each(sentences)
    width = max(WIDTH, _INCHES_A_WORD * max(map(len, sentences)))
    height = len(sentences) * (1.4 * each + 0.7) + 0.3
    figure = canvas.InlineFigure((width, height), layout="constrained")
    _draw_on(figure.subplots(each * len(sentences), squeeze=False).ravel().tolist(), sentences)
    return with_legend(figure)


def _panels_of_each(sentences: Sequence[Rows]) -> int:
    return 2 if all("rank" in rows[0] for rows in sentences) else 1


def _draw_on(panels: Sequence[Axes], sentences: Sequence[Rows]) -> None:
    each = len(panels) // len(sentences)
    for index, rows in enumerate(sentences):
        column = panels[each * index : each * (index + 1)]
        for axes in column:
            axes.set(xlim=(-0.6, len(rows) - 0.4), xticks=range(len(rows)))
            axes.tick_params(labelbottom=axes is column[-1])
        if len(column) > 1:
            _draw_shares(column[0], rows)
        _draw_surprisal(column[-1], rows)
    of_surprisal = panels[each - 1 :: each]
    highest = max(axes.get_ylim()[1] for axes in of_surprisal)
    for axes in of_surprisal:  # on one scale, so that an item can be compared with its control
        axes.set_ylim(0, highest)


def _values(rows: Rows, key: str) -> list[float]:
    return [nan if row[key] is None else row[key] for row in rows]


def _draw_shares(axes: Axes, rows: Rows) -> None:
    winner, rival = _values(rows, "winner_share"), _values(rows, "rival_share")
    label = "the analysis that wins in the end, with its rank if it is not first"
    axes.plot(winner, "o-", color=COLOURS[0], label=label, zorder=3)
    axes.plot(rival, "^--", color=COLOURS[1], label="its likeliest rival at that word")
    for place, (share, rank) in enumerate(zip(winner, _values(rows, "rank"), strict=True)):
        if share > 0 and rank != 1:
            text = f"{rank:.0f}" if rank > 1 else "1000+"
            looks: dict[str, Any] = {"ha": "center", "va": "top", "color": COLOURS[0]}
            axes.annotate(text, (place, share), (0, -5), textcoords="offset points", **looks)
    least = min((share for share in winner + rival if share > 0), default=1)
    axes.set_ylim(min(least, 0.1) ** 1.2 / 1.5, 1.5)
    axes.set(yscale="log", ylabel="share of the prefix")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()


def _draw_surprisal(axes: Axes, rows: Rows) -> None:
    surprisal = _values(rows, "surprisal")
    axes.bar(range(len(rows)), surprisal, color=BAND, width=0.6)
    impossible = [place for place, value in enumerate(surprisal) if not value >= 0]
    for place in impossible[:1]:
        axes.annotate("∞", (place, 0.5), xycoords=("data", "axes fraction"), ha="center")
    words = [row["word"] for row in rows]
    is_crowded = len(words) * max(map(len, words)) > 80
    slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticklabels(words, parse_math=False, **(slant if is_crowded else {}))
    axes.set(ylabel=f"surprisal ({rows[0]['unit']})", ylim=(0, None))
