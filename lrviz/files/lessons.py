"""The built-in lessons: Markdown lectures named `lecture-order-name.md`.

Beside each, `lecture-order-name.LANGUAGE.md` has its words in another language, and no blocks.
"""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from lrviz.core.words import language, later

COURSE = {
    "lecture-one": later("Lecture one: from a line to gradient descent"),
    "lecture-two": later("Lecture two: likelihood and softmax"),
    "lecture-three": later("Lecture three: real data"),
}


@dataclass(frozen=True)
class Lesson:
    lecture: str  # in COURSE
    path: Path

    def words_in(self, code: str) -> str:
        other = self.path.with_suffix(f".{code}.md")
        return (other if other.exists() else self.path).read_text("utf-8")

    @property
    def title(self) -> str:
        return self.words_in(language()).partition("\n")[0].removeprefix("# ")


@cache
def lessons() -> dict[str, Lesson]:
    """By name, in teaching order."""
    found = sorted(Path(str(files("lrviz.assets") / "lessons")).iterdir())
    named = ((re.fullmatch(r"(\d)-\d+-([\w-]+)\.md", path.name), path) for path in found)
    return {
        match[2]: Lesson(list(COURSE)[int(match[1]) - 1], path) for match, path in named if match
    }
