"""The systems scored on treebanks: a model at one lookahead and read-out, over its seeds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from gardenpath.files import PathName, read_record, write_record
from gardenpath.scoring.estimates import Estimate, estimate

VERSION = 1
# Each published metric: the counts that it is taken from, and its name there.
METRICS = {
    "labelled_f1": ("labelled", "f1"),
    "exact_match": ("labelled", "exact_match"),
    "sentence_f1": ("unlabelled", "sentence_f1"),
}


class Key(NamedTuple):
    treebank: str
    model: str
    lookahead: str = "inf"
    readout: str = "default"


class System(NamedTuple):
    about: Mapping[str, Any]  # the last columns of treebank_scores.csv
    tallies: Mapping[str, np.ndarray]  # each (seeds, documents, 6)

    def has(self, metric: str) -> bool:
        return METRICS[metric][0] in self.tallies

    def score(self, metric: str, minus: "System | None" = None) -> Estimate:
        counts, name = METRICS[metric]
        return estimate(name, self.tallies[counts], minus.tallies[counts] if minus else None)


def write_tallies(path: PathName, runs: Sequence[Mapping[str, Any]]) -> None:
    """Each run has the fields of a Key, `seed`, `about`, `tallies` and perhaps `undecided`."""
    write_record(path, "tallies", VERSION, indent=None, runs=runs)


def read_systems(paths: Iterable[PathName]) -> dict[Key, System]:
    seeds = defaultdict(list)
    for path in paths:
        for run in read_record(path, "tallies", VERSION)["runs"]:
            seeds[Key(*(run[field] for field in Key._fields))].append(run)
    found = {}
    for key, runs in seeds.items():
        runs.sort(key=lambda run: run["seed"])
        parts = runs[0]["tallies"]
        tallies = {part: np.array([run["tallies"][part] for run in runs]) for part in parts}
        undecided = fmean(run.get("undecided", 0) for run in runs)
        found[key] = System({**runs[0]["about"], "undecided": round(undecided, 2)}, tallies)
    return found
