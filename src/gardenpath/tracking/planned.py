"""Holds each job to the code and settings that its run started with.

A job starts long after it was planned, and on a cluster it plans itself again. If anything was
edited in between, its result would be filed under a recipe that did not make it. So it fails.
"""

from pathlib import Path
from typing import Any

from gardenpath.errors import InputError
from gardenpath.files import read_record, write_record
from gardenpath.locations import STATE
from gardenpath.recovery.run_lock import current_run
from gardenpath.runner.publishing import file_hash
from gardenpath.tracking.fingerprints import SOURCES_READ, fingerprint, forget_fingerprints
from gardenpath.tracking.records import RECIPES_PLANNED

_PLAN = STATE / "planned.json"
_ADVICE = "since this run started; run the same command again"


def record_plan() -> None:
    run = current_run()
    fields = {"run": run and run.name, "recipes": sorted(RECIPES_PLANNED), "sources": SOURCES_READ}
    write_record(_PLAN, "plan", 1, indent=None, **fields)


def check_as_planned(recipe_file: str, recipe: dict[str, Any]) -> None:
    plan, run = read_record(_PLAN, "plan", 1) if _PLAN.exists() else {}, current_run()
    if run and plan.get("run") == run.name:
        if recipe_file not in plan["recipes"]:
            raise InputError(f"this job's code, settings or grammar changed {_ADVICE}")
        if all(file_hash(Path(file)) == known for file, known in plan["sources"].items()):
            return  # no byte changed, which is far quicker to see than that no syntax did
    forget_fingerprints()
    now = fingerprint(*recipe["code"], folder=recipe["settings"].get("code"))["code"]
    if changed := [name for name, known in recipe["code"].items() if now.get(name) != known]:
        raise InputError(f"{', '.join(changed)} changed {_ADVICE}")
