"""An axis that can be read from the back row."""

from collections.abc import Mapping
from math import ceil, floor, log10
from types import MappingProxyType

import pyqtgraph as pg
from PySide6.QtGui import QFontMetricsF

from lrviz.core.arrays import round_up
from lrviz.ui.containment import contained

_ROUNDING = 1e-9  # so that a value a hair below a whole number is not floored to the one before
_MOST_EXPONENT = 300
LETTERS = 7  # of a label of the usual size, that fit between two ticks at the least spacing
_POWER_LETTERS = 6  # as in 0.0001


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Few, round ticks, with short labels and true minus signs."""

    spacing = 70.0  # the least pixels between ticks
    letters: float = LETTERS  # that fit in that spacing
    logarithmic = False  # the values are then powers of ten
    names: Mapping[float, str] = MappingProxyType({})  # if any, the only ticks

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        least = abs(high - low) * self.spacing / max(size, 1) or 1
        if self.names:
            return [(1, self._named_ticks(low, high, size))]
        step = round_up(least)
        if self.logarithmic:
            step = max(round_up(least * max(_POWER_LETTERS / self.letters, 1)), 1)
        elif self.orientation == "bottom":
            letters = max(len(_label(end, step)) for end in (low, high))
            step = round_up(least * max(letters / self.letters, 1))
        return [
            (step, [n * step for n in range(ceil(low / step), floor(high / step + _ROUNDING) + 1)])
        ]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.names:
            return [self.names[value] for value in values]
        if self.logarithmic:
            return list(map(_power_label, values))
        return [_label(value, spacing) for value in values]

    def _named_ticks(self, low: float, high: float, size: float) -> list[float]:
        """Return those that have room for their names. Earlier ones in `names` come first."""
        metrics = QFontMetricsF(self.style["tickFont"])
        pixels_a_unit = size / (high - low)
        halves: dict[float, float] = {}
        for value, name in self.names.items():
            half = 0.4 * metrics.height()
            if self.orientation == "bottom":
                half = (metrics.horizontalAdvance(name) + 0.6 * metrics.height()) / 2
            is_clear = all(abs(value - v) * pixels_a_unit >= half + h for v, h in halves.items())
            if low <= value <= high and is_clear:
                halves[value] = half
        return sorted(halves)

    @contained()
    def paint(self, *arguments: object) -> None:
        super().paint(*arguments)

    def labels(self, low: float, high: float, size: float) -> list[str]:
        ((spacing, values),) = self.tickValues(low, high, size)
        return self.tickStrings(values, 1, spacing)


def _power_label(exponent: float) -> str:
    """On its way from a plain scale, an axis passes powers that no number can hold."""
    return _label(10**exponent, 10**exponent) if abs(exponent) < _MOST_EXPONENT else ""


def _label(value: float, spacing: float) -> str:
    """With just the digits that tell it from the next tick."""
    if not value:
        return "0"
    if spacing >= 1e4 and abs(value) < 1e6:
        return f"{value / 1e3:.0f}k".replace("-", "−")
    size = floor(log10(abs(value)) + _ROUNDING)
    digits = max(size - floor(log10(spacing) + _ROUNDING), 0)
    if -4 <= size < 6:
        text = f"{value:.{max(digits - size, 0)}f}"
        return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")
    mantissa = f"{value / 10.0**size:.{digits + 1}g}"
    return f"{mantissa}e{size}".replace("-", "−")
