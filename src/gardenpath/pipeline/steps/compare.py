"""Make one table of scores or paired differences from the counts on all treebanks."""

from pathlib import Path

from gardenpath.claims.real_text import TABLES
from gardenpath.claims.systems import read_systems
from gardenpath.reporting.csv_files import write_rows


def run(output: Path, *, tallies: list[str], table: str) -> None:
    write_rows(output, list(TABLES[table](read_systems(tallies))))
