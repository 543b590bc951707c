"""Compute one survey of ceilings."""

from pathlib import Path

from gardenpath.claims.ours import ceiling_tables as surveys
from gardenpath.csv_files import write_rows


def run(output: Path, *, name: str, **sizes: int) -> None:
    write_rows(output, list(getattr(surveys, name)(**sizes)))
