"""Judge one module's claims about trained networks."""

from importlib import import_module
from pathlib import Path

from gardenpath.claims.catalogue import write_findings
from gardenpath.data_frames import read_table
from gardenpath.steps.command import step


@step
def run(output: Path, /, tables: list[str], *, module: str) -> None:
    claims = import_module(module)
    frames = {Path(table).stem: read_table(table) for table in tables}
    write_findings(output, claims.CHECK, claims.check(**frames))
