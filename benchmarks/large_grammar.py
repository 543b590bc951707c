"""`inspect` on binarised treebank grammars of growing size, beside NLTK's reading of each."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from pathlib import Path
from statistics import fmean

import nltk
from harness import data_folder, seconds

import gardenpath as gp


def binarised(step: int) -> gp.Grammar:
    """The grammar of every step-th tree, with a symbol for each remainder of a right side."""
    data = data_folder() / "data"
    trees = [*gp.read_treebank(data / "nltk_data/corpora/treebank.zip")]
    trees += gp.read_treebank(data / "treebanks/gum")
    converted = [gp.to_nltk(tree) for tree in trees[::step]]
    for tree in converted:
        tree.chomsky_normal_form(vertMarkov=4)
    print(
        f"the trees' mean length is {fmean(len(tree.leaves()) for tree in converted):.4f}",
        flush=True,
    )
    return gp.induce(map(gp.from_nltk, converted))


def prepare(file: Path, step: int, leaks: bool) -> float:
    """Write a grammar, and time NLTK's reading of it. One that `leaks` needs Newton's method."""
    grammar = binarised(step)
    if leaks:
        lost = [gp.Rule(lhs, ("UNDEFINED",), Fraction(1, 100)) for lhs in grammar.expansions]
        grammar = gp.Grammar(grammar.start, [*grammar.rules, *lost[::10]])
    gp.write_grammar(file, grammar)
    # NLTK reads neither fractions nor treebank tags, so it gets the rules over numbered symbols.
    numbers: dict[object, int] = {}
    lines = (
        " ".join(f"N{numbers.setdefault(s, len(numbers))}" for s in (rule.lhs, *rule.rhs))
        for rule in grammar.rules
    )
    text = "\n".join(line.replace(" ", " -> ", 1) for line in lines)
    return seconds(lambda: nltk.grammar.read_grammar(text, nltk.grammar.standard_nonterm_parser))


def measure(file: Path, nltk_seconds: float) -> None:
    command = [sys.executable, "-m", "gardenpath", "inspect", "--json", file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        facts = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    ours = usage.ru_utime + usage.ru_stime
    print(
        f"{facts['rules']:,} rules, {facts['nonterminals']:,} symbols: {ours:.1f} s and "
        f"{usage.ru_maxrss / 1024:.0f} MB, {ours / nltk_seconds:.1f} times NLTK's reading; "
        f"probability {facts['total_probability']:.4f}, length {facts['expected_length']:.4f}"
    )


def main() -> None:
    # Prepared in another process, because a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as other:
        file = Path(folder, "binarised.pcfg")
        for step, leaks in (8, False), (3, False), (1, False), (1, True):
            measure(file, other.submit(prepare, file, step, leaks).result())


if __name__ == "__main__":
    main()
