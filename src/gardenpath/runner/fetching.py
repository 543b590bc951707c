"""Gets all that a config would download, so that its jobs need no network."""

from typing import NamedTuple

from gardenpath.config.loading import load_config
from gardenpath.files import PathName
from gardenpath.treebanks.public import PUBLIC


class Fetched(NamedTuple):
    name: str
    kind: str  # treebank or model
    location: str
    licence: str


def fetch(preset: str | None = None, config: PathName | None = None) -> list[Fetched]:
    """Download and check each treebank and pretrained model, and say where they are."""
    preset = preset or (None if config else "treebanks")
    settings = load_config([config] if config else [], preset, None)
    fetched = []
    for source, file in dict.fromkeys((e.source, e.file) for e in settings.treebanks.values()):
        if source:
            public = PUBLIC[source]
            fetched.append(Fetched(source, "treebank", str(public.obtain(file)), public.notice))
    encoders = [entry.encoder for entry in settings.models.values()]
    names = [encoder.settings["model"] for encoder in encoders if encoder.name == "pretrained"]
    if settings.probe and settings.probe.pretrained:
        names.append(settings.probe.pretrained)
    for name in dict.fromkeys(names):
        from gardenpath.models.pretrained.frozen import FrozenModel, location

        FrozenModel(name, layers=1)
        fetched.append(Fetched(name, "model", location(name), "Its licence is on its model card."))
    return fetched
