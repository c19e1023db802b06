"""The copy of a lecture that a class may have. Every export starts from it."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lrviz.core.run.lecture import Beats, Lecture, as_scene, with_words_of
from lrviz.core.run.scene import Ink, Scene
from lrviz.core.run.trace import Record, Run
from lrviz.core.words import InputError, tr


class Extras(NamedTuple):
    """What goes into a copy besides the public words and pictures."""

    notes: bool = False
    answers: bool = False
    ink: bool = True


def class_copy(lecture: Lecture, extras: Extras) -> Lecture:
    """Return the lecture with only these extras, at its current beat or the last kept before it.

    A caption may still hold a hidden passage that was typed in the window. No one is shown that,
    since a caption is read only through `files.markdown.syntax.parsed`.
    """
    unseen_ink = set() if extras.answers else _drawn_on_answers(lecture)

    def copied(beat: Scene) -> Scene:
        if beat.unanswered and not extras.answers:
            picture = beat.unanswered
            beat = replace(with_words_of(beat, picture), ink=beat.ink, play_to=picture.play_to)
        return replace(
            beat,
            notes=beat.notes if extras.notes else "",
            ink=tuple(stroke for stroke in beat.ink if extras.ink and stroke not in unseen_ink),
            unanswered=None,
        )

    beats: list[Scene] = []
    position = 0
    for span in lecture.spans:
        kept = [index for index in span if extras.answers or not lecture.beats[index].is_answer]
        if lecture.position in span:
            position = len(beats) + max(sum(index <= lecture.position for index in kept) - 1, 0)
        beats += as_scene(copied(lecture.beats[index]) for index in kept)
    if not beats:
        raise InputError(tr("There is nothing here but answers, which are left out."))
    on_screen = lecture.unlisted
    is_kept = on_screen is not None and (extras.answers or not on_screen.is_answer)
    unlisted = copied(on_screen) if on_screen and is_kept else None
    return Lecture(tuple(beats), min(position, len(beats) - 1), lecture.title, unlisted)


def _drawn_on_answers(lecture: Lecture) -> set[Ink]:
    """Return the strokes that were made on an answer, and which the beats after it have too."""
    return {
        stroke
        for before, beat in pairwise(lecture.beats)
        for stroke in beat.ink
        if beat.is_answer and stroke not in before.ink
    }


def with_answers_apart(beats: Beats) -> Beats:
    """Return the beats with the steps that an answer records taken out of every other beat's runs.

    Every lecture is read through this. Beats share their records, so the axes of a question would
    otherwise show how far its answer gets.
    """
    answers = (beat for beat in beats if beat.is_answer)
    played_on = list(dict.fromkeys(part for beat in answers for part in beat.run.segments))

    @cache
    def cut(run: Run, last: int) -> Run:
        is_shared = any(own.is_like(other) for own in run.segments for other in played_on)
        return recorded_to(run, last) if is_shared and last < run.last else run

    def apart(beat: Scene) -> Scene:
        return replace(
            beat,
            run=cut(beat.run, max(beat.play_to or 0, beat.run.step)),
            pinned=tuple(cut(run, run.step) for run in beat.pinned),
            unanswered=apart(beat.unanswered) if beat.unanswered else None,
        )

    return tuple(apart(beat) if played_on and not beat.is_answer else beat for beat in beats)


def recorded_to(run: Run, last: int) -> Run:
    """Return a run with nothing recorded after this step, and with a record of its own to go on."""
    *earlier, final = run.segments[: run.index_at(last) + 1]
    record = Record()
    record.append(final.record.costs[: last - final.first + 1])
    record.checkpoints = final.record.checkpoints_to(last - final.first)
    return replace(run, segments=(*earlier, replace(final, record=record)))
