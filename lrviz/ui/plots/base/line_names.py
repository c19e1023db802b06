"""Writing the names of lines that run from left to right, where they cover no other line."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats
from lrviz.ui.plots.base.lettering import Labels
from lrviz.ui.plots.base.view import View

_COLUMNS = 80  # at which the lines are measured
_PADDING = 14  # pixels
_BULLET = "• "


class LineNames:
    """Each name goes on its own line, or else in a key between the two heights of `band`."""

    def __init__(
        self, view: View, mark: str, lines: Sequence[Floats], band: tuple[float, float]
    ) -> None:
        self._view = view
        self._mark = mark
        self._labels = Labels()
        self._size = 0.93 * view.legend_size
        self._height = view.look.px(21 * self._size)
        rect = view.mapping.rect
        self._across = np.linspace(rect.left(), rect.right(), _COLUMNS)
        self._levels = np.full((len(lines), _COLUMNS), np.nan)
        for levels, line in zip(self._levels, lines, strict=True):
            x, y = view.mapping.pixels(line[~np.isnan(line[:, 0])]).T
            if len(x):
                levels[:] = np.interp(self._across, x, y, left=np.nan, right=np.nan)
        bottom, top = (view.mapping.point(0, height).y() for height in band)
        self._key_levels = np.arange(top + self._height / 2, bottom, self._height + 1)

    def write(self, names: Sequence[str], colours: Sequence[str]) -> None:
        """Name every line. One that shares its colour cannot be named in the key."""
        key_width = max((self._width_of(_BULLET + name) for name in names), default=0)
        for i, (name, colour) in enumerate(zip(names, colours, strict=True)):
            width = self._width_of(name)
            if self._write(name, colour, width, self._on_line(i, width, is_clear=True)):
                continue
            if colours.count(colour) > 1:
                continue
            if not self._write(_BULLET + name, colour, key_width, self._in_key(key_width)):
                self._write(name, colour, width, self._on_line(i, width, is_clear=False))

    def _write(self, text: str, colour: str, width: float, places: Iterator[QPointF]) -> bool:
        middle = self._labels.place(places, width, self._height)
        if middle:
            at = middle - QPointF((width - self._view.look.px(_PADDING)) / 2, 0)
            self._view.marks.text(self._mark, text, at, colour=colour, size=self._size, backed=True)
        return middle is not None

    def _width_of(self, text: str) -> float:
        return self._view.marks.width_of(text, self._size) + self._view.look.px(_PADDING)

    def _spans(self, width: float) -> tuple[slice, Floats, Floats]:
        """Return the columns where that width fits, and the levels at which it meets each line."""
        reach = int(width / 2 / (self._across[1] - self._across[0])) + 1
        reach = min(reach, _COLUMNS // 2 - 1)
        shifted = sliding_window_view(self._levels.T, _COLUMNS - 2 * reach, axis=0)
        tops = np.fmin.reduce(shifted) - self._height / 2
        bottoms = np.fmax.reduce(shifted) + self._height / 2
        return slice(reach, -reach), tops, bottoms

    def _on_line(self, i: int, width: float, is_clear: bool) -> Iterator[QPointF]:
        columns, tops, bottoms = self._spans(width)
        levels = self._levels[i, columns]
        meets = np.delete((tops < levels) & (levels < bottoms), i, axis=0).any(axis=0)
        is_free = ~np.isnan(levels) & ~(meets & is_clear)
        return map(QPointF, self._across[columns][is_free].tolist(), levels[is_free].tolist())

    def _in_key(self, width: float) -> Iterator[QPointF]:
        """Return the places that no line crosses, column by column from the right."""
        columns, tops, bottoms = self._spans(width)
        levels = self._key_levels
        meets = ((tops[..., None] < levels) & (levels < bottoms[..., None])).any(axis=0)
        across, down = np.nonzero(~np.flipud(meets))
        return map(QPointF, self._across[columns][::-1][across].tolist(), levels[down].tolist())
