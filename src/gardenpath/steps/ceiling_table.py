"""Compute one table of ceilings beyond those that the paper proves."""

from pathlib import Path

from gardenpath.claims.ours import ceiling_tables
from gardenpath.csv_files import write_rows
from gardenpath.steps.command import run_step


def run(output: Path, /, *, name: str, **sizes: int) -> None:
    write_rows(output, list(getattr(ceiling_tables, name)(**sizes)))


if __name__ == "__main__":
    run_step(run)
