"""A sentence word by word: its prefix probabilities and surprisals (Hale 2001)."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import fsum, inf, isclose, log
from typing import TYPE_CHECKING, Any, Literal

from gardenpath.support.displayed import Tabular

if TYPE_CHECKING:
    from gardenpath.grammars.prefixes.explanation import Explanation

END = "<end>"
Unit = Literal["nats", "bits"]
_ROUNDING = 1e-15  # a few steps between floats


@dataclass(frozen=True)
class Surprisals(Tabular):
    """None stands for probability 0. Only `surprisal` is in `unit` and conditioned on ending."""

    words: tuple[str, ...]
    prefix_logprobs: list[float | None]
    logprob: float | None
    surprisal: list[float | None]  # of each word, and then of the end
    unit: Unit = "nats"
    unknown: tuple[str, ...] = ()  # its words that the grammar or the model lacks, with repeats
    error: str | None = None  # which names the word of probability 0
    over_limit: bool = False
    explanation: "Explanation | None" = None
    beam: int | None = None  # of a parser that keeps only so many of a grammar's analyses
    lost_at: int | None = None  # the word after which that parser no longer has the winner
    model: str | None = None  # from Hugging Face, with its commit unless it is a folder
    revision: str | None = None
    item: Mapping[str, Any] = field(default_factory=dict)  # the other columns of an item table
    line: int | None = None  # of that table

    def rows(self) -> list[dict[str, Any]]:
        """One for each word and one for the end.

        An `unknown` word's surprisal is that of its whole class, or infinite if it has none.
        """
        logs = [*self.prefix_logprobs, self.logprob]
        marks = [*(word in self.unknown for word in self.words), False]
        cells = zip([*self.words, END], logs, self.surprisal, marks, strict=True)
        rows: list[dict[str, Any]] = [
            {"position": place, "word": word, "prefix_logprob": prefix, "surprisal": surprisal}
            | {"unit": self.unit, "unknown": is_unknown}
            for place, (word, prefix, surprisal, is_unknown) in enumerate(cells, 1)
        ]
        if self.explanation:
            for row in rows:
                row |= dict.fromkeys(("rank", "winner_share", "rival_share", "winner", "rival"))
            for row, moment in zip(rows, self.explanation.moments, strict=False):
                row["rank"] = moment.rank
                for name, reading in ("winner", moment.winner), ("rival", moment.rival):
                    if reading:
                        row |= {f"{name}_share": reading.share, name: str(reading.tree)}
        for place, row in enumerate(rows, 1):
            row |= {"lost": 0 < (self.lost_at or 0) <= place} if self.beam else {}
            row |= {"model": self.model, "revision": self.revision} if self.model else {}
        taken, carried = {"line", *rows[0], *self.item}, {}
        for name, cell in self.item.items():
            if name == "line" or name in rows[0]:  # ours keep their names
                while name in taken:
                    name = f"item_{name}"
            carried[name] = cell
        return [carried | row for row in rows]


def from_logs(
    words: Sequence[str],
    logs: Sequence[float],
    unit: Unit,
    log_ending: float = 0.0,
    beam: int | None = None,
) -> Surprisals:
    """`logs` are those of each prefix from the empty one and of the sentence, given an ending."""
    scale = log(2) if unit == "bits" else 1
    surprisal = [_fall(a, b) / scale if b > -inf else None for a, b in pairwise(logs)]
    *prefixes, whole = (value + log_ending if value > -inf else None for value in logs[1:])
    error = _impossible(words, [*prefixes, whole].index(None), beam) if whole is None else None
    return Surprisals(tuple(words), prefixes, whole, surprisal, unit, error=error, beam=beam)


def _impossible(words: Sequence[str], place: int, beam: int | None) -> str:
    within = f" within a beam of {beam}" if beam else ""
    if place == len(words):
        return f"the end has probability 0 here{within}"
    return f'word {place + 1}, "{words[place]}", has probability 0{within}'


def _fall(before: float, after: float) -> float:
    """A certain word has surprisal 0, whichever way its two logarithms were rounded."""
    is_certain = after > before or isclose(before, after, rel_tol=_ROUNDING, abs_tol=_ROUNDING)
    return 0.0 if is_certain else before - after


def over_limit(words: Sequence[str], cause: str, unit: Unit) -> Surprisals:
    nothing = from_logs(words, [-inf] * (len(words) + 2), unit)
    return replace(nothing, error=cause, over_limit=True)


def as_typed(result: Surprisals, words: Sequence[str], ends: Sequence[int]) -> Surprisals:
    """Sum tokens back to words. Each word has the tokens up to its entry in `ends`."""
    spans, explanation = list(pairwise([0, *ends])), result.explanation
    sums = [result.surprisal[start:end] for start, end in spans]
    tokens = (result.words[start:end] for start, end in spans)
    if explanation:
        moments = [explanation.moments[end - 1] for end in ends if end <= len(explanation.moments)]
        explanation = replace(explanation, moments=moments)
    totals = [None if None in some else fsum(filter(None, some)) for some in sums]
    logs = [result.prefix_logprobs[end - 1] for end in ends]
    error = result.error
    if None in logs and not result.over_limit:
        error = _impossible(words, logs.index(None), result.beam)
    return replace(
        result,
        words=tuple(words),
        prefix_logprobs=logs,
        surprisal=[*totals, result.surprisal[-1]],
        unknown=tuple(
            w for w, own in zip(words, tokens, strict=True) if {*own} & {*result.unknown}
        ),
        error=error,
        explanation=explanation,
        lost_at=result.lost_at and bisect_left(ends, result.lost_at) + 1,
    )
