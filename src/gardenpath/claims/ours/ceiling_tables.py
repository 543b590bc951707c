"""Ceilings of G beyond what the paper proves. Each survey is a tidy table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from gardenpath.ceilings.exact.f1 import f1_ceiling
from gardenpath.ceilings.exact.finite import FiniteProblem
from gardenpath.ceilings.setting import Setting
from gardenpath.claims.cases import BRANCHINGS, g_language, random_treebank
from gardenpath.claims.oracles import oracle_ceiling
from gardenpath.parsing.context import Context
from gardenpath.parsing.kinds import ParserKind, ParserName
from gardenpath.trees.corpus import Sentence

Row = dict[str, object]
DISTANCE = ParserKind("distance")
_SEVEN_KINDS = (
    "distance",
    "top-down",
    "top-down-unlabelled",
    "in-order",
    "in-order-unlabelled",
    "shift-reduce",
    "shift-reduce-unlabelled",
)
_LARGEST_F1_M = 8  # every binary tree of its 11 words is tried


def _exact(sentences: Sequence[Sentence], setting: Setting) -> Fraction:
    solution = FiniteProblem(sentences, setting).solve(setting)
    if solution.lower != solution.upper:
        raise RuntimeError(f"the ceiling of {setting} is not exact")
    return solution.lower


def _cells(value: Fraction, name: str = "ceiling") -> Row:
    return {name: float(value), f"{name}_exact": str(value)}


def ceilings_by_kind(oracle_m: int, gap: int = 2) -> Iterator[Row]:
    for shape, name, ahead in product(BRANCHINGS, _SEVEN_KINDS, range(oracle_m + gap + 3)):
        value = _exact(
            g_language(oracle_m, gap, shape), Setting(ParserKind(name), Context(None, ahead))
        )
        yield {
            "m": oracle_m,
            "gap": gap,
            "branching": shape,
            "parser": name,
            "lookahead": ahead,
        } | _cells(value)


def ceilings_by_beam(largest_m: int) -> Iterator[Row]:
    names: tuple[ParserName, ...] = ("top-down", "shift-reduce-unlabelled")
    for name, beam, m in product(names, (1, 2, 4, 8), range(2, largest_m + 1)):
        value = _exact(g_language(m, 1), Setting(ParserKind(name), Context(None, 1), beam))
        yield {"parser": name, "beam": beam, "m": m, "gap": 1, "lookahead": 1} | _cells(value)


def ceilings_of_f1(largest_m: int) -> Iterator[Row]:
    setting = Setting(DISTANCE, Context(None, 1))
    for m, shape in product(range(2, min(largest_m, _LARGEST_F1_M) + 1), BRANCHINGS):
        sentences = g_language(m, 1, shape)
        row: Row = {"m": m, "gap": 1, "branching": shape, "lookahead": 1}
        yield (
            row | _cells(_exact(sentences, setting)) | _cells(f1_ceiling(sentences, setting), "f1")
        )


def ceilings_by_framework(random_cases: int) -> Iterator[Row]:
    """Distances by z3, which knows nothing of transitions, against the trie."""
    for seed, ahead in product(range(random_cases), range(3)):
        sentences, context = random_treebank(seed), Context(None, ahead)
        row: Row = {"treebank": seed, "lookahead": ahead}
        row |= _cells(oracle_ceiling(sentences, DISTANCE, context), "distance")
        row |= _cells(
            _exact(sentences, Setting(ParserKind("shift-reduce-unlabelled"), context)),
            "shift_reduce",
        )
        yield row | _cells(
            _exact(sentences, Setting(ParserKind("top-down-unlabelled"), context)), "top_down"
        )


def ceilings_by_builder(oracle_m: int) -> Iterator[Row]:
    for gap, shape, ahead in product((1, 2), BRANCHINGS, range(oracle_m + 4)):
        sentences, context = g_language(oracle_m, gap, shape), Context(None, ahead)
        row: Row = {"m": oracle_m, "gap": gap, "branching": shape, "lookahead": ahead}
        row |= _cells(_exact(sentences, Setting(DISTANCE, context)), "algorithm_1")
        yield row | _cells(
            _exact(sentences, Setting(DISTANCE, context, 1, "right-leaning")), "right_leaning"
        )
