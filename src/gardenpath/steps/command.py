"""Runs one job of the workflow: `python -m gardenpath.steps.command RECIPE OUTPUT...`."""

import json
import os
import resource
import sys
import time
from importlib import import_module
from pathlib import Path

from gardenpath.errors import InputError
from gardenpath.files import write_text
from gardenpath.recovery.run_lock import exit_with_the_run
from gardenpath.recovery.scratch import Scratch
from gardenpath.tracking.planned import check_as_planned
from gardenpath.tracking.records import FINISHED, paths, record_of

_THREAD_VARIABLES = ("OMP", "MKL", "OPENBLAS", "NUMBA")


def main(recipe_file: str, *outputs: str) -> int:
    exit_with_the_run()
    text = Path(recipe_file).read_text("utf-8")
    try:
        _run(recipe_file, text, list(map(Path, outputs)))
        for output in outputs:
            write_text(record_of(output), text)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"{FINISHED} {time.process_time():.1f} processor seconds and {peak_megabytes():.0f} MB")
    return 0


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def _run(recipe_file: str, text: str, outputs: list[Path]) -> None:
    recipe = json.loads(text)
    check_as_planned(recipe_file, recipe)
    files, settings, scratch = recipe["files"], dict(recipe["settings"]), None
    # Sums round differently on more threads, so the config decides and --cores does not.
    threads = settings.pop("threads", 1)
    os.environ.update({f"{name}_NUM_THREADS": str(threads) for name in _THREAD_VARIABLES})
    if "scratch" in settings:
        scratch = Scratch(Path(settings["scratch"]), text, paths(files))
        if scratch.restore(outputs[0]):
            print("an earlier job had finished this")
            return
        settings["scratch"] = scratch.folder
    import_module(recipe["step"]).run(*outputs, **files, **settings)
    try:
        check_as_planned(recipe_file, recipe)
    except InputError:
        if scratch:
            scratch.discard()
        raise
    if scratch:
        scratch.keep(outputs[0])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
