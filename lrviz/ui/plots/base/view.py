"""What every view has in common: pyqtgraph axes, named marks, a frame to draw, and the mouse."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsItem, QGraphicsScene, QGraphicsView, QWidget

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import shortened
from lrviz.core.run.frame import Frame, Numbers, Prepared, Preparer
from lrviz.core.run.marks import Role, hidden_in, with_role
from lrviz.core.run.scene import Display, Ink, Limits, Scene
from lrviz.core.words import tr
from lrviz.ui.containment import contained
from lrviz.ui.look.theme import Look, faded
from lrviz.ui.plots.base.axis import LETTERS, Axis
from lrviz.ui.plots.base.backdrop import Backdrop, paint_item
from lrviz.ui.plots.base.lettering import width_of
from lrviz.ui.plots.base.mapping import Mapping
from lrviz.ui.plots.base.marks import STILL, WHOLE, Marks, Part, stacking
from lrviz.ui.plots.base.motion import Motion, Route
from lrviz.ui.state.session import Hover, Session

_COMMON_MARKS = ("axis-names", "notice", "ink")
_LEAST_PLOT = 20  # pixels each way
_TICKS_WIDTH = 46  # pixels, for labels of up to four characters
_NAME_LINE = 18  # pixels
_LETTERING = 0.93  # the size of ticks' labels, axes' names and legends
_AXES_FOR_CLASS = 1.35  # times as large, which is three quarters of a caption's size
_LEGENDS_FOR_CLASS = 1.2  # Any larger, and they would cover the plot.


class View(pg.PlotWidget):  # type: ignore[misc]
    """A view sets its marks afresh from each frame, in `draw`, so it holds no state to go stale."""

    title: ClassVar[str]
    mark_names: ClassVar[tuple[str, ...]]  # from the bottom up
    part_names: ClassVar[tuple[str, ...]] = ()  # of marks, which a scene can hide by themselves
    clipped: ClassVar[bool] = False  # whether marks stop at the axes, or may lie half over them
    has_axes: ClassVar[bool] = True
    controls_below: ClassVar[bool] = False  # else they are small, and go beside the title
    head: ClassVar[int] = 8  # pixels kept free above the axes
    foot: ClassVar[int] = 20  # below
    side: ClassVar[int] = 0  # and to the left

    frame: Frame
    session: Session  # only a view in the window has one, and only such a view gets events

    def __init__(self, look: Look, exported: bool = False) -> None:
        axes = {side: Axis(side, maxTickLength=0) for side in ("left", "bottom")}
        super().__init__(background=None, axisItems=axes, enableMenu=False)
        self.look, self.axes = look, axes
        self._is_exported = exported
        self._has_name_line = False
        self.marks = Marks(self, (*self.mark_names, *_COMMON_MARKS), exported)
        self._backdrop = Backdrop(self.viewport())
        self.prepare = self.preparer()
        self.prepared: object = None
        self.hover: Hover = None
        self.strokes: tuple[tuple[Ink, ...], Ink | None] = (), None  # the ink, and the pointer
        self._motion: Motion | None = None
        self._blending: Motion | None = None  # that motion, while the geometry is being drawn
        self._values: dict[str, Floats] = {}  # those that glide, as they were last drawn
        self._drawn: tuple[Frame, Limits] | None = None  # what the marks show
        self._range: Limits | None = None  # on the axes now; in motion it is not yet `_limits`
        self._limits: Limits | None = None
        self._mapping: Mapping | None = None
        self._pressed_at: QPointF | None = None
        self._dragging = self._drawable = False
        self._stale = True

        self.plotItem.hideButtons()
        self.plotItem.vb.setMouseEnabled(False, False)
        self.plotItem.vb.disableAutoRange()
        self.plotItem.vb.geometryChanged.connect(self._on_resize)
        self.setAcceptDrops(False)  # so that dropped files reach the window
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(tr(self.title))
        for axis in axes.values():
            axis.setVisible(self.has_axes)
        clips = QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape
        self.plotItem.vb.setFlag(clips, self.clipped)
        for holder in (self.plotItem, self.plotItem.vb):  # Qt would call Python to paint nothing
            holder.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        # All is repainted with each frame, so Qt need not keep track of what moved.
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)  # the backdrop keeps its own
        self.restyle(look)

    # What a view may define.

    @staticmethod
    def preparer() -> Preparer | None:
        """Work to be done with each frame off the GUI thread. Its result is `self.prepared`."""
        return None

    def controls(self) -> list[QWidget]:
        return []

    def limits_for(self, scene: Scene) -> Limits:
        return (0, 1, 0, 1)

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        """For the bottom axis and the left one, where they have names in place of numbers."""
        return {}, {}

    def needs_name_line(self) -> bool:
        """Return whether the foot is so full that the bottom axis's name needs a line above it."""
        return False

    def draw_still(self) -> None:
        """The marks that move with neither θ nor the mouse. They lie under all the others."""

    def draw(self, numbers: Numbers) -> None:
        raise NotImplementedError

    def draw_untrained(self) -> None:
        """Also where the scene hides the model."""
        if not self.frame.scene.setup.trainable:
            self.draw_notice(tr("Needs points of two classes"))

    def route_from(self, old: Scene, limits: Limits) -> Route | None:
        """How to move from another beat. None if this is another picture altogether."""
        ends = (old, self.frame.scene)
        meanings = [
            (s.setup.data.inputs, s.setup.shape, s.display.landscape_axes, s.display.log_cost)
            for s in ends
        ]
        return Route(True, self.mark_names) if meanings[0] == meanings[1] else None

    def to_ink(self, places: Floats) -> Floats:
        """Return places on the plot in the units in which ink is kept, if those are others."""
        return places

    def from_ink(self, points: Floats) -> Floats:
        """Return the places on the plot of points of ink."""
        return points

    def is_titled(self, display: Display) -> bool:
        """For a class, to whom a title must not name what is still hidden."""
        return display.shows("title", self.objectName())

    @property
    def is_drawable(self) -> bool:
        """Not before its first frame."""
        return self._drawable

    def hideable(self) -> list[str]:
        """The marks worth offering: those on show, those that the scene hides, and the extras."""
        hidden = {
            name.removeprefix(f"{self.objectName()}.") for name in self.frame.scene.display.hidden
        }
        offered = hidden | {item.objectName() for item in self.marks.on_show}
        offered |= with_role(Role.EXTRA)
        marks = (name for name in (*self.mark_names, *_COMMON_MARKS) if name in offered)
        return [*marks, *self.part_names, "title"]

    def on_hover(self, at: QPointF) -> None: ...
    def on_press(self, event: QMouseEvent) -> None: ...

    def on_click(self, at: QPointF, right: bool) -> None: ...
    def on_drag_start(self, at: QPointF) -> None: ...
    def on_drag(self, at: QPointF) -> None: ...
    def on_release(self) -> None: ...
    def on_wheel(self, at: QPointF, notches: float) -> None: ...

    def on_pinch(self, at: QPointF, growth: float) -> None: ...

    # What a view may use.

    @property
    def mapping(self) -> Mapping:
        if self._mapping is None:
            box = self.plotItem.vb
            (left, right), (bottom, top) = box.viewRange()
            rect = box.mapRectToScene(box.rect())
            rect.setSize(rect.size().expandedTo(QSizeF(1, 1)))  # in a pane squeezed flat
            self._mapping = Mapping(rect, (left, right, bottom, top))
        return self._mapping

    @property
    def _is_for_class(self) -> bool:
        return self._is_exported or self.look.for_class

    @property
    def _axis_growth(self) -> float:
        return _AXES_FOR_CLASS if self._is_for_class else 1

    @property
    def axis_size(self) -> float:
        """Return the size of the ticks' labels and the axes' names."""
        return _LETTERING * self._axis_growth

    @property
    def legend_size(self) -> float:
        """Return the size of the words that lie on the plot and explain it."""
        return _LETTERING * (_LEGENDS_FOR_CLASS if self._is_for_class else 1)

    def axis_px(self, length: float) -> int:
        """Return in pixels a length that grows with the axes' lettering."""
        return self.look.px(length * self._axis_growth)

    @property
    def foot_level(self) -> float:
        """The pixel row of the text below the axes."""
        return float(self.height() - self.axis_px(self.foot) / 2 - 1)

    @property
    def focus_row(self) -> int | None:
        """The point being followed: the one under the mouse, else the selected one."""
        if isinstance(self.hover, int) and self.hover < len(self.frame.scene.setup.data):
            return self.hover
        return self.frame.scene.selected

    def followed(self) -> tuple[Floats, int | None]:
        """The inputs to explain, (1, inputs), and their row unless they are a place or a case."""
        data, row = self.frame.scene.setup.data, self.focus_row
        if isinstance(self.hover, tuple) and len(self.hover) == len(data.inputs):
            return np.array([self.hover]), None
        if row is None and len(cases := self.frame.scene.cases):
            return cases[-1:], None
        return data.x[[row or 0]], row or 0

    def shows(self, mark: str) -> bool:
        return self.frame.scene.display.shows(mark, self.objectName())

    @property
    def is_in_slow_motion(self) -> bool:
        return bool(self._blending and self._blending.route.is_slow)

    def glide(self, name: str, value: ArrayLike) -> Floats:
        """The value; but between two beats, on its way there from what it was."""
        now = np.asarray(value, dtype=np.float64)
        self._values[name] = self._blending.blended(name, now) if self._blending else now
        return self._values[name]

    def draw_notice(self, text: str) -> None:
        rect, muted = self.mapping.rect, self.look.theme.muted
        self.marks.text("notice", text, rect.center(), 0.5, colour=muted, room=rect.width() - 12)

    def draw_remark(self, text: str) -> None:
        """Small, in the bottom left corner."""
        at, muted = QPointF(self.look.px(10), self.foot_level), self.look.theme.muted
        size = 0.86 * self.legend_size
        self.marks.text("notice", text, at, colour=muted, size=size, room=self.width() - at.x())

    def level_names(self, j: int) -> dict[float, str]:
        """For an axis along that input, if it is a category."""
        levels = self.frame.scene.setup.data.levels.get(j, ())
        return {k: shortened(name, 12) for k, name in enumerate(levels)}

    def draw_grid(self) -> None:
        rect, limits = self.mapping.rect, self.mapping.limits
        self.marks.grid(
            "grid",
            self.axes["bottom"].tickValues(*limits[:2], rect.width())[0][1],
            self.axes["left"].tickValues(*limits[2:], rect.height())[0][1],
            faded(self.look.theme.ink, 0.07),
        )

    def name_axes(self, across: str, up: str = "", room: float = 0) -> None:
        rect = self.mapping.rect
        at = QPointF(rect.right(), self.foot_level - self._name_rise)
        self._name_axis(across, at, 1, room or rect.width())
        self.name_upright_axis(up, rect.center().y(), rect.height() + self.look.px(16))

    def name_upright_axis(self, name: str, level: float, room: float) -> None:
        """Write it up the left side, with its middle on the pixel row `level`."""
        self._name_axis(name, QPointF(self.axis_px(11), level), 0.5, room, upright=True)

    def _name_axis(
        self, name: str, at: QPointF, align: float, room: float, upright: bool = False
    ) -> None:
        text = partial(self.marks.text, colour=self.look.theme.muted, size=self.axis_size)
        text("axis-names", name, at, align, room=room, upright=upright)

    def draw_legend(
        self, mark: str, lines: Sequence[tuple[str, str]], right: bool = False, shrink: float = 1
    ) -> QRectF:
        """Write each (text, colour) on a line, down from a top corner. Return the area covered."""
        rect = self.mapping.rect
        size = shrink * self.legend_size
        corner = rect.topRight() if right else rect.topLeft()
        write = partial(self.marks.text, mark, size=size, room=rect.width() - 12, backed=True)
        width = 0.0
        for i, (text, colour) in enumerate(lines):
            at = corner + QPointF(0, self.look.px(size * (14 + 22.5 * i)))
            width = max(width, write(text, at, float(right), colour=colour) + 12)
        height = self.look.px(size * (3 + 22.5 * len(lines)))
        return QRectF(corner.x() - right * width, corner.y(), width, height)

    # The machinery.

    def present(self, frame: Frame, prepared: Prepared) -> None:
        """A view that has only just been subscribed waits for the next frame."""
        if not frame.scene.display.shows_model:  # or even the axes would hint at it
            frame, prepared = Frame(frame.scene), {}
        self.frame, self.prepared = frame, self.prepare and prepared.get(self.prepare)
        self._drawable = frame.numbers is None or self.prepare is None or self.prepare in prepared
        if self._drawable:
            self._make_room_for_name()
            limits = self.limits_for(frame.scene)
            is_renamed = self._name_ticks(frame.scene)
            if self.has_axes and (is_renamed or limits != self._limits):
                self._make_room_for_ticks(limits)
                limits = self.limits_for(frame.scene)  # the plot's width may have changed
            self._set_limits(limits)
            self.redraw()

    def set_off(self) -> Route | None:
        """Begin to move from what was last drawn to what has just been presented, if it can."""
        self.arrive()
        if not (self._drawn and self._drawable):
            return None
        old, limits = self._drawn
        if route := self.route_from(old.scene, limits):
            self._motion = Motion(self.marks, route, limits, self._values, self.update_marks)
        return route

    def travel(self, share: float) -> None:
        if self._motion:
            self._motion.share = share
            self.viewport().update()

    def arrive(self) -> None:
        motion, self._motion = self._motion, None
        if motion:
            motion.end()
            self._backdrop.renew(self.look.theme.paper)
            self.redraw()

    def redraw(self) -> None:
        """Once, before the next paint, however often it is asked for."""
        self._stale = True
        self.viewport().update()

    @contained()
    def update_marks(self) -> None:
        """In motion, only the geometry is between the beats. All text is of the true frame."""
        is_stale, self._stale = self._stale, False
        if not (self._drawable and self._limits):
            return
        true, motion = self.frame, self._motion
        hidden = hidden_in(self.objectName(), true.scene.display.hidden)
        if is_stale or not motion:
            self._draw_marks(self._limits, hidden, ("lettering",) if motion else WHOLE)
        if motion:
            try:
                self.frame, self._blending = motion.frame(true), motion
                self._draw_marks(
                    motion.limits(self._limits), hidden | motion.leaving, ("geometry",)
                )
            finally:
                self.frame, self._blending = true, None
            motion.fade()
            self._backdrop.renew(self.look.theme.paper)

    def _draw_marks(self, limits: Limits, hidden: frozenset[str], parts: tuple[Part, ...]) -> None:
        self._show_range(limits)
        self._drawn = self.frame, limits
        rect, scene, numbers = self.mapping.rect, self.frame.scene, self.frame.numbers
        with self.marks.frame(self.mapping, self.look, hidden, parts):
            has_room = min(rect.width(), rect.height()) >= _LEAST_PLOT
            draw_still = self.draw_still if has_room else lambda: None
            ticks = [axis.names for axis in self.axes.values()]
            if self.marks.keep(STILL, (scene.setup, scene.display, ticks), draw_still):
                self._backdrop.hold([*self.axes.values(), *self.marks.stacked(still=True)])
            if has_room and numbers:
                self.draw(numbers)
            elif has_room:
                self.draw_untrained()
            if any(self.strokes):
                self.marks.keep("ink", (self.strokes, self.axes["bottom"].names), self._draw_ink)

    def _draw_ink(self) -> None:
        def placed(stroke: Ink) -> Floats:
            return self.from_ink(np.array(stroke.points))

        strokes, pointer = self.strokes
        self.marks.ink("ink", map(placed, strokes), placed(pointer) if pointer else None)

    @contained()
    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        inside = self.mapping.rect.toRect().adjusted(2, 2, -2, -2)
        self._backdrop.draw(
            painter, inside if self.marks.shows_picture and not self._motion else QRect()
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._stale or self._motion:
            self.update_marks()
        super().paintEvent(event)

    def export(self, painter: QPainter) -> None:
        """Paint the items in the same order as on screen, but with no pixmap between."""
        self.update_marks()
        self.scene().prepareForPaint()
        self._backdrop.paint(painter)
        ghosts = filter(QGraphicsItem.isVisible, self._motion.ghosts if self._motion else ())
        for item in sorted([*ghosts, *self.marks.stacked(still=False)], key=stacking):
            paint_item(painter, item, self.mapping.rect if item.isClipped() else None)

    def _name_ticks(self, scene: Scene) -> bool:
        """Gives whether that changed anything."""
        axes, names = (self.axes["bottom"], self.axes["left"]), self.tick_names(scene)
        if names == tuple(axis.names for axis in axes):
            return False
        for axis, own in zip(axes, names, strict=True):
            axis.names, axis.picture = own, None
        self._backdrop.renew(self.look.theme.paper)
        return True

    def _make_room_for_ticks(self, limits: Limits) -> None:
        """pyqtgraph drops a label that does not fit, and its own widening shakes the plot."""
        labels = self.axes["left"].labels(*limits[2:], self.mapping.rect.height())
        longest = max(map(len, labels), default=0)
        width = self.axis_px(_TICKS_WIDTH + 9 * max(longest - 4, 0))
        if names := self.axes["left"].names:
            widest = max(width_of(self.look, name, self.axis_size) for name in names.values())
            width = round(widest) + self.look.px(16)
        if width != self.axes["left"].fixedWidth:
            self.axes["left"].setWidth(width)
            self.plotItem.layout.activate()

    def point_at(self, hover: Hover) -> None:
        self.hover = hover
        self.redraw()

    def _set_limits(self, limits: Limits) -> None:
        self._limits = limits
        self._show_range(limits)

    def _show_range(self, limits: Limits) -> None:
        if limits != self._range:
            self._range, self._mapping = limits, None
            self.plotItem.vb.setRange(xRange=limits[:2], yRange=limits[2:], padding=0)

    def restyle(self, look: Look) -> None:
        self.look, px = look, look.px
        grown = self.axis_px
        self._set_margins()
        font = look.font(self.axis_size)
        for side, axis in self.axes.items():
            axis.spacing = px(62) if side == "bottom" else grown(34)
            axis.letters = LETTERS / self._axis_growth
            axis.setPen(pg.mkPen(look.theme.rule, width=px(1)))
            axis.setTextPen(look.theme.muted)
            axis.setStyle(tickFont=font, tickTextOffset=px(4), textFillLimits=[(0, 9)])
            axis.setStyle(hideOverlappingLabels=grown(20))  # Labels may overhang by so much.
        if self.has_axes:
            self.axes["left"].setWidth(grown(_TICKS_WIDTH))
            if self._limits:
                self._make_room_for_ticks(self._limits)
            self.axes["bottom"].setHeight(grown(23))
        self._backdrop.renew(look.theme.paper)
        self.redraw()

    def _set_margins(self) -> None:
        px = self.look.px
        grown = self.axis_px
        foot = grown(self.foot) + self._name_rise
        margins = (grown(self.side), max(px(self.head), grown(8)), grown(20), foot)
        self.plotItem.layout.setContentsMargins(*(margins if self.has_axes else (px(8),) * 4))

    @property
    def _name_rise(self) -> int:
        """Return how far above the foot the name of the bottom axis is written."""
        return self.axis_px(_NAME_LINE) if self._has_name_line else 0

    def _make_room_for_name(self) -> None:
        if (is_needed := self.needs_name_line()) != self._has_name_line:
            self._has_name_line = is_needed
            self._set_margins()
            self.plotItem.layout.activate()

    def _on_resize(self) -> None:
        self._mapping = None
        self._backdrop.renew(self.look.theme.paper)
        if self._drawable:
            self._make_room_for_name()
            self._set_limits(self.limits_for(self.frame.scene))
        self.redraw()

    # pyqtgraph's own mouse handling is replaced: it delays clicks, and hit-tests on every move.

    @contained()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.arrive()
        if self.session.hand.is_up:
            self.session.hand.press(self._place_of(event))
        else:
            self._pressed_at, self._dragging = event.position(), False
            if self._drawable:
                self.on_press(event)

    def _place_of(self, event: QMouseEvent) -> Ink:
        x, y = self.to_ink(self.mapping.data(event.position())).tolist()
        return Ink(self.objectName(), ((x, y),))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @contained()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, start = event.position(), self._pressed_at
        if not self._drawable:
            return
        if start is None and self.session.hand.is_up:
            self.session.hand.move(self._place_of(event))
        elif start is None:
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
        self.session.hand.lift()
        self.session.player.flush()
        self.on_release()

    @contained()
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._drawable:
            self.on_wheel(event.position(), event.angleDelta().y() / 120)

    @contained()
    def pinch(self, at: QPointF, growth: float) -> None:
        if self._drawable and growth > 0:
            self.on_pinch(at, growth)

    @contained()
    def leaveEvent(self, event: QEvent) -> None:
        self.session.point_at(None)
        self.session.hand.leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
