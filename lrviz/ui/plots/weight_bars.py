"""Each input's odds ratio as a bar on a log scale and, for a fit, how sure it is."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.explain.effects import Effects, contrast_title, effects, entangled_inputs
from lrviz.core.explain.notation import exponential, short, shortened, significant
from lrviz.core.explain.standing import loose_word
from lrviz.core.run.frame import Numbers, Preparer
from lrviz.core.solver.inference import Z_95
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.table import draw_weight_notes
from lrviz.ui.plots.base.view import View

_LEAST_PITCH, _MOST_PITCH = 21, 96  # pixels from row to row
_LEAST_BARS = 150  # pixels across
_LEAST_REACH = 0.8  # of the bars' scale, in log-odds, so that they are seen to grow
_LINE = 24  # pixels, for the headings and for the scale
_UNFITTED = 0.3  # the opacity of a bar that is no estimate


class _Column(NamedTuple):
    place: int  # from the left
    heading: str
    width: float  # in pixels
    cell: Callable[[int], str]
    mark: str = "figures"


class _Scale(NamedTuple):
    """The bars' area, and the log of the odds ratio at its right edge."""

    area: QRectF
    reach: float

    def across(self, gain: float) -> float:
        return self.area.center().x() + self.area.width() / 2 * min(max(gain / self.reach, -1), 1)

    def ticks(self, spacing: float) -> dict[float, str]:
        """Return round odds ratios by their logs, at least `spacing` pixels apart if it can."""
        least = 2 * self.reach * spacing / max(self.area.width(), 1)
        decades = self.reach / math.log(10)
        powers = [
            n * 10.0**k for k in range(int(math.log10(max(decades, 1))) + 1) for n in (1, 2, 5)
        ]
        gaps = [math.log(2), math.log(5), *(math.log(10) * power for power in powers)]
        gaps = [gap for gap in gaps if gap <= self.reach]
        gap = next((gap for gap in gaps if gap >= least), gaps[-1])
        count = int(self.reach / gap)
        return {n * gap: _ratio_text(n * gap) for n in range(-count, count + 1)}


def _ratio_text(gain: float) -> str:
    decades = gain / math.log(10)
    return short(math.exp(gain), 4) if abs(decades) < 3.5 else f"1e{short(round(decades))}"


