"""The model on the plane: its probability field and its decision boundary."""

from functools import partial
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Labels, Mask
from lrviz.core.explain.notation import (
    short,
    significant,
    weighted_sum,
)
from lrviz.core.model.slice import Slice
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import PIN_NAMES, Display
from lrviz.core.run.trace import Run
from lrviz.core.solver.inference import Uncertainty
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base import lettering
from lrviz.ui.plots.boundary.cases import draw_typed_cases
from lrviz.ui.plots.boundary.field import Field
from lrviz.ui.plots.boundary.plane import PlanePicture
from lrviz.ui.plots.boundary.rings import Rings, draw_rings
from lrviz.ui.plots.boundary.workings import draw_workings

_CONTOURS = (0.1, 0.3, 0.7, 0.9)
_EQUATION_FORMS = ((1.2, 6), (1.07, 6), (0.93, 6), (0.93, 5), (0.93, 4), (0.87, 3))  # (size, terms)
_BAND_SAMPLES = 200
_OTHER_SHARES = (0.12, 0.88, 0.4, 0.6, 0.04, 0.96)  # along a line, for a name whose place is taken


class BoundaryPicture(PlanePicture):
    """The drawing alone; `BoundaryView` adds the mouse."""

    title = later("Decision boundary")
    mark_names: ClassVar[tuple[str, ...]] = (
        "field",
        "grid",
        "band",
        "likelihoods",
        "residuals",
        "curve",
        "points",
        "pins",
        "mistakes",
        "contours",
        "boundary",
        "pull",
        "weight-arrow",
        "cases",
        "batch",
        "focus",
        "pointer",
        "slice",
        "equation",
        "legend",
    )

    def is_titled(self, display: Display) -> bool:
        return super().is_titled(display) and display.shows("boundary", self.objectName())

    def hideable(self) -> list[str]:
        idle = () if self.one_input else ("curve",)
        return [name for name in super().hideable() if name not in idle]

    @property
    def tells_probabilities(self) -> bool:
        """Not while the class is still to guess where the model lies."""
        shows = self.shows
        is_shown = shows("field") or shows("boundary") or (self.one_input and shows("curve"))
        return is_shown and self.frame.numbers is not None

    def field_of(self, run: Run, plane: Slice) -> Field:
        return Field(
            run.setup, run.theta, plane, self.mapping.limits, self.frame.scene.display.threshold
        )

    def draw_untrained(self) -> None:
        self.draw(None)

    def draw(self, numbers: Numbers | None) -> None:
        scene, (rows, on_view) = self.frame.scene, self.on_view
        self.draw_data()
        if scene.pinned:
            self.marks.keep(
                "pins", (scene.pinned, scene.display.threshold, scene.slice), self._draw_pins
            )
        lone = self.lone_rows
        note = ""
        if (numbers or scene.run.theta.any()) and scene.display.shows_model:
            field = self.field_of(scene.run, scene.slice)
            self.marks.image("field", field.colours(self.look))
            note = self._ring_mistakes()
            self._draw_levels()
            self.draw_model(field)
            self._draw_equation()
            if scene.display.extras and numbers:
                draw_workings(self, field)
        if numbers and numbers.uncertainty and self.one_input:
            draw = partial(self._draw_band, numbers.uncertainty)
            self.marks.keep("band", (numbers.uncertainty, scene.slice), draw)
        if scene.typed_cases:
            draw_typed_cases(self, self.tells_probabilities)
        self.draw_highlights(numbers)
        shown = len(rows) if len(lone) else on_view  # a pile counts every point
        note = note if numbers and self.shows("mistakes") else ""
        if shown < on_view:
            note = tr("A sample of {shown:,} of {count:,} points", shown=shown, count=on_view)
        if note:
            self.marks.keep("notice", (note, self.one_input), partial(self._draw_note, note))

    def _draw_band(self, uncertainty: Uncertainty) -> None:
        across = np.linspace(*self.mapping.limits[:2], _BAND_SAMPLES)
        low, high = uncertainty.interval(self.frame.scene.slice.lift(across))
        outline = np.column_stack([np.append(across, across[::-1]), np.append(low, high[::-1])])
        setup = self.frame.scene.setup
        colour = (
            self.look.colour_of(setup.model.positive)
            if setup.family.row_classes
            else self.look.theme.accent
        )
        self.marks.area("band", outline, faded(colour, 0.2))

    def _draw_levels(self) -> None:
        """With a category held, a thinner line for each of its other levels; and all are named."""
        scene, plane, theme = self.frame.scene, self.frame.scene.slice, self.look.theme
        if plane.by is None or scene.setup.family.row_classes:
            return
        mark, levels = "curve" if self.one_input else "boundary", plane.data.levels[plane.by]
        labels = lettering.Labels()
        for level in range(len(levels)):
            lines, is_held = (
                self._lines_of(scene.run, plane.at_level(level)),
                level == plane.values[plane.by],
            )
            colour = (theme.accent if self.one_input else theme.ink) if is_held else theme.muted
            if not is_held:
                self.marks.lines(mark, lines, colour, 2.5)
            name = plane.data.level_title(plane.by, level)
            shares = ((level + 1) / (len(levels) + 1), *_OTHER_SHARES) if lines else ()
            places = (self._along(max(lines, key=len), share) for share in shares)
            if at := labels.place(places, self.marks.width_of(name) + 10, self.look.px(22)):
                self.marks.text(
                    mark,
                    name,
                    at,
                    0.5,
                    colour=colour,
                    size=0.93,
                    bold=is_held,
                    backed=True,
                )

    def _along(self, line: Floats, share: float) -> QPointF:
        """So far along a boundary, or so far up a curve."""
        index = int(share * len(line))
        if self.one_input:
            heights = line[:, 1]
            index = int(np.abs(heights - heights.min() - share * np.ptp(heights)).argmin())
        return self.mapping.point(*line[index])

    def _lines_of(self, run: Run, plane: Slice) -> list[Floats]:
        field = self.field_of(run, plane)
        return (
            [field.curve(run.setup.family.chosen_outcome)] if self.one_input else field.boundaries()
        )

    def _draw_note(self, note: str) -> None:
        rect, inset = self.mapping.rect, QPointF(0, self.look.px(12))
        corner = rect.topRight() + inset if self.one_input else rect.bottomRight() - inset
        muted = self.look.theme.muted
        size = 0.93 * self.legend_size
        self.marks.text("notice", note, corner, 1, colour=muted, size=size, backed=True)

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
            if self.axes["bottom"].names:  # between two levels
                continue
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
            own, data = run.setup.data, scene.setup.data
            is_alike = (own.inputs, own.categories) == (data.inputs, data.categories)
            if is_alike and (lines := self._lines_of(run, scene.slice)):
                self.marks.lines("pins", lines, colour, 3, dashed=True)
                longest = max(lines, key=len)
                at = self.mapping.point(*longest[len(longest) * (9 - i) // 11])
                self.marks.text(
                    "pins", PIN_NAMES[i], at, 0.5, colour=colour, bold=True, backed=True
                )

    def _ring_mistakes(self) -> str:
        scene = self.frame.scene

        def is_wrong(x: Floats, y: Labels) -> Mask:
            wrong: Mask = scene.predict(x) != scene.setup.family.outcomes(y)
            return wrong

        return draw_rings(self, Rings("mistakes", self.look.theme.ink, 1.75, 2), is_wrong)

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
        super().draw_still()
