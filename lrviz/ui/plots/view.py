"""What every view has in common: pyqtgraph axes, a frame to draw, and the mouse."""

from collections.abc import Callable, Hashable
from typing import ClassVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsItem, QGraphicsView, QWidget

from lrviz.core.arrays import Floats
from lrviz.core.frame import Frame, Numbers
from lrviz.core.scene import Scene, Window
from lrviz.core.words import tr
from lrviz.ui.containment import contained
from lrviz.ui.player import Preparer
from lrviz.ui.plots.axis import Axis
from lrviz.ui.plots.canvas import Canvas, Mapping
from lrviz.ui.session import Hover, Session
from lrviz.ui.theme import Look, faded

_TICKS_WIDTH = 46  # pixels, for labels of up to four characters


class View(pg.PlotWidget):  # type: ignore[misc]
    """A view draws itself afresh from each frame, in `draw`, so it holds no state to go stale."""

    title: ClassVar[str]
    has_axes: ClassVar[bool] = True
    controls_below: ClassVar[bool] = False  # else they are small, and go beside the title
    head: ClassVar[int] = 8  # pixels kept free above the axes
    foot: ClassVar[int] = 20  # below
    side: ClassVar[int] = 0  # and to the left

    frame: Frame
    session: Session  # only a view in the window has one, and only such a view gets events

    def __init__(self, look: Look, vector: bool = False) -> None:
        axes = {side: Axis(side, maxTickLength=0) for side in ("left", "bottom")}
        super().__init__(background=None, axisItems=axes, enableMenu=False)
        self.look, self.vector, self.axes = look, vector, axes
        self.prepare = self.preparer()
        self.prepared: object = None
        self.hover: Hover = None
        self._window: Window | None = None
        self._layers: dict[str, tuple[Hashable, QPixmap]] = {}
        self._pressed_at: QPointF | None = None
        self._dragging = self._drawable = False
        self._backdrop_of: object = None

        self.plotItem.hideButtons()
        self.plotItem.vb.setMouseEnabled(False, False)
        self.plotItem.vb.disableAutoRange()
        self.plotItem.vb.sigResized.connect(self._on_resize)
        self.setAcceptDrops(False)  # so that dropped files reach the window
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(tr(self.title))
        for axis in axes.values():
            axis.setVisible(self.has_axes)
            if not vector:
                axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        if not vector:
            self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.restyle(look)

    # What a view may define.

    @staticmethod
    def preparer() -> Preparer | None:
        """Work to be done with each frame off the GUI thread. Its result is `self.prepared`."""
        return None

    def controls(self) -> list[QWidget]:
        return []

    def window_for(self, scene: Scene) -> Window:
        return (0, 1, 0, 1)

    def draw_backdrop(self, canvas: Canvas) -> None:
        """What lies beneath, and does not move with θ or the mouse. It is kept between frames."""

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        raise NotImplementedError

    def draw_untrained(self, canvas: Canvas) -> None:
        text, room = tr("Needs points of two classes"), canvas.rect.width() - 12
        canvas.text(text, canvas.rect.center(), 0.5, colour=self.look.theme.muted, room=room)

    def on_hover(self, at: QPointF) -> None: ...
    def on_click(self, at: QPointF, right: bool) -> None: ...
    def on_drag_start(self, at: QPointF) -> None: ...
    def on_drag(self, at: QPointF) -> None: ...
    def on_release(self) -> None: ...
    def on_wheel(self, at: QPointF, notches: float) -> None: ...

    # What a view may use.

    @property
    def mapping(self) -> Mapping:
        box = self.plotItem.vb
        (left, right), (bottom, top) = box.state["viewRange"]
        return Mapping(box.mapRectToScene(box.rect()), (left, right, bottom, top))

    @property
    def foot_level(self) -> float:
        """The pixel row of the text below the axes."""
        return float(self.height() - self.look.px(self.foot) / 2 - 1)

    @property
    def focus_row(self) -> int | None:
        """The point being followed: the one under the mouse, else the selected one."""
        if isinstance(self.hover, int) and self.hover < len(self.frame.scene.setup.data):
            return self.hover
        return self.frame.scene.selected

    def followed(self) -> tuple[Floats, int | None]:
        """The inputs to explain, (1, inputs), and their row unless they are a place alone."""
        data, row = self.frame.scene.setup.data, self.focus_row
        if isinstance(self.hover, tuple) and len(self.hover) == len(data.inputs):
            return np.array([self.hover]), None
        return data.x[[row or 0]], row or 0

    def draw_grid(self, canvas: Canvas) -> None:
        canvas.grid(
            self.axes["bottom"].tickValues(*canvas.window[:2], canvas.rect.width())[0][1],
            self.axes["left"].tickValues(*canvas.window[2:], canvas.rect.height())[0][1],
            faded(self.look.theme.ink, 0.07),
        )

    def name_axes(self, canvas: Canvas, across: str, up: str = "", room: float = 0) -> None:
        muted, px, rect = self.look.theme.muted, self.look.px, canvas.rect
        below = QPointF(rect.right(), self.foot_level)
        canvas.text(across, below, 1, colour=muted, size=0.93, room=room or rect.width())
        if up:
            canvas.painter.save()
            canvas.painter.translate(px(11), rect.center().y())
            canvas.painter.rotate(-90)
            canvas.text(up, QPointF(), 0.5, colour=muted, size=0.93, room=rect.height() + px(16))
            canvas.painter.restore()

    # The machinery.

    def present(self, frame: Frame, prepared: object) -> None:
        self.frame, self.prepared = frame, prepared
        self._drawable = frame.numbers is None or prepared is not None or self.prepare is None
        if self._drawable:
            window = self.window_for(frame.scene)
            if self.has_axes and window != self._window:
                self._make_room_for_ticks(window)
                window = self.window_for(frame.scene)  # the plot's width may have changed
            self.set_window(window)
            if (backdrop_of := (frame.scene.setup, frame.scene.display)) != self._backdrop_of:
                self._backdrop_of = backdrop_of
                self.resetCachedContent()
            self.viewport().update()

    def _make_room_for_ticks(self, window: Window) -> None:
        """pyqtgraph drops a label that does not fit, and its own widening shakes the plot."""
        labels = self.axes["left"].labels(*window[2:], self.mapping.rect.height())
        longest = max(map(len, labels), default=0)
        width = self.look.px(_TICKS_WIDTH + 9 * (longest - 4) * (longest > 4))
        if width != self.axes["left"].fixedWidth:
            self.axes["left"].setWidth(width)
            self.plotItem.layout.activate()

    def point_at(self, hover: Hover) -> None:
        self.hover = hover
        self.viewport().update()

    def set_window(self, window: Window) -> None:
        if window != self._window:
            self._window = window
            self.plotItem.vb.setRange(xRange=window[:2], yRange=window[2:], padding=0)
            self.resetCachedContent()

    def restyle(self, look: Look) -> None:
        self.look, px = look, look.px
        margins = (
            (px(self.side), px(self.head), px(20), px(self.foot)) if self.has_axes else (px(8),) * 4
        )
        self.plotItem.layout.setContentsMargins(*margins)
        for side, axis in self.axes.items():
            axis.spacing = px(62 if side == "bottom" else 34)
            axis.setPen(pg.mkPen(look.theme.rule, width=px(1)))
            axis.setTextPen(look.theme.muted)
            axis.setStyle(tickFont=look.font(0.93), tickTextOffset=px(4), textFillLimits=[(0, 9)])
            axis.setStyle(hideOverlappingLabels=False)
        if self.has_axes:
            self.axes["left"].setWidth(px(_TICKS_WIDTH))
            self._window = None
            self.axes["bottom"].setHeight(px(23))
        self.resetCachedContent()
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, QColor(self.look.theme.paper))
        self._paint(painter, self.draw_backdrop)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self._drawable and (numbers := self.frame.numbers):
            self._paint(painter, lambda canvas: self.draw(canvas, numbers))
        else:
            self._paint(painter, self.draw_untrained)

    @contained()
    def _paint(self, painter: QPainter, draw: Callable[[Canvas], None]) -> None:
        mapping = self.mapping
        if not self._drawable or min(mapping.rect.width(), mapping.rect.height()) < 20:
            return
        painter.save()
        try:
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw(
                Canvas(mapping.rect, mapping.window, painter, self.look, self.vector, self._layers)
            )
        finally:
            painter.restore()

    def _on_resize(self) -> None:
        self.resetCachedContent()
        if self._drawable:
            self.set_window(self.window_for(self.frame.scene))

    # pyqtgraph's own mouse handling is replaced: it delays clicks, and hit-tests on every move.

    @contained()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._dragging = event.position(), False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @contained()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, start = event.position(), self._pressed_at
        if not self._drawable:
            return
        if start is None:
            self.on_hover(at)
        elif self._dragging or (at - start).manhattanLength() >= QApplication.startDragDistance():
            if not self._dragging:
                self._dragging = True
                self.on_drag_start(start)
            self.on_drag(at)

    @contained()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, self._pressed_at = self._pressed_at, None
        if start is not None and self._drawable and not self._dragging:
            self.on_click(start, right=event.button() == Qt.MouseButton.RightButton)
        self.session.player.flush()
        self.on_release()

    @contained()
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._drawable:
            self.on_wheel(event.position(), event.angleDelta().y() / 120)

    @contained()
    def leaveEvent(self, event: QEvent) -> None:
        self.session.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
