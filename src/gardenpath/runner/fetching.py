"""Gets all that a config would download, so that its jobs need no network."""

from collections.abc import Iterator
from typing import NamedTuple

from gardenpath.config.loading import load_config
from gardenpath.config.schema import Config
from gardenpath.files import PathName
from gardenpath.treebanks.public import PUBLIC


class Fetched(NamedTuple):
    name: str
    kind: str  # treebank or model
    location: str
    licence: str


def fetch(preset: str | None = None, config: PathName | None = None) -> list[Fetched]:
    """Each treebank and pretrained model, at hand and checked."""
    settings = load_config(
        [config] if config else [], preset or (None if config else "treebanks"), None
    )
    return [*_treebanks(settings), *_models(settings)]


def _treebanks(settings: Config) -> Iterator[Fetched]:
    for source, file in dict.fromkeys((e.source, e.file) for e in settings.treebanks.values()):
        if source:
            public = PUBLIC[source]
            yield Fetched(source, "treebank", str(public.obtain(file)), public.notice)


def _models(settings: Config) -> Iterator[Fetched]:
    encoders = [entry.encoder for entry in settings.models.values()]
    names = [encoder.settings["model"] for encoder in encoders if encoder.name == "pretrained"]
    if settings.probe and settings.probe.pretrained:
        names.append(settings.probe.pretrained)
    for name in dict.fromkeys(names):
        from gardenpath.models.pretrained.frozen import FrozenModel, location

        FrozenModel(name, layers=1)
        yield Fetched(name, "model", location(name), "Its licence is on its model card.")
