"""Write the self-contained HTML report."""

from pathlib import Path

from gardenpath.csv_files import read_rows
from gardenpath.files import read_text, write_text
from gardenpath.reporting.html_report import html_report


def run(
    output: Path,
    *,
    template: str,
    claims: list[str],
    tables: dict[str, str],
    figures: dict[str, str],
    figure_order: list[str],
    table_order: list[str],
    name: str,
    command: str,
) -> None:
    page = html_report(
        read_text(template),
        name,
        command,
        [row | {"file": part} for part in claims for row in read_rows(part)],
        {figure: Path(figures[figure]).read_bytes() for figure in figure_order},
        {table: read_rows(tables[table]) for table in table_order},
    )
    write_text(output, page)
