"""The width of the 95% interval on two infinite languages: `intervals.py NAME SAMPLES`."""

import sys
import time
from pathlib import Path

from harness import data_folder

import gardenpath as gp
from gardenpath.steps.command import peak_megabytes


def main(name: str, samples: int) -> None:
    if name == "english":
        path = Path(__file__).parents[1] / "config/grammars/english.pcfg"
    else:
        path = data_folder() / "data/grammars/white_cotterell/base-grammar.gr"
    start = time.process_time()
    [point] = gp.ceiling(gp.read_grammar(path), "distance", 1, samples=samples, time_limit=None)
    interval = f"{point.lower:.4f} to {point.upper:.4f}, width {point.upper - point.lower:.4f}"
    print(f"{name}, lookahead 1, {samples:,} samples: {interval}")
    print(f"{time.process_time() - start:.0f} s, {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
