"""Judge the config's hypotheses."""

from pathlib import Path
from typing import Any

from gardenpath.claims.hypotheses import check
from gardenpath.csv_files import write_rows
from gardenpath.scoring.scored_parsers import read_scored_parsers
from gardenpath.steps.command import step


@step
def run(output: Path, /, counts: list[str], *, hypotheses: list[dict[str, Any]]) -> None:
    parsers = read_scored_parsers(counts)
    write_rows(output, [check(parsers=parsers, **fields).as_row() for fields in hypotheses])
