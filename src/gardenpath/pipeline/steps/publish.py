"""Copy finished files to results/."""

from pathlib import Path

from gardenpath.pipeline.publishing import publish


def run(receipt: Path, *, sources: dict[str, str], results: str, complete: bool) -> None:
    publish(sources, Path(results), receipt, complete)
