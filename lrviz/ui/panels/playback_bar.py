"""The bar along the bottom: play, step, scrub, speed, and the run's figures."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lrviz.core.explain.advice import STATUS_NAMES, shown_status
from lrviz.core.explain.notation import cost_text, percent, short
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Speed
from lrviz.core.run.step_scale import StepScale
from lrviz.core.words import tr
from lrviz.ui.containment import contained
from lrviz.ui.controls import IconButton, Slider, boxed, follow, label, row, styled
from lrviz.ui.look.theme import Look
from lrviz.ui.state.notices import tone_of
from lrviz.ui.state.session import Session

SPEEDS: tuple[Speed, ...] = ("auto", 1, 2, 5, 10, 20, 60, 200, 1000, 5000, "max")


def speed_position(speed: Speed) -> int:
    """Its place in SPEEDS, or that of the next below it."""
    if isinstance(speed, str):
        return SPEEDS.index(speed)
    return max(1, sum(not isinstance(each, str) and each <= speed for each in SPEEDS))


class Readout(QWidget):
    """A caption and a figure, in a fixed width so that nothing shifts as the figure changes."""

    def __init__(self, session: Session, name: str, captions: list[str], *widest: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(captions[0] or tr("Status"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._session, self._captions, self._widest = session, captions, widest
        self._caption = captions[0]
        self._text, self._tone, self._indent = "", "ink", 0
        styled(session, self, self._restyle)

    def text(self) -> str:
        return self._text

    def show_text(self, text: str, tone: str = "ink", caption: int = 0) -> None:
        is_shown = self._session.scene.display.shows(self.objectName())
        shown = (text, tone, self._captions[caption]) if is_shown else ("", tone, "")
        if shown != (self._text, self._tone, self._caption):
            self._text, self._tone, self._caption = shown
            self.setAccessibleDescription(text)
            self.update()

    def _restyle(self, look: Look) -> None:
        caption = max(map(QFontMetrics(look.font()).horizontalAdvance, self._captions))
        self._indent = caption + look.px(6) if caption else 0
        figure = max(map(QFontMetrics(look.font(1.2, True)).horizontalAdvance, self._widest))
        self.setFixedSize(self._indent + figure + look.px(4), look.px(30))

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        look = self._session.look
        with QPainter(self) as painter:
            painter.fillRect(QRectF(self.rect()), QColor(look.theme.window))
            painter.setFont(look.font())
            painter.setPen(QColor(look.theme.muted))
            painter.drawText(QPointF(0, look.px(21)), self._caption)
            painter.setFont(look.font(1.2, True))
            painter.setPen(QColor(getattr(look.theme, self._tone)))
            painter.drawText(QPointF(self._indent, look.px(21)), self._text)


class PlaybackBar(QWidget):
    def __init__(self, session: Session, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._session = session
        reset, back, self._play, forward = (
            IconButton.of(session, actions[name], name, size=22)
            for name in ("reset", "back", "play", "forward")
        )
        self._play.setObjectName("primary")
        self._scrub = Slider(tr("Step"), 0)
        self._scrub.valueChanged.connect(self._scrub_to)
        self._speed, self._speed_name = Slider(tr("Speed"), len(SPEEDS) - 1), label()
        self._speed.setToolTip(tr("Steps a second. Auto starts slowly, then quickens."))
        self._speed.valueChanged.connect(lambda i: session.document.show(speed=SPEEDS[i]))
        self._speed_name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._speed_shown: Speed | None = None
        self._step = Readout(session, "step", [tr("step")], "000,000")
        self._cost = Readout(session, "J", ["J"], "0.00e−0")
        self._accuracy = Readout(session, "accuracy", [tr("accuracy"), tr("train acc.")], ">00.0 %")
        self._running = tr("Running"), tr("Paused"), tr("Ready")
        words = (*self._running, *map(tr, STATUS_NAMES.values()))
        self._status = Readout(session, "status", [""], *words)

        buttons = row(reset, back, self._play, forward, spacing=2)
        controls = row(buttons, self._scrub, row(self._speed_name, self._speed), spacing=14)
        controls.setStretch(1, 1)
        transport = boxed(controls)
        layout = row(
            transport, None, self._step, self._cost, self._accuracy, self._status, spacing=14
        )
        layout.setStretch(0, 1000)
        self.setLayout(layout)
        self.setMinimumWidth(1)
        session.player.toggled.connect(self._on_toggle)
        styled(session, self, self._restyle)
        follow(session, self, self._sync)

    def _restyle(self, look: Look) -> None:
        self._play.setMinimumWidth(look.px(56))
        self._speed.setFixedWidth(look.px(84))
        self._speed_name.setFixedWidth(look.px(96))
        self._on_toggle()

    def _on_toggle(self) -> None:
        self._play.set_icon("pause" if self._session.player.playing else "play")
        if frame := self._session.player.frame:
            self._show_status(frame)

    def _scrub_to(self, place: int) -> None:
        scene = self._session.scene
        step = round(float(StepScale.of(scene.run, scene.pinned).steps(place)))
        self._session.player.seek(min(step, scene.run.last))

    def _sync(self, frame: Frame) -> None:
        run, numbers, speed = frame.scene.run, frame.numbers, frame.scene.display.speed
        here, end = StepScale.of(run, frame.scene.pinned).places([run.step, run.last]).tolist()
        most = math.ceil(end)
        self._scrub.show_value(round(here) if here < end else most, most)
        self._step.show_text(f"{run.step:,}" if run.step < 10**6 else f"{run.step / 1e6:.3f}M")
        self._cost.show_text(cost_text(numbers.cost) if numbers else "–")
        held_out = bool(frame.scene.setup.model.holdout)
        self._accuracy.show_text(
            percent(numbers.accuracy) if numbers else "–", caption=1 if held_out else 0
        )
        self._show_status(frame)
        if speed != self._speed_shown:
            self._speed_shown = speed
            if isinstance(speed, str):
                name = tr("flat out") if speed == "max" else tr("auto speed")
            else:
                name = tr("{speed} / s", speed=short(speed))
            self._speed.show_value(speed_position(speed))
            self._speed_name.setText(name)

    def _show_status(self, frame: Frame) -> None:
        running, paused, ready = self._running
        if not frame.numbers:
            self._status.show_text("")
        elif (status := shown_status(frame)) is None:
            idle = paused if frame.scene.run.step else ready
            self._status.show_text(running if self._session.player.playing else idle, "muted")
        else:
            self._status.show_text(tr(STATUS_NAMES[status]), tone_of(status))
