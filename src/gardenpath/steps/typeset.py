"""Typeset one tidy table as Markdown and as LaTeX."""

from pathlib import Path

from gardenpath.csv_files import read_rows
from gardenpath.files import write_text
from gardenpath.reporting.typesetting import latex_table, markdown_table
from gardenpath.steps.command import step


@step
def run(markdown: Path, latex: Path, /, table: str) -> None:
    rows = read_rows(table)
    write_text(markdown, markdown_table(rows))
    write_text(latex, latex_table(rows))
