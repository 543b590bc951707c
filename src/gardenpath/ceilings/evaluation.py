"""A parser's score beside the ceiling of the very sentences that it was scored on."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gardenpath.ceilings.finite import FiniteProblem
from gardenpath.ceilings.setting import Setting
from gardenpath.parsing.context import Context, bound_name
from gardenpath.parsing.kinds import ParserKind
from gardenpath.parsing.targets import Prediction, is_right
from gardenpath.trees.brackets import unlabelled_counts
from gardenpath.trees.corpus import Sentence
from gardenpath.trees.forest import some_trees
from gardenpath.trees.transforms import binary_shape

TIES_SCORED = 32


class LeakError(RuntimeError):
    """A parser beat its ceiling, so it saw more than its context."""


class Evaluation(NamedTuple):
    exact_match: Fraction
    f1: float  # unlabelled, per sentence, between binary shapes, against the nearest target
    ceiling: Fraction


class Evaluator:
    def __init__(self, sentences: Sequence[Sentence], kind: ParserKind) -> None:
        self.sentences, self.kind = sentences, kind
        self._problem = FiniteProblem(sentences, Setting(kind, Context()))
        self._ceilings: dict[Context, Fraction] = {}
        self._shapes = [
            [binary_shape(tree, kind.binarise) for tree in some_trees(s.targets, TIES_SCORED)]
            for s in sentences
        ]

    def __call__(self, predictions: Sequence[Prediction], context: Context) -> Evaluation:
        matched, f1 = Fraction(0), Fraction(0)
        for sentence, shapes, found in zip(self.sentences, self._shapes, predictions, strict=True):
            if is_right(self.kind, sentence.targets, found):
                matched += sentence.weight
                f1 += sentence.weight
            else:
                shape = binary_shape(found.tree, self.kind.binarise)
                f1 += sentence.weight * Fraction(
                    max(unlabelled_counts(s, shape).f1 for s in shapes)
                )
        if context not in self._ceilings:
            self._ceilings[context] = self._problem.solve(Setting(self.kind, context)).upper
        ceiling = self._ceilings[context]
        if matched > ceiling:
            raise LeakError(
                f"exact match {matched} is above the ceiling {ceiling} of a {self.kind.name} "
                f"parser with lookahead {bound_name(context.lookahead)}: its context leaks"
            )
        return Evaluation(matched, float(f1), ceiling)
