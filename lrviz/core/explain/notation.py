"""Numbers and symbols as they are written on the board."""

import math
from collections.abc import Callable, Hashable, Iterable

from lrviz.core.arrays import Floats
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.features import subscript
from lrviz.core.run.scene import Scene

USUAL_DIGITS = 3

_MOST_DIGITS = 6  # to tell two figures apart; those that differ only later count as the same
_MOST_NINES = 6
_LEAST = 1e-300  # below this, a probability may have been rounded to zero


def significant(value: float, digits: int = 3, *, sign: bool = False) -> str:
    """To `digits` significant figures, with trailing zeros kept so that widths hold steady."""
    rounded = float(f"{value:.{digits}g}") + 0.0
    size = math.floor(math.log10(abs(rounded))) if 0 < abs(rounded) < math.inf else 0
    plus = "+" if sign else ""
    if -4 <= size < 6:
        text = f"{rounded:{plus}.{max(digits - 1 - size, 0)}f}"
    else:
        text = f"{rounded:{plus}.{digits - 1}e}".replace("e+", "e").replace("e0", "e")
    return text.replace("e-0", "e-").replace("-", "−").replace("inf", "∞")


def short(value: float, digits: int = 6) -> str:
    """With no trailing zeros, for values that a person typed."""
    return f"{value + 0.0:.{digits}g}".replace("-", "−")


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def value_text(data: Dataset, j: int, value: float, digits: int = 5) -> str:
    """Of an input: a level's name, or a number with its thousands set apart."""
    if j in data.levels:
        return data.levels[j][min(max(round(value), 0), len(data.levels[j]) - 1)]
    return value_in_full(value, digits)


def value_in_full(value: float, digits: int = 5) -> str:
    """Return a number to so many significant digits, but with all of its whole part."""
    if 1e4 <= abs(value) < 1e9:
        return f"{value:,.0f}".replace("-", "−")
    whole_digits = len(f"{abs(value):.0f}") if abs(value) < 1e4 else 0
    return short(value, max(digits, whole_digits))


def digits_to_tell_apart(written: Callable[[int], Iterable[Hashable]]) -> int:
    """Return three, or as many more significant digits as tell some values apart.

    `written` gives the values as they are written with a given number of digits.
    """
    counts = range(USUAL_DIGITS, _MOST_DIGITS + 1)
    return max(counts, key=lambda digits: len(set(written(digits))))


def digits_for_cases(cases: Floats) -> int:
    """Return the significant digits that tell these cases apart."""
    rows = cases.tolist()
    return digits_to_tell_apart(lambda n: (tuple(short(v, n) for v in row) for row in rows))


def case_text(data: Dataset, case: Floats, most: int = 4, digits: int = 3) -> str:
    """Return the first `most` of a case's inputs, in brackets."""
    numbers = enumerate(case[:most].tolist())
    values = [value_text(data, j, value, digits)[:16] for j, value in numbers]
    joint = "; " if any("," in value for value in values) else ", "
    return f"({joint.join([*values, '…'] if len(case) > most else values)})"


def exponential(power: float, digits: int = 3) -> str:
    """e to the `power`, even where a float could not hold it."""
    if abs(power) < 700:
        return significant(math.exp(power), digits)
    if abs(power) > 1e9:
        return f"exp({significant(power, digits)})"
    exponent, fraction = divmod(power / math.log(10), 1)
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return f"{mantissa}e{int(exponent) + int(carry)}".replace("-", "−")


def percent(share: float) -> str:
    """Never 100 % unless it is all, nor 0 % unless it is none."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "<0.1 %" if share < 0.5 else ">99.9 %"
    return f"{100 * share:.1f}".removesuffix(".0") + " %"


def proportion(share: float, decimals: int = 4) -> str:
    """A number from 0 to 1, written as neither of those unless it is."""
    return probability(share, decimals) if 0 < share < 1 else f"{share:.{decimals}f}"


def probability(p: float, decimals: int = 4) -> str:
    """A model's probability, which is never 0 or 1, even where a float rounds it to that."""
    if p < _LEAST:
        return f"<{short(_LEAST)}"
    if p < 10.0**-decimals:
        return significant(p, 2)
    texts = (f"{p:.{places}f}" for places in range(decimals, _MOST_NINES + 1))
    return next((text for text in texts if float(text) < 1), ">0." + "9" * _MOST_NINES)


def p_value(p: float) -> str:
    """To three significant figures, however small."""
    return significant(p) if _LEAST <= p < 0.1 else probability(p, 3)


def equation(name: str, value: str) -> str:
    """'P = 0.7'; or 'P > 0.999', where the value is only a bound."""
    return f"{name} {value[0]} {value[1:]}" if value[0] in "<>" else f"{name} = {value}"


def cost_text(cost: float) -> str:
    return f"{cost:.4f}" if 0.001 <= cost < 10 else significant(cost, 4 if 10 <= cost < 1e6 else 2)


def weight_name(scene: Scene, position: int, outcome: int | None = None) -> str:
    """'θ₁', or 'w₁' and 'b'; in softmax, 'θ₂,₁' is class 2's. Terms that are off count too."""
    setup, terms = scene.setup, scene.setup.terms
    j = subscript(setup.term_numbers[position])
    k = "" if outcome is None else subscript(outcome)
    if scene.display.notation == "w" and not any(terms[position]):
        return f"b{k}"
    return scene.display.letter + (f"{k},{j}" if k else j)


def score_formula(scene: Scene) -> str:
    return "z = θᵀx" if scene.display.notation == "theta" else "z = wᵀx + b"


def weighted_sum(scene: Scene, weights: Floats, most: int = 6) -> str:
    """'−3.00 + 1.00 x₁ + 1.00 x₂', cut short after `most` terms. In w, b notation b comes last."""
    parts = [
        f"{'−' if weight < 0 else '+'} {significant(abs(weight))}"
        + (f" {scene.setup.symbol_of(term)}" if any(term) else "")
        for weight, term in zip(weights[:most].tolist(), scene.setup.terms, strict=False)
    ]
    if len(weights) > most:
        parts.append("+ …")
    if scene.display.notation == "w" and scene.setup.has_intercept:
        parts.append(parts.pop(0))
    text = " ".join(parts)
    return text[2:] if text[0] == "+" else "−" + text[2:]


def weight_names(scene: Scene) -> list[str]:
    """The name of every weight in θ, flattened."""
    outcomes = scene.setup.family.row_classes or (None,)
    return [weight_name(scene, j, k) for k in outcomes for j in range(len(scene.setup.terms))]
