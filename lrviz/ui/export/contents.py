"""What goes into a handout, whatever its format."""

from collections.abc import Iterator

from lrviz.core.explain.figures import figure, is_figure
from lrviz.core.progress import report
from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Lecture
from lrviz.core.words import tr
from lrviz.files.markdown.syntax import FIGURE, plain_text


def pages(lecture: Lecture, every_beat: bool) -> Iterator[Lecture]:
    """The lecture at each in turn, with progress."""
    positions = range(len(lecture.beats)) if every_beat else [span[-1] for span in lecture.spans]
    for done, position in enumerate(positions):
        report(done / len(positions))
        yield lecture.at(position)


def notes_for(page: Lecture, every_beat: bool) -> list[str]:
    return [note for note in ([page.on_screen.notes] if every_beat else page.notes) if note]


def in_plain_words(text: str, frame: Frame, one_line: bool = False) -> str:
    """With its figures filled in, and no letter that XML or a bookmark could not hold."""
    filled = FIGURE.sub(lambda m: figure(m[1], frame) if is_figure(m[1]) else m[0], text)
    plain = plain_text(filled, one_line)
    return "".join(c if c.isprintable() or c == "\n" else " " for c in plain)


def title_of(page: Lecture, frame: Frame) -> str:
    title = in_plain_words(page.on_screen.title, frame, one_line=True)
    return title or tr("Scene {number}", number=page.scene_index + 1)
