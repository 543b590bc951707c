"""Compute one survey of ceilings."""

from pathlib import Path

from gardenpath.claims import surveys
from gardenpath.reporting.csv_files import write_rows


def run(output: Path, *, name: str, **sizes: int) -> None:
    write_rows(output, list(getattr(surveys, name)(**sizes)))
