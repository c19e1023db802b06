"""What the 3-D views share: a box with named axes, which a drag turns, and a surface in it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.run.scene import FROM_ABOVE, USUAL_CAMERA, Display, Limits, Scene
from lrviz.core.words import tr
from lrviz.ui.controls import Check
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.items import Sheet
from lrviz.ui.plots.base.lettering import Labels
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.points import PointsView
from lrviz.ui.plots.space.camera import CORNERS, Camera
from lrviz.ui.plots.space.terrain import Terrain
from lrviz.ui.state.session import Session

_MARGINS = (56, 24, 42, 20)  # pixels for the labels: left, right, bottom, top
USUAL_SHAPE = 1.35  # of the floor: its width over its depth
_DEGREES = 0.35  # for each pixel of a drag
_TICKED_LENGTH = 300  # pixels, so that ticks stay the same as the box turns
_LEAST_SLANT = 0.2  # at which the upright axis is drawn
_FLOOR = CORNERS[[0, 4, 6, 2, 0]]


class Scale(NamedTuple):
    """One of the box's axes."""

    name: str
    ticks: Mapping[float, str]  # by their shares of its length


def look_from_above(session: Session, above: bool) -> None:
    session.document.show(camera=FROM_ABOVE if above else USUAL_CAMERA)
    session.turned.emit()


