"""Presenter mode, on one screen or two, through plugging and unplugging."""

from collections.abc import Callable, Iterable
from functools import partial
from time import monotonic

import shiboken6
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from lrviz.ui import preferences
from lrviz.ui.hall.awake import Awake
from lrviz.ui.hall.projector import Blackout, Projector
from lrviz.ui.look.appearance import Appearance
from lrviz.ui.state.session import Session
from lrviz.ui.state.tools import TOOLS

_SETTLING_MS = 300  # a window manager reports other states on its way to full screen


class Presenter(QObject):
    changed = Signal()

    def __init__(
        self,
        window: QWidget,
        session: Session,
        appearance: Appearance,
        actions: Callable[[], Iterable[QAction]],
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._appearance = window, session, appearance
        self._actions = actions
        self.projector: Projector | None = None
        self.is_blank = self._is_swapped = False
        self.began = monotonic()
        self._state_before = window.windowState()
        self._awake, self._blackout = Awake(), Blackout(window)
        self._blackout.clicked.connect(self.toggle_blank)
        self._settled = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settled.timeout.connect(self._check_full_screen)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self.rearrange)
        application.screenRemoved.connect(self._lose)

    @property
    def is_on(self) -> bool:
        return self._appearance.presenting

    def toggle(self) -> None:
        if self.is_on:
            self.stop()
            return
        self._state_before, self.began = self._window.windowState(), monotonic()
        self._awake.hold()
        self._window.installEventFilter(self)
        self._session.notices.clear()
        self._arrange()

    def stop(self) -> None:
        self.is_blank = False
        self._awake.release()
        self._window.removeEventFilter(self)
        self._settled.stop()
        self._close_projector()
        self._window.setWindowState(self._state_before)
        if self._session.hand.is_up:
            self._session.editor.pick_tool(TOOLS[0])
        self._appearance.set_presenting(False)
        self._show_blank()

    def toggle_blank(self) -> None:
        self.is_blank = self.is_on and not self.is_blank
        self._show_blank()

    def swap(self) -> None:
        self._is_swapped = not self._is_swapped
        self.rearrange()

    def toggle_second_screen(self) -> None:
        preferences.toggle("second-screen")
        self.rearrange()

    def rearrange(self) -> None:
        if self.is_on:
            self._arrange()

    def shut_down(self) -> None:
        self._awake.release()
        self._settled.stop()
        self._appearance.presenting = False  # so that a change of screens finds nothing to do
        if self.projector:
            self.projector.stage.retire()
            shiboken6.delete(self.projector)
        self.projector = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            self._settled.start()
        return False

    def _check_full_screen(self) -> None:
        if self.is_on and not (self.projector or self._window).isFullScreen():
            self.stop()

    def _lose(self, screen: QScreen) -> None:
        if self.is_on:
            self._arrange(without=screen)

    def _arrange(self, without: QScreen | None = None) -> None:
        window, screens = self._window, self._screens(without)
        self._close_projector()
        if len(screens) > 1 and preferences.is_on("second-screen"):
            own, other = screens[1::-1] if self._is_swapped else screens[:2]
            self._move_window(own)
            self.projector = projector = Projector(self._session, self._appearance, other)
            projector.addActions(list(self._actions()))
            projector.installEventFilter(self)
            projector.blackout.clicked.connect(self.toggle_blank)
            projector.resized.connect(self.changed)
            projector.dismissed.connect(partial(QTimer.singleShot, 0, self, self.stop))
            projector.showFullScreen()
        else:
            window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
        self._appearance.set_presenting(True, has_projector=self.projector is not None)
        self._show_blank()
        window.activateWindow()
        window.setFocus()

    def _screens(self, without: QScreen | None) -> list[QScreen]:
        """The lecturer's own first, then the one that the window is on. Mirrors count once."""
        likely = (
            QGuiApplication.primaryScreen(),
            self._window.screen(),
            *QGuiApplication.screens(),
        )
        apart: dict[object, QScreen] = {}
        for screen in likely:
            if screen is not without:
                apart.setdefault(screen.geometry().topLeft().toTuple(), screen)
        return list(apart.values())

    def _move_window(self, screen: QScreen) -> None:
        window = self._window
        if window.screen() is not screen:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(screen)
            window.setGeometry(screen.availableGeometry())
        window.setWindowState(Qt.WindowState.WindowMaximized)

    def _close_projector(self) -> None:
        projector, self.projector = self.projector, None
        if projector:
            projector.stage.retire()
            projector.hide()
            projector.setParent(self._window)  # or Python would delete it from within its own event
            projector.deleteLater()

    def _show_blank(self) -> None:
        self._blackout.cover(self.is_blank and not self.projector)
        if self.projector:
            self.projector.blackout.cover(self.is_blank)
        self.changed.emit()
