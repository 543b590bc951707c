"""Hands a job the pretrained vectors that an earlier job computed."""

from collections.abc import Iterable
from importlib import import_module


def use_saved_features(folders: Iterable[str]) -> None:
    for folder in folders:
        # By name, so that only the models on a pretrained encoder depend on that code.
        import_module("gardenpath.models.pretrained.cache").load_features(folder)
