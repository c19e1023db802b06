"""Keeping the screen from sleeping."""

import logging
import threading


class Awake:
    """On a thread of its own, since the desktop may be slow to answer."""

    def __init__(self) -> None:
        self._released: threading.Event | None = None

    def hold(self) -> None:
        if not self._released:
            self._released = released = threading.Event()
            threading.Thread(target=_hold, args=[released], name="lrviz awake", daemon=True).start()

    def release(self) -> None:
        if self._released:
            self._released.set()
        self._released = None


def _hold(released: threading.Event) -> None:
    from wakepy import keep

    with keep.presenting(on_fail="pass") as mode:
        if not mode.active:
            logging.getLogger("lrviz").info("This desktop has no way to keep its screen awake.")
        released.wait()
