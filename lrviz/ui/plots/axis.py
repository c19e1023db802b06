"""An axis that can be read from the back row."""

from math import ceil, floor, log10

import pyqtgraph as pg


def round_up(value: float) -> float:
    """The least of …, 0.5, 1, 2, 5, 10, … that is at least `value`."""
    decade = 10.0 ** floor(log10(value))
    return next(decade * n for n in (1, 2, 5, 10, 20) if decade * n >= value)


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Few, round ticks, with true minus signs."""

    spacing = 70.0  # the least pixels between ticks
    logarithmic = False  # the values are then powers of ten

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        step = round_up(abs(high - low) * self.spacing / max(size, 1) or 1)
        if self.logarithmic and high - low >= 2:
            step = max(step, 1)
        return [(step, [n * step for n in range(ceil(low / step), floor(high / step + 1e-9) + 1)])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logarithmic:
            return [f"{10**value:.2g}".replace("e-0", "e−").replace("e+0", "e") for value in values]
        texts = (f"{value + 0.0:.6g}".replace("e+0", "e").replace("e-0", "e-") for value in values)
        return [text.replace("e+", "e").replace("-", "−") for text in texts]
