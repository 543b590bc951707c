"""The config that `gardenpath init` writes."""

from pathlib import Path

from gardenpath.errors import InputError
from gardenpath.files import PathName, read_text, write_text
from gardenpath.locations import PRESETS


def write_starter_config(path: PathName) -> None:
    if Path(path).exists():
        raise InputError("already exists; choose another name", path)
    write_text(path, read_text(PRESETS / "templates" / "starter.yaml"))
