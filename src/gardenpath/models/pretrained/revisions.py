"""Which commit of a model on Hugging Face is meant. Importing this does not import torch."""

from pathlib import Path

USED: set[tuple[str, str]] = set()  # each model whose vectors this process has had, and its commit


def location(name: str, revision: str | None = None) -> Path:
    """The folder that holds a model's files at this branch, tag or commit."""
    from transformers.utils.hub import cached_file

    return Path(cached_file(name, "config.json", revision=revision) or name).parent


def commit_of(name: str, revision: str | None) -> str | None:
    """The commit that this branch, tag or commit names now. A model in a folder has none."""
    return None if Path(name).is_dir() else location(name, revision).name
