"""From a preset and a user's file to one validated config."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gardenpath.errors import InputError
from gardenpath.files import PathName
from gardenpath.pipeline.fingerprints import forget_fingerprints
from gardenpath.pipeline.locations import PRESETS, preset_names
from gardenpath.pipeline.model_checks import checked_traits
from gardenpath.pipeline.problems import ConfigProblem, explained, nearest
from gardenpath.pipeline.schema import Config, ModelEntry
from gardenpath.pipeline.yaml_files import YamlFile, read_yaml

DEFAULT_PRESET = "paper"


def load_config(
    files: Sequence[PathName] = (), preset: str | None = None, directory: PathName = "."
) -> Config:
    """Later files override earlier ones, and all override the preset."""
    forget_fingerprints()
    with _validated(files, preset) as config:
        _check_references(config)
        for name, entry in config.models.items():
            checked_traits(name, entry, Path(directory))
    return config


def load_model_entry(
    name: str, files: Sequence[PathName], preset: str | None
) -> tuple[ModelEntry, Config]:
    """One model of a config. The others are not built, and nothing is written."""
    with _validated(files, preset) as config:
        if name not in config.models:
            raise InputError(f"there is no model {name!r}; {nearest(name, config.models)}")
        checked_traits(name, config.models[name], None)
    return config.models[name], config


@contextmanager
def _validated(files: Sequence[PathName], preset: str | None) -> Iterator[Config]:
    """A ConfigProblem, here or in the block, is traced to its file and line."""
    layers = [read_yaml(Path(file)) for file in files]
    name = _run_name(layers[-1]) if layers else preset or DEFAULT_PRESET
    layers[:0] = _presets_under(layers, preset)
    values: dict[str, Any] = {}
    for layer in layers:
        values = _overridden(values, layer)
    try:
        with explained(Config):
            config = Config.model_validate(values | {"name": name, "preset": None})
        yield config
    except ConfigProblem as problem:
        # The file that has most of the key's path is the one that set it; the last, if several.
        keys = problem.keys
        layer = max(reversed(layers), key=lambda layer: layer.find(keys)[0])
        cause = f"{'.'.join(keys)}: {problem.cause}"
        raise InputError(cause, layer.path, layer.find(keys)[1]) from None


def _presets_under(layers: list[YamlFile], preset: str | None) -> list[YamlFile]:
    source = next((layer for layer in reversed(layers) if "preset" in layer.values), None)
    base = preset or (source.values["preset"] if source else DEFAULT_PRESET)
    presets: list[YamlFile] = []
    while base is not None:
        if base not in preset_names():
            cause = f"there is no preset {base!r}; {nearest(base, preset_names())}"
            if source and not preset:
                raise InputError(cause, source.path, source.find(["preset"])[1])
            raise InputError(cause)
        presets.insert(0, read_yaml(PRESETS / f"{base}.yaml"))
        base = presets[0].values["preset"]
    return presets


def config_for_snakemake(files: Sequence[PathName], overrides: Mapping[str, Any]) -> Config:
    """`--configfile` and `--config preset=NAME`, read by our rules and not by Snakemake's."""
    for key in overrides:
        if key != "preset":
            raise InputError(f"--config can set only preset; put {key} in a --configfile")
    return load_config(files, overrides.get("preset"))


def _run_name(layer: YamlFile) -> Any:
    if "name" in layer.values:
        return layer.values["name"]
    stem = layer.path.name.removesuffix(".gz").rpartition(".")[0] or layer.path.name
    if stem in preset_names() and layer.path.resolve().parent != PRESETS:
        cause = f"its results would replace those of the preset {stem}; rename it, or set name"
        raise InputError(cause, layer.path)
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", stem).strip("_.-") or "custom"


def _overridden(base: dict[str, Any], layer: YamlFile) -> dict[str, Any]:
    """Mappings merge and lists are replaced; null removes an entry, and every mention of it."""
    values = dict(layer.values)
    if isinstance(grammars := values.get("grammars"), dict):
        values["grammars"] = {name: _located(entry, layer.path) for name, entry in grammars.items()}
    if isinstance(models := values.get("models"), dict):
        values["models"] = {name: _with_code(entry, layer.path) for name, entry in models.items()}
    merged: dict[str, Any] = _merged(base, values)
    for section, other in ("grammars", "models"), ("models", "grammars"):
        if isinstance(merged.get(other), dict) and isinstance(merged.get(section, {}), dict):
            gone = [name for name in base.get(section, {}) if name not in merged.get(section, {})]
            for entry in merged[other].values():
                if isinstance(entry, dict) and isinstance(entry.get(section), list):
                    entry[section] = [name for name in entry[section] if name not in gone]
    return merged


def _located(entry: Any, config_file: Path) -> Any:
    entry = {"file": entry} if isinstance(entry, str) else entry
    if isinstance(entry, dict) and isinstance(entry.get("file"), str):
        path = config_file.absolute().parent / Path(entry["file"]).expanduser()
        return entry | {"file": str(path)}
    return entry


def _with_code(entry: Any, config_file: Path) -> Any:
    """A `module:Class` is looked for beside the file that names it, unless `code` says where."""
    if not isinstance(entry, dict):
        return entry
    parts = [entry.get("encoder"), entry.get("head")]
    is_own = any(isinstance(part, dict) and ":" in str(part.get("name")) for part in parts)
    folder = entry.get("code", "." if is_own else None)
    if not isinstance(folder, str):
        return entry
    return entry | {"code": str(config_file.absolute().parent / Path(folder).expanduser())}


def _merged(base: Any, override: Any) -> Any:
    if not isinstance(override, dict):
        return override
    merged = dict(base) if isinstance(base, dict) else {}
    for key, value in override.items():
        if value is None and key in merged:
            del merged[key]
        else:
            merged[key] = _merged(merged.get(key), value)
    return merged


def _check_references(config: Config) -> None:
    for name, grammar in config.grammars.items():
        if grammar.file and not Path(grammar.file).exists():
            raise ConfigProblem(("grammars", name, "file"), f"there is no file {grammar.file}")
        _check_names(("grammars", name, "models"), grammar.models, list(config.models))
    for name, model in config.models.items():
        _check_names(("models", name, "grammars"), model.grammars, list(config.grammars))


def _check_names(keys: tuple[str, ...], names: list[str] | None, known: list[str]) -> None:
    for name in names or ():
        if name not in known:
            raise ConfigProblem(keys, f"{name!r} is not in the config; {nearest(name, known)}")
