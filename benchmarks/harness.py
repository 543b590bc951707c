"""Timing and data for the benchmarks. Each is a script; see docs/development/benchmarks.md."""

import os
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

from gardenpath import InputWarning

warnings.simplefilter("ignore", InputWarning)


def data_folder() -> Path:
    folder = os.environ.get("GARDENPATH_TEST_DATA")
    if not folder:
        sys.exit("set GARDENPATH_TEST_DATA to the folder with data/ and reference/")
    return Path(folder)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median processor time, which other jobs on the machine disturb less than the clock."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)
