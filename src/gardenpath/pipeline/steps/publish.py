"""Copy finished files to results/, with the manifest."""

from pathlib import Path
from typing import Any

from gardenpath.pipeline.provenance import provenance
from gardenpath.pipeline.publishing import publish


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
