"""Follows one sentence under a grammar: its surprisals, its analyses, and a beam's fate."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from gardenpath.grammars.prefixes.analyses import Analyses
from gardenpath.grammars.prefixes.beam import BeamParser
from gardenpath.grammars.prefixes.explanation import explain, winner_of
from gardenpath.grammars.prefixes.prefix import PrefixParser
from gardenpath.grammars.prefixes.readings import UnparsedReading
from gardenpath.grammars.prefixes.surprisals import Surprisals, Unit, from_logs, over_limit
from gardenpath.support.errors import LimitError
from gardenpath.trees.tree import Tree


def under_grammar(
    parser: PrefixParser,
    words: Sequence[str],
    unit: Unit,
    top: int,
    reading: Tree | None = None,
    beam: BeamParser | None = None,
) -> Surprisals:
    """With a `top` above 0, the explanation shows that many analyses at each word.

    A `beam` changes the probabilities, but the explanation's shares stay exact.
    """
    tables = parser.tables
    unknown = tuple(tables.chart.unknown_words(words))
    try:
        logs = parser.read(words)
        result = from_logs(words, logs, unit, tables.log_ending)
        if not (top or beam):
            return replace(result, unknown=unknown)
        possible = [value for value in logs[1:-1] if value > -inf]
        analyses, error = Analyses(tables, words[: len(possible)]), result.error
        try:
            winner = None if error else winner_of(analyses, parser.readings, reading)
        except UnparsedReading as fault:
            winner, error = None, fault.cause
        if beam:
            logs, lost_at = beam.read(words, winner)
            result = from_logs(words, logs, unit, tables.log_ending, beam.width)
            result = replace(result, lost_at=lost_at)
        explanation = explain(tables, analyses, winner, words, possible, top) if top else None
    except LimitError as limit:
        return replace(over_limit(words, limit.cause, unit), unknown=unknown)
    return replace(result, error=error or result.error, explanation=explanation, unknown=unknown)
