"""What only the lecturer sees, beside the live scene: the next beat, the notes and a clock."""

from time import monotonic

from PySide6.QtCore import QSize, Qt, QTime, QTimer
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from lrviz.core.words import tr
from lrviz.ui.controls import IconButton, Note, boxed, column, label, row
from lrviz.ui.hall.presenter import Presenter
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.lecture.notes import Notes
from lrviz.ui.lecture.panel import beat_text
from lrviz.ui.lecture.preview import Preview
from lrviz.ui.stage.transition import DURATION_MS
from lrviz.ui.state.session import Session

_BUTTONS = {"pointer": "pointer", "pen": "pen", "blank": "blank", "swap-screens": "swap"}
_SIDE_SHARE, _FOOT_SHARE = 0.24, 0.19  # of the window


def is_wide(window: QSize) -> bool:
    """Then the console stands beside the live scene, and else under it."""
    return window.width() >= 1.5 * window.height()


class Console(QWidget):
    def __init__(
        self,
        session: Session,
        navigator: Navigator,
        presenter: Presenter,
        actions: dict[str, QAction],
    ) -> None:
        super().__init__()
        self._session, self._navigator, self._presenter = session, navigator, presenter
        self._previewed: object = None
        self.next = Preview(session, tr("Next beat"))
        self.notes = Notes(session, largest=22)
        self.elapsed, self.clock, self.place = label(style="clock"), label(style="clock"), Note()
        self.elapsed.setAccessibleName(tr("Time taken"))
        self.clock.setAccessibleName(tr("Time of day"))
        restart = IconButton(session, "reset", tr("Restart the timer"), size=16)
        restart.clicked.connect(self._restart_timer)
        self.blank = label(tr("The screen is blank."), "alert")
        buttons = (IconButton.of(session, actions[name], icon) for name, icon in _BUTTONS.items())
        times = row(self.elapsed, restart, None, self.clock)
        self._status = boxed(column(times, self.place, row(*buttons, None), self.blank, spacing=4))

        notes = column(label(tr("Notes"), "heading"), self.notes, spacing=2)
        notes.setStretch(1, 1)
        self._layout = row(spacing=12)
        self._layout.addLayout(column(label(tr("Next"), "heading"), self.next, None, spacing=2))
        self._layout.addLayout(notes, 1)
        self._layout.addWidget(self._status)
        self.setLayout(self._layout)

        self._second = QTimer(self, interval=500)
        self._second.timeout.connect(self._show_times)
        # The preview waits for the motion to end, or it would cost that some frames.
        self._calm = QTimer(self, singleShot=True, interval=DURATION_MS + 50)
        self._calm.timeout.connect(self._show_next)
        session.document.listed.connect(self.sync)
        presenter.changed.connect(self.sync)
        session.restyled.connect(self.sync)

    def showEvent(self, event: QShowEvent) -> None:
        self._second.start()
        self._show_times()
        self.sync()

    def hideEvent(self, event: QHideEvent) -> None:
        self._second.stop()
        self._calm.stop()
        self._previewed = None

    def sync(self) -> None:
        projector, listing = self._presenter.projector, self._session.document.state.listing
        if not projector:
            return
        look = self._session.look
        window, shape = self.window().size(), projector.size()
        if is_wide(window):
            room = QSize(round(_SIDE_SHARE * window.width()), window.height())
        else:
            room = QSize(window.width(), round(_FOOT_SHARE * window.height()))
        self.next.setFixedSize(shape.scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        self._status.setFixedWidth(room.width() if is_wide(window) else look.px(230))
        directions, policies = QBoxLayout.Direction, QSizePolicy.Policy
        self._layout.setDirection(
            directions.TopToBottom if is_wide(window) else directions.LeftToRight
        )
        fixed, free = policies.Fixed, policies.Preferred
        self.setSizePolicy(*((fixed, free) if is_wide(window) else (free, fixed)))
        self.blank.setVisible(self._presenter.is_blank)
        scene = tr(
            "Scene {number} of {count}", number=listing.scene_index + 1, count=len(listing.spans)
        )
        self.place.show_text(f"{scene}   {beat_text(listing)}" if listing.beats else "")
        previewed = (listing.beats, listing.position, look.theme, projector.size())
        if previewed != self._previewed:
            self._previewed = previewed
            self.next.show_text("")
            self._calm.start()

    def _show_next(self) -> None:
        projector, lecture = self._presenter.projector, self._navigator.upcoming()
        if projector and lecture:
            self.next.show_beat(lecture.on_screen, lecture.words, projector.size())
        else:
            self.next.show_text(tr("The end"))

    def _restart_timer(self) -> None:
        self._presenter.began = monotonic()
        self._show_times()

    def _show_times(self) -> None:
        minutes, seconds = divmod(int(monotonic() - self._presenter.began), 60)
        self.elapsed.setText(f"{minutes}:{seconds:02}")
        self.clock.setText(QTime.currentTime().toString("HH:mm"))
