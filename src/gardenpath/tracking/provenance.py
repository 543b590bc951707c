"""What made a set of results, for the manifest, and whether today's code is still that."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from gardenpath.graphs import reachable
from gardenpath.tracking.fingerprints import digest, fingerprint
from gardenpath.tracking.records import paths, record_of

_PLANNER = "gardenpath.config.plan"  # it chooses the exact jobs and their settings


def planner_digest() -> str:
    return fingerprint(_PLANNER)["code"][_PLANNER]


def provenance(
    published: Iterable[str], exact: Mapping[str, list[str]], planner: str
) -> dict[str, Any]:
    """From the recipes that made these files, and those before them.

    `exact` has the files behind each exact table.
    """
    recipes = _recipes_behind(published)
    merged = {
        part: dict(sorted(item for recipe in recipes for item in recipe[part].items()))
        for part in ("libraries", "code")
    }
    tables = {}
    for table, files in exact.items():
        own = _recipes_behind(files)
        roots = {r["step"] for r in own} | {r["settings"].get("module", r["step"]) for r in own}
        code = {name: value for recipe in own for name, value in recipe["code"].items()}
        tables[table] = {"modules": sorted(roots), "digest": digest([code, planner])}
    return merged | {"exact_code": tables}


def made_by_other_code(manifest: Mapping[str, Any]) -> list[str]:
    """The exact tables that today's code might make differently."""
    return [
        table
        for table, made in manifest["exact_code"].items()
        if made["digest"] != digest([fingerprint(*made["modules"])["code"], planner_digest()])
    ]


def _recipes_behind(files: Iterable[str]) -> list[dict[str, Any]]:
    recipes = {}

    def inputs(file: str) -> list[str]:
        if not record_of(file).exists():
            return []
        recipes[file] = json.loads(record_of(file).read_text("utf-8"))
        return paths(recipes[file]["files"])

    reachable(files, inputs)
    return list(recipes.values())
