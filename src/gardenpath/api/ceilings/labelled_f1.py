"""The ceiling on labelled F1, as `ceiling` gives it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from gardenpath.ceilings.labelled_f1.curve import USUAL_SAMPLES, F1Points, f1_ceilings
from gardenpath.ceilings.labelled_f1.result import F1Ceiling
from gardenpath.ceilings.result import Effort
from gardenpath.grammars.mass import total_probability
from gardenpath.grammars.pcfg import Grammar
from gardenpath.parsing.kinds import ParserKind
from gardenpath.support.deadline import time_limit
from gardenpath.support.errors import InputError


class F1Curve(F1Points):
    """The points by rising lookahead, with their `records`: what `ceiling --json` prints."""

    placement = None  # no parser's predictions are placed on it

    def __init__(
        self,
        grammar: Grammar,
        lookaheads: Sequence[int | None],
        settings: Mapping[str, Any],
        explain: bool,
    ) -> None:
        if explain and set(lookaheads) == {None}:
            raise InputError("--explain has no effect: nothing is lost with full context")
        direction = settings.get("direction", "left-to-right")
        self.direction = ParserKind("distance", direction).direction  # which checks it
        self.total_probability = total_probability(grammar)
        names = "samples", "confidence", "seed", "cores"
        given = {name: settings[name] for name in names if name in settings}
        as_read = grammar if self.direction == "left-to-right" else grammar.mirrored()
        with time_limit(settings["time_limit"]):
            effort = Effort(**{"samples": USUAL_SAMPLES} | given)
            super().__init__(f1_ceilings(as_read, lookaheads, effort))
        self.records = [self._record(point, explain) for point in self]

    def _record(self, point: F1Ceiling, explain: bool) -> dict[str, Any]:
        record = {"metric": "labelled_f1", "direction": self.direction} | vars(point)
        record["lookahead"] = "inf" if point.lookahead is None else point.lookahead
        record["exact"] = _fraction(point.exact)
        record["loss"] = point.loss._asdict() | {"exact": _fraction(point.loss.exact)}
        record["total_probability"] = float(self.total_probability)
        del record["labels"]
        return record | {"labels": [row._asdict() for row in point.labels]} if explain else record


def _fraction(exact: Fraction | None) -> str | None:
    return None if exact is None else str(exact)
