"""Starting Qt, and ending it in good order."""

import ctypes
import gc
import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import shiboken6
from PySide6.QtCore import QEvent, QEventLoop, QThread, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QPixmapCache
from PySide6.QtWidgets import QApplication

from lrviz.files.lectures.reader import SUFFIX
from lrviz.files.markdown.formula_check import use_checker
from lrviz.files.opening import Opened
from lrviz.ui import preferences
from lrviz.ui.look.appearance import preferred_language
from lrviz.ui.look.language import use_language
from lrviz.ui.look.mathjax_client import mathjax
from lrviz.ui.look.typeset import fault_of
from lrviz.ui.state.notices import LOG_NAME
from lrviz.ui.storage.loading import Adjust
from lrviz.ui.window import Window

_LOG_BYTES = 1_000_000
_CACHE_KIB = 256 * 1024  # Qt's own limit is less than one slow mark takes on a projector
_FORMULAS_DELAY_MS = 1000  # after the first screen, but before anyone has chosen a lesson
_INTERRUPT_POLL_MS = 250
_open_windows: set[Window] = set()  # those in another program's event loop


class _Application(QApplication):
    lecture_opened = Signal(Path)  # macOS tells of a double click in this way

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file().lower().endswith(SUFFIX):
            self.lecture_opened.emit(Path(event.file()))
        return super().event(event)


@cache
def _application() -> QApplication:
    existing = QApplication.instance()
    if isinstance(existing, QApplication):
        return existing
    if sys.platform == "win32":  # or the task bar would show Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("lrviz")
    application = _Application(["lrviz"])
    application.setApplicationName("lrviz")
    application.setDesktopFileName("lrviz")  # by which Wayland finds the icon
    return application


def prepare(language: str | None = None) -> None:
    _application().setStyle("Fusion")
    QPixmapCache.setCacheLimit(_CACHE_KIB)
    use_checker(fault_of)
    use_language(language or preferred_language())


def open_double_clicked(window: Window) -> None:
    """Not for a start from a terminal, where macOS tells of the command's own arguments too."""
    if isinstance(application := _application(), _Application):
        application.lecture_opened.connect(window.loader.open)


def run(
    opened: Opened, adjust: Adjust | None = None, begin: Callable[[Window], None] | None = None
) -> int:
    """Until the window is closed; but where another event loop will serve it, return at once."""
    window = Window(opened, adjust)
    window.show()
    QTimer.singleShot(_FORMULAS_DELAY_MS, window, lambda: mathjax().start())
    if begin:
        begin(window)
    if QThread.currentThread().loopLevel() or _ipython_runs_qt():
        _open_windows.add(window)
        window.destroyed.connect(lambda: _open_windows.discard(window))
        window.closed.connect(lambda: QTimer.singleShot(0, lambda: window.dispose()))
        return 0
    loop = QEventLoop()
    window.closed.connect(loop.quit)
    with _guarded(window), _interruptible(window) as interrupts:
        gc.freeze()  # a full collection over all that has been imported would drop frames
        loop.exec()
        gc.unfreeze()
    window.dispose()
    if interrupts and "IPython" not in sys.modules:  # a notebook's cell just ends
        raise KeyboardInterrupt
    return 0


def _ipython_runs_qt() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return str(getattr(shell, "active_eventloop", None)).startswith("qt")


@contextmanager
def _guarded(window: Window) -> Iterator[None]:
    """An unexpected exception is logged and shown, and the lecture goes on."""
    logger, log = logging.getLogger("lrviz"), preferences.home() / LOG_NAME
    handler: logging.Handler = logging.StreamHandler()
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if log.exists() and log.stat().st_size > _LOG_BYTES else "a"
        handler = logging.FileHandler(log, mode, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger.addHandler(handler)
    hook, sys.excepthook = sys.excepthook, lambda _, error, __: window.session.notices.report(error)
    try:
        yield
    finally:
        sys.excepthook = hook
        logger.removeHandler(handler)
        handler.close()


@contextmanager
def _interruptible(window: Window) -> Iterator[list[int]]:
    """Ctrl+C, or a notebook's Interrupt, closes the window. Gives the interrupts as they come."""
    interrupts: list[int] = []
    if threading.current_thread() is not threading.main_thread():
        yield interrupts
        return

    def close_if_interrupted() -> None:
        if interrupts:
            timer.stop()
            window.quitter.close_keeping_work()

    def note(number: int, _: object) -> None:
        interrupts.append(number)
        signal.signal(signal.SIGINT, before)  # so that a second one can break a hang

    # KeyboardInterrupt cannot be raised through Qt, and a handler runs only while Python does.
    before = signal.signal(signal.SIGINT, note)
    timer = QTimer(interval=_INTERRUPT_POLL_MS)
    timer.timeout.connect(close_if_interrupted)
    timer.start()
    try:
        yield interrupts
    finally:
        shiboken6.delete(timer)
        signal.signal(signal.SIGINT, before)
