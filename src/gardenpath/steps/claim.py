"""Judge one module's exact claims."""

from importlib import import_module
from pathlib import Path

from gardenpath.claims.catalogue import write_findings
from gardenpath.claims.inputs import Inputs
from gardenpath.csv_files import read_rows
from gardenpath.steps.command import run_step


def run(
    output: Path,
    /,
    coffee: str,
    corpora: list[str],
    tables: list[str],
    *,
    module: str,
    **sizes: int,
) -> None:
    claims, inputs = import_module(module), Inputs(coffee=coffee, corpora=tuple(corpora), **sizes)
    rows = {Path(table).stem: read_rows(table) for table in tables}
    write_findings(output, claims.CHECK, claims.check(inputs, **rows))


if __name__ == "__main__":
    run_step(run)
