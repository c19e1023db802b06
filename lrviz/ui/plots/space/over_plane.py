"""A 3-D view whose floor is the main plot's plane, with the points above it."""

from functools import lru_cache

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels, spread
from lrviz.core.explain.notation import shortened
from lrviz.core.model.features import Terms, expand
from lrviz.core.model.slice import Slice
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Limits, Scene, spans_of
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.on_slice import rows_on_view
from lrviz.ui.plots.base.points import SAMPLE
from lrviz.ui.plots.space.base import USUAL_SHAPE, Scale, SpaceView
from lrviz.ui.plots.space.camera import in_unit_square
from lrviz.ui.plots.space.terrain import unit_mesh

SIDE = 49  # samples along the floor
_SHAPES = (0.6, 1.7)  # of the floor


@lru_cache(maxsize=3)
def floor_features(terms: Terms, plane: Slice, limits: Limits) -> Floats:
    """At each of the floor's samples. With one axis, nothing changes along the other."""
    places = unit_mesh(SIDE).reshape(2, -1).T * spans_of(limits) + limits[::2]
    return expand(terms, plane.lift(places[:, : len(plane.axes)]))


class OverPlaneView(SpaceView):
    def heights(self, x: Floats, y: Labels) -> Floats:
        """Of the points, from 0 to 1."""
        raise NotImplementedError

    def route_from(self, old: Scene, limits: Limits) -> Route | None:
        return self.paced(super().route_from(old, limits), old)

    def shown_rows(self) -> Indices:
        plane = self.frame.scene.slice
        rows = rows_on_view(plane.data, plane.axes, self.frame.scene.display.limits)[0]
        return rows[spread(len(rows), SAMPLE)]

    def in_cube(self, x: Floats, y: Labels) -> Floats:
        scene = self.frame.scene
        along = scene.slice.project(x)
        floor = in_unit_square(along[:, [0, -1]], scene.display.limits)
        floor[:, 1] = floor[:, 1] if along.shape[1] > 1 else 0.5
        return np.column_stack([floor, self.heights(x, y)])

    def place(self, x: Floats, y: Labels) -> Floats:
        return self.camera.project(self.in_cube(x, y))

    def draw_floor(self, up: Scale | None) -> None:
        plane, display = self.frame.scene.slice, self.frame.scene.display
        across, along, *_ = (
            *(
                self.scale_of(shortened(plane.data.inputs[j], 30), *ends, self.level_names(j))
                for j, ends in zip(
                    plane.axes, (display.limits[:2], display.limits[2:]), strict=False
                )
            ),
            Scale("", {}),
        )
        width, depth = spans_of(display.limits)
        is_true = display.equal_aspect and len(plane.axes) > 1
        self.draw_box(
            across, along, up, float(np.clip(width / depth, *_SHAPES)) if is_true else USUAL_SHAPE
        )
        self.note_sample()
        if plane.held:
            self.marks.keep("slice", plane, self.say_what_is_held)

    def draw_untrained(self) -> None:
        self.draw(None)

    def draw(self, numbers: Numbers | None) -> None:
        raise NotImplementedError
