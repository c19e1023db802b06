"""The weights as bars and, at the optimum, how sure they are."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.explain.effects import Effects, effects
from lrviz.core.explain.notation import exponential, shortened, significant, value_in_full
from lrviz.core.run.frame import Numbers, Preparer
from lrviz.core.solver.inference import Z_95
from lrviz.core.words import later, tr
from lrviz.ui.plots.base.view import View

_LEAST_PITCH, _MOST_PITCH = 21, 96  # pixels from row to row
_LEAST_BARS = 150  # pixels across
_LEAST_REACH = 0.8  # of the bars' scale, in log-odds, so that they are seen to grow

Column = tuple[str, float, Callable[[int], str]]  # its heading, its width in pixels, and its cells


class WeightBarsView(View):
    title = later("Weights as bars")
    mark_names = ("labels", "bars", "band", "figures")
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
        setup, rect = self.frame.scene.setup, self.mapping.rect
        px, theme = self.look.px, self.look.theme
        every = [j for j, term in enumerate(setup.terms) if term]
        fitting = max(int(rect.height() / px(_LEAST_PITCH)) - 2, 1)
        if len(every) > fitting:  # then the largest come first
            sizes = np.abs(self.prepared.weights * self.prepared.units)
            every.sort(key=lambda j: -sizes[j])
        self._first = max(0, min(self._first, len(every) - fitting))
        rows = every[self._first :][:fitting]
        pitch = min(rect.height() / (len(rows) + 2), px(_MOST_PITCH))
        size = float(np.clip(min(pitch / px(30), rect.width() / px(930)), 0.93, 1.25))
        top = rect.center().y() - pitch * len(rows) / 2
        levels = [top + pitch * (i + 0.5) for i in range(len(rows))]

        names = [shortened(setup.name_of(setup.terms[j]), 26) for j in rows]
        widest = max((self.marks.width_of(name, size) for name in names), default=0)
        left, right = rect.left() + min(widest, 0.3 * rect.width()) + px(12), rect.right() - px(4)
        for name, level in zip(names, levels, strict=True):
            self.marks.text(
                "labels",
                name,
                QPointF(left - px(8), level),
                1,
                size=size,
                room=left - rect.left() - px(7),
            )
        spare = right - left - max(px(_LEAST_BARS), 0.22 * rect.width())
        for heading, width, cell in self._columns(spare / (size * self.look.scale))[::-1]:
            room = px(size * width) - px(6)
            self.marks.text(
                "labels",
                heading,
                QPointF(right, top - pitch / 2),
                1,
                colour=theme.muted,
                size=size,
                room=room,
            )
            for j, level in zip(rows, levels, strict=True):
                self.marks.text("figures", cell(j), QPointF(right, level), 1, size=size, room=room)
            right -= px(size * width)
        self._draw_bars(
            QRectF(left, top, right - left - px(6), pitch * len(rows)), rows, levels, every
        )

        note = self.prepared.heading
        if len(rows) < len(every):
            note += "   " + tr("… and {count:,} more", count=len(every) - len(rows))
        at = QPointF(rect.center().x(), top + pitch * (len(rows) + 0.5))
        self.marks.text("labels", note, at, 0.5, colour=theme.muted, size=size, room=rect.width())

    def _columns(self, room: float) -> list[Column]:
        """The most telling that fit. Room is kept for those that come at the optimum."""
        if not self.shows("figures"):
            return []
        found = self.prepared
        steps, errors = found.weights * found.units, found.errors

        def interval(j: int) -> str:
            if errors is None:
                return ""
            reach = Z_95 * errors[j] * found.units[j]
            return f"{exponential(steps[j] - reach)} – {exponential(steps[j] + reach)}"

        def weight(j: int) -> str:
            return significant(found.weights[j], 4) if found.weights[j] else "0"

        is_sure = errors is not None
        columns: dict[int, Column] = {
            3: (tr("odds ×"), 80, lambda j: exponential(steps[j])),
            2: (tr("per"), 66, lambda j: value_in_full(found.units[j])),
            4: (tr("95 % interval") if is_sure else "", 144, interval),
            0: (self.frame.scene.display.letter, 88, weight),
            1: (
                tr("std. error") if is_sure else "",
                88,
                lambda j: "" if errors is None else significant(errors[j]),
            ),
        }
        if self.frame.scene.setup.penalty.is_on or not self.shows("band"):  # then they never come
            del columns[4], columns[1]
        ends = np.cumsum([width for _, width, _ in columns.values()])
        kept = [
            place for place, end in zip(columns, ends, strict=True) if end <= max(room, ends[1])
        ]
        return [columns[place] for place in sorted(kept)]

    def _draw_bars(
        self, area: QRectF, rows: list[int], levels: list[float], every: list[int]
    ) -> None:
        """Each is the log of its odds ratio."""
        found, setup = self.prepared, self.frame.scene.setup
        px, theme = self.look.px, self.look.theme
        steps = found.weights * found.units
        reach = np.hypot(_LEAST_REACH, 1.25 * np.abs(steps[every]).max(initial=0))
        if found.errors is not None:
            ends = np.abs(steps) + Z_95 * found.errors * found.units
            reach = np.clip(ends[every].max(initial=0), reach, 2 * reach)
        thickness = 0.6 * area.height() / max(len(rows), 1)
        other = None if setup.family.row_classes else setup.family.outcome_classes[0]

        def across(step: float) -> float:
            return area.center().x() + area.width() / 2 * min(max(step / reach, -1), 1)

        for j, level in zip(rows, levels, strict=True):
            colour = self.look.colour_of(setup.model.positive if steps[j] > 0 else other)
            bar = QRectF(across(0), level - thickness / 2, across(steps[j]) - across(0), thickness)
            self.marks.box("bars", bar, colour, 0)
            if found.errors is not None:
                spread = Z_95 * found.errors[j] * found.units[j]
                low, high = across(steps[j] - spread), across(steps[j] + spread)
                self.marks.box(
                    "band", QRectF(low, level - px(1.5), high - low, 2 * px(1.5)), theme.ink, 0
                )
        at = QPointF(across(0), area.top() - px(10))
        self.marks.text(
            "labels", tr("odds × 1"), at, 0.5, colour=theme.muted, size=0.93, room=area.width()
        )
        self.marks.box(
            "bars", QRectF(across(0) - 0.75, area.top(), 1.5, area.height()), theme.muted, 0
        )
