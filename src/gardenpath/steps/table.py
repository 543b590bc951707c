"""Gather one tidy CSV, and typeset it."""

from pathlib import Path

from gardenpath.csv_files import read_rows, write_rows
from gardenpath.files import write_text
from gardenpath.reporting.typesetting import latex_table, markdown_table


def run(csv: Path, markdown: Path, latex: Path, *, parts: list[str]) -> None:
    rows = [row for part in parts for row in read_rows(part)]
    write_rows(csv, rows)
    write_text(markdown, markdown_table(rows))
    write_text(latex, latex_table(rows))
