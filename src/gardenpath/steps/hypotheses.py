"""Judge the config's hypotheses."""

from pathlib import Path
from typing import Any

from gardenpath.claims.hypotheses import check
from gardenpath.csv_files import write_rows
from gardenpath.scoring.scored_parsers import read_scored_parsers


def run(output: Path, *, tallies: list[str], hypotheses: list[dict[str, Any]]) -> None:
    parsers = read_scored_parsers(tallies)
    write_rows(output, [check(parsers=parsers, **fields)._asdict() for fields in hypotheses])
