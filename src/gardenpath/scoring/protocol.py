"""What a scoring protocol is."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from gardenpath.scoring.breakdown import Unit
from gardenpath.support.displayed import Tabular
from gardenpath.trees.tree import Tree


class Comparison(NamedTuple):
    """One sentence's bracket counts."""

    matched: int
    gold: int
    predicted: int
    exact: bool


def compared(gold: Collection[Hashable], predicted: Collection[Hashable] | None) -> Comparison:
    """Compare two sets of brackets, or two Counters. None is a missing parse, and never a match."""
    wanted, given = Counter(gold), Counter(predicted or ())
    is_exact = predicted is not None and wanted == given
    return Comparison((wanted & given).total(), wanted.total(), given.total(), is_exact)


def bracket_totals(comparisons: Iterable[Comparison | None]) -> dict[str, int]:
    scored = [comparison for comparison in comparisons if comparison]
    return {
        "matched": sum(comparison.matched for comparison in scored),
        "gold": sum(comparison.gold for comparison in scored),
        "predicted": sum(comparison.predicted for comparison in scored),
    }


# Each sentence's counts, or None where its gold tree rules it out; and the protocol's own figures.
Scoring = tuple[list[Comparison | None], dict[str, object]]


@dataclass(frozen=True, kw_only=True)
class Requested(Tabular):
    """What a score has only on request."""

    delay: float | None = None  # in words
    edit_overhead: float | None = None
    parts: list[dict[str, Any]] | None = field(default=None, repr=False)  # by label or length


class SentenceError(ValueError):
    def __init__(self, cause: str, index: int) -> None:
        super().__init__(cause)
        self.index = index


class ScoringProtocol(Protocol):
    @property
    def description(self) -> str: ...

    @property
    def needs_empty_elements(self) -> bool: ...

    @property
    def labelled(self) -> bool: ...

    def units(self, gold: Tree, predicted: Tree | None) -> list[Unit]:
        """The brackets behind the counts that `compare` gives a sentence."""

    def visible(self, gold: Tree) -> Tree | None:
        """The gold tree over the words that a trivial tree is to bracket."""

    def compare(self, gold: Sequence[Tree], predicted: Sequence[Tree | None]) -> Scoring: ...
