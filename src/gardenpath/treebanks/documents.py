"""A treebank cut into training, validation and test documents, and the file that stores it.

Documents are held out whole, in a seeded random order. One that would fill over a quarter of a
held-out part is taken last, so the longest works are in training.
"""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise
from pathlib import PurePath
from random import Random
from typing import NamedTuple

from gardenpath.errors import InputError, InputWarning
from gardenpath.files import PathName, read_record, write_record
from gardenpath.treebanks.bracket_files import Treebank
from gardenpath.treebanks.word_filters import WordFilter
from gardenpath.trees.forest import tree_from_json, tree_to_json
from gardenpath.trees.tree import Tree

VERSION = 2  # version 1 had no dependency trees
FEWEST_FILES = 20  # with fewer, runs of consecutive trees stand in for documents
FEWEST_HELD_OUT = 5  # documents in the test set, for an interval over them to mean anything
_RUNS = 100

Document = list[Tree]


class Split(NamedTuple):
    train: list[Document]
    validation: list[Document]
    test: list[Document]


def all_trees(path: PathName) -> list[Tree]:
    """Those of every part of a stored split."""
    return [tree for part in read_split(path)[0] for tree in trees_of(part)]


def trees_of(documents: Iterable[Document]) -> list[Tree]:
    return [tree for document in documents for tree in document]


def runs_of(trees: Sequence[Tree], count: int) -> list[Document]:
    """At most `count` runs of consecutive trees, of nearly equal length."""
    cuts = [len(trees) * index // count for index in range(count + 1)]
    return [list(trees[start:end]) for start, end in pairwise(cuts) if start < end]


def by_file(treebank: Treebank) -> dict[str, Document]:
    documents = defaultdict(list)
    for tree, file, _ in treebank.entries:
        if tree:
            documents[file].append(tree)
    return dict(documents)


def split_by_share(
    files: Mapping[str, Document], validation: float, test: float, seed: int, source: PathName
) -> Split:
    """Hold out whole documents at random, until each part has its share of the trees."""
    documents = list(files.values())
    if len(documents) < FEWEST_FILES:
        cause = f"has fewer than {FEWEST_FILES} files, so runs of consecutive trees are held out"
        warnings.warn(f"{source}: {cause}, not documents", InputWarning, stacklevel=2)
        documents = runs_of(trees_of(documents), _RUNS)
    total = sum(map(len, documents))
    order = Random(seed).sample(range(len(documents)), len(documents))
    parts = []
    for share in test, validation:
        taken = set(_filling(order, documents, share * total))
        parts.append([documents[index] for index in sorted(taken)])
        order = [index for index in order if index not in taken]
    return _checked(Split([documents[index] for index in sorted(order)], *parts[::-1]), source)


def _filling(order: list[int], documents: list[Document], quota: float) -> Iterator[int]:
    """The documents that fill a quota of trees. One with over a quarter of it is taken last."""
    largest = quota / 4
    for index in sorted(order, key=lambda index: len(documents[index]) > largest):
        if quota > 0:
            quota -= len(documents[index])
            yield index


def split_by_name(
    files: Mapping[str, Document], patterns: Mapping[str, Sequence[str]], source: PathName
) -> Split:
    """Give each part the files whose name or path matches one of its patterns, ignoring case."""
    parts: dict[str, list[Document]] = {part: [] for part in Split._fields}
    for file, document in files.items():
        path = PurePath(file).as_posix().lower().removeprefix(PurePath(source).as_posix().lower())
        names = path.lstrip("/"), PurePath(file).name.lower()
        homes = [
            part
            for part in parts
            if any(fnmatchcase(name, p.lower()) for p in patterns[part] for name in names)
        ]
        if len(homes) > 1:
            raise InputError(f"matches the patterns of both {homes[0]} and {homes[1]}", file)
        if homes:
            parts[homes[0]].append(document)
    return _checked(Split(**parts), source)


def _checked(split: Split, source: PathName) -> Split:
    for part, documents in split._asdict().items():
        if not documents:
            raise InputError(f"the split leaves no trees for {part}", source)
    if len(split.test) < FEWEST_HELD_OUT:
        return split._replace(test=runs_of(trees_of(split.test), _RUNS // 5))
    return split


def write_split(path: PathName, split: Split, punctuation: WordFilter) -> None:
    parts = {
        part: [list(map(tree_to_json, document)) for document in documents]
        for part, documents in split._asdict().items()
    }
    write_record(path, "split", VERSION, 1, punctuation=punctuation, **parts)


def read_split(path: PathName) -> tuple[Split, WordFilter]:
    """A stored split, and the name of its convention for punctuation."""
    record = read_record(path, "split", VERSION)
    parts = ([list(map(tree_from_json, d)) for d in record[part]] for part in Split._fields)
    return Split(*parts), record["punctuation"]
