"""What the window has to say. It is said in a bar, never in a box that stops the lecture."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QObject, Signal

from lrviz.core.run.status import Status
from lrviz.core.words import InputError, tr
from lrviz.ui import preferences

LOG_NAME = "lrviz.log"

Tone = Literal["plain", "good", "warning"]


def tone_of(status: Status | None) -> Tone:
    if status is None:
        return "plain"
    return "good" if status is Status.CONVERGED else "warning"


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    buttons: tuple[tuple[str, Callable[[], None]], ...] = ()
    tone: Tone = "plain"


class Notices(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._logged = ""
        self.task: Notice | None = None  # work under way
        self.posted: Notice | None = None  # until the next edit or play
        self.standing: Notice | None = None  # until it is answered

    def say(self, text: str, *buttons: tuple[str, Callable[[], None]]) -> None:
        self.posted = Notice(text, buttons)
        self.changed.emit()

    def warn(self, text: str, *buttons: tuple[str, Callable[[], None]]) -> None:
        self.posted = Notice(text, buttons, "warning")
        self.changed.emit()

    def report(self, error: BaseException) -> None:
        if isinstance(error, InputError):
            text = str(error)
        else:
            if repr(error) != self._logged:  # a fault in drawing comes again with every frame
                self._logged = repr(error)
                logging.getLogger("lrviz").error("Unexpected error", exc_info=error)
            text = tr(
                "Something went wrong ({error}), but you can go on. Details are in {log}.",
                error=f"{type(error).__name__}: {error}"[:120],
                log=preferences.home() / LOG_NAME,
            )
        self.warn(text)

    def clear(self) -> None:
        if self.posted:
            self.posted = None
            self.changed.emit()

    def stand(self, notice: Notice | None) -> None:
        self.standing = notice
        self.changed.emit()

    def work(self, notice: Notice | None) -> None:
        self.task = notice
        self.changed.emit()
