"""Pretrained vectors, computed once in a process, and the files that carry them to another."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import safe_open
from torch import Tensor

from gardenpath.errors import InputError
from gardenpath.files import PathName
from gardenpath.models.checkpoints import write_tensors
from gardenpath.models.pretrained.frozen import FrozenModel, Words

VERSION = 1
_SENTENCES_IN_A_FILE = 100  # all that a killed job loses


class Source(NamedTuple):
    model: str
    layers: int
    prefixes: bool


_KNOWN: dict[Source, dict[Words, Tensor]] = defaultdict(dict)
_frozen = cache(FrozenModel)


def features(source: Source, sentences: Sequence[Words]) -> list[Tensor]:
    """The vectors of each sentence, (words, width)."""
    known = _KNOWN[source]
    if missing := [words for words in sentences if words not in known]:
        vectors = _frozen(source.model, source.layers).vectors(missing, source.prefixes)
        known.update(zip(missing, vectors, strict=True))
    return [known[words] for words in sentences]


def save_features(folder: PathName, source: Source, sentences: Sequence[Words]) -> None:
    """Write the sentences' vectors. Files already there stay, so a killed call can be repeated."""
    ordered = sorted(set(sentences))  # so that sentences with a common prefix share a file
    for start in range(0, len(ordered), _SENTENCES_IN_A_FILE):
        if not (path := Path(folder, f"{start:08}.safetensors")).exists():
            some = ordered[start : start + _SENTENCES_IN_A_FILE]
            record = json.dumps({"version": VERSION, "source": source, "sentences": some})
            tensors = {"vectors": torch.cat(features(source, some))}
            write_tensors(path, tensors, {"gardenpath-features": record})


def load_features(folder: PathName) -> None:
    for path in sorted(Path(folder).glob("[!.]*.safetensors")):
        with safe_open(path, "pt") as stored:
            record = json.loads(stored.metadata()["gardenpath-features"])
            vectors = stored.get_tensor("vectors")
        if record["version"] > VERSION:
            raise InputError(f"features format {record['version']} needs a newer gardenpath", path)
        sentences = list(map(tuple, record["sentences"]))
        parts = vectors.split([len(words) for words in sentences])
        _KNOWN[Source(*record["source"])].update(zip(sentences, parts, strict=True))
