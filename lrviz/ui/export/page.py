"""A scene's views laid out off screen, to be painted into a file."""

from dataclasses import replace

import shiboken6
from PySide6.QtCore import QPointF, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from lrviz.core.explain.notation import significant
from lrviz.core.run.frame import Frame, Prepared, prepared_frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import tr
from lrviz.ui.lecture.caption import CaptionLayout
from lrviz.ui.look.theme import Look, Theme
from lrviz.ui.plots.base.lettering import laid_out
from lrviz.ui.plots.catalogue import VIEWS, known
from lrviz.ui.plots.view_area import places

SIZE = QSize(1280, 720)
_MARGIN, _TITLE, _CAPTION = 16, 34, 350

Worked = tuple[Frame, Prepared]


class ExportPage:
    """All but `work_out` is for the GUI thread."""

    def __init__(self, scene: Scene, theme: Theme) -> None:
        self._look = Look(theme, 1.2)
        self._trainer = Trainer()
        self.views = {
            name: VIEWS[name](self._look, exported=True) for name in known(scene.display.visible)
        }
        self._preparers = [view.prepare for view in self.views.values() if view.prepare]
        area = QRect(0, 0, SIZE.width(), SIZE.height()).adjusted(
            _MARGIN, _MARGIN, -_MARGIN, -_MARGIN
        )
        self._title, self._caption = scene.title, scene.caption
        self._layouts: dict[float, CaptionLayout] = {}  # by sharpness
        if scene.caption:
            area.setLeft(area.left() + _CAPTION + _MARGIN)
        rects = zip(self.views, places(area, len(self.views), _MARGIN), strict=True)
        self.plot_rects = {name: rect.adjusted(0, _TITLE, 0, 0) for name, rect in rects}
        for name, view in self.views.items():
            view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            view.resize(self.plot_rects[name].size())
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
        for index, (name, view) in enumerate(self.views.items()):
            rect = self.plot_rects[name]
            view.present(frame, prepared)
            painter.translate(rect.topLeft())
            view.export(painter)
            painter.translate(-rect.topLeft())
            level = rect.top() - _TITLE / 2
            at = QPointF(rect.left() + 8, level)
            title = laid_out(self._look, tr(view.title), at, bold=True, room=rect.width())
            title.draw(painter)
            if index == 0 and frame.numbers:
                step = tr("step {step:,}", step=frame.scene.run.step)
                figures = f"{step}    J = {significant(frame.numbers.cost, 4)}"
                at, room = QPointF(rect.right() - 24, level), rect.width() - title.width - 48
                laid_out(self._look, figures, at, 1, theme.muted, room=room).draw(painter)
        if credit := frame.scene.setup.data.credit:
            at = QPointF(_MARGIN + 8, SIZE.height() - _MARGIN / 2 - 2)
            room = SIZE.width() - 3 * _MARGIN
            laid_out(self._look, credit, at, 0, theme.muted, size=0.62, room=room).draw(painter)
        if self._caption:
            painter.save()
            painter.translate(1.5 * _MARGIN, 1.5 * _MARGIN)
            self._layout(sharpness).draw(painter)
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
        self._layouts.clear()

    def _layout(self, sharpness: float) -> CaptionLayout:
        if sharpness not in self._layouts:
            box = QSizeF(_CAPTION - _MARGIN, SIZE.height() - 3 * _MARGIN)
            layout = CaptionLayout(self._title, self._caption, self._look, box, sharpness)
            self._layouts[sharpness] = layout
        return self._layouts[sharpness]
