"""What `to_frame` gives for each kind of result."""

from math import inf
from typing import Any

import pandas as pd

from gardenpath.api.ceilings.answers import AnsweredCurve
from gardenpath.api.ceilings.labelled_f1 import F1Curve
from gardenpath.api.results import Differences, Results
from gardenpath.grammars.chart.batch import Analysis
from gardenpath.grammars.files.lexing import spell
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.prefixes.surprisals import Surprisals
from gardenpath.scoring import attachment, statistics, timing
from gardenpath.scoring.attachment import AttachmentScore
from gardenpath.scoring.scorer import Score
from gardenpath.support.displayed import Rows, Tabular
from gardenpath.support.sentence_lines import sentence_text
from gardenpath.treebanks.bracket_files import Treebank


def frame(value: object) -> pd.DataFrame:
    match value:
        case Grammar():
            rules = [
                (lhs, " ".join(spell(symbol, value.expansions) for symbol in rhs), float(weight))
                for lhs, rhs, weight in value.rules
            ]
            return pd.DataFrame(rules, columns=["lhs", "rhs", "probability"])
        case Treebank():
            trees = [
                (file, line, len(tree.words()), sentence_text(tree.words()), tree)
                for tree, file, line in value.entries
                if tree
            ]
            return pd.DataFrame(trees, columns=["file", "line", "words", "sentence", "tree"])
        case Analysis() | Surprisals():
            return pd.DataFrame(_rows(value))
        case Results():  # `line` counts the sentences from 1, as in the commands' output
            numbered = enumerate(value.first(), 1)
            return pd.DataFrame([{"line": n} | row for n, each in numbered for row in _rows(each)])
        case AnsweredCurve() | F1Curve():
            return _of_curve(value)
        case Score() | AttachmentScore():
            return _of_score(value)
        case Differences():
            tests = [(metric, size, *ends, p) for metric, (size, ends, p) in value.items()]
            return pd.DataFrame(tests, columns=["metric", "difference", "low", "high", "p_value"])
        case Rows() if value and isinstance(value[0], Tabular):
            return pd.concat(map(frame, value), ignore_index=True)
        case Rows():
            return pd.DataFrame(list(value))
    raise TypeError(f"a {type(value).__name__} is no table")


def _rows(result: Analysis | Surprisals) -> list[dict[str, Any]]:
    if isinstance(result, Surprisals):
        return result.rows()
    keys = "tree", "logprob", "inside", "tied", "parses", "error"
    return [{"sentence": sentence_text(result.words)} | {key: getattr(result, key) for key in keys}]


def _of_curve(curve: AnsweredCurve | F1Curve) -> pd.DataFrame:
    """Nested facts get columns such as `reach_at_least`, and an unbounded side is infinite."""
    records = [
        record | {side: inf for side in ("lookback", "lookahead") if record.get(side) == "inf"}
        for record in curve.records
    ]
    return pd.json_normalize(records, sep="_")


def _of_score(score: Score | AttachmentScore) -> pd.DataFrame:
    """If it was scored `by` label or length, those rows."""
    if score.parts is not None:
        return pd.DataFrame(score.parts)
    metrics = list(statistics.METRICS if isinstance(score, Score) else attachment.METRICS)
    metrics += timing.METRICS if score.delay is not None else ()
    rows = [(m, getattr(score, m), *score.intervals.get(m, (None, None))) for m in metrics]
    return pd.DataFrame(rows, columns=["metric", "score", "low", "high"])
