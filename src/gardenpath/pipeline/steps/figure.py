"""Draw one figure from its tables."""

from importlib import import_module
from pathlib import Path

from gardenpath.reporting.style import save, use_style
from gardenpath.reporting.tables import read_table


def run(*outputs: Path, module: str, tables: dict[str, str]) -> None:
    use_style()
    figure = import_module(module).draw(**{name: read_table(path) for name, path in tables.items()})
    for output in outputs:
        save(figure, output)
