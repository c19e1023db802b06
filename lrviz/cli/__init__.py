"""The command line. Qt is imported only by the commands that draw."""

import io
import os
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    # lrviz works on blocks too small to share out, and idle BLAS threads would spin on a core
    # that the window needs. This must come before NumPy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from lrviz.cli import commands, options
    from lrviz.core.words import InputError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows pipes have no θ otherwise
    try:
        command, given = options.parse(sys.argv[1:] if arguments is None else arguments)
        status = commands.COMMANDS[command](given)
        sys.stdout.flush()
    except InputError as error:
        print(f"lrviz: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `lrviz fit … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
