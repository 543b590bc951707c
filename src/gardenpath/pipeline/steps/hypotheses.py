"""Judge the config's hypotheses."""

from pathlib import Path
from typing import Any

from gardenpath.claims.hypotheses import check
from gardenpath.claims.systems import read_systems
from gardenpath.reporting.csv_files import write_rows


def run(output: Path, *, tallies: list[str], hypotheses: list[dict[str, Any]]) -> None:
    systems = read_systems(tallies)
    write_rows(output, [check(systems=systems, **fields)._asdict() for fields in hypotheses])
