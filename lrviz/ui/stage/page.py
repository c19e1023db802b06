"""A beat laid out off screen, as a projector shows it, for a file or a preview."""

from dataclasses import replace

import shiboken6
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from lrviz.core.run.frame import Frame, Prepared, prepared_frame
from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import WORDS, Scene
from lrviz.core.run.trainer import Trainer
from lrviz.ui.look.appearance import presenting_scale
from lrviz.ui.look.theme import Look, Theme
from lrviz.ui.plots.base.lettering import laid_out
from lrviz.ui.plots.catalogue import VIEWS
from lrviz.ui.stage.footer import Footer
from lrviz.ui.stage.panel import draw_title, title_height
from lrviz.ui.stage.slide import Slide

SIZE = QSize(1280, 720)

Worked = tuple[Frame, Prepared]


class Page:
    """All but `work_out` is for the GUI thread."""

    def __init__(self, scene: Scene, words: Words, theme: Theme, size: QSize = SIZE) -> None:
        self._look, self._size = Look(theme, presenting_scale(size)), size
        self._trainer, self._words = Trainer(), words
        self._slide: Slide | None = Slide(words, scene, size, self._look, for_class=True)
        self.views = {name: VIEWS[name](self._look, exported=True) for name in self._slide.views}
        self._preparers = [view.prepare for view in self.views.values() if view.prepare]
        self.plot_rects = {
            name: rect.adjusted(0, title_height(self._look, scene.display, name), 0, 0)
            for name, rect in self._slide.views.items()
        }
        for name, view in self.views.items():
            view.setObjectName(name)
            view.strokes = tuple(stroke for stroke in scene.ink if stroke.surface == name), None
            view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            view.resize(self.plot_rects[name].size())
            view.show()
            view.plotItem.layout.activate()

    def work_out(self, scene: Scene, step: int | None = None) -> Worked:
        if step is not None:
            scene = replace(scene, run=self._trainer.seek(scene.run, step))
        return prepared_frame(scene, self._trainer, self._preparers)

    def paint(self, painter: QPainter, worked: Worked) -> None:
        (frame, prepared), slide, look = worked, self._slide, self._look
        assert slide
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(0, 0, self._size.width(), self._size.height(), QColor(look.theme.paper))
        slide.follow(frame)
        slide.draw_words(painter, self._words.shown)
        for name, view in self.views.items():
            corner = self.plot_rects[name].topLeft()
            view.present(frame, prepared)
            painter.translate(corner)
            view.export(painter)
            painter.translate(-corner)
            if view.is_titled(frame.scene.display):
                draw_title(painter, view, slide.views[name])
        if slide.placement.footer:
            Footer.of(frame, self._words.challenge).draw(
                painter, slide.pixels(slide.placement.footer).toRectF(), look
            )
        if self.views and (credit := frame.scene.setup.data.credit):
            at, room = (
                QPointF(look.px(20), self._size.height() - look.px(8)),
                0.95 * self._size.width(),
            )
            laid_out(look, credit, at, 0, look.theme.muted, size=0.62, room=room).draw(painter)
        if frame.scene.display.shows("ink"):
            slide.draw_ink(
                painter, look, (each for each in frame.scene.ink if each.surface == WORDS)
            )

    def image(self, worked: Worked, zoom: float) -> QImage:
        image = QImage(self._size * zoom, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(image.width() / self._size.width(), image.height() / self._size.height())
            self.paint(painter, worked)
        return image

    def dispose(self) -> None:
        """Here and now: the garbage collector might do it on another thread."""
        for view in self.views.values():
            shiboken6.delete(view)
        self._slide = None
