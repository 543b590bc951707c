"""Compute a pretrained model's vectors for every sentence of a corpus."""

import shutil
from pathlib import Path

from gardenpath.models.pretrained.cache import Source, save_features
from gardenpath.trees.corpus import read_corpus


def run(
    folder: Path,
    *,
    corpus: str,
    scratch: Path,
    model: str,
    weights: str | None,
    layers: int,
    prefixes: bool,
    backwards: bool,
) -> None:
    """`weights` is the hash of a model's folder; it is here so that a change reruns this."""
    found = read_corpus(corpus)
    sentences = [
        s.words[:: -1 if backwards else 1] for s in (*found.train, *found.validation, *found.test)
    ]
    save_features(scratch / "features", Source(model, layers, prefixes), sentences)
    shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    (scratch / "features").rename(folder)
