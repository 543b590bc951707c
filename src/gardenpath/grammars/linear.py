"""Sums over a grammar's cycles: (I + W + W² + ...) v for a sparse, non-negative matrix W."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

import numpy as np

from gardenpath.support.errors import LimitError

Key = TypeVar("Key", bound=Hashable)
Matrix = list[dict[int, Fraction]]  # each row's entries by column, without the zeros
_Step = tuple[int, int, Fraction]  # a row gains a multiple of another

LARGEST_DENSE = 200  # rows; up to here, dense algebra is quicker than importing the sparse kind
MAX_EXACT_STEPS = 1_000_000
_NEARLY_SINGULAR = 1e6


def geometric_sum(
    weights: Matrix, values: Sequence[Mapping[Key, Fraction]]
) -> list[dict[Key, Fraction]]:
    """The exact sum, for a series that converges. Each row of `values` is sparse too."""
    rows, pivots, steps = _eliminate(weights)
    if any(pivot <= 0 for pivot in pivots.values()):
        raise ArithmeticError("the series diverges")
    sums = [dict(row) for row in values]
    for row, source, factor in steps:
        _add_multiple(sums[row], sums[source], factor)
    for row, pivot in reversed(pivots.items()):
        for column, weight in rows[row].items():
            _add_multiple(sums[row], sums[column], weight)
        sums[row] = {key: value / pivot for key, value in sums[row].items()}
    return sums


def rough_sum(
    weights: Sequence[Mapping[int, Fraction | float]], values: Sequence[float]
) -> np.ndarray:
    """The solution of (I - W) x = values in floats; not finite where I - W is singular."""
    size, right_side = len(weights), np.array(values, dtype=float)
    # Subtracted before rounding, since a loop's weight can be very near 1.
    entries = {(row, row): float(1 - weights[row].get(row, 0)) for row in range(size)}
    for row, by_column in enumerate(weights):
        entries |= {(row, at): -float(weight) for at, weight in by_column.items() if at != row}
    rows, columns = np.array(list(entries)).T
    if size <= LARGEST_DENSE:
        dense = np.zeros((size, size))
        dense[rows, columns] = list(entries.values())
        try:
            return np.linalg.solve(dense, right_side)
        except np.linalg.LinAlgError:
            return np.full(size, np.nan)
    from scipy.sparse import csc_array, linalg  # slow to import

    sparse = csc_array((list(entries.values()), (rows, columns)))
    # Iteration is quick where factors would fill in, and factors where iteration creeps.
    solution, failed = linalg.gmres(sparse, right_side, rtol=1e-13, restart=100, maxiter=3)
    try:
        return np.asarray(linalg.splu(sparse).solve(right_side) if failed else solution)
    except RuntimeError:
        return np.full(size, np.nan)


def compare_radius_with_one(weights: Matrix) -> int:
    """The sign of (spectral radius - 1) of an irreducible matrix."""
    # The radius lies strictly between the least and the greatest row sum, unless they are equal.
    totals = [sum(row.values()) for row in weights]
    signs = {(total > 1) - (total < 1) for total in totals}
    if not {-1, 1} <= signs:
        return sum(signs)
    # The solution is positive exactly below 1, and reaches 1 / |radius - 1| in size.
    solution = rough_sum(weights, [1.0] * len(weights))
    if np.all(np.abs(solution) < _NEARLY_SINGULAR):
        return -1 if np.all(solution > 0) else 1
    # I - W is an M-matrix exactly when its leading minors are positive; the last may be zero.
    _, pivots, _ = _eliminate(weights)
    last = list(pivots.values())[-1]
    if last > 0:
        return -1
    return 0 if last == 0 and len(pivots) == len(weights) else 1


def _eliminate(weights: Matrix) -> tuple[Matrix, dict[int, Fraction], list[_Step]]:
    """Gaussian elimination of I - W: what is left of W, each row's pivot in turn, and the steps.

    It stops at the first pivot that is not positive.
    """
    rows = [dict(row) for row in weights]
    pivots: dict[int, Fraction] = {}
    steps: list[_Step] = []
    users: list[set[int]] = [set() for _ in rows]
    for row, by_column in enumerate(rows):
        for column in by_column:
            users[column].add(row)
    work = 0
    # Symbols with few neighbours go first, so that little fills in.
    for index in sorted(range(len(rows)), key=lambda i: len(users[i]) * len(rows[i])):
        pivots[index] = 1 - rows[index].pop(index, Fraction(0))
        if pivots[index] <= 0:
            break
        waiting = [row for row in users[index] if row not in pivots]
        work += len(waiting) * len(rows[index])
        if work > MAX_EXACT_STEPS:
            cycle = f"a cycle of {len(rows):,} symbols"
            raise LimitError(f"the exact sum over {cycle} takes over {MAX_EXACT_STEPS:,} steps")
        for row in waiting:
            factor = rows[row].pop(index) / pivots[index]
            _add_multiple(rows[row], rows[index], factor)
            steps.append((row, index, factor))
        for column in rows[index]:
            users[column].update(waiting)
    return rows, pivots, steps


def _add_multiple(
    row: dict[Key, Fraction], other: Mapping[Key, Fraction], factor: Fraction
) -> None:
    for key, value in other.items():
        row[key] = row.get(key, 0) + factor * value
