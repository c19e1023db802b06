"""Opening a Markdown lecture. It runs no code, and fetches nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from lrviz.core.model.setup import naming
from lrviz.core.progress import report
from lrviz.core.run.class_copy import with_answers_apart
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError, language, tr
from lrviz.files.access import contents
from lrviz.files.images import read_image
from lrviz.files.lectures.reader import SUFFIX, read_lecture
from lrviz.files.lessons import COURSE, lessons
from lrviz.files.markdown.block import check_among
from lrviz.files.markdown.captions import CaptionWriter
from lrviz.files.markdown.findings import Findings, LineError, told
from lrviz.files.markdown.folder import Folder, Stamp, Version, stamp_of
from lrviz.files.markdown.footnotes import Footnotes
from lrviz.files.markdown.formula_check import fault_of
from lrviz.files.markdown.latex import Tex
from lrviz.files.markdown.outline import Outline, Section, outline
from lrviz.files.markdown.paging import paged
from lrviz.files.markdown.pictures import Director
from lrviz.files.markdown.scenes import MadeBeat, SceneMaker
from lrviz.files.markdown.syntax import plain_text
from lrviz.files.markdown.writer import line_of
from lrviz.files.names import translated
from lrviz.files.source import Source
from lrviz.files.tables.encodings import encoding_of

MAX_BYTES = 2**20
MAX_BEATS = 2000
MAX_IMAGES_BYTES = 200 * 2**20
MAX_COPIED_FILES = 30
_MOST_LETTERS = 2 * MAX_BYTES  # of all captions and notes, which may be longer than their source


class _TooLargeError(Exception):
    """A limit has been passed, so reading stops at once. It is no InputError, lest it be caught."""


class _ReadFile(NamedTuple):
    lecture: Lecture
    sources: list[Source | None]  # each beat's table
    remarks: list[str]
    formula_lines: dict[Tex, int]


@dataclass(eq=False)
class Manuscript:
    """A Markdown lecture as it was last read, and what is needed to follow its changes."""

    path: Path
    stamps: dict[Path, Stamp] = field(default_factory=dict)  # of it, and of the files that it names
    director: Director = field(default_factory=Director)
    sources: list[Source | None] = field(default_factory=list)  # each beat's table
    remarks: list[str] = field(default_factory=list)
    formula_lines: dict[Tex, int] = field(default_factory=dict)
    words: str | None = None  # in another language: the same scenes and beats, with no blocks

    @property
    def changed_files(self) -> list[Path]:
        return [path for path, stamp in self.stamps.items() if stamp_of(path) != stamp]

    def read(self) -> Lecture:
        """Read it afresh. After a mistake, `changed_files` tells when to try again."""
        reading = _Reading(self.director)
        try:
            read = reading.markdown(self.path, self.words)
        except _TooLargeError as error:
            raise InputError(str(error)) from None
        finally:
            self.stamps = reading.stamps
        self.director.memo.forget_unused()
        self.sources = read.sources
        self.remarks = read.remarks
        self.formula_lines = read.formula_lines
        return read.lecture

    def check_formulas(self, among: Iterable[Tex] | None = None) -> None:
        """Raise InputError, with their lines, if any of its formulas cannot be set.

        Reading leaves this out, since it is slow, and only what draws the lecture needs it.
        """
        chosen = set(self.formula_lines if among is None else among)
        lines = {tex: line for tex, line in self.formula_lines.items() if tex in chosen}
        if mistakes := _formula_mistakes(lines):
            raise InputError("\n".join(told(self.path.name, mistakes)))


def _formula_mistakes(lines: dict[Tex, int]) -> list[LineError]:
    mistakes = []
    for tex, line in lines.items():
        report()
        if fault := fault_of(tex):
            mistakes.append(LineError(line, fault))
    return mistakes


def read_lesson(name: str) -> Lecture:
    """In the user's language. The name of one of the course's lectures gives all its lessons."""
    if name not in COURSE:
        return _read_once(name, language())
    parts = (read_lesson(own) for own, lesson in lessons().items() if lesson.lecture == name)
    return Lecture(tuple(beat for part in parts for beat in part.beats), title=tr(COURSE[name]))


@cache
def _read_once(name: str, code: str) -> Lecture:
    """Read a lesson and keep it, since reading it trains its models."""
    lesson = lessons()[name]
    lecture = Manuscript(lesson.path, words=lesson.words_in(code)).read()
    rename = naming(translated)
    return replace(lecture, beats=tuple(beat.with_setups(rename) for beat in lecture.beats))


class _Reading:
    """One reading of a lecture and of all that it names. Each file is read once."""

    def __init__(self, director: Director) -> None:
        self._director = director
        self.stamps: dict[Path, Stamp] = {}
        self._lectures: dict[Path, Lecture | InputError] = {}
        self._open: list[Path] = []  # each of these copies from the next
        self._image_sizes: dict[Version, int] = {}

    def markdown(self, path: Path, words: str | None = None) -> _ReadFile:
        self.stamps.setdefault(path, stamp_of(path))
        self._open.append(path.resolve())
        try:
            return self._markdown(path, words)
        finally:
            self._open.pop()

    def _markdown(self, path: Path, words: str | None) -> _ReadFile:
        findings = Findings()
        has_inline_r = path.suffix.lower() in (".rmd", ".qmd")
        written = outline(_text_of(path, findings), findings, has_inline_r)
        if words:
            written = _with_blocks_of(written, outline(words, findings))
        sections = [page for section in written.sections for page in paged(section)]
        every = [beat for section in sections for beat in section.beats]
        size = _Size(path.name)
        if len(every) > MAX_BEATS:
            size.refuse_beats(every[MAX_BEATS].line)
        folder = Folder(path, self.stamps)
        is_strict = any(beat.blocks for beat in every)  # ordinary notes open as they are
        captions = CaptionWriter(folder, self._image, findings, is_strict)
        lecture_named = partial(self._lecture_named, folder)
        maker = SceneMaker(self._director, folder, captions, lecture_named, findings)
        made: list[MadeBeat] = []
        for index, section in enumerate(sections):
            report(index / len(sections))
            scene = maker.scene(section, Footnotes(written.footnotes, findings), size.count)
            has_words = any(beat.caption for beat, _ in scene)
            if has_words or not section.is_lead or section is sections[-1]:
                made += scene
        if findings.mistakes:
            mistakes = [*findings.mistakes, *_formula_mistakes(captions.formula_lines)]
            raise InputError("\n".join(told(path.name, mistakes)))
        title = plain_text(line_of(written.title), one_line=True)
        return _ReadFile(
            Lecture(with_answers_apart(tuple(beat for beat, _ in made)), title=title),
            [source for _, source in made],
            told(path.name, findings.remarks),
            captions.formula_lines,
        )

    def _image(self, version: Version) -> bytes:
        self._image_sizes[version] = version.stamp[1] if version.stamp else 0
        if sum(self._image_sizes.values()) > MAX_IMAGES_BYTES:
            most = MAX_IMAGES_BYTES // 2**20
            raise _TooLargeError(tr("A lecture may have {most} MB of images in all.", most=most))
        return self._director.memo.get(("image", version), partial(read_image, version.path))

    def _lecture_named(self, folder: Folder, name: str) -> Lecture:
        """Return the lecture to copy from: a file of this name, or else a lesson."""
        if not folder.has(name):
            check_among(name, lessons())
            return read_lesson(name)
        path = folder.file(name)
        if path in self._open:
            raise InputError(tr("These lectures copy from one another without end."))
        if path not in self._lectures:
            if len(self._lectures) + len(self._open) > MAX_COPIED_FILES:
                reason = tr("A lecture may copy from {most} files in all.", most=MAX_COPIED_FILES)
                raise _TooLargeError(reason)
            try:
                is_saved = path.suffix.lower() == SUFFIX
                self._lectures[path] = read_lecture(path) if is_saved else self.markdown(path)[0]
            except InputError as error:
                self._lectures[path] = InputError(str(error).partition("\n")[0])
        if isinstance(found := self._lectures[path], InputError):
            raise found
        return found


class _Size:
    """Counts a lecture's beats, words and images as they are made, copied ones too."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._beats = 0
        self._letters = 0
        self._images: set[bytes] = set()

    def count(self, beat: Scene, line: int) -> None:
        self._beats += 1
        self._letters += len(beat.caption) + len(beat.notes)
        self._images.update(image.content for image in beat.images)
        if self._beats > MAX_BEATS:
            self.refuse_beats(line)
        if self._letters > _MOST_LETTERS:
            self._refuse(line, tr("With what it copies, this lecture has over 2 MB of words."))
        if beat.images and sum(map(len, self._images)) > MAX_IMAGES_BYTES:
            most = MAX_IMAGES_BYTES // 2**20
            self._refuse(line, tr("A lecture may have {most} MB of images in all.", most=most))

    def refuse_beats(self, line: int) -> None:
        self._refuse(line, tr("A lecture may have {most:,} beats.", most=MAX_BEATS))

    def _refuse(self, line: int, reason: str) -> None:
        raise _TooLargeError(*told(self._name, [LineError(line, reason)]))


def _text_of(path: Path, findings: Findings) -> str:
    too_large = tr("{name} is over 1 MB, the limit for Markdown.", name=path.name)
    content = contents(path, MAX_BYTES, InputError(too_large))
    if not (encoding := encoding_of(content, None)):
        raise InputError(tr("{name} is not text. Save it as UTF-8.", name=path.name))
    if encoding.guessed:
        guess = tr(
            "Read as {encoding}. If it is garbled, save it as UTF-8.", encoding=encoding.name
        )
        findings.remark(1, guess)
    return content.decode(encoding.name, "replace").lstrip("\ufeff")


def _with_blocks_of(original: Outline, worded: Outline) -> Outline:
    """Return a translation's outline, with the blocks of the original in its beats."""

    def joined(section: Section, translation: Section) -> Section:
        pairs = zip(section.beats, translation.beats, strict=True)
        return replace(translation, beats=[replace(own, blocks=beat.blocks) for beat, own in pairs])

    return worded._replace(sections=list(map(joined, original.sections, worded.sections)))
