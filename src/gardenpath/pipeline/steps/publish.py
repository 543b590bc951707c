"""Copy finished files from build/ to results/, with the manifest."""

from pathlib import Path
from typing import Any

from gardenpath.pipeline.results.results_folder import publish, published_name
from gardenpath.pipeline.steps.command import step
from gardenpath.pipeline.tracking.provenance import provenance
from gardenpath.support.csv_files import read_rows
from gardenpath.support.errors import InputError


def refuse_leaks(scores: list[str], stage: str) -> None:
    """Fail if any run in these parts of trained_vs_ceiling is above its ceiling."""
    leaks = [
        f"{run['model']} on {run['grammar']} (lookahead {run['lookahead']}, seed {run['seed']}) "
        f"has exact match {run['exact_match']}, above its ceiling {run['ceiling']}"
        for part in scores
        for run in read_rows(part)
        if float(run["exact_match"]) > float(run["ceiling"])
    ]
    if leaks:
        raise InputError(
            f"{leaks[0]}: its context leaks. Runs above their ceiling: {len(leaks)}. "
            f"Nothing is published; what was computed is in {stage}"
        )


@step
def run(
    receipt: Path,
    /,
    files: list[str],
    scores: list[str],
    *,
    stage: str,
    results: str,
    complete: bool,
    exact: dict[str, list[str]],
    planner: str,
    **described: Any,
) -> None:
    refuse_leaks(scores, stage)
    sources = {published_name(Path(file).relative_to(stage).as_posix()): file for file in files}
    described |= provenance(files, exact, planner)
    publish(sources, Path(results), receipt, complete, described)
