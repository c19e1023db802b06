"""One line under the plots, for hints, endings, errors and progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from lrviz.core.explain.advice import advise, shown_status
from lrviz.core.run.frame import Frame
from lrviz.core.words import tr
from lrviz.ui.controls import IconButton, button, follow, label, literal, row, styled
from lrviz.ui.dialogs.text import TextDialog
from lrviz.ui.look.theme import Look
from lrviz.ui.state.notices import Notice, tone_of
from lrviz.ui.state.session import Session

_MOST_BUTTONS = 3


class NoticeBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.hints = True  # off while presenting
        self.faces_class = False  # then it shows only what is wrong, and work under way
        self.notice: Notice | None = None
        self._shown: object = None
        self.label = label(wrap=True)
        self.label.setAccessibleName(tr("Message"))
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.buttons = [button("", partial(self._press, i)) for i in range(_MOST_BUTTONS)]
        self._progress = QProgressBar(textVisible=False, maximum=1000)
        self._progress.setAccessibleName(tr("Progress"))
        self._dismiss = IconButton(session, "close", tr("Dismiss"), size=15)
        self._dismiss.clicked.connect(session.notices.clear)
        layout = row(self.label, self._progress, *self.buttons, self._dismiss)
        layout.setStretch(0, 1)
        layout.setContentsMargins(4, 0, 0, 0)
        self.setLayout(layout)
        # A solve that is over in a blink should not flash a message.
        self._slow_solve = QTimer(self, singleShot=True, interval=300)
        self._slow_solve.timeout.connect(self.refresh)
        session.player.began_solving.connect(self._slow_solve.start)
        session.notices.changed.connect(self.refresh)
        session.player.toggled.connect(self.refresh)
        session.tasks.worker.progressed.connect(self._show_progress)
        styled(session, self, self._restyle)
        follow(session, self, lambda frame: self.refresh())

    def refresh(self) -> None:
        notices, player = self._session.notices, self._session.player
        frame = player.frame
        solving = player.solving and not self._slow_solve.isActive()
        waiting = Notice(tr("Solving…"), ((tr("Cancel"), player.abandon),)) if solving else None
        advice = self._advice(frame) if frame and not self.faces_class else None
        is_needless = self.faces_class and notices.posted and notices.posted.tone != "warning"
        posted = None if is_needless else notices.posted
        urgent = advice if advice and advice.buttons else None
        standing = notices.standing if self.hints else None
        self.notice = notice = (
            notices.task or waiting or posted or urgent or standing or advice
        ) or Notice("")
        if self.parentWidget():
            self.setHidden(self.faces_class and not notice.text)
        texts = [text for text, _ in self._buttons_of(notice)]
        shown = (notice.text, texts, notice.tone, self._session.look, notice is notices.posted)
        if shown == self._shown:
            return
        self._shown = shown
        theme = self._session.look.theme
        colour = {"plain": theme.ink, "good": theme.good, "warning": theme.warning}[notice.tone]
        weight = 400 if notice.tone == "plain" else 600
        self.label.setStyleSheet(f"color: {colour}; font-weight: {weight}")
        self.label.setText(notice.text.partition("\n")[0][:600])
        for i, widget in enumerate(self.buttons):
            widget.setVisible(i < len(texts))
            widget.setText(literal(texts[i]) if i < len(texts) else "")
        self._dismiss.setVisible(notice is notices.posted)
        self._progress.setVisible(notice is notices.task)
        self._progress.setValue(0)

    def _advice(self, frame: Frame) -> Notice | None:
        display = frame.scene.display
        if not display.visible or (frame.numbers and not display.shows("status")):
            return None
        if advice := advise(frame):
            remedy = self._session.editor.remedy
            buttons = tuple((tr(each.value), partial(remedy, each)) for each in advice.remedies)
            return Notice(advice.text, buttons, tone_of(shown_status(frame)))
        if self.hints and frame.scene.pinned and self._session.player.playing:
            return Notice(tr("Earlier runs are dashed. Shift+P clears them."))
        is_fresh = frame.scene.run.step == 0 and not self._session.document.state.beats
        if self.hints and is_fresh and not self._session.player.playing:
            return Notice(
                tr("Press Space to run gradient descent. Click to add points; ? lists the keys.")
            )
        return None

    def _buttons_of(self, notice: Notice) -> list[tuple[str, Callable[[], None]]]:
        """Return a notice's buttons. Of several lines only the first is shown, so one lists all."""
        count = len(notice.text.split("\n"))
        show_all = (tr("Show all {count}", count=count), partial(self._list, notice.text))
        return [*notice.buttons, show_all] if count > 1 else list(notice.buttons)

    def _list(self, text: str) -> None:
        TextDialog(self.window(), tr("Messages"), text).open()

    def _press(self, index: int) -> None:
        buttons = self._buttons_of(self.notice) if self.notice else []
        if index < len(buttons):
            buttons[index][1]()

    def _show_progress(self, fraction: float) -> None:
        self._progress.setValue(round(1000 * fraction))

    def _restyle(self, look: Look) -> None:
        self.setMinimumHeight(look.px(34))
        self._progress.setFixedWidth(look.px(160))
        self.refresh()
