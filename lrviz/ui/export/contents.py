"""What goes into a handout, whatever its format."""

from collections.abc import Iterator

from lrviz.core.progress import report
from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Lecture, Words
from lrviz.core.words import tr
from lrviz.ui.stage.plain_words import spoken


def pages(lecture: Lecture, every_beat: bool) -> Iterator[Lecture]:
    """The lecture at each in turn, with progress."""
    positions = range(len(lecture.beats)) if every_beat else [span[-1] for span in lecture.spans]
    for done, position in enumerate(positions):
        report(done / len(positions))
        yield lecture.at(position)


def notes_of(page: Lecture, every_beat: bool) -> Words:
    """Return the notes for a page: its own beat's, or else its whole scene's."""
    notes = page.notes
    if not every_beat:
        return notes
    own = page.position - page.span.start
    return notes._replace(parts=tuple(part * (i == own) for i, part in enumerate(notes.parts)))


def title_of(page: Lecture, frame: Frame) -> str:
    title = spoken(Words(page.on_screen.title), frame)
    return title or tr("Scene {number}", number=page.scene_index + 1)
