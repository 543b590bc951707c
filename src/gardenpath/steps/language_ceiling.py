"""Bound the ceiling of one grammar's whole language, for one kind of parser."""

from pathlib import Path
from typing import Any

from gardenpath.ceilings.curve import ceiling
from gardenpath.csv_files import write_rows
from gardenpath.grammars.files.grammar_files import read_grammar
from gardenpath.parsing.context import bound_name
from gardenpath.steps.command import step


@step
def run(output: Path, /, grammar: str, *, name: str, last_lookahead: int, **options: Any) -> None:
    names = {key: options[key] for key in ("parser", "direction", "binarise")}
    lookaheads = [*range(last_lookahead + 1), None]
    # No time limit, because the result must not depend on the machine's speed.
    curve = ceiling(read_grammar(grammar), lookahead=lookaheads, time_limit=None, **options)
    rows = [
        {"grammar": name, **names}
        | {"lookahead": bound_name(point.lookahead), "lower": point.lower, "upper": point.upper}
        | {"exact": "" if point.exact is None else str(point.exact)}
        | {"confidence": point.confidence or 1, "method": point.method}
        for point in curve
    ]
    write_rows(output, rows)