class SpaceView(PointsView):
    """Not a mixin beside PointsView: PySide crashes on two bases that are both widgets."""

    has_axes = False
    staging: ClassVar[tuple[str, ...]] = ()  # marks whose coming and going moves the rest
    camera: Camera  # that of the marks now on show
    _grip: tuple[QPointF, Display] | None = None

    def controls(self) -> list[QWidget]:
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        return [
            Check(
                self.session,
                tr("From above"),
                lambda frame: frame.scene.display.camera == FROM_ABOVE,
                lambda above: look_from_above(self.session, above),
                tr("Drag to turn the picture (Alt+arrows)"),
            )
        ]

    def limits_for(self, scene: Scene) -> Limits:
        rect = self.mapping.rect
        return -rect.width() / rect.height(), rect.width() / rect.height(), -1, 1

    def paced(self, route: Route | None, old: Scene) -> Route | None:
        """Slow, if the box turns or what is in it rises."""
        before, after = (
            (each.display.camera, [each.display.shows(m, self.objectName()) for m in self.staging])
            for each in (old, self.frame.scene)
        )
        if route is None or before == after:
            return route
        return route._replace(is_slow=True, awaited=("axis-names",))

    def on_drag_start(self, at: QPointF) -> None:
        self._grip = at, self.session.scene.display

    def on_drag(self, at: QPointF) -> None:
        if self._grip:
            (start, display), pace = self._grip, _DEGREES / self.look.scale
            turned = display.turned((start.x() - at.x()) * pace, (at.y() - start.y()) * pace)
            self.session.document.show(camera=turned.camera)

    def scale_of(
        self, name: str, low: float, high: float, names: Mapping[float, str] = {}
    ) -> Scale:
        """With round ticks, unless it has these `names`."""
        axis, length = self.axes["bottom"], self.look.px(_TICKED_LENGTH)
        ((step, values),) = axis.tickValues(low, high, length)
        ticks = names or dict(zip(values, axis.tickStrings(values, 1, step), strict=True))
        shares = {(value - low) / (high - low): text for value, text in ticks.items()}
        return Scale(name, {share: text for share, text in shares.items() if 0 <= share <= 1})

    def draw_box(
        self, across: Scale, along: Scale, up: Scale | None, shape: float = USUAL_SHAPE
    ) -> None:
        """First, since this aims the camera. `shape` is the floor's width over its depth."""
        rect, (turn, tilt) = self.mapping.rect, self.angles()
        margins = np.minimum(list(map(self.axis_px, _MARGINS)), 0.2 * rect.height())
        room = self.mapping.limits + margins * (1, -1, 1, -1) * 2 / rect.height()
        room[1] = max(room[1], room[0] + 0.01)
        self.camera = Camera(turn, tilt, shape, tuple(room))
        scales = across, along, up
        self.marks.keep("box", (turn, tilt, shape, scales), lambda: self._draw_box(*scales))

    def _draw_box(self, across: Scale, along: Scale, up: Scale | None) -> None:
        theme, camera = self.look.theme, self.camera
        lines = [
            *(np.array([(u, 0, 0), (u, 1, 0)]) for u in across.ticks),
            *(np.array([(0, v, 0), (1, v, 0)]) for v in along.ticks),
        ]
        self.marks.lines("grid", list(map(camera.project, lines)), faded(theme.ink, 0.1), 1)
        self.marks.line("grid", camera.project(_FLOOR), faded(theme.ink, 0.35), 1.3)
        labels = Labels()
        if up and camera.slant > _LEAST_SLANT:
            self._name_upright(up, labels)
        for axis, scale in enumerate((across, along)):
            self._name_edge(axis, scale, labels)

    def angles(self) -> tuple[float, float]:
        """The turn goes the shorter way round."""
        turn, tilt = np.radians(self.frame.scene.display.camera)
        sine, cosine, tilt = self.glide("camera", (np.sin(turn), np.cos(turn), tilt))
        return float(np.arctan2(sine, cosine)), float(tilt)

    def _pixels(self, places: Floats | Sequence[Sequence[float]]) -> Floats:
        return self.mapping.pixels(self.camera.project(places))

    def _name_upright(self, scale: Scale, labels: Labels) -> None:
        u, v, _ = _FLOOR[self.camera.project(_FLOOR)[:, 0].argmin()]
        ends = [(u, v, 0), (u, v, 1)]
        self.marks.line("grid", self.camera.project(ends), faded(self.look.theme.ink, 0.35), 1.3)
        foot, top = self._pixels(ends)
        self._label(scale.name, top, np.array([0.0, -1]), self.look.px(9), labels, is_name=True)
        for share, text in scale.ticks.items():
            self._label(text, foot + share * (top - foot), np.array([-1.0, 0]), 0, labels)

    def _name_edge(self, axis: int, scale: Scale, labels: Labels) -> None:
        """Of the floor's two edges along that axis, the nearer; or, of equals, the left."""
        edges = np.zeros((2, 2, 3))
        edges[:, 1, axis] = edges[1, :, 1 - axis] = 1
        pixels = self._pixels(edges)
        near = int((pixels.mean(axis=1) @ (-1e-3, 1)).argmax())
        (start, end), other = pixels[near], pixels[1 - near, 0]
        outwards = (end - start)[::-1] * (1, -1) / (np.hypot(*end - start) or 1)
        outwards *= -1 if outwards @ (start - other) < 0 else 1
        for share, text in scale.ticks.items():
            self._label(text, start + share * (end - start), outwards, 0, labels)
        widths = [self.marks.width_of(text, self.axis_size) for text in scale.ticks.values()]
        beyond = max(self.axis_px(22), (max(widths, default=0) + 8) * abs(outwards[0]) ** 0.5)
        self._label(scale.name, (start + end) / 2, outwards, beyond, labels, is_name=True)

    def _label(
        self, text: str, at: Floats, way: Floats, gap: float, labels: Labels, is_name: bool = False
    ) -> None:
        """Clear of `at` in that direction, unless another has its place."""
        rect, theme = self.mapping.rect, self.look.theme
        width = min(self.marks.width_of(text, self.axis_size), 0.6 * rect.width())
        size = np.array([width, self.axis_px(16)])
        is_upright = is_name and abs(way[0]) > 0.97
        size = size[::-1] if is_upright else size
        x, y = at + way * (gap + self.look.px(5)) + (2 * way).clip(-1, 1) * size / 2
        x = min(max(x, rect.left() + size[0] / 2), rect.right() - size[0] / 2)
        middle = QPointF(x, min(y, rect.bottom() - size[1] / 2))
        if is_name:  # The edge of the view may have pushed it onto the ticks.
            lower = (middle + QPointF(0, n * self.look.px(6)) for n in range(12))
            middle = labels.place(filter(rect.contains, lower), *size) or middle
        if is_name or labels.place([middle], *size):
            colour = theme.ink if is_name else theme.muted
            room = size.max() + 1
            self.marks.text(
                "axis-names",
                text,
                middle,
                0.5,
                colour=colour,
                size=self.axis_size,
                room=room,
                upright=is_upright,
            )

    def terraces(self, terrain: Terrain, levels: Floats, colours: Sequence[str]) -> list[Sheet]:
        """A colour for each gap between the levels."""
        pairs = zip(terrain.terraces(levels), colours, strict=True)
        return [Sheet(self.camera.project(xyz), starts, colour) for (xyz, starts), colour in pairs]

    def draw_wires(self, terrain: Terrain, colour: str, see_through: bool = False) -> None:
        wires = terrain.wires()
        if not see_through:
            hidden = terrain.hides(wires.reshape(-1, 3), self.camera.towards)
            wires[hidden.reshape(wires.shape[:2])] = np.nan
        self.marks.lines("surface", list(self.camera.project(wires)), colour, 1)

    def draw_on(
        self, terrain: Terrain, mark: str, lines: Sequence[Floats], colour: str, width: float
    ) -> None:
        """Lines in the cube, which are faint where the surface hides them."""
        seen, unseen = [], []
        for line in lines:
            flat, hidden = self.camera.project(line), terrain.hides(line, self.camera.towards)
            seen.append(np.where(hidden[:, None], np.nan, flat))
            unseen += [flat] if hidden.any() else []
        self.marks.lines(mark, unseen, faded(colour, 0.3), width / 2)
        self.marks.lines(mark, seen, colour, width)
