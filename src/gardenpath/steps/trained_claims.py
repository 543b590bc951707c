"""Judge the claims about trained networks."""

from pathlib import Path

import pandas as pd

from gardenpath.claims.finding import Finding
from gardenpath.claims.henderson import two_papers
from gardenpath.claims.ours import trained
from gardenpath.csv_files import write_rows
from gardenpath.data_frames import read_table


def run(output: Path, *, runs: list[str], grammars: list[str], roles: list[str]) -> None:
    scores, facts = (pd.concat(map(read_table, parts)) for parts in (runs, grammars))
    findings = trained.check(scores, facts)
    for path in roles:
        findings += two_papers.check(scores, read_table(path))
    write_rows(output, [finding._asdict() for finding in findings], Finding._fields)
