"""Write the self-contained HTML page that presents a run's results."""

from pathlib import Path
from typing import Any

from gardenpath.csv_files import read_rows
from gardenpath.files import read_text, write_text
from gardenpath.reporting.html_report import html_report
from gardenpath.reporting.page import Page
from gardenpath.steps.command import step


@step
def run(
    output: Path, /, template: str, tables: list[str], pictures: list[str], **about: Any
) -> None:
    rows = {Path(table).stem: read_rows(table) for table in tables}
    images = {Path(picture).stem: Path(picture).read_bytes() for picture in pictures}
    checks = about.pop("checks")
    write_text(output, html_report(read_text(template), images, Page(rows, **about), checks))
