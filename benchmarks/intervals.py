"""The default 95% interval of `ceiling`: `intervals.py GRAMMAR PARSER LOOKAHEAD [CORES]`."""

import sys
import time
from pathlib import Path

from harness import data_folder

import gardenpath as gp

TREEBANKS = {"penn": "nltk_data/corpora/treebank.zip", "keyaki": "treebanks/keyaki/treebank"}


def main(name: str, parser: str, lookahead: int, cores: int | None = None) -> None:
    if name == "english":
        grammar = gp.read_grammar(Path(__file__).parents[1] / "config/grammars/english.pcfg")
    else:
        grammar = gp.induce(gp.read_treebank(data_folder() / "data" / TREEBANKS[name]), tags=True)
    start, max_words = time.monotonic(), None if name == "english" else 15
    [point] = gp.ceiling(grammar, parser, lookahead, max_words=max_words, cores=cores)
    interval = f"{point.lower:.4f} to {point.upper:.4f}, width {point.upper - point.lower:.4f}"
    print(f"{name}, {parser}, lookahead {lookahead}: {interval}")
    print(f"{time.monotonic() - start:.0f} s{', at the time limit' * point.timed_out}")


if __name__ == "__main__":
    main(*sys.argv[1:3], *map(int, sys.argv[3:]))
