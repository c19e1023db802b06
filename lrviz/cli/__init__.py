"""The command line. Qt is imported only by the commands that draw."""

import errno
import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager


def main(arguments: Sequence[str] | None = None) -> int:
    # lrviz works on blocks too small to share out, and idle BLAS threads would spin on a core
    # that the window needs. This must come before NumPy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # as in `lrviz fit … | head`, which Windows calls invalid
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            raise
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 0


@contextmanager
def importing() -> Iterator[None]:
    """Imports make much and free little, so a search for garbage meanwhile is time lost."""
    usual = gc.get_threshold()
    gc.set_threshold(0)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*usual)


def start_formulas_for(name: str | None) -> None:
    """Have MathJax load while Qt does, if the file or lesson of this name is a lecture."""
    from lrviz.files.opening import names_a_lecture
    from lrviz.ui.look.mathjax_client import mathjax

    if name and names_a_lecture(name):
        mathjax().start()


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # as under pythonw
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):  # Windows' pipes have no θ otherwise
            stream.reconfigure(encoding="utf-8", errors="replace")


def _run(arguments: Sequence[str]) -> int:
    with importing():
        from lrviz.cli import commands
        from lrviz.cli.arguments import parse
        from lrviz.core.words import InputError

    try:
        command, given = parse(arguments)
        return commands.COMMANDS[command](given)
    except InputError as error:
        print(f"lrviz: {error}", file=sys.stderr)
        return 2
    finally:
        gc.unfreeze()
        sys.stdout.flush()
