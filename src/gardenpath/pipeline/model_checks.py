"""Checks each model entry by building the model, before any job runs.

That needs torch, which takes seconds to import, so a passed check is remembered until the entry
or its code changes.
"""

from pathlib import Path

from gardenpath.errors import InputError
from gardenpath.files import write_text
from gardenpath.parsing.context import Context
from gardenpath.pipeline.fingerprints import digest, fingerprint
from gardenpath.pipeline.locations import PACKAGE, STATE
from gardenpath.pipeline.problems import ConfigProblem, explained, nearest
from gardenpath.pipeline.schema import Config, ModelEntry


def check_models(config: Config, directory: Path) -> None:
    for name, entry in config.models.items():
        for part, component in ("encoder", entry.encoder), ("head", entry.head):
            files = sorted((PACKAGE / "models" / f"{part}s").glob("[!_]*.py"))
            known = [file.stem.replace("_", "-") for file in files]
            if component.name not in known:
                cause = f"there is no {part} {component.name!r}; {nearest(component.name, known)}"
                raise ConfigProblem(("models", name, part, "name"), cause)
        code = fingerprint("gardenpath.models.neural_parser", *entry.spec.modules)
        settings = entry.model_dump(exclude={"grammars"})
        marker = directory / STATE / "checked" / digest([code, settings])
        if not marker.exists():
            _build(name, entry)
            write_text(marker, "")


def _build(name: str, entry: ModelEntry) -> None:
    from gardenpath.models.components import component_classes
    from gardenpath.models.neural_parser import NeuralParser

    encoder, head = component_classes(entry.spec)
    for part, schema in ("encoder", encoder.Settings), ("head", head.Settings):
        with explained(schema, "models", name, part):
            schema(**getattr(entry, part).settings)
    for lookahead in entry.lookaheads or [0, "inf"]:
        bounds = (None if bound == "inf" else int(bound) for bound in (entry.lookback, lookahead))
        try:
            NeuralParser(entry.spec, Context(*bounds), ["word"], ["S"]).predict([["word"] * 2])
        except InputError as error:
            raise ConfigProblem(("models", name), error.cause) from None
