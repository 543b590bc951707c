"""Write the page that presents a run's results."""

from pathlib import Path

from gardenpath.csv_files import read_rows
from gardenpath.files import write_text
from gardenpath.reporting.readme import readme


def run(output: Path, *, name: str, figures: list[str], tables: dict[str, str]) -> None:
    rows = {table: read_rows(path) for table, path in tables.items()}
    write_text(output, readme(name, figures, rows))
