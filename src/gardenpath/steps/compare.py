"""Make one table of scores or paired differences from the counts on all treebanks."""

from pathlib import Path

from gardenpath.claims.ours.context_costs import TABLES
from gardenpath.csv_files import write_rows
from gardenpath.scoring.scored_parsers import read_scored_parsers


def run(output: Path, *, tallies: list[str], table: str) -> None:
    write_rows(output, list(TABLES[table](read_scored_parsers(tallies))))
