"""Runs one job of the workflow: `python -m gardenpath.pipeline.run_step RECIPE OUTPUT...`."""

import json
import os
import sys
from importlib import import_module
from pathlib import Path

from gardenpath.errors import InputError
from gardenpath.files import write_text
from gardenpath.pipeline.recipes import record_of

_THREAD_VARIABLES = ("OMP", "MKL", "OPENBLAS", "NUMBA")


def main(recipe_file: str, *outputs: str) -> int:
    text = Path(recipe_file).read_text("utf-8")
    recipe = json.loads(text)
    # Sums round differently on more threads, so the config decides and --cores does not.
    threads = recipe["settings"].pop("threads", 1)
    os.environ.update({f"{name}_NUM_THREADS": str(threads) for name in _THREAD_VARIABLES})
    try:
        import_module(recipe["step"]).run(
            *map(Path, outputs), **recipe["files"], **recipe["settings"]
        )
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    write_text(record_of(outputs[0]), text)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
