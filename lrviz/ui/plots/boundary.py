"""The main canvas: the boundary's picture, with the tools that edit it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from lrviz.core.frame import Frame, Numbers
from lrviz.core.hypothesis import sigmoid
from lrviz.core.notation import equation, probability
from lrviz.core.scene import Window
from lrviz.core.words import tr
from lrviz.ui.containment import contained
from lrviz.ui.controls import IconButton, Toggle
from lrviz.ui.plots.boundary_picture import BoundaryPicture
from lrviz.ui.plots.canvas import CLEAR, Canvas, Mapping
from lrviz.ui.plots.handles import Grip
from lrviz.ui.theme import Look

_BRUSH = 26  # its radius, in pixels
_GRASP = 9  # pixels within which the mouse is on the boundary


class BoundaryView(BoundaryPicture):
    def __init__(self, look: Look, vector: bool = False) -> None:
        super().__init__(look, vector)
        self._mouse: QPointF | None = None
        self._drag: Callable[[QPointF], None] | None = None
        self._gripping = self._other_class = False
        self._random = np.random.default_rng()
        self._spraying = QTimer(self, interval=70)  # so that a still hand sprays too
        self._spraying.timeout.connect(self._spray_on)

    def controls(self) -> list[QWidget]:
        fit = IconButton(self.session, "fit", tr("Fit the view (F)"))
        fit.clicked.connect(self.session.editor.fit_view)
        return [Toggle(self.session, tr("Contours"), "contours"), fit]

    def draw(self, canvas: Canvas, numbers: Numbers | None) -> None:
        super().draw(canvas, numbers)
        if self._mouse is None:
            return
        scene, theme = self.frame.scene, self.look.theme
        with canvas.clipped():
            if self.session.editor.tool != "add":
                centre = np.array([self._mouse.toTuple()])
                canvas.stamp(centre, 0, 2 * _BRUSH, CLEAR, theme.muted, 1.5)
            elif self._gripping and (grip := Grip.of(scene, canvas)):
                canvas.markers(grip.handles, 0, 17, theme.paper, theme.ink, 3.5)
            elif numbers and self.hover is not None and not self._drag:
                h = sigmoid(scene.log_odds(self.followed()[0]))[0]
                at = self._mouse + QPointF(self.look.px(22), -self.look.px(20))
                at.setY(max(at.y(), canvas.rect.top() + self.look.px(12)))
                text = equation(f"P({scene.chosen_name[:24]})", probability(h, 3))
                canvas.text(text, at, backed=True)

    def on_hover(self, at: QPointF) -> None:
        inside = self.mapping.rect.contains(at)
        self._mouse = at if inside else None
        row = self.row_at(at) if inside else None
        self._gripping = inside and row is None and self._grip_at(at) is not None
        movable = self.session.editor.tool == "add" and (row is not None or self._gripping)
        self.viewport().setCursor(
            Qt.CursorShape.OpenHandCursor if movable else Qt.CursorShape.CrossCursor
        )
        self.session.point_at(self._inputs_at(at) if inside and row is None else row)
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._mouse = None
        self.viewport().update()
        super().leaveEvent(event)

    @contained()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self._drawable:
            return
        self._other_class = event.button() == Qt.MouseButton.RightButton
        self._catch_up()
        at, tool = event.position(), self.session.editor.tool
        brushing = tool != "add" and event.button() != Qt.MouseButton.MiddleButton
        if brushing and self.mapping.rect.contains(at):
            self._mouse = at
            self._drag = self._throttled(partial(self._brush, tool, object()))
            self._drag(at)
            if tool == "spray":
                self._spraying.start()

    def on_click(self, at: QPointF, right: bool) -> None:
        if self._drag or not self.mapping.rect.contains(at):
            return
        self._catch_up()
        if not right and (row := self.row_at(at)) is not None:
            self.session.document.show(selected=row)
        else:
            self.session.editor.add_points(self._inputs_at(at), self._class_at(at))

    def on_drag_start(self, at: QPointF) -> None:
        if self._drag:
            return
        editor, gesture, mapping = self.session.editor, object(), self.mapping
        self._gripping = False
        if editor.tool == "add" and (row := self.row_at(at)) is not None:
            offset = QPointF(*mapping.pixels(self.places([row]))[0]) - at
            self.session.point_at(row)
            self._drag = self._throttled(
                lambda to: editor.move_point(row, self._inputs_at(to + offset), gesture)
            )
        elif editor.tool == "add" and (grip := self._grip_at(at)):
            self._gripping, reach = True, self.look.px(2 * _GRASP)
            self._drag = self._throttled(
                lambda to: editor.set_theta(grip.dragged(at, to, reach), gesture)
            )
        else:
            self._drag = partial(self._pan, mapping, at)

    def on_drag(self, at: QPointF) -> None:
        self._mouse = at
        if self._drag:
            self._drag(at)
        self.viewport().update()

    def on_release(self) -> None:
        self._drag = None
        self._spraying.stop()

    def on_wheel(self, at: QPointF, notches: float) -> None:
        self._catch_up()
        centre = np.repeat(self.mapping.data(at), 2)
        window = centre + (self.mapping.window - centre) * 0.85**notches
        # Within what floats can tell apart, and what degree 8 can reach without overflow.
        spans = (window[1::2] - window[::2])[: 1 if self.one_input else 2]
        magnitudes = self.frame.scene.setup.data.magnitudes
        sizes = np.where(magnitudes > 0, magnitudes, 1)
        if (spans > 1e-12 * sizes).all() if notches > 0 else (spans < 1e3 * sizes).all():
            self._show_window(tuple(window.tolist()))

    def _catch_up(self) -> None:
        """Act on the scene as it is now, which a quick hand can make newer than the last frame."""
        scene = self.session.scene
        if scene is not self.frame.scene:
            same_run = scene.run is self.frame.scene.run
            self.present(Frame(scene, self.frame.numbers if same_run else None), self.prepared)

    def _throttled(self, edit: Callable[[QPointF], None]) -> Callable[[QPointF], None]:
        return lambda at: self.session.player.throttle(partial(edit, self._kept_inside(at)))

    def _kept_inside(self, at: QPointF) -> QPointF:
        rect = self.mapping.rect
        x, y = np.clip((at.x(), at.y()), (rect.left(), rect.top()), (rect.right(), rect.bottom()))
        return QPointF(x, y)

    def _inputs_at(self, at: QPointF) -> tuple[float, ...]:
        return tuple(self.mapping.data(at).tolist())[: len(self.session.scene.setup.data.inputs)]

    def _class_at(self, at: QPointF) -> int:
        setup, chosen = self.session.scene.setup, self.session.editor.chosen
        if self.one_input and chosen in setup.modelled:  # a new class has no height yet
            levels = setup.outcome_classes
            k = levels[round(np.clip(self.mapping.data(at)[1], 0, 1) * (len(levels) - 1))]
            rest = [other for other in (chosen, *setup.modelled) if other != setup.model.positive]
            return rest[0] if k is None else k
        return (chosen + self._other_class) % len(setup.data.classes)

    def _grip_at(self, at: QPointF) -> Grip | None:
        grip = Grip.of(self.frame.scene, self.mapping)
        return grip if grip and grip.distance(at) <= self.look.px(_GRASP) else None

    def _brush(self, tool: str, gesture: object, at: QPointF) -> None:
        editor = self.session.editor
        self._catch_up()
        if tool == "spray":
            offsets = self._random.normal(0, self.look.px(_BRUSH) / 2, (2, 2))
            points = [self._inputs_at(at + QPointF(*offset)) for offset in offsets]
            editor.add_points(points, self._class_at(at), gesture)
        else:
            rows = self.rows_near(at, _BRUSH, np.arange(len(self.frame.scene.setup.data)))
            (editor.erase if tool == "erase" else editor.relabel)(rows, gesture)

    def _spray_on(self) -> None:
        if self._drag and self._mouse:
            self._drag(self._mouse)

    def _pan(self, mapping: Mapping, start: QPointF, at: QPointF) -> None:
        shift = np.repeat(mapping.data(start) - mapping.data(at), 2)
        self._show_window(tuple((mapping.window + shift).tolist()))

    def _show_window(self, window: Window) -> None:
        self.session.document.show(window=window)
        self._catch_up()
