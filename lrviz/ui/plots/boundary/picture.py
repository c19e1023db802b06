"""The points, the probability field and the decision boundary."""

from functools import lru_cache, partial
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.arrays import Floats, Indices, Labels
from lrviz.core.explain.notation import equation, probability, short, significant, weighted_sum
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.features import INPUT_SYMBOLS
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import PIN_NAMES, Display, Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.marks import CLEAR
from lrviz.ui.plots.base.points import PointsView
from lrviz.ui.plots.boundary.field import Field

MOST_DRAWN = 10_000
MOST_RINGED = 1_500
_ALWAYS_DRAWN = 300  # the latest points, so that one just placed is seen
_MOST_UNCACHED = 500  # points
_SCATTERING = np.uint32(2654435761)  # 2³² over the golden ratio: its multiples spread evenly
_CONTOURS = (0.1, 0.3, 0.7, 0.9)
_EQUATION_FORMS = ((1.2, 6), (1.07, 6), (0.93, 6), (0.93, 5), (0.93, 4), (0.87, 3))  # (size, terms)
_MARKER_SIZES = ((40, 17), (200, 13), (800, 10), (3000, 7), (np.inf, 4.5))  # (most points, pixels)


class BoundaryPicture(PointsView):
    """The drawing alone; `BoundaryView` adds the mouse."""

    title = later("Decision boundary")
    mark_names: ClassVar[tuple[str, ...]] = (
        "field",
        "grid",
        "curve",
        "points",
        "pins",
        "mistakes",
        "contours",
        "boundary",
        "cases",
        "batch",
        "focus",
        "pointer",
        "equation",
        "legend",
    )
    clipped = True
    head, foot, side = 34, 26, 18
    heights = (-0.2, 1.2)  # on view with one input

    @property
    def one_input(self) -> bool:
        return len(self.frame.scene.setup.data.inputs) == 1

    def limits_for(self, scene: Scene) -> Limits:
        left, right, bottom, top = scene.display.limits
        if len(scene.setup.data.inputs) == 1:
            return left, right, *self.heights
        rect = self.mapping.rect
        if not scene.display.equal_aspect or rect.isEmpty():
            return scene.display.limits
        unit = max((right - left) / rect.width(), (top - bottom) / rect.height()) / 2
        x, y, across, up = (left + right) / 2, (bottom + top) / 2, rect.width(), rect.height()
        return x - unit * across, x + unit * across, y - unit * up, y + unit * up

    def input_limits(self, scene: Scene, own: Limits) -> Limits:
        return own

    def is_titled(self, display: Display) -> bool:
        return super().is_titled(display) and display.shows("boundary", self.objectName())

    def hideable(self) -> list[str]:
        idle = () if self.one_input else ("curve",)
        return [name for name in super().hideable() if name not in idle]

    def place(self, x: Floats, y: Labels) -> Floats:
        if not self.one_input:
            return x
        setup = self.frame.scene.setup
        return np.column_stack(
            [x, setup.family.outcomes(y) / (len(setup.family.outcome_classes) - 1)]
        )

    def shown_rows(self) -> Indices:
        return _rows_on_view(self.frame.scene.setup.data, self.mapping.limits)[0]

    def marker_size(self, count: int) -> float:
        return next(size for most, size in _MARKER_SIZES if count <= most)

    def draw_untrained(self) -> None:
        self.draw(None)

    def draw(self, numbers: Numbers | None) -> None:
        scene = self.frame.scene
        setup, theta, limits = scene.setup, scene.run.theta, self.mapping.limits
        rows, on_view = _rows_on_view(setup.data, limits)
        key = (setup.data, setup.model.holdout, setup.family.outcome_classes)
        is_slow = len(rows) > _MOST_UNCACHED
        self.marks.keep("grid", (), self.draw_grid)  # over the field, so not with the still marks
        self.marks.keep("points", key, partial(self.draw_points, rows), cached=is_slow)
        self.marks.keep(
            "pins", (scene.pinned, scene.display.threshold, setup.data.inputs), self._draw_pins
        )
        if (numbers or theta.any()) and scene.display.shows_model:
            field = Field(setup, theta, limits, scene.display.threshold)
            self.marks.image("field", field.colours(self.look))
            self._ring_mistakes(rows)
            self.draw_model(field)
            self._draw_equation()
        if scene.typed_cases:
            self._draw_typed_cases()
        self.draw_highlights(numbers)
        if len(rows) < on_view or (numbers and len(rows) > MOST_RINGED):
            self.marks.keep("notice", setup.data, partial(self._note_crowd, len(rows), on_view))

    @property
    def tells_probabilities(self) -> bool:
        """Not while the class is still to guess where the model lies."""
        shows = partial(self.frame.scene.display.shows, view=self.objectName())
        is_shown = shows("field") or shows("boundary") or (self.one_input and shows("curve"))
        return is_shown and self.frame.numbers is not None

    def probability_text(self, x: Floats) -> str:
        scene = self.frame.scene
        h = sigmoid(scene.log_odds(x))[0]
        return equation(f"P({scene.chosen_name[:24]})", probability(h, 3))

    def _draw_typed_cases(self) -> None:
        scene, tells = self.frame.scene, self.tells_probabilities
        places = cases = scene.cases
        if self.one_input:
            heights = sigmoid(scene.log_odds(cases)) if tells else np.full(len(cases), 0.5)
            places = np.column_stack([cases, heights])
        self.draw_cases(places)
        rect, accent = self.mapping.rect, self.look.theme.accent
        for case, place in zip(cases, places, strict=True):
            if rect.contains(at := self.mapping.point(*place)):
                answer = self.probability_text(case[None]) if tells else "?"
                text = f"({', '.join(map(short, case))}):  {answer}"
                at = self._clearest(at, self.marks.width_of(text, bold=True))
                room = rect.width() - 12
                self.marks.text(
                    "cases", text, at, 0.5, colour=accent, bold=True, room=room, backed=True
                )

    def _clearest(self, beside: QPointF, width: float) -> QPointF:
        """The middle of a label there that is on the plot, and covers the fewest points."""
        px, points = self.look.px, self.mapping.pixels(self.places(self.shown_rows()))
        aside, rise = width / 2 + px(20), px(27)
        shifts = [(0, -rise), (0, rise), (aside, 0), (-aside, 0)]
        shifts += [(across * width / 2, up * rise) for across in (1, -1) for up in (-1, 1)]

        def harm(at: QPointF) -> tuple[bool, int]:
            label = QRectF(at.x() - width / 2, at.y() - px(11), width, px(22))
            covered = (np.abs(points - (at.x(), at.y())) < (width / 2 + px(8), px(16))).all(axis=1)
            return not self.mapping.rect.contains(label), int(covered.sum())

        return min((beside + QPointF(*shift) for shift in shifts), key=harm)

    def _note_crowd(self, shown: int, on_view: int) -> None:
        note = tr("Zoom in to see the mistakes ringed")
        if shown < on_view:
            note = tr("A sample of {shown:,} of {count:,} points", shown=shown, count=on_view)
        corner = self.mapping.rect.bottomRight() - QPointF(0, self.look.px(14))
        muted = self.look.theme.muted
        self.marks.text("notice", note, corner, 1, colour=muted, size=0.87, backed=True)

    def draw_model(self, field: Field) -> None:
        theme, display = self.look.theme, self.frame.scene.display
        if self.one_input:
            self._draw_curves(field)
            return
        for h in _CONTOURS if display.contours else ():
            lines = field.contours(h)
            self.marks.lines("contours", lines, theme.muted, 1.6, dashed=True)
            if lines:  # each label at its own place along the line, so that none hides another
                longest = max(lines, key=len)
                at = self.mapping.point(*longest[int(len(longest) * (0.8 - 0.6 * h))])
                self.marks.text("contours", short(h), at, 0.5, size=0.93, backed=True)
        width = 3 if self.frame.scene.setup.family.row_classes else 4
        self.marks.lines("boundary", field.boundaries(), theme.ink, width)

    def _draw_curves(self, field: Field) -> None:
        setup, display, theme = self.frame.scene.setup, self.frame.scene.display, self.look.theme
        for h in _CONTOURS if display.contours else ():
            self.marks.across("contours", h, theme.muted, 1.2, dashed=True)
            self.marks.text(
                "contours",
                short(h),
                self.mapping.point(self.mapping.limits[1], h),
                1,
                size=0.93,
                backed=True,
            )
        colours = dict(enumerate(map(self.look.colour_of, setup.family.row_classes)))
        for outcome, colour in (colours or {setup.family.chosen_outcome: theme.accent}).items():
            self.marks.line("curve", field.curve(outcome), colour, 4)
        for i, cut in enumerate(field.cuts()):
            self.marks.upright("boundary", cut, theme.ink, 3)
            # Outside the rows of points, if there is room for it there.
            roomy = self.mapping.rect.height() > self.look.px(260)
            at = self.mapping.point(cut, ((-0.12, 1.12) if roomy else (0.3, 0.7))[i % 2])
            self.marks.text(
                "boundary",
                f"x = {significant(cut, 4)}",
                at,
                0.5 if roomy else -0.1,
                bold=True,
                backed=True,
            )

    def _draw_pins(self) -> None:
        scene = self.frame.scene
        for i, (run, colour) in enumerate(zip(scene.pinned, self.look.theme.pins, strict=False)):
            if run.setup.data.inputs != scene.setup.data.inputs:
                continue
            field = Field(run.setup, run.theta, self.mapping.limits, scene.display.threshold)
            chosen = run.setup.family.chosen_outcome
            if lines := [field.curve(chosen)] if self.one_input else field.boundaries():
                self.marks.lines("pins", lines, colour, 3, dashed=True)
                longest = max(lines, key=len)
                at = self.mapping.point(*longest[len(longest) * (9 - i) // 11])
                self.marks.text(
                    "pins", PIN_NAMES[i], at, 0.5, colour=colour, bold=True, backed=True
                )

    def _ring_mistakes(self, rows: Indices) -> None:
        scene, data = self.frame.scene, self.frame.scene.setup.data
        if len(rows) <= MOST_RINGED:
            truth = scene.setup.family.outcomes(data.y[rows])
            wrong = self.places(rows[scene.predict(data.x[rows]) != truth])
            size = 1.75 * self.marker_size(len(rows))
            colour = faded(
                self.look.theme.ink, float(np.interp(len(wrong), (15, 150), (0.9, 0.35)).round(1))
            )
            self.marks.spots("mistakes", wrong, 0, size, CLEAR, colour, min(size / 13, 2))

    def _equation(self, weights: Floats, most_terms: int) -> str:
        scene = self.frame.scene
        name = scene.setup.family.wording.equation.format(name=scene.chosen_name[:24])
        return f"{name}({weighted_sum(scene, weights, most_terms)})"

    def _fit_equation(self) -> None:
        """To typical weights, not to the present ones, so that it holds still as they change."""
        typical = np.full(len(self.frame.scene.setup.terms), -0.0111)
        room = self.mapping.rect.width() + self.look.px(14)
        for size, most_terms in _EQUATION_FORMS:
            self._equation_form = size, most_terms, room
            if self.marks.width_of(self._equation(typical, most_terms), size) <= room:
                break

    def _draw_equation(self) -> None:
        scene, (size, most_terms, room) = self.frame.scene, self._equation_form
        text = self._equation(scene.setup.family.chosen_row(scene.run.theta), most_terms)
        at = QPointF(self.mapping.rect.left(), self.look.px(self.head) / 2 - 1)
        self.marks.text("equation", text, at, size=size, room=room)

    def draw_still(self) -> None:
        self._fit_equation()
        data, px, rect = self.frame.scene.setup.data, self.look.px, self.mapping.rect
        symbols = INPUT_SYMBOLS[len(data.inputs)]
        names = [s if s == n else f"{s}: {n}" for s, n in zip(symbols, data.inputs, strict=True)]
        # The legend and the axis's name share a line. Short of room, the name gives way first.
        wanted = sum(px(28) + self.marks.width_of(data.classes[k][:20], 0.93) for k in data.present)
        left, level = float(px(self.side + 10)), self.foot_level
        spare = rect.right() - left
        across = min(self.marks.width_of(names[0], 0.93), max(spare - wanted, 0.3 * spare)) + 1
        self.name_axes(names[0], "h(x)" if self.one_input else names[1], room=across)
        if wanted <= rect.width() - across:
            left = rect.left()
        each = (rect.right() - across - left) / max(len(data.present), 1)
        room = None if wanted <= spare - across + 1 else each - px(22)
        for k in data.present:
            self.marks.swatch("legend", QPointF(left + px(6), level), k)
            name = data.classes[k][:20] if room is None or room > px(6) else ""
            used = self.marks.text(
                "legend", name, QPointF(left + px(16), level), size=0.93, room=room
            )
            left += px(28) + used if room is None else each


@lru_cache(maxsize=4)
def _rows_on_view(data: Dataset, limits: Limits) -> tuple[Indices, int]:
    """The rows to draw, and how many are on view."""
    inside = np.ones(len(data), dtype=bool)
    for column, low, high in zip(data.x.T, limits[::2], limits[1::2], strict=False):
        slack = 0.02 * (high - low)
        inside &= (column >= low - slack) & (column <= high + slack)
    rows = np.flatnonzero(inside)
    if len(rows) <= MOST_DRAWN:
        return rows, len(rows)
    # Ranked once and for all, so that the sample holds still as points come and go.
    ranks = (rows.astype(np.uint32) * _SCATTERING).astype(np.int64)
    ranks[rows >= len(data) - _ALWAYS_DRAWN] = -1
    return np.sort(rows[np.argpartition(ranks, MOST_DRAWN)[:MOST_DRAWN]]), len(rows)
