"""Messages that were written for the command line, as a caller in Python needs them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from lrviz.core.words import InputError

_SWITCHES = {"--no-scale": "scale=False", "--all": "all=True", "--ungrouped": "ungrouped=True"}
_OPTION = re.compile(r"(?<![\w“-])--(?:(optimizer|mode|decimal) (\w+)|([a-z][\w-]*))")


def _as_keyword(option: re.Match[str]) -> str:
    return f'{option[1]}="{option[2]}"' if option[1] else _SWITCHES.get(option[0], option[3])


@contextmanager
def in_pythons_words() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(_OPTION.sub(_as_keyword, str(error))) from None
