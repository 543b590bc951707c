"""Copy finished files from build/ to results/, with the manifest."""

from pathlib import Path
from typing import Any

from gardenpath.runner.results_folder import publish, published_name
from gardenpath.steps.command import step
from gardenpath.tracking.provenance import provenance


@step
def run(
    receipt: Path,
    /,
    files: list[str],
    *,
    stage: str,
    results: str,
    complete: bool,
    exact: dict[str, list[str]],
    planner: str,
    **described: Any,
) -> None:
    sources = {published_name(Path(file).relative_to(stage).as_posix()): file for file in files}
    publish(
        sources, Path(results), receipt, complete, described | provenance(files, exact, planner)
    )
