"""What `gardenpath models` shows. An encoder or head is described by its module's docstring."""

import ast
import inspect
from pathlib import Path
from typing import Any

from gardenpath.models.spec import Component, ModelSpec
from gardenpath.pipeline.config.loading import ConfigFiles, config_files, model_entries
from gardenpath.pipeline.config.model_checks import component_names
from gardenpath.pipeline.config.schema import ModelEntry
from gardenpath.support.errors import InputError, nearest
from gardenpath.support.locations import PACKAGE
from gardenpath.support.plugins import allow_code_in, find_class

LISTED_PRESETS = "extended", "treebanks", "dependencies", "unsupervised"

Record = dict[str, Any]


def models(
    name: str | None, preset: str | None, config: ConfigFiles, encoder: str | None, head: str | None
) -> list[Record]:
    """The command `models`: a description of whatever is named, or else a list of all."""
    for part, wanted in ("encoder", encoder), ("head", head):
        if wanted:
            if wanted not in (known := component_names(part)):
                raise InputError(f"there is no {part} {wanted!r}; {nearest(wanted, known)}")
            return [_component(part, Component(name=wanted))]
    return _described(name, preset, config) if name else _listed(preset, config)


def _listed(preset: str | None, config: ConfigFiles) -> list[Record]:
    """Each model of a preset or config, or else of the presets that are made for `train`."""
    return [
        {"name": name, "preset": source, "parser": entry.parser}
        | {"encoder": entry.encoder.name, "head": entry.head.name}
        | {"description": _summary(entry.head)}
        for source, name, entry in _entries(preset, config)
    ]


def _described(name: str, preset: str | None, config: ConfigFiles) -> list[Record]:
    """The model of this name with its encoder and head, or else any encoder or head of the name."""
    entries = _entries(preset, config)
    for source, _, entry in (found for found in entries if found[1] == name):
        allow_code_in(entry.code)
        wanted = {*ModelSpec.model_fields, "lookback", "steps", "batch_size"}
        written = entry.model_dump(include=wanted, exclude_unset=True, exclude_none=True)
        model = {"kind": "model", "name": name, "preset": source, "entry": written}
        return [model, _component("encoder", entry.encoder), _component("head", entry.head)]
    parts = [part for part in ("encoder", "head") if name in component_names(part)]
    if not parts:
        known = [*(found[1] for found in entries), *component_names("encoder")]
        advice = nearest(name, dict.fromkeys([*known, *component_names("head")]))
        raise InputError(f"there is no model, encoder or head {name!r}; {advice}")
    return [_component(part, Component(name=name)) for part in parts]


def _entries(preset: str | None, config: ConfigFiles) -> list[tuple[str, str, ModelEntry]]:
    if files := config_files(config):
        source = " --config ".join(map(str, files))
        return [(source, *item) for item in model_entries(files, preset).items()]
    presets = [preset] if preset else LISTED_PRESETS
    return [(source, *item) for source in presets for item in model_entries([], source).items()]


def _summary(head: Component) -> str:
    """The first line of its docstring, read without importing torch."""
    if not head.is_ours or head.name not in component_names("head"):
        return ""
    file = Path(PACKAGE, "models/heads", f"{head.name.replace('-', '_')}.py")
    return (ast.get_docstring(ast.parse(file.read_bytes())) or "").partition("\n")[0]


def _component(part: str, component: Component) -> Record:
    from gardenpath.models.interface import Encoder, Head

    base: Any = Encoder if part == "encoder" else Head
    found = find_class(component.name, component.module(f"{part}s"), base)
    defaults = {
        key: "required" if field.is_required() else field.get_default(call_default_factory=True)
        for key, field in found.Settings.model_fields.items()
    }
    text = inspect.getdoc(inspect.getmodule(found) if component.is_ours else found) or ""
    return {"kind": part, "name": component.name, "description": text, "defaults": defaults}
