"""What is wrong with a lecture, gathered so that its writer hears of everything at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from lrviz.core.words import InputError, tr

_MOST_TOLD = 20


class LineError(InputError):
    """A mistake, or a remark, at a line of a Markdown file. Lines are counted from 1."""

    def __init__(self, line: int, reason: object) -> None:
        super().__init__(str(reason))
        self.line = line


class Findings:
    """A file's mistakes, which keep it from opening, and its remarks, which do not."""

    def __init__(self) -> None:
        self.mistakes: list[LineError] = []
        self._remarks: dict[str, LineError] = {}

    @property
    def remarks(self) -> list[LineError]:
        return sorted(self._remarks.values(), key=lambda remark: remark.line)

    def mistake(self, line: int, reason: object) -> None:
        self.mistakes.append(LineError(line, reason))

    def remark(self, line: int, reason: object) -> None:
        """Note a remark. One that is made several times is told once, at its first line."""
        earlier = self._remarks.get(str(reason))
        if earlier is None or line < earlier.line:
            self._remarks[str(reason)] = LineError(line, reason)

    def unsupported(self, line: int, markup: str) -> None:
        self.remark(
            line, tr("lrviz does not support “{markup}”, and goes without it.", markup=markup[:40])
        )

    @contextmanager
    def catching(self, line: int) -> Iterator[None]:
        """Note bad input as a mistake, at this line unless it has its own, and carry on."""
        try:
            yield
        except LineError as error:
            self.mistakes.append(error)
        except InputError as error:
            self.mistake(line, error)


def told(name: str, errors: list[LineError]) -> list[str]:
    """Return a sentence for each error of the file with this name, in the order of its lines."""
    sentences = dict.fromkeys(
        tr("{name}, line {line}: {reason}", name=name, line=error.line, reason=error)
        for error in sorted(errors, key=lambda error: error.line)
    )
    if len(sentences) <= _MOST_TOLD:
        return list(sentences)
    more = tr("There are {count:,} more.", count=len(sentences) - _MOST_TOLD)
    return [*list(sentences)[:_MOST_TOLD], more]
