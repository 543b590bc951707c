"""Judge the config's hypotheses."""

from pathlib import Path
from typing import Any

from gardenpath.claims.hypotheses import check
from gardenpath.csv_files import write_rows
from gardenpath.scoring.scored_parsers import read_systems


def run(output: Path, *, tallies: list[str], hypotheses: list[dict[str, Any]]) -> None:
    systems = read_systems(tallies)
    write_rows(output, [check(systems=systems, **fields)._asdict() for fields in hypotheses])
