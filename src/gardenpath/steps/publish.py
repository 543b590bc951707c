"""Copy finished files to results/, with the manifest."""

from pathlib import Path
from typing import Any

from gardenpath.runner.publishing import publish
from gardenpath.tracking.provenance import provenance


def run(
    receipt: Path,
    *,
    sources: dict[str, str],
    results: str,
    complete: bool,
    exact: dict[str, list[str]],
    planner: str,
    **described: Any,
) -> None:
    described = dict(sorted(described.items())) | provenance(sources.values(), exact, planner)
    publish(sources, Path(results), receipt, complete, described)
