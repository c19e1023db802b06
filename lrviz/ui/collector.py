"""Collecting Python's garbage only where that is safe.

Left to itself the collector runs at any allocation: on a worker's thread, or while Qt holds a lock
and calls into Python. If it then destroys a Qt object, the program can deadlock.
"""

import gc
from typing import ClassVar

from pyqtgraph.util.garbage_collector import GarbageCollector


class Collector:
    """While one is open, garbage is collected from the GUI thread's event loop, and by `check`."""

    _open: ClassVar[int] = 0
    _was_automatic: ClassVar[bool] = True

    def __init__(self) -> None:
        if not Collector._open:
            Collector._was_automatic = gc.isenabled()
        Collector._open += 1
        self._timed = GarbageCollector()

    def check(self) -> None:
        """For work on the GUI thread with no event loop."""
        self._timed.check()

    def close(self) -> None:
        self._timed.timer.stop()
        gc.collect()  # so that no Qt object is left for an automatic collection
        Collector._open -= 1
        if not Collector._open and Collector._was_automatic:
            gc.enable()
