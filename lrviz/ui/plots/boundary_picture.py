"""The points, the probability field and the decision boundary."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Indices, Labels
from lrviz.core.dataset import Dataset
from lrviz.core.features import INPUT_SYMBOLS
from lrviz.core.frame import Numbers
from lrviz.core.hypothesis import log_odds, predict, sigmoid
from lrviz.core.notation import number, short, weighted_sum
from lrviz.core.scene import PIN_NAMES, Scene, Window
from lrviz.core.words import later, tr
from lrviz.ui.plots.canvas import CLEAR, Canvas
from lrviz.ui.plots.field import Field
from lrviz.ui.plots.points import PointsView
from lrviz.ui.theme import faded

MOST_DRAWN = 10_000
MOST_RINGED = 1_500
_ALWAYS_DRAWN = 300  # the latest points, so that one just placed is seen
_CONTOURS = (0.1, 0.3, 0.7, 0.9)


class BoundaryPicture(PointsView):
    """The drawing alone; `BoundaryView` adds the mouse."""

    title = later("Decision boundary")
    head, foot, side = 34, 26, 18
    heights = (-0.2, 1.2)  # on view with one input

    @property
    def one_input(self) -> bool:
        return len(self.frame.scene.setup.data.inputs) == 1

    def window_for(self, scene: Scene) -> Window:
        left, right, bottom, top = scene.display.window
        if len(scene.setup.data.inputs) == 1:
            return left, right, *self.heights
        rect = self.mapping.rect
        if not scene.display.equal_aspect or rect.isEmpty():
            return scene.display.window
        unit = max((right - left) / rect.width(), (top - bottom) / rect.height()) / 2
        x, y, across, up = (left + right) / 2, (bottom + top) / 2, rect.width(), rect.height()
        return x - unit * across, x + unit * across, y - unit * up, y + unit * up

    def place(self, x: Floats, y: Labels) -> Floats:
        if not self.one_input:
            return x
        setup = self.frame.scene.setup
        return np.column_stack([x, setup.outcomes(y) / (len(setup.outcome_classes) - 1)])

    def shown_rows(self) -> Indices:
        return _rows_on_view(self.frame.scene.setup.data, self.mapping.window)[0]

    def marker_size(self, count: int) -> float:
        return next(
            s
            for most, s in ((40, 17), (200, 13), (800, 10), (3000, 7), (np.inf, 4.5))
            if count <= most
        )

    def draw_untrained(self, canvas: Canvas) -> None:
        self.draw(canvas, None)

    def draw(self, canvas: Canvas, numbers: Numbers | None) -> None:
        scene = self.frame.scene
        setup, theta, threshold = scene.setup, scene.run.theta, scene.display.threshold
        rows, on_view = _rows_on_view(setup.data, canvas.window)
        modelled = bool(numbers or theta.any())
        with canvas.clipped():
            field = Field(setup, theta, canvas.window)
            if modelled:
                canvas.image(field.colours(self.look, threshold))
            self.draw_grid(canvas)
            if modelled and self.one_input:  # the curve runs through the points, so goes under them
                self.draw_model(canvas, field)
            if len(rows) > 500:
                key = (setup.data, setup.model.holdout, setup.outcome_classes)
                canvas.layer("points", key, lambda layer: self.draw_points(layer, rows))
            else:
                self.draw_points(canvas, rows)
            self._draw_ghosts(canvas)
            if modelled:
                self._ring_mistakes(canvas, rows)
            if modelled and not self.one_input:
                self.draw_model(canvas, field)
            self.draw_highlights(canvas, numbers)
        if modelled:
            self._draw_equation(canvas)
        if len(rows) > MOST_RINGED:
            note = tr("Zoom in to see the mistakes ringed")
            if len(rows) < on_view:
                note = tr(
                    "A sample of {shown:,} of {count:,} points", shown=len(rows), count=on_view
                )
            corner = canvas.rect.bottomRight() - QPointF(0, self.look.px(14))
            canvas.text(note, corner, 1, colour=self.look.theme.muted, size=0.87, backed=True)

    def draw_model(self, canvas: Canvas, field: Field) -> None:
        theme, display = self.look.theme, self.frame.scene.display
        if self.one_input:
            self._draw_curves(canvas, field)
            return
        for h in _CONTOURS if display.contours else ():
            lines = field.contours(h)
            for line in lines:
                canvas.line(line, theme.muted, 1.6, dashed=True)
            if lines:  # each label at its own place along the line, so that none hides another
                longest = max(lines, key=len)
                at = canvas.point(*longest[int(len(longest) * (0.2 + 0.6 * h))])
                canvas.text(short(h), at, 0.5, size=0.93, backed=True)
        for line in field.boundaries(display.threshold):
            canvas.line(line, theme.ink, 4 if field.z.ndim == 1 else 3)

    def _draw_curves(self, canvas: Canvas, field: Field) -> None:
        setup, display, theme = self.frame.scene.setup, self.frame.scene.display, self.look.theme
        for h in _CONTOURS if display.contours else ():
            canvas.across(h, theme.muted, 1.2, dashed=True)
            canvas.text(short(h), canvas.point(canvas.window[1], h), 1, size=0.93, backed=True)
        for outcome, k in list(enumerate(setup.outcome_classes))[not setup.softmax :]:
            curve = np.column_stack([field.across, sigmoid(log_odds(field.z, outcome))])
            canvas.line(curve, self.look.colour_of(k) if setup.softmax else theme.accent, 4)
        for i, cut in enumerate(field.cuts(display.threshold)):
            canvas.upright(cut, theme.ink, 3)
            # Outside the rows of points, if there is room for it there.
            roomy = canvas.rect.height() > self.look.px(260)
            at = canvas.point(cut, ((-0.12, 1.12) if roomy else (0.3, 0.7))[i % 2])
            canvas.text(f"x = {number(cut, 4)}", at, 0.5 if roomy else -0.1, bold=True, backed=True)

    def _draw_ghosts(self, canvas: Canvas) -> None:
        scene = self.frame.scene
        ghosts = [
            (i, run)
            for i, run in enumerate(scene.pinned)
            if run.setup.data.inputs == scene.setup.data.inputs
        ]

        def draw(layer: Canvas) -> None:
            colour = self.look.theme.muted
            for i, run in ghosts:
                field = Field(run.setup, run.theta, layer.window)
                if self.one_input:
                    odds = log_odds(field.z, run.setup.chosen_outcome)
                    lines = [np.column_stack([field.across, sigmoid(odds)])]
                else:
                    lines = field.boundaries(scene.display.threshold)
                for line in lines:
                    layer.line(line, colour, 2.5, dashed=True)
                if lines:
                    longest = max(lines, key=len)
                    at = layer.point(*longest[len(longest) * (2 + i) // 11])
                    layer.text(PIN_NAMES[i], at, 0.5, colour=colour, bold=True, backed=True)

        if ghosts:
            canvas.layer("ghosts", (tuple(ghosts), scene.display.threshold), draw)

    def _ring_mistakes(self, canvas: Canvas, rows: Indices) -> None:
        scene = self.frame.scene
        if len(rows) <= MOST_RINGED:
            z = scene.scores(scene.setup.data.x[rows])
            truth = scene.setup.outcomes(scene.setup.data.y[rows])
            wrong = self.places(rows[predict(z, scene.display.threshold) != truth])
            size = 1.75 * self.marker_size(len(rows))
            colour = faded(
                self.look.theme.ink, float(np.interp(len(wrong), (15, 150), (0.9, 0.35)).round(1))
            )
            canvas.markers(wrong, 0, size, CLEAR, colour, min(size / 13, 2))

    def _draw_equation(self, canvas: Canvas) -> None:
        scene, setup = self.frame.scene, self.frame.scene.setup
        name, room = "h(x) = g", canvas.rect.width() + self.look.px(14)
        weights = scene.run.theta
        if setup.softmax:
            name = f"P({self.frame.scene.chosen_name[:24]}) ∝ exp"
            weights = weights[setup.chosen_outcome]
        # Fitted to typical weights, not to these, so that the size holds still as they change.
        typical = np.full_like(weights, -0.0111)
        for size, most in ((1.2, 6), (1.07, 6), (0.93, 6), (0.93, 5), (0.93, 4), (0.87, 3)):
            if canvas.width_of(f"{name}({weighted_sum(scene, typical, most)})", size) <= room:
                break
        at = QPointF(canvas.rect.left(), self.look.px(self.head) / 2 - 1)
        canvas.text(f"{name}({weighted_sum(scene, weights, most)})", at, size=size, room=room)

    def draw_backdrop(self, canvas: Canvas) -> None:
        data, px, rect = self.frame.scene.setup.data, self.look.px, canvas.rect
        symbols = INPUT_SYMBOLS[len(data.inputs)]
        names = [s if s == n else f"{s}: {n}" for s, n in zip(symbols, data.inputs, strict=True)]
        # The legend and the axis's name share a line. Short of room, the name gives way first.
        wanted = sum(px(28) + canvas.width_of(data.classes[k][:20], 0.93) for k in data.present)
        left, level = float(px(self.side + 10)), self.foot_level
        spare = rect.right() - left
        across = min(canvas.width_of(names[0], 0.93), max(spare - wanted, 0.3 * spare)) + 1
        self.name_axes(canvas, names[0], "h(x)" if self.one_input else names[1], room=across)
        if wanted <= rect.width() - across:
            left = rect.left()
        each = (rect.right() - across - left) / max(len(data.present), 1)
        room = None if wanted <= spare - across + 1 else each - px(22)
        for k in data.present:
            canvas.stamp(np.array([[left + px(6), level]]), k, 12, self.look.colour_of(k), CLEAR)
            name = data.classes[k][:20] if room is None or room > px(6) else ""
            used = canvas.text(name, QPointF(left + px(16), level), size=0.93, room=room)
            left += px(28) + used if room is None else each


@lru_cache(maxsize=4)
def _rows_on_view(data: Dataset, window: Window) -> tuple[Indices, int]:
    """The rows to draw, and how many are in the window."""
    inside = np.ones(len(data), dtype=bool)
    for column, low, high in zip(data.x.T, window[::2], window[1::2], strict=False):
        slack = 0.02 * (high - low)
        inside &= (column >= low - slack) & (column <= high + slack)
    rows = np.flatnonzero(inside)
    if len(rows) <= MOST_DRAWN:
        return rows, len(rows)
    # Ranked once and for all, so that the sample holds still as points come and go.
    ranks = (rows.astype(np.uint32) * np.uint32(2654435761)).astype(np.int64)
    ranks[rows >= len(data) - _ALWAYS_DRAWN] = -1
    return np.sort(rows[np.argpartition(ranks, MOST_DRAWN)[:MOST_DRAWN]]), len(rows)
