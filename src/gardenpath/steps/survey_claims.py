"""Judge what the surveys show."""

from pathlib import Path

from gardenpath.claims.ours.ceilings_on_g import check
from gardenpath.csv_files import read_rows, write_rows


def run(output: Path, **surveys: str) -> None:
    findings = check(**{name: read_rows(path) for name, path in surveys.items()})
    write_rows(output, [finding._asdict() for finding in findings])
