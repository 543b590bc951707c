"""Things that a reader might take the theorems to imply. The paper claims neither."""

from collections.abc import Callable
from fractions import Fraction
from itertools import permutations
from math import comb

from gardenpath.claims.cases import g_language, numbered_words
from gardenpath.claims.catalogue import Check
from gardenpath.claims.finding import Finding, Outcome, judge, listed
from gardenpath.claims.inputs import Inputs
from gardenpath.parsing.distances import algorithm_1, right_leaning
from gardenpath.trees.brackets import unlabelled_counts
from gardenpath.trees.forest import first_tree
from gardenpath.trees.transforms import binary_shape
from gardenpath.trees.tree import Tree

CHECK = Check(order=120, ids=("s7-released-builder", "s17-f1"), name="scope")


def check(inputs: Inputs) -> list[Finding]:
    return [_released_builder(min(inputs.tree_words, 7)), _f1(inputs.largest_m)]


def _released_builder(longest: int) -> Finding:
    lengths = range(3, longest + 1)
    catalan = [comb(2 * n - 2, n - 1) // n for n in lengths]

    def reach(build: Callable[[list[str], tuple[int, ...]], Tree], name: str) -> Outcome:
        reached = ({build(numbered_words(n), d) for d in permutations(range(n))} for n in lengths)
        counts = list(map(len, reached))
        shares = listed(map("{} of {}".format, counts, catalan))
        scope = f"Over all orders of distances for 3 to {longest} words"
        return Outcome(counts == catalan, f"{scope}, {name} reaches {shares} binary trees.")

    return judge(
        "s7-released-builder",
        "Not claimed by the paper: Theorems 1 and 3 carry over to the tree builder in the "
        "released PRPN and ON-LSTM code.",
        stated=reach(lambda words, d: right_leaning(words, d).tree, "that builder"),
        positive_control=True,
        control=reach(lambda words, d: algorithm_1(words, d[1:]).tree, "Algorithm 1"),
    )


def _f1(m: int) -> Finding:
    shapes = [binary_shape(first_tree(sentence.targets)) for sentence in g_language(m, 1)]
    f1_by_guess = [[unlabelled_counts(gold, guess).f1 for gold in shapes] for guess in shapes]

    def best_guess(score: Callable[[float], float], name: str) -> Outcome:
        value = max(sum(map(score, row)) / m for row in f1_by_guess)
        return Outcome(
            Fraction(value).limit_denominator() <= Fraction(1, m),
            f"On G({m}, 1), always guessing one tree reaches {name} of {value:.3f}.",
        )

    return judge(
        "s17-f1",
        "Not claimed by the paper: the bound of 1/m carries over from exact match to bracket F1.",
        stated=best_guess(lambda f1: f1, "an unlabelled sentence F1"),
        positive_control=True,
        control=best_guess(lambda f1: f1 == 1, "an exact match"),
    )
