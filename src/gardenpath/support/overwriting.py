"""Refuses an output that would destroy something, before the work that makes it begins."""

from collections.abc import Iterable
from pathlib import Path

from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName, refuse_if_protected


def check_outputs(outputs: Iterable[PathName | None], inputs: Iterable[PathName | None]) -> None:
    """Each output must be writable, and be no input, no file in one, and no other output."""
    sources = [Path(source) for source in inputs if source]
    earlier: list[Path] = []
    for output in (Path(output) for output in outputs if output):
        refuse_if_protected(output)
        if output.exists() and not output.is_file():  # a pipe or a device holds nothing
            continue
        if any(_is_same(output, other) for other in earlier):
            raise InputError("is named for two outputs; choose another name for one", output)
        earlier.append(output)
        for source in sources if output.exists() else ():
            files = source.rglob("*") if source.is_dir() else [source]
            if any(_is_same(output, file) for file in files):
                role = f"a file of the input {source}" if source.is_dir() else "also the input"
                raise InputError(f"is {role}; choose another name for the output", output)


def _is_same(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return first.resolve() == second.resolve()
