"""From the files behind a config's treebank to its split."""

import warnings
from typing import Any

from gardenpath.errors import InputWarning
from gardenpath.treebanks.bracket_files import read_treebank
from gardenpath.treebanks.documents import Split, by_file, split_by_name, split_by_share
from gardenpath.treebanks.public import PUBLIC

# What a treebank's entry has to say about this.
KEYS = {"source", "glob", "leaves", "skip_malformed", "encoding"}
KEYS |= {"validation", "test", "seed", "split"}


def split_files(
    file: str | None,
    *,
    source: str | None,
    validation: float,
    test: float,
    seed: int,
    split: dict[str, list[str]] | None,
    **reading: Any,
) -> Split:
    public = PUBLIC[source] if source else None
    path = public.obtain(file) if public else file
    assert path
    if public:
        with warnings.catch_warnings(action="ignore", category=InputWarning):  # of skipped files
            files = by_file(read_treebank(path, glob=public.glob))
        files = {name: trees for name, trees in files.items() if public.holds(name)}
    else:
        files = by_file(read_treebank(path, **reading))
    if patterns := split or (public and public.split):
        return split_by_name(files, patterns, path)
    return split_by_share(files, validation, test, seed, path)
