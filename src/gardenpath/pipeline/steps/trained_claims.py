"""Judge the claims about trained networks."""

from pathlib import Path

import pandas as pd

from gardenpath.claims.finding import Finding
from gardenpath.claims.trained import check
from gardenpath.reporting.csv_files import write_rows
from gardenpath.reporting.tables import read_table


def run(output: Path, *, runs: list[str], grammars: list[str]) -> None:
    findings = check(*(pd.concat(map(read_table, parts)) for parts in (runs, grammars)))
    write_rows(output, [finding._asdict() for finding in findings], Finding._fields)
