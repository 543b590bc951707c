"""Make one table of scores or paired differences from the counts on all treebanks."""

from pathlib import Path

from gardenpath.claims.ours.context_costs import TABLES
from gardenpath.csv_files import write_rows
from gardenpath.scoring.scored_parsers import read_scored_parsers
from gardenpath.steps.command import step


@step
def run(output: Path, /, counts: list[str], *, table: str) -> None:
    write_rows(output, list(TABLES[table](read_scored_parsers(counts))))
