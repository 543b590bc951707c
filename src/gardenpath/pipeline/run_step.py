"""Runs one job of the workflow: `python -m gardenpath.pipeline.run_step RECIPE OUTPUT...`."""

import json
import os
import resource
import sys
import time
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from gardenpath.errors import InputError
from gardenpath.files import write_text
from gardenpath.pipeline.recipes import paths, record_of
from gardenpath.pipeline.scratch import scratch_folder

_THREAD_VARIABLES = ("OMP", "MKL", "OPENBLAS", "NUMBA")


def main(recipe_file: str, *outputs: str) -> int:
    text = Path(recipe_file).read_text("utf-8")
    recipe = json.loads(text)
    # Sums round differently on more threads, so the config decides and --cores does not.
    threads = recipe["settings"].pop("threads", 1)
    os.environ.update({f"{name}_NUM_THREADS": str(threads) for name in _THREAD_VARIABLES})
    try:
        with ExitStack() as stack:
            files, settings = recipe["files"], recipe["settings"]
            if "scratch" in settings:
                folder = scratch_folder(Path(settings["scratch"]), text, paths(files))
                settings["scratch"] = stack.enter_context(folder)
            import_module(recipe["step"]).run(*map(Path, outputs), **files, **settings)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"used {time.process_time():.1f} processor seconds and {megabytes:.0f} MB")
    for output in outputs:
        write_text(record_of(output), text)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
