"""How a notebook shows each kind of value. A user's words are always escaped."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import pandas as pd

from gardenpath.api.ceilings.answers import AnsweredCurve, plot_answers
from gardenpath.api.ceilings.labelled_f1 import F1Curve
from gardenpath.api.display.ceiling_report import lines
from gardenpath.api.display.frames import frame
from gardenpath.api.results import Results
from gardenpath.grammars.chart.batch import Analysis
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.prefixes.surprisals import Surprisals
from gardenpath.plots import step_strip
from gardenpath.plots.surprisal_plot import MAX_WORDS, plot_surprisal
from gardenpath.plots.tree_pictures import draw
from gardenpath.support.displayed import Rows
from gardenpath.treebanks.bracket_files import Treebank
from gardenpath.trees.items import Steps
from gardenpath.trees.tree import Tree

_MOST_NODES, _MOST_ROWS, _MOST_RESULTS = 1000, 40, 5


def svg(tree: Tree | Steps) -> str | None:
    """A tree too large to read gets no picture, and so is shown as text."""
    if isinstance(tree, Steps):
        is_short = len(tree.words) <= step_strip.MAX_WORDS
        return _svg(step_strip.draw_steps(tree)) if is_short else None
    is_small = sum(1 for _ in tree.walk()) <= _MOST_NODES
    return _svg(draw(tree)) if is_small else None


def html(value: object) -> str:
    # Without these classes, MathJax would take two tags such as PRP$ for mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(_parts(value))}</div>'


def _parts(value: object) -> Iterator[str]:
    match value:
        case Grammar():
            yield _paragraph(f"{len(value.rules):,} rules, from {value.start}")
            yield _table(frame(value))
        case Treebank():
            yield _paragraph(f"{len(value):,} trees")
            yield _table(frame(value).drop(columns="tree"), most_rows=10)
        case Analysis():
            if value.tree and (picture := svg(value.tree)):
                yield _image(picture, str(value.tree))
            yield _table(frame(value).drop(columns="tree").dropna(axis="columns"))
        case Surprisals():
            if len(value.words) <= MAX_WORDS:
                yield _image(_svg(plot_surprisal(value)), "Surprisal, word by word")
            yield _paragraph(value.error) if value.error else ""
            hidden = ["position", "rival"] if value.unknown else ["position", "rival", "unknown"]
            yield _table(frame(value).drop(columns=hidden, errors="ignore"))
        case Results():
            shown = value.first(_MOST_RESULTS + 1)
            for result in shown[:_MOST_RESULTS]:
                yield from _parts(result)
            if len(shown) > _MOST_RESULTS:
                yield _paragraph(f"These are the first {_MOST_RESULTS}; to_frame() has all.")
        case AnsweredCurve() | F1Curve():
            yield from _of_curves([value])
        case Rows() if value and isinstance(value[0], AnsweredCurve | F1Curve):
            yield from _of_curves(value)
        case _:
            yield _table(frame(value))


def _of_curves(curves: Sequence[AnsweredCurve | F1Curve]) -> Iterator[str]:
    """Their plot, and what the command prints."""
    yield _image(_svg(plot_answers(curves, None)), "The ceiling, by lookahead")
    text = "\n".join(lines(curves))
    yield f'<pre style="white-space: pre; overflow-x: auto">{escape(text)}</pre>'


def _svg(figure: Any) -> str:
    text: str = figure._repr_svg_()
    return text


def _image(picture: str, description: str) -> str:
    data = b64encode(picture.encode()).decode()
    return f'<div><img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}"></div>'


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _table(table: pd.DataFrame, most_rows: int = _MOST_ROWS) -> str:
    return table.to_html(
        index=False, max_rows=most_rows, border=0, na_rep="", float_format="{:.4g}".format
    )
