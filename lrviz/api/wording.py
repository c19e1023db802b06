"""Messages that were written for the command line, as a caller in Python needs them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from lrviz.core.words import InputError
from lrviz.files.source import AmbiguousError

_SWITCHES = {"--no-scale": "scale=False", "--all": "all=True", "--ungrouped": "ungrouped=True"}
_OPTION = re.compile(r"(?<![\w“-])--(?:(optimizer|mode|decimal) (\w+)|([a-z][\w-]*))")


def _as_keyword(option: re.Match[str]) -> str:
    return f'{option[1]}="{option[2]}"' if option[1] else _SWITCHES.get(option[0], option[3])


def _as_keywords(answer: tuple[str, ...]) -> str:
    """Return options such as `--missing 9 99` as a call has them: `missing=["9", "99"]`."""
    given: dict[str, list[str]] = {}
    for word in answer:
        if _OPTION.fullmatch(word):
            values = given[word] = []
        else:
            values.append(word)
    return ", ".join(
        _SWITCHES.get(option) or f"{option[2:]}={values[0] if len(values) == 1 else values!r}"
        for option, values in given.items()
        if option != "--label"  # which is always y
    )


@contextmanager
def in_pythons_words() -> Iterator[None]:
    try:
        yield
    except AmbiguousError as error:
        answers = ", or ".join(map(_as_keywords, error.doubt.answers))
        raise InputError(f"{error.doubt.cause} Give {answers}.") from None
    except InputError as error:
        raise InputError(_OPTION.sub(_as_keyword, str(error))) from None
