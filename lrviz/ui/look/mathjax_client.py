"""Asking the process of `mathjax_server.py` to set formulas, from any thread."""

import atexit
import json
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

MOST_SECONDS = 10  # for one formula; the limits on its size should keep it far under this


class MathJax:
    """Requests are served in the order that they came, so none waits behind a whole lecture."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1, "lrviz formulas")
        self._process: subprocess.Popen[str] | None = None
        # The window often wants the very formula that a worker has just asked for.
        self._submit = lru_cache(maxsize=8)(self._queued)
        atexit.register(self._stop)

    def start(self) -> None:
        """Begin loading MathJax, without waiting for it."""
        self._queue.submit(self._running)

    def ask(self, request: dict[str, object]) -> dict[str, Any]:
        """Return the answer to a request, as `setter.js` and `formula_shapes.py` describe them."""
        return self._submit(json.dumps(request)).result()

    def _queued(self, request: str) -> Future[dict[str, Any]]:
        return self._queue.submit(self._exchange, request)

    def _exchange(self, request: str) -> dict[str, Any]:
        process = self._running()
        assert process.stdin
        assert process.stdout
        deadline = threading.Timer(MOST_SECONDS, process.kill)
        deadline.start()
        try:
            print(request, file=process.stdin, flush=True)
            answer: dict[str, Any] = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            self._stop()
            return {"error": "size"}
        finally:
            deadline.cancel()
        return answer

    def _running(self) -> subprocess.Popen[str]:
        if self._process is not None and self._process.poll() is None:
            return self._process
        self._stop()
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lrviz.ui.look.mathjax_server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            start_new_session=True,  # so that Ctrl+C in a terminal reaches only lrviz itself
        )
        if not (process.stdout and process.stdout.readline()):
            raise RuntimeError("MathJax could not be started.")
        return process

    def _stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            with suppress(OSError):
                self._process.communicate()
            self._process = None


@cache
def mathjax() -> MathJax:
    return MathJax()
