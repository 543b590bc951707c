"""Compute one table of ceilings beyond those that the paper proves."""

from pathlib import Path

from gardenpath.claims.ours import ceiling_tables
from gardenpath.csv_files import write_rows
from gardenpath.steps.command import step


@step
def run(output: Path, /, *, name: str, **sizes: int) -> None:
    write_rows(output, list(getattr(ceiling_tables, name)(**sizes)))
