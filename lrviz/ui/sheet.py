"""A scene's views laid out off screen, to be painted into a file."""

from dataclasses import replace

import shiboken6
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from lrviz.core.frame import Frame
from lrviz.core.notation import number
from lrviz.core.scene import Scene
from lrviz.core.training import Trainer
from lrviz.core.words import tr
from lrviz.ui.caption import Page
from lrviz.ui.player import prepared_frame
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.catalogue import VIEWS, known
from lrviz.ui.stage import places
from lrviz.ui.theme import Look, Theme

SIZE = QSize(1280, 720)
_MARGIN, _TITLE, _CAPTION = 16, 34, 350

Worked = tuple[Frame, dict[str, object]]


class Sheet:
    """All but `work_out` is for the GUI thread."""

    def __init__(self, scene: Scene, theme: Theme) -> None:
        self._look = Look(theme, 1.2)
        self._trainer = Trainer()
        self.views = {
            name: VIEWS[name](self._look, vector=True) for name in known(scene.display.visible)
        }
        self._preparers = {name: view.prepare for name, view in self.views.items() if view.prepare}
        area = QRect(0, 0, SIZE.width(), SIZE.height()).adjusted(*[_MARGIN] * 2, *[-_MARGIN] * 2)
        self._words, self._pages = (scene.title, scene.caption), dict[float, Page]()
        if scene.caption:
            area.setLeft(area.left() + _CAPTION + _MARGIN)
        self._rects = places(area, len(self.views), _MARGIN)
        for view, rect in zip(self.views.values(), self._rects, strict=True):
            view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            view.resize(rect.width(), rect.height() - _TITLE)
            view.show()
            view.plotItem.layout.activate()

    def work_out(self, scene: Scene, step: int | None = None) -> Worked:
        if step is not None:
            scene = replace(scene, run=self._trainer.seek(scene.run, step))
        return prepared_frame(scene, self._trainer, self._preparers)

    def paint(self, painter: QPainter, worked: Worked, sharpness: float = 4) -> None:
        (frame, prepared), theme = worked, self._look.theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(0, 0, SIZE.width(), SIZE.height(), QColor(theme.paper))
        canvas = Canvas(QRectF(), (0, 1, 0, 1), painter, self._look, vector=True)
        for (name, view), rect in zip(self.views.items(), self._rects, strict=True):
            view.present(frame, prepared.get(name))
            below = rect.adjusted(0, _TITLE, 0, 0)
            view.render(painter, QRectF(below), view.viewport().rect())
            painter.setClipping(False)
            level = rect.top() + _TITLE / 2
            used = canvas.text(
                tr(view.title), QPointF(rect.left() + 8, level), bold=True, room=rect.width()
            )
            if rect is self._rects[0] and frame.numbers:
                step = tr("step {step:,}", step=frame.scene.run.step)
                figures = f"{step}    J = {number(frame.numbers.cost, 4)}"
                at, room = QPointF(rect.right() - 24, level), rect.width() - used - 48
                canvas.text(figures, at, 1, colour=theme.muted, room=room)
        if credit := frame.scene.setup.data.credit:
            at = QPointF(_MARGIN + 8, SIZE.height() - _MARGIN / 2 - 2)
            canvas.text(credit, at, colour=theme.muted, size=0.62, room=SIZE.width() - 3 * _MARGIN)
        if self._words[1]:
            painter.save()
            painter.translate(1.5 * _MARGIN, 1.5 * _MARGIN)
            self._page(sharpness).draw(painter)
            painter.restore()

    def image(self, worked: Worked, zoom: float) -> QImage:
        image = QImage(SIZE * zoom, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(image.width() / SIZE.width(), image.height() / SIZE.height())
            self.paint(painter, worked, sharpness=zoom)
        return image

    def dispose(self) -> None:
        """Here and now: the garbage collector might do it on another thread."""
        for view in self.views.values():
            shiboken6.delete(view)
        self._pages.clear()

    def _page(self, sharpness: float) -> Page:
        if sharpness not in self._pages:
            box = QSizeF(_CAPTION - _MARGIN, SIZE.height() - 3 * _MARGIN)
            self._pages[sharpness] = Page(*self._words, self._look, box, sharpness)
        return self._pages[sharpness]
