"""A beat laid out off screen, as a projector shows it, for a file or a preview."""

from dataclasses import replace

import shiboken6
from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from lrviz.core.run.frame import Frame, Prepared, prepared_frame
from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import WORDS, Scene
from lrviz.core.run.trainer import Trainer
from lrviz.ui.look.appearance import presenting_scale
from lrviz.ui.look.theme import Look, Theme
from lrviz.ui.plots.base.lettering import laid_out
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.view import View
from lrviz.ui.plots.catalogue import VIEWS
from lrviz.ui.stage.footer import Footer
from lrviz.ui.stage.panel import draw_title, title_height
from lrviz.ui.stage.slide import Slide

SIZE = QSize(1280, 720)

Worked = tuple[Frame, Prepared]


class Page:
    """All but `work_out` is for the GUI thread."""

    def __init__(
        self, scene: Scene, words: Words, theme: Theme, size: QSize = SIZE, scale: float = 0
    ) -> None:
        self._look, self._size = Look(theme, scale or presenting_scale(size)), size
        self._trainer = Trainer()
        self._made: dict[str, View] = {}
        self.plot_rects: dict[str, QRect] = {}
        self.turn_to(scene, words)

    def turn_to(self, scene: Scene, words: Words) -> None:
        """Lay out another beat, with the views that it has made already."""
        self._words, before = words, self.plot_rects
        self._slide: Slide | None = Slide(words, scene, self._size, self._look, for_class=True)
        self.panes = self._slide.views
        self.plot_rects = {
            name: rect.adjusted(0, title_height(self._look, scene.display, name), 0, 0)
            for name, rect in self.panes.items()
        }
        self._staying = [name for name, rect in self.plot_rects.items() if before.get(name) == rect]
        self.views = {name: self._view(name) for name in self.panes}
        for name, view in self.views.items():
            view.arrive()
            view.prepare = view.preparer()
            view.strokes = tuple(stroke for stroke in scene.ink if stroke.surface == name), None
            view.resize(self.plot_rects[name].size())
            view.show()
            view.plotItem.layout.activate()
        self._preparers = [view.prepare for view in self.views.values() if view.prepare]

    def _view(self, name: str) -> View:
        if name not in self._made:
            self._made[name] = view = VIEWS[name](self._look, exported=True)
            view.setObjectName(name)
            view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            view.setUpdatesEnabled(False)
        return self._made[name]

    def set_off(self, worked: Worked) -> dict[str, Route]:
        """Of the views that can move there from the beat that was painted last."""
        for name in self._staying:
            self.views[name].present(*worked)
        routes = {name: self.views[name].set_off() for name in self._staying}
        return {name: route for name, route in routes.items() if route}

    def travel(self, share: float) -> None:
        for view in self.views.values():
            if share < 1:
                view.travel(share)
            else:
                view.arrive()

    def work_out(self, scene: Scene, step: int | None = None) -> Worked:
        if step is not None:
            scene = replace(scene, run=self._trainer.seek(scene.run, step))
        return prepared_frame(scene, self._trainer, self._preparers)

    def paint(self, painter: QPainter, worked: Worked) -> None:
        (frame, prepared), slide, look = worked, self._slide, self._look
        assert slide
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(0, 0, self._size.width(), self._size.height(), QColor(look.theme.paper))
        slide.follow(frame, self._words)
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
        for view in self._made.values():
            shiboken6.delete(view)
        self._slide = None
