"""A pad to draw an image on, beside the probability of each class."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import percent
from lrviz.core.words import later, tr
from lrviz.ui.controls import IconButton
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.images.base import ImageView

_NIB, _LEAST_NIB = 1 / 24, 0.55  # its solid radius: of the side, and in pixels
_EDGE = 0.6  # pixels over which the ink fades
_SLIVER = 1e-9  # a probability is never 0 or 1


def stroked(image: Floats, start: complex, end: complex, full: float) -> Floats:
    """With a line inked between two places, which are in pixels from the top left corner."""
    side = round(len(image) ** 0.5)
    centres = (np.arange(side) + 0.5 + 1j * (np.arange(side)[:, None] + 0.5)).ravel()
    along = np.clip(((centres - start) / (end - start)).real, 0, 1) if end != start else 0
    distances = np.abs(centres - start - along * (end - start))
    ink: Floats = np.clip(1 - (distances - max(_NIB * side, _LEAST_NIB)) / _EDGE, 0, 1)
    return np.maximum(image, full * ink)


class DrawingView(ImageView):
    title = later("Draw an image")
    mark_names = ("cases", "labels", "bars", "figures")
    _stroke: tuple[object, QPointF] | None = None  # its gesture, and where it has got to

    def controls(self) -> list[QWidget]:
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        clear = IconButton(self.session, "erase", tr("Clear the drawing (right click)"), size=17)
        clear.clicked.connect(self.session.editor.clear_cases)
        return [clear]

    @property
    def pad(self) -> QRectF:
        rect = self.mapping.rect.adjusted(2, 2, -2, -2)
        side = min(rect.height(), 0.52 * rect.width())
        return QRectF(rect.left(), rect.center().y() - side / 2, side, side)

    def _image(self) -> Floats | None:
        """The point being followed, or else the drawing."""
        scene = self.frame.scene
        if self.focus_row is not None:
            return scene.setup.data.x[[self.focus_row]]
        return scene.cases[-1:] if len(scene.cases) else None

    def draw_untrained(self) -> None:
        if side := self.frame.scene.setup.data.image_side:
            self._draw_pad(side)
        else:
            super().draw_untrained()

    def _draw_pad(self, side: int) -> Floats | None:
        image, pad = self._image(), self.pad
        self.draw_picture("cases", np.zeros(side**2) if image is None else image[0], pad)
        if image is None:
            muted = self.look.theme.muted
            self.marks.text(
                "notice",
                tr("Draw here, large"),
                pad.center(),
                0.5,
                colour=muted,
                room=pad.width() - 8,
            )
        return image

    def draw_images(self, side: int) -> None:
        image, setup, px = self._draw_pad(side), self.frame.scene.setup, self.look.px
        names, area = setup.outcome_names, QRectF(self.mapping.rect)
        area.setLeft(self.pad.right() + px(12))
        pitch = min(area.height() / len(names), px(44))
        size = min(pitch / px(19), 1.4, area.width() / px(150))
        left = (
            area.left()
            + min(max(self.marks.width_of(name, size) for name in names), area.width() / 3)
            + px(8)
        )
        right = area.right() - self.marks.width_of(">99.9 %", size, True) - px(6)
        shares = np.zeros(len(names))
        if image is not None:
            shares = setup.family.probabilities(self.frame.scene.scores(image))[:, 0]
        for i, (name, k, share) in enumerate(
            zip(names, setup.family.outcome_classes, shares, strict=True)
        ):
            level = area.center().y() + pitch * (i + 0.5 - len(names) / 2)
            is_top = image is not None and i == shares.argmax()
            self.marks.text(
                "labels",
                name,
                QPointF(left - px(6), level),
                1,
                size=size,
                bold=is_top,
                room=left - area.left(),
            )
            track = QRectF(left, level - 0.33 * pitch, right - left, 0.66 * pitch)
            self.marks.box("bars", track, faded(self.look.theme.ink, 0.07), 2)
            if image is not None:
                self.marks.box(
                    "bars",
                    track.adjusted(0, 0, -(1 - share) * track.width(), 0),
                    self.look.colour_of(k),
                    2,
                )
                text = percent(np.clip(share, _SLIVER, 1 - _SLIVER))
                self.marks.text(
                    "figures", text, QPointF(area.right(), level), 1, size=size, bold=is_top
                )

    def on_press(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.session.editor.clear_cases()
        elif self.pad.contains(event.position()):
            self._stroke = object(), event.position()
            self.on_drag(event.position())

    def on_drag(self, at: QPointF) -> None:
        scene, pad = self.session.scene, self.pad
        if not (self._stroke and (side := scene.setup.data.image_side)):
            return
        (gesture, before), self._stroke = self._stroke, (self._stroke[0], at)
        start, end = (
            complex(*(each - pad.topLeft()).toTuple()) * side / pad.width() for each in (before, at)
        )
        image = scene.cases[-1] if len(scene.cases) else np.zeros(side**2)
        self.session.editor.draw_case(stroked(image, start, end, self.full_ink), gesture)

    def on_release(self) -> None:
        self._stroke = None
