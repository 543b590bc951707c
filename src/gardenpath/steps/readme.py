"""Write the Markdown page that presents a run's results."""

from pathlib import Path
from typing import Any

from gardenpath.csv_files import read_rows
from gardenpath.files import write_text
from gardenpath.reporting.page import Page
from gardenpath.reporting.readme import readme
from gardenpath.steps.command import step


@step
def run(output: Path, /, tables: list[str], **about: Any) -> None:
    rows = {Path(table).stem: read_rows(table) for table in tables}
    write_text(output, readme(Page(rows, **about)))
