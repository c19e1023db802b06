"""The main plot: the boundary's picture, with the tools that edit it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.run.frame import Frame, Numbers
from lrviz.core.run.scene import Limits
from lrviz.core.words import tr
from lrviz.ui.containment import contained
from lrviz.ui.controls import IconButton, Toggle
from lrviz.ui.look.theme import Look
from lrviz.ui.plots.base.mapping import Mapping
from lrviz.ui.plots.base.marks import CLEAR
from lrviz.ui.plots.boundary.cases import probability_text
from lrviz.ui.plots.boundary.handles import LineHandles
from lrviz.ui.plots.boundary.picture import BoundaryPicture
from lrviz.ui.state.tools import Dab, Tool

_BRUSH = 26  # its radius, in pixels
_GRASP = 9  # pixels within which the mouse is on the boundary
_ZOOM_PER_NOTCH = 0.85
# As multiples of the data's size: what floats can tell apart, and what degree 8 can reach.
_NARROWEST, _WIDEST = 1e-12, 1e3


class BoundaryView(BoundaryPicture):
    def __init__(self, look: Look, exported: bool = False) -> None:
        super().__init__(look, exported)
        self._mouse: QPointF | None = None
        self._drag: Callable[[QPointF], None] | None = None
        self._on_line = self._other_class = False
        self._random = np.random.default_rng()
        self._flow = QTimer(self, interval=70)  # so that a still hand sprays too
        self._flow.timeout.connect(self._flow_on)

    def controls(self) -> list[QWidget]:
        fit = IconButton(self.session, "fit", tr("Fit the view (F)"))
        fit.clicked.connect(self.session.editor.fit_view)
        return [Toggle(self.session, tr("Contours"), "contours"), fit]

    def draw(self, numbers: Numbers | None) -> None:
        super().draw(numbers)
        if self._mouse is None or self.session.hand.is_up:
            return
        theme = self.look.theme
        if self.session.editor.tool.is_brush:
            centre = self.mapping.data(self._mouse)
            self.marks.spots("pointer", centre, 0, 2 * _BRUSH, CLEAR, theme.muted, 1.5)
        elif self._on_line and (handles := self._handles_at(None if self._drag else self._mouse)):
            self.marks.spots("pointer", handles.places, 0, 17, theme.paper, theme.ink, 3.5)
        elif self.tells_probabilities and self.hover is not None and not self._drag:
            at = self._mouse + QPointF(self.look.px(22), -self.look.px(20))
            at.setY(max(at.y(), self.mapping.rect.top() + self.look.px(12)))
            self.marks.text(
                "pointer", probability_text(self.frame.scene, self.followed()[0]), at, backed=True
            )

    @property
    def _points_are_fixed(self) -> bool:
        """So that a slip of the mouse does not spoil an attempt."""
        goal = self.frame.scene.goal
        return goal is not None and "points" not in goal.allowed

    def on_hover(self, at: QPointF) -> None:
        inside = self.mapping.rect.contains(at)
        self._mouse = at if inside else None
        row = self.row_at(at) if inside else None
        on_point = row is not None and not self._points_are_fixed
        self._on_line = inside and not on_point and self._handles_at(at) is not None
        movable = not self.session.editor.tool.is_brush and (on_point or self._on_line)
        self.viewport().setCursor(
            Qt.CursorShape.OpenHandCursor if movable else Qt.CursorShape.CrossCursor
        )
        self.session.point_at(self._inputs_at(at) if inside and row is None else row)
        self.redraw()

    def leaveEvent(self, event: QEvent) -> None:
        self._mouse = None
        self.redraw()
        super().leaveEvent(event)

    @contained()
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at, rect = event.position(), self.mapping.rect
        if (at.x() < rect.left() or at.y() > rect.bottom()) and not self.session.hand.is_up:
            self.session.axes_clicked.emit()
        else:
            super().mouseDoubleClickEvent(event)

    def on_press(self, event: QMouseEvent) -> None:
        self._other_class = event.button() == Qt.MouseButton.RightButton
        self._catch_up()
        at, tool = event.position(), self.session.editor.tool
        brushing = tool.is_brush and event.button() != Qt.MouseButton.MiddleButton
        if brushing and self.mapping.rect.contains(at):
            self._mouse = at
            self._drag = self._throttled(partial(self._brush, tool, object()))
            self._drag(at)
            if tool.flows:
                self._flow.start()

    def on_click(self, at: QPointF, right: bool) -> None:
        if self._drag or not self.mapping.rect.contains(at):
            return
        self._catch_up()
        if not right and (row := self.row_at(at)) is not None:
            self.session.document.show(selected=row)
        elif self._points_are_fixed:
            self.session.notices.say(tr("In this challenge the points stay as they are."))
        else:
            self.session.editor.add_points(self._inputs_at(at), self._class_at(at))

    def on_drag_start(self, at: QPointF) -> None:
        if self._drag:
            return
        editor, gesture, mapping = self.session.editor, object(), self.mapping
        self._on_line = False
        row = None if self._points_are_fixed else self.row_at(at)
        if not editor.tool.is_brush and row is not None:
            offset = QPointF(*mapping.pixels(self.places([row]))[0]) - at
            point = self.frame.scene.setup.data.x[row]
            self.session.point_at(row)
            self._drag = self._throttled(
                lambda to: editor.move_point(row, self._inputs_at(to + offset, point), gesture)
            )
        elif not editor.tool.is_brush and (handles := self._handles_at(at)):
            self._on_line, reach = True, self.look.px(2 * _GRASP)
            self._drag = self._throttled(
                lambda to: editor.set_theta(handles.dragged(at, to, reach), gesture)
            )
        else:
            self._drag = partial(self._pan, mapping, at)

    def on_drag(self, at: QPointF) -> None:
        self._mouse = at
        if self._drag:
            self._drag(at)
        self.redraw()

    def on_release(self) -> None:
        self._drag = None
        self._flow.stop()

    def on_wheel(self, at: QPointF, notches: float) -> None:
        self.on_pinch(at, _ZOOM_PER_NOTCH**-notches)

    def on_pinch(self, at: QPointF, growth: float) -> None:
        self._catch_up()
        centre = np.repeat(self.mapping.data(at), 2)
        limits = centre + (self.mapping.limits - centre) / growth
        spans = (limits[1::2] - limits[::2])[: 1 if self.one_input else 2]
        magnitudes = self.frame.scene.setup.data.magnitudes[list(self.frame.scene.slice.axes)]
        sizes = np.where(magnitudes > 0, magnitudes, 1)
        has_room = spans > _NARROWEST * sizes if growth > 1 else spans < _WIDEST * sizes
        if has_room.all():
            self._show_limits(tuple(limits.tolist()))

    def _catch_up(self) -> None:
        """Act on the scene as it is now, which a quick hand can make newer than the last frame."""
        scene = self.session.scene
        if scene is not self.frame.scene:
            same_run = scene.run is self.frame.scene.run
            numbers = self.frame.numbers if same_run else None
            self.present(Frame(scene, numbers), self.session.player.prepared)

    def _throttled(self, edit: Callable[[QPointF], None]) -> Callable[[QPointF], None]:
        return lambda at: self.session.player.throttle(partial(edit, self._kept_inside(at)))

    def _kept_inside(self, at: QPointF) -> QPointF:
        rect = self.mapping.rect
        x, y = np.clip((at.x(), at.y()), (rect.left(), rect.top()), (rect.right(), rect.bottom()))
        return QPointF(x, y)

    def _inputs_at(self, at: QPointF, onto: Floats | None = None) -> tuple[float, ...]:
        """The others are as held, or as in the point `onto`."""
        plane = self.session.scene.slice
        onto = onto if onto is not None and len(onto) == len(plane.values) else None
        return tuple(plane.lift(self.mapping.data(at)[: len(plane.axes)], onto)[0].tolist())

    def _class_at(self, at: QPointF) -> int:
        setup, chosen = self.session.scene.setup, self.session.editor.chosen
        if self.one_input and chosen in setup.modelled:  # a new class has no height yet
            levels = setup.family.outcome_classes
            k = levels[round(np.clip(self.mapping.data(at)[1], 0, 1) * (len(levels) - 1))]
            rest = [other for other in (chosen, *setup.modelled) if other != setup.model.positive]
            return rest[0] if k is None else k
        return (chosen + 1) % len(setup.data.classes) if self._other_class else chosen

    def _handles_at(self, at: QPointF | None) -> LineHandles | None:
        """Within reach of `at`, or anywhere for None. A hidden line cannot be felt for."""
        if not self.shows("boundary"):
            return None
        handles = LineHandles.of(self.frame.scene, self.mapping)
        is_far = handles and at is not None and handles.distance(at) > self.look.px(_GRASP)
        return None if is_far else handles

    def _brush(self, tool: Tool, gesture: object, at: QPointF) -> None:
        self._catch_up()
        rows = partial(self.rows_near, at, _BRUSH, np.arange(len(self.frame.scene.setup.data)))
        dab = Dab(rows, partial(self._scattered, at), self._class_at(at), gesture)
        tool.apply(self.session.editor, dab)

    def _scattered(self, at: QPointF) -> Floats:
        offsets = self._random.normal(0, self.look.px(_BRUSH) / 2, (2, 2))
        return np.array([self._inputs_at(at + QPointF(*offset)) for offset in offsets])

    def _flow_on(self) -> None:
        if self._drag and self._mouse:
            self._drag(self._mouse)

    def _pan(self, mapping: Mapping, start: QPointF, at: QPointF) -> None:
        shift = np.repeat(mapping.data(start) - mapping.data(at), 2)
        self._show_limits(tuple((mapping.limits + shift).tolist()))

    def _show_limits(self, limits: Limits) -> None:
        self.session.document.show(limits=limits)
        self._catch_up()
