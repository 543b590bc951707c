"""A training step of the transition parser on a batch, against the same sentences one at a time.

Both sides run our own head, on batches prepared beforehand, as on every pass but the first.
"""

import statistics
from fractions import Fraction
from functools import partial
from random import Random

import torch
from harness import seconds

from gardenpath.models.neural_parser import NeuralParser
from gardenpath.models.spec import ModelSpec
from gardenpath.parsing.context import FULL
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.tree import Tree

BATCH, LENGTH, ROUNDS = 64, 20, 5
WORDS, LABELS = [f"w{number}" for number in range(50)], list("ABCDEFGHIJ")


def random_tree(random: Random, length: int) -> Tree:
    if length == 1:
        return Tree("P", [random.choice(WORDS)])
    left = random.randrange(1, length)
    return Tree(random.choice(LABELS), [random_tree(random, n) for n in (left, length - left)])


def train(network, optimiser, updates) -> None:
    """One optimiser step for each list of batches."""
    for batches in updates:
        optimiser.zero_grad()
        for batch in batches:
            (-network.log_likelihood(batch).sum() / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()


def compare(parser: str, sentences: list[Sentence]) -> None:
    head = {"name": "transition", "size": 128, "layers": 2, "dropout": 0}
    spec = ModelSpec(encoder={"name": "buffer", "size": 128, "layers": 2}, head=head, parser=parser)
    network = NeuralParser(spec, FULL, WORDS, LABELS).network
    step = partial(train, network, network.optimiser())
    together, alone = network.prepare(sentences), [network.prepare([s]) for s in sentences]
    # A batched step is short, so it is repeated.
    sides = ([[together]], 3), ([[batch] for batch in alone], 1), ([alone], 1)
    step([[together], alone[:4]])  # warm up
    rounds = [[seconds(partial(step, side), n) for side, n in sides] for _ in range(ROUNDS)]
    batched, stepping, accumulating = map(statistics.median, zip(*rounds, strict=True))
    print(f"{parser:13}{BATCH / batched:8.0f}", end="")
    for slow in stepping, accumulating:
        print(f"{BATCH / slow:18.1f}{slow / batched:7.1f}", end="")
    print(flush=True)


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random = Random(0)
    trees = [random_tree(random, LENGTH) for _ in range(BATCH)]
    assert len(set(trees)) == BATCH
    print("sentences/s   batched   a step for each  ratio  one step for all  ratio")
    for parser in "top-down", "in-order", "shift-reduce":
        compare(parser, [Sentence(tree.words(), Fraction(1), tree) for tree in trees])


if __name__ == "__main__":
    main()
