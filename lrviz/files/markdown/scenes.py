"""From a lecture's outline to its beats: each one's words, and the picture that its blocks make."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from lrviz.core.explain.challenge import doubts_about
from lrviz.core.run.goal import Goal
from lrviz.core.run.lecture import Beats, Lecture, as_scene
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError, tr
from lrviz.files.markdown.block import Block
from lrviz.files.markdown.captions import BeatWords, CaptionWriter
from lrviz.files.markdown.findings import Findings, LineError
from lrviz.files.markdown.folder import Folder
from lrviz.files.markdown.footnotes import Footnotes
from lrviz.files.markdown.outline import Beat, Section
from lrviz.files.markdown.pictures import SHAPING_KEYS, Director, Picture
from lrviz.files.source import Source

MadeBeat = tuple[Scene, Source | None]  # with the table that its points came from


class SceneMaker:
    """Makes a file's scenes in order, since each picture goes on from the one before."""

    def __init__(
        self,
        director: Director,
        folder: Folder,
        captions: CaptionWriter,
        lecture_named: Callable[[str], Lecture],
        findings: Findings,
    ) -> None:
        self._director = director
        self._folder = folder
        self._captions = captions
        self._lecture_named = lecture_named
        self._findings = findings
        self._picture = director.opening
        self._unanswered = director.opening  # as it would be without this scene's answers
        self._goal: Goal | None = None  # a challenge lasts until its scene ends
        self._is_in_doubt = False  # a block failed, so later ones may fail for no fault of theirs

    def scene(
        self, section: Section, footnotes: Footnotes, count: Callable[[Scene, int], None]
    ) -> list[MadeBeat]:
        """Return a scene's beats. `count` hears of each, with its line, as soon as it is made."""
        self._goal = None
        self._unanswered = self._picture
        before_answers = None
        made: list[MadeBeat] = []
        for beat in section.beats:
            words = self._captions.words_of(beat, [] if made else section.title, footnotes)
            beats = self._beats(beat, words, count)
            made += beats
            if before_answers is None and any(scene.is_answer for scene, _ in beats):
                before_answers = self._unanswered
        self._picture = before_answers or self._picture  # or a handout would give the answer away
        title = next((scene.title for scene, _ in made if scene.title), "")
        titled = as_scene(replace(scene, title=title) for scene, _ in made)
        for doubt in () if self._findings.mistakes else doubts_about(titled):
            self._findings.remark(section.line, doubt)
        return [(scene, source) for scene, (_, source) in zip(titled, made, strict=True)]

    def _beats(
        self, beat: Beat, words: BeatWords, count: Callable[[Scene, int], None]
    ) -> list[MadeBeat]:
        """Return one beat or, where it copies scenes, as many as those have."""
        self._picture = self._director.at_rest(self._picture)
        self._unanswered = self._director.at_rest(self._unanswered)
        copied: list[Scene] = []
        for node in beat.blocks:
            block = Block(node.line, node.token.content, self._findings)
            if block.keys.copy is None and block.keys.scene is None:
                self._carry_out(block, beat.is_answer)
                continue
            for each in self._copied(block, beat.is_answer):
                count(each, block.line_of("copy"))
                copied.append(replace(each, title=words.title or each.title))
        own = replace(
            self._picture.scene,
            title=words.title,
            caption=words.caption,
            notes=words.notes,
            images=words.images,
            macros=beat.macros,
            goal=self._goal,
            is_answer=beat.is_answer,
            unanswered=self._stand_in(beat.is_answer),
        )
        # Public words must not join a copied answer, or they would be left out with it.
        if copied and copied[-1].is_answer > beat.is_answer and own.caption:
            count(own, beat.line)
            own = replace(own, run=self._director.at_rest(self._picture).scene.run, play_to=None)
        elif copied:
            own = _joined(copied.pop(), own)
        else:
            count(own, beat.line)
        return [*((each, None) for each in copied), (own, self._picture.source)]

    def _stand_in(self, is_answer: bool) -> Scene | None:
        """Return the picture for a handout, if an answer has changed the one on screen."""
        return None if is_answer or self._unanswered is self._picture else self._unanswered.scene

    def _carry_out(self, block: Block, is_answer: bool) -> None:
        before = self._picture
        try:
            self._picture = self._director.after(block, before, self._folder)
        except LineError as error:
            if not self._is_in_doubt or block.loads_data:
                self._findings.mistakes.append(error)
            self._is_in_doubt |= bool(block.meant_keys & SHAPING_KEYS)
            return
        is_sure = block.loads_data or not self._is_in_doubt
        self._is_in_doubt = not is_sure or bool(
            (block.meant_keys - block.values.keys()) & SHAPING_KEYS
        )
        self._goal = block.goal or self._goal
        if self._picture.source and self._picture.source is not before.source:
            for text in self._picture.source.news:
                self._findings.remark(block.line_of("data"), text)
        if not is_answer:
            with suppress(LineError):  # it needs what the answer did, so a handout goes without it
                self._unanswered = self._director.after(block, self._unanswered, self._folder)

    def _copied(self, block: Block, is_answer: bool) -> Beats:
        beats: Beats = ()
        with self._findings.catching(block.line_of("scene", "copy")):
            beats = self._scene_named_in(block)
        self._is_in_doubt = not beats
        if not beats:
            return ()
        self._picture = _picture_of(beats[-1])
        self._goal = beats[-1].goal
        if is_answer:
            return tuple(replace(each, is_answer=True) for each in beats)
        last_public = next((each for each in reversed(beats) if not each.is_answer), None)
        if last_public is beats[-1] and not beats[-1].unanswered:
            self._unanswered = self._picture
        elif last_public:
            unanswered = _picture_of(last_public.unanswered or last_public)
            self._unanswered = self._director.at_rest(unanswered)
        return beats

    def _scene_named_in(self, block: Block) -> Beats:
        name = block.keys.copy
        number = block.keys.scene or 1
        if name is None or block.values.keys() - {"copy", "scene"}:
            raise InputError(tr('Copy a scene in a block of its own: copy = "sigmoid", scene = 2.'))
        lecture = self._lecture_named(name)
        if number > (count := len(lecture.spans)):
            raise InputError(tr("{name} has only {count} scenes.", name=name, count=count))
        return lecture.beats_of(number - 1)


def _picture_of(beat: Scene) -> Picture:
    scene = Scene(
        beat.run, beat.display, beat.pinned, play_to=beat.play_to, typed_cases=beat.typed_cases
    )
    return Picture(scene, has_views=True)


def _joined(copied: Scene, own: Scene) -> Scene:
    """Return a beat with its own picture, and its own words after those of a copied beat."""
    return replace(
        own,
        title=copied.title,
        caption="\n\n".join(filter(None, [copied.caption, own.caption])),
        notes="\n\n".join(filter(None, [copied.notes, own.notes])),
        images=(*copied.images, *own.images),
        macros=copied.macros + own.macros,
        is_answer=copied.is_answer,
        unanswered=None if copied.is_answer else own.unanswered,
    )
