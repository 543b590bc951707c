"""Run one module of exact checks."""

from importlib import import_module
from pathlib import Path
from typing import Any

from gardenpath.claims.inputs import Inputs
from gardenpath.csv_files import write_rows


def run(output: Path, *, module: str, **inputs: Any) -> None:
    findings = import_module(module).check(Inputs(**inputs))
    write_rows(output, [finding._asdict() for finding in findings])
