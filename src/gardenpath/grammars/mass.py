"""How much probability a grammar's finite derivations have, and how long they are."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import inf, prod

import numpy as np

from gardenpath.errors import InputError
from gardenpath.grammars.linear import Matrix, compare_radius_with_one, geometric_sum
from gardenpath.grammars.pcfg import Grammar
from gardenpath.grammars.rules import Rule, by_lhs, children_of, terminating
from gardenpath.graphs import components

Expansions = Mapping[str, Sequence[Rule]]

_ONE = Fraction(1)
_LARGEST_EXACT_GROUP = 40
_NEWTON_BITS = 160


def recursive_groups(expansions: Expansions) -> list[list[str]]:
    return components({lhs: children_of(rules) for lhs, rules in expansions.items()})


def finite_mass(expansions: Expansions) -> dict[str, Fraction]:
    """Each symbol's total probability, rounded only where it is not a simple fraction.

    It is the least solution of mass(A) = Σ p(A -> B C ...) mass(B) mass(C) ..., group by group.
    """
    mass: dict[str, Fraction] = {}
    for group in recursive_groups(expansions):
        rules = [expansions[symbol] for symbol in group]
        if len(group) == 1 and group[0] not in children_of(rules[0]):
            mass[group[0]] = _total(rules[0], mass)
            continue
        mass |= dict.fromkeys(group, _ONE)
        leaks = any(_total(options, mass) != 1 for options in rules)
        if leaks or _growth(_jacobian(group, expansions, mass)) > 0:
            _newton(group, expansions, mass)
    return mass


def wordless_rules(grammar: Grammar) -> list[Rule]:
    return [rule for rule in grammar.useful_rules if len(rule.nonterminals) == len(rule.rhs)]


def empty_mass(grammar: Grammar) -> dict[str, Fraction]:
    """The probability that each nullable symbol derives no word."""
    return finite_mass(by_lhs(terminating(wordless_rules(grammar))))


def total_probability(grammar: Grammar) -> Fraction:
    """The probability that a derivation ends."""
    return finite_mass(grammar.useful).get(grammar.start, Fraction(0))


def conditioned_on_ending(grammar: Grammar) -> Grammar:
    """The grammar whose derivations are those that end, in the same proportions."""
    if not grammar.useful:
        raise InputError(f"no derivation from {grammar.start} ever ends")
    mass = finite_mass(grammar.useful)
    rules = (rule._replace(probability=_total([rule], mass)) for rule in grammar.useful_rules)
    return Grammar(grammar.start, rules)


def expected_length(grammar: Grammar) -> float:
    """The mean number of words of the derivations that end; it can be infinite."""
    expansions = conditioned_on_ending(grammar).expansions
    ones = dict.fromkeys(expansions, _ONE)
    length: dict[str, float] = {}
    for group in recursive_groups(expansions):
        length |= dict.fromkeys(group, 0.0)
        outside = [
            sum(
                rule.probability * sum(length[s] if isinstance(s, str) else 1.0 for s in rule.rhs)
                for rule in expansions[symbol]
            )
            for symbol in group
        ]
        if not any(outside):
            continue
        children = _jacobian(group, expansions, ones)
        if inf in outside or _growth(children) >= 0:
            length |= dict.fromkeys(group, inf)
        else:
            solution = np.linalg.solve(_identity_minus(children), np.array(outside, dtype=float))
            length |= zip(group, solution.tolist(), strict=True)
    return length[grammar.start]


def best_probabilities(rules: list[Rule]) -> dict[str, Fraction]:
    """The probability of each symbol's likeliest derivation by these rules."""
    users: dict[str, list[Rule]] = {}
    for rule in rules:
        for child in dict.fromkeys(rule.nonterminals):
            users.setdefault(child, []).append(rule)
    best: dict[str, Fraction] = {}
    pending = [rule for rule in rules if not rule.nonterminals]
    for rule in pending:
        below = (best.get(child, Fraction(0)) for child in rule.nonterminals)
        if (probability := prod(below, start=rule.probability)) > best.get(rule.lhs, 0):
            best[rule.lhs] = probability
            pending += users.get(rule.lhs, ())
    return best


def _identity_minus(weights: Matrix) -> np.ndarray:
    """I - W, subtracted before rounding, since a loop's weight can be very near 1."""
    matrix = -np.array(weights, dtype=float)
    np.fill_diagonal(matrix, [float(1 - row[index]) for index, row in enumerate(weights)])
    return matrix


def _total(rules: Sequence[Rule], mass: Mapping[str, Fraction]) -> Fraction:
    total = Fraction(0)
    for rule in rules:
        below = (mass[child] for child in rule.nonterminals if mass[child] != 1)
        total += prod(below, start=rule.probability)
    return total


def _jacobian(group: list[str], expansions: Expansions, mass: Mapping[str, Fraction]) -> Matrix:
    column = {symbol: index for index, symbol in enumerate(group)}
    matrix = [[Fraction(0)] * len(group) for _ in group]
    for row, symbol in zip(matrix, group, strict=True):
        for rule in expansions[symbol]:
            for index, child in enumerate(rule.rhs):
                if isinstance(child, str) and child in column:
                    others = rule._replace(rhs=rule.rhs[:index] + rule.rhs[index + 1 :])
                    row[column[child]] += _total([others], mass)
    return matrix


def _growth(children: Matrix) -> int:
    """Whether a symbol's descendants dwindle (-1), hold level (0) or multiply (1)."""
    radius = max(abs(np.linalg.eigvals(np.array(children, dtype=float))))
    return compare_radius_with_one(children) if abs(radius - 1) < 1e-6 else int(np.sign(radius - 1))


def _newton(group: list[str], expansions: Expansions, mass: dict[str, Fraction]) -> None:
    """Put a group's masses into `mass`, by Newton's method (Etessami & Yannakakis 2009)."""

    def residuals(values: Mapping[str, Fraction]) -> list[Fraction]:
        return [_total(expansions[symbol], values) - values[symbol] for symbol in group]

    mass |= dict.fromkeys(group, Fraction(0))
    for _ in range(2 * _NEWTON_BITS):
        errors, jacobian = residuals(mass), _jacobian(group, expansions, mass)
        if all(abs(e) <= mass[s] / 2**120 for s, e in zip(group, errors, strict=True)):
            break
        if len(group) <= _LARGEST_EXACT_GROUP and _is_linear(group, expansions):
            steps = [row[0] for row in geometric_sum(jacobian, [[error] for error in errors])]
            mass |= {symbol: mass[symbol] + step for symbol, step in zip(group, steps, strict=True)}
            return
        rough = np.linalg.solve(_identity_minus(jacobian), np.array(errors, dtype=float))
        for symbol, step in zip(group, rough.tolist(), strict=True):
            mass[symbol] = _rounded(mass[symbol] + Fraction(step))
    simple = {symbol: mass[symbol].limit_denominator(10**12) for symbol in group}
    near = all(abs(simple[symbol] - mass[symbol]) <= mass[symbol] / 2**90 for symbol in group)
    if near and not any(residuals(mass | simple)):
        mass |= simple


def _is_linear(group: list[str], expansions: Expansions) -> bool:
    members = set(group)
    rules = (rule for symbol in group for rule in expansions[symbol])
    return all(sum(child in members for child in rule.nonterminals) <= 1 for rule in rules)


def _rounded(value: Fraction) -> Fraction:
    magnitude = value.denominator.bit_length() - value.numerator.bit_length()
    scale = 2 ** (_NEWTON_BITS + max(magnitude, 0))
    return Fraction(round(value * scale), scale)
