"""The images that the model gets wrong: of the held-out points, if there are any."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.arrays import Indices, Labels
from lrviz.core.run.frame import Frame, Preparer
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import later, tr
from lrviz.ui.plots.images.base import ImageView, grid

_ROOM_EACH = 88  # pixels, each way
_MOST = 60


class Errors(NamedTuple):
    rows: Indices
    guesses: Labels
    out_of: int


def _errors(frame: Frame, trainer: Trainer) -> Errors:
    setup, held_out = frame.scene.setup, frame.has_test_rows
    x, y = setup.examples(held_out)
    guesses = frame.scene.predict(x)
    return Errors(
        np.arange(len(setup.data))[setup.rows(held_out)][guesses != y],
        guesses[guesses != y],
        len(y),
    )


class ErrorsView(ImageView):
    title = later("Images that it gets wrong")
    mark_names = ("focus", "images", "labels", "heading")
    prepared: Errors

    @staticmethod
    def preparer() -> Preparer:
        return _errors

    def _squares(self) -> list[QRectF]:
        """They keep their size as the errors grow few."""
        px = self.look.px
        area = self.mapping.rect.adjusted(0, px(26), 0, 0)
        room = max(area.width() // px(_ROOM_EACH), 1) * max(area.height() // px(_ROOM_EACH + 12), 1)
        return list(grid(area, min(int(room), _MOST), px(20), px(8)))

    def draw_images(self, side: int) -> None:
        setup, errors, px, rect = (
            self.frame.scene.setup,
            self.prepared,
            self.look.px,
            self.mapping.rect,
        )
        for row, guess, square in zip(
            errors.rows.tolist(), errors.guesses.tolist(), self._squares(), strict=False
        ):
            if row == self.focus_row:
                self.marks.box("focus", square.adjusted(-4, -4, 4, 4), self.look.theme.accent)
            self.draw_picture("images", setup.data.x[row], square)
            text = (
                f"{setup.data.classes[setup.data.y[row]][:10]} → {setup.outcome_names[guess][:10]}"
            )
            at = QPointF(square.center().x(), square.bottom() + px(12))
            self.marks.text("labels", text, at, 0.5, size=0.93, room=square.width() + px(6))
        heading = tr(
            "{rows}: {count:,} of {total:,} wrong (true → predicted)",
            rows=tr("Test") if self.frame.has_test_rows else tr("Training"),
            count=len(errors.rows),
            total=errors.out_of,
        )
        self.marks.text(
            "heading",
            heading,
            QPointF(rect.center().x(), rect.top() + px(10)),
            0.5,
            room=rect.width(),
        )

    def _row_at(self, at: QPointF) -> int | None:
        if not (self.frame.numbers and self.frame.scene.setup.data.image_side):
            return None
        pairs = zip(self.prepared.rows.tolist(), self._squares(), strict=False)
        return next((row for row, square in pairs if square.contains(at)), None)

    def on_hover(self, at: QPointF) -> None:
        self.session.point_at(self._row_at(at))

    def on_click(self, at: QPointF, right: bool) -> None:
        self.session.document.show(selected=self._row_at(at))
