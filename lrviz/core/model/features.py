"""From inputs to features. A term is a product of factors, and the intercept is that of none."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats

FEATURES = ("linear", "squares", *(f"poly{degree}" for degree in range(2, 9)))
MAX_TERMS = 1000
MAX_CHUNK = 12_288  # rows
NO_LEVEL = -1


class Factor(NamedTuple):
    """A power of a number; or, of a category, 1 at one level and 0 at the others."""

    input: int
    power: int = 1
    level: int = NO_LEVEL


Term = tuple[Factor, ...]
Terms = tuple[Term, ...]
Inputs = tuple[tuple[Factor, ...], ...]  # of each input in use, its linear factors


def _top_degree(features: str) -> int:
    return {"linear": 1, "squares": 2}.get(features) or int(features.removeprefix("poly"))


@lru_cache(maxsize=32)
def count_terms(features: str, inputs: Inputs) -> int:
    """Without listing them, since there may be billions."""
    numbers = sum(factors[0].level == NO_LEVEL for factors in inputs)
    if features == "squares":
        return 1 + sum(map(len, inputs)) + numbers
    top = _top_degree(features)
    ways = [1] + [0] * top  # to multiply the levels of so many different categories
    for factors in (each for each in inputs if each[0].level != NO_LEVEL):
        ways = [1, *(ways[n] + len(factors) * ways[n - 1] for n in range(1, top + 1))]
    return sum(count * math.comb(numbers + top - n, top - n) for n, count in enumerate(ways))


@lru_cache(maxsize=32)
def terms_of(features: str, inputs: Inputs) -> Terms:
    """By degree, then by falling power of the first input. A category has no powers."""
    terms: list[Term] = [(), *((factor,) for factors in inputs for factor in factors)]
    if features == "squares":
        numbers = (factors[0] for factors in inputs if factors[0].level == NO_LEVEL)
        return (*terms, *((factor._replace(power=2),) for factor in numbers))
    for size in range(2, _top_degree(features) + 1):
        for chosen in combinations_with_replacement(inputs, size):
            powers = Counter(chosen)
            if all(power == 1 or each[0].level == NO_LEVEL for each, power in powers.items()):
                raised = ([f._replace(power=power) for f in each] for each, power in powers.items())
                terms += product(*raised)
    return tuple(terms)


def degree_of(term: Term) -> int:
    return sum(factor.power for factor in term)


def expand(terms: Terms, x: Floats) -> Floats:
    """The features of the points x, (m, inputs), as (n, m): one row a term."""
    features = np.empty((len(terms), len(x)))
    plain_rows, plain_inputs, others = _plan(terms)
    features[plain_rows] = x.T[plain_inputs]
    known: dict[Factor, Floats] = {}

    def values(factor: Factor) -> Floats:
        if factor not in known:
            known[factor] = column = x[:, factor.input]
            if factor.level != NO_LEVEL:
                known[factor] = (np.rint(column) == factor.level).astype(np.float64)
            elif factor.power > 1:
                known[factor] = values(factor._replace(power=factor.power - 1)) * column
        return known[factor]

    for row in others:
        term = terms[row]
        features[row] = values(term[0]) if term else 1
        for factor in term[1:]:
            features[row] *= values(factor)
    return features


def is_plain(term: Term) -> bool:
    """Whether it is just one of the numbers."""
    return len(term) == 1 and term[0] == Factor(term[0].input)


@lru_cache(maxsize=32)
def _plan(terms: Terms) -> tuple[list[int] | slice, list[int] | slice, list[int]]:
    """The plain terms and their inputs, which are copied at one go; and the other terms."""
    plain = [row for row, term in enumerate(terms) if is_plain(term)]
    others = [row for row, term in enumerate(terms) if not is_plain(term)]
    return _as_run(plain), _as_run([terms[row][0].input for row in plain]), others


def _as_run(positions: list[int]) -> list[int] | slice:
    is_run = positions and positions[-1] - positions[0] == len(positions) - 1
    return slice(positions[0], positions[-1] + 1) if is_run else positions


def weighted(terms: Terms, theta: Floats, x: Floats) -> Floats:
    """θ times the features, with no copy of the inputs that are terms as they stand."""
    plain_rows, plain_inputs, others = _plan(terms)
    rest = theta[..., others] @ expand(tuple(terms[row] for row in others), x)
    z: Floats = theta[..., plain_rows] @ x.T[plain_inputs] + rest
    return z


def chunks(m: int, width: int) -> list[slice]:
    """Runs of m rows, each small enough that `width` numbers a row stay in the CPU's cache."""
    rows = max(1024, MAX_CHUNK * 7 // max(width + 4, 7))
    return [slice(first, first + rows) for first in range(0, max(m, 1), rows)]


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


@lru_cache(maxsize=8)
def input_symbols(count: int) -> tuple[str, ...]:
    return ("x",) if count == 1 else tuple(f"x{subscript(j + 1)}" for j in range(count))


def term_name(term: Term, names: Sequence[str], level: Callable[[Factor], str], joint: str) -> str:
    """'x₁²x₂' or 'age²·height'; '1' for the intercept."""
    factors = (
        names[factor.input] + ("⁰¹²³⁴⁵⁶⁷⁸"[factor.power] if factor.power > 1 else "")
        if factor.level == NO_LEVEL
        else level(factor)
        for factor in term
    )
    return joint.join(factors) or "1"