class WeightBarsView(View):
    title = later("Weights as bars")
    mark_names = ("grid", "labels", "bars", "band", "figures")
    has_axes = False
    prepared: Effects
    _first = 0  # of the rows, which scroll

    @staticmethod
    def preparer() -> Preparer:
        return effects

    def on_wheel(self, at: QPointF, notches: float) -> None:
        self._first -= round(3 * notches) or (1 if notches > 0 else -1)
        self.redraw()

    def draw(self, numbers: Numbers) -> None:
        px, found = self.look.px, self.prepared
        rect = draw_weight_notes(self, self._where_they_hold()).adjusted(0, 0, 0, -px(4))
        height = rect.height() - 2 * self.axis_px(_LINE)
        rows, left_out = self._rows(height)
        pitch = min(height / max(len(rows) + bool(left_out), 1), px(_MOST_PITCH))
        size = float(np.clip(min(pitch / px(30), rect.width() / px(930)), self.legend_size, 1.25))
        top = rect.center().y() - pitch * (len(rows) + bool(left_out)) / 2
        levels = {i: top + pitch * (place + 0.5) for place, i in enumerate(rows)}

        def write(mark: str, text: str, at: QPointF, room: float, is_muted: bool) -> None:
            colour = self.look.theme.muted if is_muted else None
            self.marks.text(mark, text, at, 1, colour=colour, size=size, room=room)

        names = {i: shortened(found.changes.each[i].name, 26) for i in rows}
        if left_out:
            names[-1] = tr("… and {count:,} more", count=left_out)
        widest = max((self.marks.width_of(name, size) for name in names.values()), default=0)
        left = rect.left() + min(widest, 0.3 * rect.width()) + px(12)
        for place, (i, name) in enumerate(names.items()):
            at = QPointF(left - px(8), top + pitch * (place + 0.5))
            write("labels", name, at, left - rect.left() - px(7), is_muted=i < 0)

        right = rect.right() - px(4)
        heads = top - self.axis_px(_LINE) / 2
        spare = right - left - max(px(_LEAST_BARS), 0.3 * rect.width())
        for column in reversed(self._columns(numbers, rows, spare / (size * self.look.scale))):
            room = px(size * column.width) - px(6)
            write("labels", column.heading, QPointF(right, heads), room, is_muted=True)
            for i, level in levels.items():
                is_estimate = numbers.is_fit and not found.changes.each[i].is_reference
                write(column.mark, column.cell(i), QPointF(right, level), room, not is_estimate)
            right -= px(size * column.width)

        area = QRectF(left + px(8), top, right - left - px(22), pitch * len(names))
        scale = _Scale(area, self._reach())
        self._draw_scale(scale, size, heads)
        for i, level in levels.items():
            self._draw_bar(numbers, scale, i, level, 0.6 * pitch)

    def _where_they_hold(self) -> str:
        if held := self.prepared.changes.held:
            return tr("Odds ratios vary from place to place. These are at {values}.", values=held)
        if entangled_inputs(self.frame.scene.setup):
            return tr("Odds ratios vary from place to place. These are for the changes shown.")
        return ""

    def _rows(self, height: float) -> tuple[list[int], int]:
        """Return the changes to show, and how many do not fit. If any, the largest come first."""
        gains = self.prepared.gains
        fitting = max(int(height / self.look.px(_LEAST_PITCH)), 2)
        if len(gains) <= fitting:
            return list(range(len(gains))), 0
        fitting -= 1
        self._first = max(0, min(self._first, len(gains) - fitting))
        order = np.argsort(-np.abs(gains), kind="stable")
        return order[self._first :][:fitting].tolist(), len(gains) - fitting

    def _columns(self, numbers: Numbers, rows: list[int], room: float) -> list[_Column]:
        """Return the most telling that fit. Room is kept for those that come with a fit."""
        found, scene = self.prepared, self.frame.scene
        changes = found.changes.each
        weights = found.contrast.rows @ np.atleast_2d(scene.run.theta)

        def is_sure(i: int) -> bool:
            return not (found.errors is None or found.is_loose[i] or changes[i].is_reference)

        def step(i: int) -> str:
            is_unsaid = changes[i].is_reference and not self.shows("figures")
            return tr("reference") if is_unsaid else changes[i].text

        def ratio(i: int) -> str:
            if changes[i].is_reference:
                return tr("reference")
            if found.changes.is_undetermined[i]:
                return tr("not determined")
            return loose_word(numbers) if found.is_loose[i] else exponential(found.gains[i])

        def interval(i: int) -> str:
            return " – ".join(map(exponential, self._ends(i))) if is_sure(i) else ""

        def weight(i: int) -> str:
            if (j := changes[i].position) is None or found.is_loose[i]:
                return ""
            return significant(weights[j], 4) if weights[j] else "0"

        def error(i: int) -> str:
            if (j := changes[i].position) is None or found.errors is None or not is_sure(i):
                return ""
            return significant(found.errors[i] / found.changes.features[i, j])

        def width_of(texts: list[str]) -> float:
            return max(map(self.marks.width_of, texts)) / self.look.scale + 18

        columns = []
        if any(steps := list(map(step, rows))):
            width = width_of([tr("change"), *steps])
            columns.append(_Column(2, tr("change"), width, step, "labels"))
        if not self.shows("figures"):
            return columns
        words = [ratio(i) for i in rows if changes[i].is_reference or found.is_loose[i]]
        columns.append(_Column(3, tr("odds ×"), width_of(["0.000000", *words]), ratio))
        needed = len(columns)
        has_errors = found.errors is not None
        will_have_errors = self.shows("band") and not scene.setup.penalty.is_on
        if will_have_errors:
            columns.append(_Column(4, tr("95 % interval") if has_errors else "", 144, interval))
        if any(change.position is not None for change in changes):
            heading = self._weight_heading()
            columns.append(_Column(0, heading, max(88, width_of([heading])), weight))
            if will_have_errors:
                columns.append(_Column(1, tr("std. error") if has_errors else "", 88, error))
        ends = np.cumsum([column.width for column in columns])
        return sorted(columns[: max(needed, int((ends <= room).sum()))])

    def _weight_heading(self) -> str:
        """Return θ or, in softmax, the difference of two classes' weights that the column holds."""
        scene, contrast = self.frame.scene, self.prepared.contrast
        letter = scene.display.letter
        if not scene.setup.family.is_redundant:
            return letter
        names = (scene.setup.outcome_names[k or 0] for k in (contrast.outcome, contrast.against))
        return " − ".join(f"{letter}({shortened(name, 10)})" for name in names)

    def _ends(self, i: int) -> tuple[float, float]:
        """Return the 95 % interval of a gain in the log-odds."""
        found = self.prepared
        assert found.errors is not None
        return found.gains[i] - Z_95 * found.errors[i], found.gains[i] + Z_95 * found.errors[i]

    def _reach(self) -> float:
        """Return how far the scale goes. A loose weight sets it only if there is no other."""
        found = self.prepared
        sizes = np.abs(found.gains)
        counts = ~found.is_loose if sizes[~found.is_loose].any() else np.ones_like(found.is_loose)
        reach = math.hypot(_LEAST_REACH, 1.25 * sizes[counts].max(initial=0))
        if found.errors is None:
            return reach
        ends = (sizes + Z_95 * found.errors)[~found.is_loose]
        return float(np.clip(1.02 * ends.max(initial=0), reach, 3 * reach))

    def _draw_scale(self, scale: _Scale, size: float, heads: float) -> None:
        px, theme, area = self.look.px, self.look.theme, scale.area
        title = contrast_title(self.frame.scene.setup, self.prepared.contrast)
        at = QPointF(area.center().x(), heads)
        room = area.width() + px(28)
        self.marks.text("labels", title, at, 0.5, colour=theme.muted, size=size, room=room)
        size = max(size, self.axis_size)
        for gain, text in scale.ticks(px(58 * size)).items():
            at = QPointF(scale.across(gain), area.bottom() + self.axis_px(_LINE) / 2)
            self.marks.text("labels", f"×{text}", at, 0.5, colour=theme.muted, size=size)
            width, colour = (1, theme.rule) if gain else (2, theme.muted)
            line = QRectF(at.x() - width / 2, area.top(), width, area.height())
            self.marks.box("grid" if gain else "labels", line, colour, 0)

    def _draw_bar(
        self, numbers: Numbers, scale: _Scale, i: int, level: float, thickness: float
    ) -> None:
        """Draw a bar in the colour of the class that gains, and its interval if it has one."""
        found, px = self.prepared, self.look.px
        gain = found.gains[i]
        if found.changes.each[i].is_reference:
            dot = QRectF(scale.across(0) - px(5), level - px(5), 2 * px(5), 2 * px(5))
            self.marks.box("labels", dot, self.look.theme.muted, px(5))
            return
        gainer = found.contrast.outcome if gain > 0 else found.contrast.against
        classes = self.frame.scene.setup.family.outcome_classes
        colour = self.look.colour_of(None if gainer is None else classes[gainer])
        if found.is_loose[i] or not numbers.is_fit:
            colour = faded(colour, _UNFITTED)
        length = scale.across(gain) - scale.across(0)
        bar = QRectF(scale.across(0), level - thickness / 2, length, thickness)
        self.marks.box("bars", bar, colour, 0)
        if abs(gain) > scale.reach:
            self._draw_tip("bars", scale, gain, level, thickness, colour)
        if found.errors is None or found.is_loose[i]:
            return
        low, high = map(scale.across, self._ends(i))
        whisker = QRectF(low, level - px(1.5), high - low, 2 * px(1.5))
        self.marks.box("band", whisker, self.look.theme.ink, 0)
        for end in self._ends(i):
            if abs(end) > scale.reach:
                self._draw_tip("band", scale, end, level, px(12), self.look.theme.ink)

    def _draw_tip(
        self, mark: str, scale: _Scale, gain: float, level: float, thickness: float, colour: str
    ) -> None:
        """Draw an arrowhead at the scale's end, for something that goes on beyond it."""
        edge = scale.across(gain)
        tip = edge + math.copysign(self.look.px(11), gain)
        corners = [(edge, level - thickness / 2), (tip, level), (edge, level + thickness / 2)]
        self.marks.areas(mark, [self.mapping.data(np.array(corners))], colour)
