"""Exact linear algebra for the sums over a grammar's cycles."""

from fractions import Fraction

Matrix = list[list[Fraction]]


def _eliminate(weights: Matrix, extra: Matrix) -> tuple[Matrix, int]:
    """Gauss-Jordan on [I - weights | extra], up to the first pivot that is not positive."""
    rows = [
        [(row == column) - weight for column, weight in enumerate(values)] + extra[row]
        for row, values in enumerate(weights)
    ]
    for step in range(len(rows)):
        pivot = rows[step][step]
        if pivot <= 0:
            return rows, step
        rows[step] = [value / pivot for value in rows[step]]
        for index, row in enumerate(rows):
            if index != step and (factor := row[step]):
                rows[index] = [a - factor * b for a, b in zip(row, rows[step], strict=True)]
    return rows, len(rows)


def geometric_sum(weights: Matrix, values: Matrix) -> Matrix:
    """(I + W + W² + ...) times `values`, for a series that converges."""
    rows, steps = _eliminate(weights, values)
    if steps < len(weights):
        raise ArithmeticError("the series diverges")
    return [row[steps:] for row in rows]


def compare_radius_with_one(weights: Matrix) -> int:
    """The sign of (spectral radius - 1) of an irreducible, non-negative matrix.

    I - W is an M-matrix exactly when its leading minors are positive; the last may be zero.
    """
    rows, steps = _eliminate(weights, [[] for _ in weights])
    if steps == len(weights):
        return -1
    return 0 if steps == len(weights) - 1 and rows[steps][steps] == 0 else 1
