"""Opening a Markdown lecture. It runs no code, and fetches nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from lrviz.core.explain.challenge import doubts_about
from lrviz.core.explain.figures import FIGURES, is_figure
from lrviz.core.model.setup import naming
from lrviz.core.progress import report
from lrviz.core.run.goal import Goal
from lrviz.core.run.lecture import Lecture, as_scene
from lrviz.core.run.scene import Image, Scene
from lrviz.core.words import InputError, language, later, tr
from lrviz.files.access import contents
from lrviz.files.lectures.reader import SUFFIX, read_lecture
from lrviz.files.lessons import COURSE, lessons
from lrviz.files.markdown.block import Block, check_among
from lrviz.files.markdown.folder import Folder, Stamp, read_image, stamp_of
from lrviz.files.markdown.formulas import fault_of
from lrviz.files.markdown.outline import Beat, Line, LineError, Section, outline, text_of
from lrviz.files.markdown.paging import paged
from lrviz.files.markdown.pictures import Director, Picture
from lrviz.files.markdown.syntax import leaves, parsed, plain_text
from lrviz.files.names import translated
from lrviz.files.source import Source
from lrviz.files.tables.encodings import encoding_of

MAX_BYTES = 2**20
MAX_BEATS = 2000
_MOST_NESTED = 3  # lectures that copy from lectures
_LABELS = {"hint": later("Hint:"), "answer": later("Answer:")}
_ADDRESS = re.compile(r"[A-Za-z][\w+.-]+:|//")


@dataclass(eq=False)
class Manuscript:
    """A Markdown lecture as it was last read, and what is needed to follow its changes."""

    path: Path
    stamps: dict[Path, Stamp] = field(default_factory=dict)  # of it, and of the files that it names
    director: Director = field(default_factory=Director)
    sources: list[Source | None] = field(default_factory=list)  # each beat's table
    remarks: list[str] = field(default_factory=list)
    words: str | None = None  # in another language: the same scenes and beats, with no blocks

    @property
    def changed_files(self) -> list[Path]:
        return [path for path, stamp in self.stamps.items() if stamp_of(path) != stamp]

    def read(self, depth: int = 0) -> Lecture:
        """Afresh. After a mistake, `changed_files` tells when it is worth trying again."""
        if set(self.changed_files) - {self.path}:
            self.director = Director()
        folder = Folder(self.path)
        try:
            reader = _Reader(self.director, folder, depth)
            lecture = reader.lecture(self._text(reader.remarks), self.words)
        except LineError as error:
            raise InputError(self._at(error)) from None
        finally:
            self.stamps = folder.stamps
        self.sources, self.remarks = reader.sources, list(map(self._at, reader.remarks))
        return lecture

    def _at(self, error: LineError) -> str:
        return tr(
            "{name}, line {line}: {reason}", name=self.path.name, line=error.line, reason=error
        )

    def _text(self, remarks: list[LineError]) -> str:
        too_large = tr("{name} is over 1 MB, the limit for Markdown.", name=self.path.name)
        content = contents(self.path, MAX_BYTES, InputError(too_large))
        if not (encoding := encoding_of(content, None)):
            raise InputError(tr("{name} is not text. Save it as UTF-8.", name=self.path.name))
        if encoding.guessed:
            guess = tr(
                "Read as {encoding}. If it is garbled, save it as UTF-8.", encoding=encoding.name
            )
            remarks.append(LineError(1, guess))
        return re.sub(r"\r\n?", "\n", content.decode(encoding.name, "replace").lstrip("\ufeff"))


def read_lesson(name: str) -> Lecture:
    """In the user's language. The name of one of the course's lectures gives all its lessons."""
    if name not in COURSE:
        return _read_once(name, language())
    parts = (read_lesson(own) for own, lesson in lessons().items() if lesson.lecture == name)
    return Lecture(tuple(beat for part in parts for beat in part.beats), title=tr(COURSE[name]))


@cache
def _read_once(name: str, code: str) -> Lecture:
    """Since reading it trains its models."""
    lesson, rename = lessons()[name], naming(translated)
    lecture = Manuscript(lesson.path, words=lesson.words_in(code)).read()
    return replace(lecture, beats=tuple(beat.with_setups(rename) for beat in lecture.beats))


class _Reader:
    def __init__(self, director: Director, folder: Folder, depth: int) -> None:
        self._director, self._folder, self._depth = director, folder, depth
        self._picture = director.opening
        self._is_strict = self._is_answer = False
        self._goal: Goal | None = None  # a challenge lasts until its scene ends
        self.sources: list[Source | None] = []
        self.remarks: list[LineError] = []

    def lecture(self, text: str, words: str | None) -> Lecture:
        title, sections = outline(text)
        if words:
            title, worded = outline(words)
            sections = list(map(_with_blocks_of, sections, worded))
        sections = [page for section in sections for page in paged(section)]
        every = [beat for section in sections for beat in section.beats]
        if len(every) > MAX_BEATS:
            raise LineError(1, tr("A lecture may have {most:,} beats.", most=MAX_BEATS))
        self._is_strict = any(beat.blocks for beat in every)  # ordinary notes open as they are
        beats: list[Scene] = []
        for index, section in enumerate(sections):
            report(index / len(sections))
            scene = self._scene(section)
            is_last = index == len(sections) - 1
            if section.is_lead and not is_last and not any(beat.caption for beat in scene):
                del self.sources[len(beats) :]
            else:
                beats += scene
        return Lecture(tuple(beats), title=plain_text(title, True))

    def _scene(self, section: Section) -> tuple[Scene, ...]:
        title_images = self._check_words([section.title], one_line=True)
        self._goal, self._is_answer = None, False
        made, unanswered = list[Scene](), self._picture
        for beat in section.beats:
            made += self._beats(beat)
            unanswered = unanswered if self._is_answer else self._picture
        self._picture = unanswered  # or the next scene would give the answer away in a handout
        first, *rest = made
        beats = [replace(first, images=(*title_images, *first.images)), *rest]
        self.remarks += [LineError(section.title.number, doubt) for doubt in doubts_about(beats)]
        return as_scene(replace(beat, title=section.title.text or first.title) for beat in beats)

    def _beats(self, beat: Beat) -> list[Scene]:
        """One; or, where it copies a scene, as many as that has."""
        copied: list[Scene] = []
        picture = self._director.at_rest(self._picture)
        for block in map(Block, beat.blocks):
            if block.keys.copy is not None or block.keys.scene is not None:
                with block.blaming("scene", "copy"):
                    copied += self._copied(block)
                wordless = replace(copied[-1], caption="", notes="", images=(), title="", ink=())
                picture = Picture(wordless, has_views=True)
                self._goal, self._is_answer = wordless.goal, wordless.is_answer
            else:
                before, picture = picture, self._director.after(block, picture, self._folder)
                self._goal = block.goal or self._goal
                if picture.source and picture.source is not before.source:
                    line = block.line_of("data")
                    self.remarks += [LineError(line, text) for text in picture.source.news]
        self._picture = picture
        self._is_answer |= beat.kind == "answer"
        last = copied.pop() if copied else Scene(picture.scene.run)
        own = replace(
            picture.scene,
            title=last.title,
            caption="\n\n".join(filter(None, [last.caption, _caption(beat)])),
            goal=self._goal,
            is_answer=self._is_answer,
            notes="\n\n".join(filter(None, [last.notes, text_of(beat.notes)])),
            images=(*last.images, *self._check_words(beat.words)),
        )
        self.sources += [*(None for _ in copied), picture.source]
        return [*copied, own]

    def _copied(self, block: Block) -> tuple[Scene, ...]:
        name, number = block.keys.copy, block.keys.scene or 1
        if name is None or block.values.keys() - {"copy", "scene"}:
            raise InputError(tr('Copy a scene in a block of its own: copy = "sigmoid", scene = 2.'))
        if not self._folder.has(name):
            check_among(name, lessons())
            lecture = read_lesson(name)
        elif (path := self._folder.file(name)).suffix.lower() == SUFFIX:
            lecture = read_lecture(path)
        elif self._depth < _MOST_NESTED:
            other = Manuscript(path)
            lecture = other.read(self._depth + 1)
            self._folder.stamps = other.stamps | self._folder.stamps
        else:
            raise InputError(tr("These lectures copy from one another without end."))
        if number > (count := len(lecture.spans)):
            raise InputError(tr("{name} has only {count} scenes.", name=name, count=count))
        return lecture.beats_of(number - 1)

    def _check_words(self, lines: list[Line], one_line: bool = False) -> list[Image]:
        """Gives their images."""
        images: dict[str, bytes] = {}
        for leaf in leaves(parsed(text_of(lines), one_line)):
            if leaf.type == "image":
                name = str(leaf.attrs["src"])
                if _ADDRESS.match(name):
                    remark = tr("lrviz fetches nothing. Put the image beside the lecture.")
                    self.remarks.append(LineError(_line_with(name, lines), remark))
                elif content := self._checked(unquote(name), lines, self._image):
                    images[name] = content
            elif leaf.type == "figure" and self._is_strict and not is_figure(leaf.info):
                self._checked(leaf.info, lines, lambda name: check_among(name, FIGURES))
            elif leaf.type == "formula" and (fault := fault_of(leaf.content)):
                line = _line_with(leaf.content.strip().partition("\n")[0], lines)
                self.remarks.append(LineError(line, fault))
        return [Image(*each) for each in images.items()]

    def _image(self, name: str) -> bytes:
        if not self._folder.has(name):
            raise InputError(tr("There is no image “{name}” beside the lecture.", name=name[:200]))
        return read_image(self._folder.file(name))

    def _checked(
        self, text: str, lines: list[Line], use: Callable[[str], bytes | None]
    ) -> bytes | None:
        try:
            return use(text)
        except InputError as error:
            mistake = LineError(_line_with(text, lines), error)
            if self._is_strict:
                raise mistake from None
            self.remarks.append(mistake)
            return None


def _with_blocks_of(section: Section, worded: Section) -> Section:
    pairs = zip(section.beats, worded.beats, strict=True)
    return replace(worded, beats=[replace(own, blocks=beat.blocks) for beat, own in pairs])


def _caption(beat: Beat) -> str:
    """A hint and an answer say that they are, in the first paragraph if that is plain."""
    text = text_of(beat.words)
    if not beat.kind:
        return text
    opens_plainly = text and parsed(text)[0].type == "paragraph_open"
    return f"**{tr(_LABELS[beat.kind])}**" + (" " if opens_plainly else "\n\n") + text


def _line_with(text: str, lines: list[Line]) -> int:
    return next((line.number for line in lines if text in unquote(line.text)), lines[0].number)
