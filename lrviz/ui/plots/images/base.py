"""What the views of images share."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from lrviz.core.arrays import Floats
from lrviz.core.run.frame import Numbers
from lrviz.core.words import tr
from lrviz.ui.plots.base.grids import ramp
from lrviz.ui.plots.base.view import View

SHADES = 128


def grid(area: QRectF, count: int, label: float, gap: float) -> Iterator[QRectF]:
    """So many squares, as large as fit with `label` pixels under each."""

    def side(columns: int) -> float:
        return min(area.width() / columns, area.height() / math.ceil(count / columns) - label) - gap

    columns = max(range(1, count + 1), key=side, default=1)
    size, rows = max(side(columns), 1), math.ceil(count / columns)
    left = area.center().x() - (columns * (size + gap) - gap) / 2
    top = area.center().y() - (rows * (size + label + gap) - gap) / 2
    for index in range(count):
        row, column = divmod(index, columns)
        yield QRectF(left + column * (size + gap), top + row * (size + label + gap), size, size)


class ImageView(View):
    has_axes = False

    def draw_images(self, side: int) -> None:
        raise NotImplementedError

    def draw(self, numbers: Numbers) -> None:
        if side := self.frame.scene.setup.data.image_side:
            self.draw_images(side)
        else:
            self.draw_notice(tr("Needs a table of square images"))

    @property
    def full_ink(self) -> float:
        return float(self.frame.scene.setup.data.bounds.max()) or 1

    def draw_tile(
        self, mark: str, shares: Floats, shades: NDArray[np.uint32], rect: QRectF
    ) -> None:
        """A square of values from 0 to 1, in a frame."""
        side = math.isqrt(len(shares))
        colours = shades[np.rint(shares.clip(0, 1) * (len(shades) - 1)).astype(np.intp)]
        self.marks.box(mark, rect.adjusted(-1, -1, 1, 1), self.look.theme.rule, 0)
        self.marks.tile(mark, colours.reshape(side, side), rect)

    def draw_picture(self, mark: str, pixels: Floats, rect: QRectF) -> None:
        theme = self.look.theme
        self.draw_tile(mark, pixels / self.full_ink, ramp(theme.paper, theme.ink, SHADES), rect)
