"""From inputs to features. A term is the power of each input: (2, 1) is x₁²x₂."""

from functools import cache

import numpy as np

from lrviz.core.arrays import Floats

Term = tuple[int, ...]
Terms = tuple[Term, ...]

INPUT_SYMBOLS = {1: ("x",), 2: ("x₁", "x₂")}  # by the number of inputs
FEATURES = ("linear", "squares", *(f"poly{degree}" for degree in range(2, 9)))
MAX_CHUNK = 12_288  # rows


@cache
def terms_of(features: str, inputs: int) -> Terms:
    """The terms by degree, then by falling power of x₁. The intercept is first."""
    top = {"linear": 1, "squares": 2}.get(features) or int(features.removeprefix("poly"))
    if inputs == 1:
        return tuple((degree,) for degree in range(top + 1))
    every = [(degree - j, j) for degree in range(top + 1) for j in range(degree + 1)]
    return tuple(term for term in every if features != "squares" or 0 in term)


def expand(terms: Terms, x: Floats) -> Floats:
    """The features of the points x, (m, inputs), as (n, m): one row a term."""
    powers = [[np.ones(len(x))] for _ in terms[0]]
    for table, column, top in zip(powers, x.T, map(max, zip(*terms, strict=True)), strict=True):
        for _ in range(top):
            table.append(table[-1] * column)
    features = np.empty((len(terms), len(x)))
    for row, term in zip(features, terms, strict=True):
        np.multiply(powers[0][term[0]], powers[1][term[1]] if len(term) > 1 else 1, out=row)
    return features


def chunks(m: int, width: int) -> list[slice]:
    """Runs of m rows, each small enough that `width` numbers a row stay in the CPU's cache."""
    rows = max(1024, MAX_CHUNK * 7 // max(width + 4, 7))
    return [slice(first, first + rows) for first in range(0, max(m, 1), rows)]


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def term_name(term: Term, inputs: tuple[str, ...] = ()) -> str:
    """'x₁²x₂', or 'age²·height' given the inputs' names; '1' for the intercept."""
    names = inputs or INPUT_SYMBOLS[len(term)]
    factors = [
        name + ("⁰¹²³⁴⁵⁶⁷⁸"[power] if power > 1 else "")
        for name, power in zip(names, term, strict=True)
        if power
    ]
    return ("·" if inputs else "").join(factors) or "1"
