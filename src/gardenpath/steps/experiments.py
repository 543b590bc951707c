"""List the trainings of each experiment."""

from pathlib import Path

from gardenpath.csv_files import write_rows
from gardenpath.steps.command import step

_COLUMNS = "experiment", "data", "model", "role"


@step
def run(output: Path, /, *, rows: list[list[str]]) -> None:
    write_rows(output, [dict(zip(_COLUMNS, row, strict=True)) for row in rows])
