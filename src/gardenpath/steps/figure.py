"""Draw one figure from its tables."""

from importlib import import_module
from pathlib import Path
from typing import Any

from gardenpath.data_frames import read_table
from gardenpath.reporting.style import save, use_style
from gardenpath.steps.command import step


@step
def run(
    pdf: Path, svg: Path, png: Path, /, tables: list[str], *, module: str, **options: Any
) -> None:
    use_style(options.get("width"), options.get("font_size"))
    frames = {Path(table).stem: read_table(table) for table in tables}
    # A figure of grammars has no place for the runs on treebanks.
    if "trained_vs_ceiling" in frames and "treebank_ceilings" not in frames:
        runs = frames["trained_vs_ceiling"]
        frames["trained_vs_ceiling"] = runs[~runs.grammar.isin(options["treebanks"])]
    figure = import_module(module).draw(**frames)
    for output in pdf, svg, png:
        save(figure, output)
