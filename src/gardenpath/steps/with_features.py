"""Run another step, with pretrained vectors that were computed beforehand."""

from importlib import import_module
from pathlib import Path
from typing import Any

from gardenpath.models.pretrained.cache import load_features


def run(*outputs: Path, features: list[str], module: str, **arguments: Any) -> None:
    for folder in features:
        load_features(folder)
    import_module(module).run(*outputs, **arguments)
