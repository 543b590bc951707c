"""A folder in which a job's unfinished work outlives it."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder(home: Path, recipe: str, inputs: Iterable[str]) -> Iterator[Path]:
    """Named by the recipe and the inputs' contents, so that only the very same job finds it."""
    key = hashlib.sha256(recipe.encode())
    for path in inputs:
        key.update(Path(path).read_bytes())
    folder = home / key.hexdigest()[:20]
    for stale in set(home.glob("*")) - {folder}:
        shutil.rmtree(stale)
    yield folder
    shutil.rmtree(home, ignore_errors=True)
