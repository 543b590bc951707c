"""A recipe says everything about one job: its code, libraries, settings and input files.

It is written under its own hash and made an input of the job. So a change to any of those is a
changed input, which Snakemake never misses, and nothing else is a change at all. The job reads
its settings from the recipe, so it cannot use one that is not tracked.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gardenpath.files import write_text
from gardenpath.locations import STATE
from gardenpath.tracking.fingerprints import digest, fingerprint

Files = str | Sequence[str] | Mapping[str, str]
JobInputs = dict[str, str | list[str]]

FINISHED = "used"  # starts the last line of a job's log, if it succeeded
RECIPES_PLANNED: set[str] = set()  # by this process


def job(
    step: str, files: Mapping[str, Files], modules: Sequence[str] = (), **settings: Any
) -> JobInputs:
    """The inputs of a job that calls `steps.<step>.run`. `modules` are those it loads by name."""
    module = f"gardenpath.steps.{step}"
    recipe = {"step": module, "files": files, "settings": settings}
    recipe |= fingerprint(module, *modules, folder=settings.get("code"))
    file = snapshot(json.dumps(recipe, sort_keys=True), ".json")
    RECIPES_PLANNED.add(file)
    return {"recipe": file, "files": paths(files)}


def paths(files: Mapping[str, Files]) -> list[str]:
    return [path for value in files.values() for path in _paths(value)]


def _paths(files: Files) -> list[str]:
    if isinstance(files, str):
        return [files]
    return list(files.values() if isinstance(files, Mapping) else files)


def snapshot(text: str, suffix: str) -> str:
    """A file that is named by its content, and so keeps its date while that stays the same."""
    path = STATE / "recipes" / f"{digest(text)}{suffix}"
    if not path.exists():
        write_text(path, text)
    return str(path)


def record_of(output: str) -> Path:
    """Where the recipe that last made a file is kept."""
    return STATE / "made" / f"{digest(output)}.json"


def explain(recipe_file: str, outputs: Sequence[str]) -> str:
    """Why a job that is about to run has to."""
    record = record_of(outputs[0])
    if not record.exists():
        return "it has not run before"
    old, new = (json.loads(Path(path).read_text("utf-8")) for path in (record, recipe_file))
    reasons = list(_differences(old, new))
    if not all(Path(output).exists() for output in outputs):
        reasons.append("its output is missing or was altered")
    return "; ".join(reasons) or "an input is newer, or is about to be made again"


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    names = {"code": "code", "libraries": "library", "settings": "setting", "files": "input"}
    for section, name in names.items():
        before, after = dict(_leaves(old[section])), dict(_leaves(new[section]))
        keys = [key for key in before | after if before.get(key) != after.get(key)]
        if keys:
            more = f" and {len(keys) - 3} more" if len(keys) > 3 else ""
            yield f"{name} changed: {', '.join(keys[:3])}{more}"


def _leaves(values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", leaf) for inner, leaf in _leaves(value))
        else:
            yield key, value
