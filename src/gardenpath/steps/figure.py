"""Draw one figure from its tables."""

from importlib import import_module
from pathlib import Path

from gardenpath.data_frames import read_table
from gardenpath.reporting.style import save, use_style


def run(*outputs: Path, module: str, tables: dict[str, str], hidden: list[str]) -> None:
    use_style()
    frames = {name: read_table(path) for name, path in tables.items()}
    if (runs := frames.get("trained_vs_ceiling")) is not None:
        frames["trained_vs_ceiling"] = runs[~runs.grammar.isin(hidden)]
    figure = import_module(module).draw(**frames)
    for output in outputs:
        save(figure, output)
