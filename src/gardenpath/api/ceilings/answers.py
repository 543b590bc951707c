"""What can be asked of a curve of ceilings once it is found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from time import monotonic
from typing import Any

from gardenpath.api.ceilings.labelled_f1 import F1Curve
from gardenpath.api.inputs.file_options import TreebankOptions
from gardenpath.api.inputs.values import TreesLike, as_trees
from gardenpath.ceilings.curve import Ceiling, Curve, Reach
from gardenpath.ceilings.explain.placement import Placement
from gardenpath.ceilings.explain.witness_files import read_witnesses, write_witnesses
from gardenpath.plots.ceiling_plot import plot_ceiling
from gardenpath.support.activity import activity, note
from gardenpath.support.deadline import time_limit
from gardenpath.support.displayed import Tabular
from gardenpath.support.errors import OutOfTime, warn
from gardenpath.support.files import PathName
from gardenpath.trees.dependencies import DependencyTree

Record = dict[str, Any]  # a line of `ceiling --json`


@dataclass(frozen=True)
class Questions:
    paths: int = 0  # garden paths to show
    reach: Fraction | None = None
    f1: bool = False


class AnsweredCurve(Curve, Tabular):
    """A curve with its `records`: for each lookahead, what `ceiling --json` prints."""

    def __init__(
        self, curve: Curve, questions: Questions, predictions: TreesLike | None, deadline: float
    ) -> None:
        """Further searches get the time that is left until `deadline`."""
        super().__init__(curve.source, curve.bounds, curve.time_limit)
        with activity("examining the best parsers"):
            self.placement = None if predictions is None else self.place(predictions)
            shared = self._facts_of_all_points(questions, deadline)
            self.records = [dict(_facts(point, questions, deadline)) | shared for point in self]

    def place(self, predictions: TreesLike) -> Placement:
        """Another parser's exact match, with its trees seen as this kind of parser sees them."""
        return super().place(as_predictions(predictions, self.source.grammar is not None, {}))

    def _facts_of_all_points(self, questions: Questions, deadline: float) -> Record:
        facts: Record = {"total_probability": float(self.total_probability)}
        if self.max_words is not None:
            facts |= {"max_words": self.max_words, "short_share": self.short_share}
        if self.source.tags:
            facts["tags"] = True
        if trees := [tree for tree in self.source.trees if isinstance(tree, DependencyTree)]:
            facts["non_projective"] = sum(not tree.is_projective for tree in trees) / len(trees)
            if several := sum(len(tree.roots) > 1 for tree in trees):
                facts["several_roots"] = several / len(trees)
        if questions.paths:
            facts["merges_words"] = bool(self.source.merged[1])
        with time_limit(deadline - monotonic()):
            if (accuracy := questions.reach) is not None:
                reach = self.least_lookahead(accuracy)
                facts["reach"] = {"accuracy": float(accuracy)} | _lookaheads(reach)
            if placed := self.placement:
                facts["predictions"] = self._what_a_score_shows(placed)
        return facts

    def _what_a_score_shows(self, placed: Placement) -> Record:
        """A score bounds a parser's lookahead from below, and never from above."""
        confidence = self.source.effort.confidence
        proven = placed.proven_score((1 - confidence) / 2)  # upper bounds have the other half
        facts = vars(placed) | {"exact_match": float(placed.exact_match)}
        facts |= _lookaheads(self.least_lookahead(proven)) | {"at_most": None}
        return facts | {"confidence": confidence} if placed.scored_on == "a sample" else facts


def as_predictions(value: TreesLike, is_grammar: bool, options: TreebankOptions) -> Any:
    """On a grammar, every symbol is taken as it is written, and any node may hold several words."""
    if is_grammar:
        options = {**options, "leaves": options.get("leaves") or "literal"}
    return as_trees(
        value,
        options,
        may_be_missing=True,
        keep_empty=is_grammar,
        keep_function_tags=is_grammar,
        keep_wrapper=is_grammar,
    )


def _lookaheads(reach: Reach) -> Record:
    late = {"timed_out": True} if reach.timed_out else {}
    return {"at_least": reach.at_least, "at_most": reach.at_most} | late


def _facts(point: Ceiling, questions: Questions, deadline: float) -> Iterator[tuple[str, Any]]:
    lookback = point.setting.context.lookback
    yield "parser", point.setting.kind.name
    yield "lookback", "inf" if lookback is None else lookback
    yield "lookahead", "inf" if point.lookahead is None else point.lookahead
    yield "beam", point.setting.beam
    yield from (("lower", point.lower), ("upper", point.upper))
    yield "exact", None if point.exact is None else str(point.exact)
    yield from ((key, getattr(point, key)) for key in ("confidence", "method", "timed_out"))
    if point.advice:
        yield "advice", point.advice
    if point.memorisation:
        yield "memorisation", vars(point.memorisation)
    if questions.f1:
        yield from _f1(point, deadline).items()
    if questions.paths:
        paths = [
            vars(path)
            | {"lost": float(path.lost), "loser": str(path.loser)}
            | {"winner": path.winner and str(path.winner)}
            for path in point.garden_paths()[: questions.paths]
        ]
        yield "garden_paths", paths


def _f1(point: Ceiling, deadline: float) -> Record:
    try:
        with time_limit(deadline - monotonic()):
            f1 = point.f1()
    except OutOfTime as error:
        warn(f"{error}; --time-limit gives it more")
        return {"f1": None, "f1_exact": None}
    return {"f1": float(f1), "f1_exact": str(f1)}


def write_and_replay(curves: Sequence[Curve], file: PathName, code: PathName | None) -> None:
    """Write the curves' witnesses, then read them back and score them, to check the file."""
    points = [point for curve in curves for point in curve if point.witness]
    if not points:
        warn(f"time ran out before any parser was found, so {file} was not written")
        return
    with activity(f"writing {file}"):
        write_witnesses(file, [point.witness for point in points if point.witness])
        witnesses = read_witnesses(file, code)
        scores = [point.replay(witness) for point, witness in zip(points, witnesses, strict=True)]
    shown = ", ".join(f"{float(score):.4f}" for score in scores)
    note(f"Wrote {file}. Replayed from that file, its parsers score {shown}.")


def plot_answers(
    curves: Sequence[AnsweredCurve | F1Curve], file: PathName | None, title: str = ""
) -> Any:
    # Kinds of parser can score the same trees differently, and then no one line is right.
    placements = {curve.placement for curve in curves}
    if len(placements) > 1:
        warn("these parsers score the predictions differently, so the plot leaves them out")
    return plot_ceiling(curves, file, placements.pop() if len(placements) == 1 else None, title)
