"""Finding the beats of a lecture again after its file has been edited."""

from dataclasses import replace
from difflib import SequenceMatcher

from lrviz.core.run.lecture import Beats, Lecture
from lrviz.core.run.scene import Scene


def matched_beats(old: Lecture, new: Lecture) -> dict[int, int]:
    """Return the new position of each beat that is still there, by its old position."""
    matches = {}
    for before, after in _matched_scenes(old, new).items():
        old_start = old.spans[before].start
        new_start = new.spans[after].start
        for one, other in _matched_within(old.beats_of(before), new.beats_of(after)).items():
            matches[old_start + one] = new_start + other
    return matches


def with_ink_of(old: Lecture, new: Lecture) -> Lecture:
    """Return the new lecture with the old one's ink, which lasts to the end of each scene."""
    inks = {after: old.beats[before].ink for before, after in matched_beats(old, new).items()}
    beats = list(new.beats)
    for span in new.spans:
        for position in span:
            ink = inks.get(position, beats[position - 1].ink if position > span.start else ())
            beats[position] = replace(beats[position], ink=ink or beats[position].ink)
    return replace(new, beats=tuple(beats))


def same_place(old: Lecture, new: Lecture) -> int:
    """Return where the old lecture's current beat is now; or, if it has gone, the one before it.

    It never brings an answer on show unless one was on show already.
    """
    matches = matched_beats(old, new)
    shown = range(old.span.start, old.position + 1)
    earlier = [matches[position] for position in shown if position in matches]
    if not earlier:
        index = _matched_scenes(old, new).get(old.scene_index, old.scene_index)
        return new.spans[min(index, len(new.spans) - 1)].start
    if any(old.beats[position].is_answer for position in shown):
        return earlier[-1]
    later = range(new.at(earlier[-1]).span.start + 1, earlier[-1] + 1)
    return next((position - 1 for position in later if new.beats[position].is_answer), earlier[-1])


def edited_beats(old: Lecture, new: Lecture) -> list[int]:
    """Return the positions of the beats that are new, or are written otherwise than they were."""
    origins = {after: old.beats[before] for before, after in matched_beats(old, new).items()}
    return [
        position
        for position, beat in enumerate(new.beats)
        if position not in origins or _as_written(origins[position]) != _as_written(beat)
    ]


def _as_written(beat: Scene) -> object:
    return beat.title, beat.caption, beat.notes, beat.display, beat.setup.model, beat.setup.descent


def _matched_scenes(old: Lecture, new: Lecture) -> dict[int, int]:
    """Match scenes by their titles and words, then by title alone, and then renamed ones."""
    matches: dict[int, int] = {}
    for uses_words in (True, False):
        free: dict[object, list[int]] = {}
        for index in sorted(set(range(len(new.spans))) - set(matches.values())):
            free.setdefault(_scene_key(new, index, uses_words), []).append(index)
        for index in sorted(set(range(len(old.spans))) - set(matches)):
            if candidates := free.get(_scene_key(old, index, uses_words)):
                matches[index] = candidates.pop(0)
    for index in range(len(old.spans)):
        after = matches.get(index - 1, index - 1) + 1
        if index not in matches and after < len(new.spans) and after not in matches.values():
            matches[index] = after
    return matches


def _scene_key(lecture: Lecture, index: int, uses_words: bool) -> object:
    beats = lecture.beats_of(index)
    return beats[0].title, tuple(beat.caption for beat in beats if uses_words)


def _matched_within(old: Beats, new: Beats) -> dict[int, int]:
    """Match one scene's beats by their words. A public beat never becomes an answer."""
    before, after = ([(beat.caption, beat.is_answer) for beat in each] for each in (old, new))
    return {
        one: other
        for _, start, end, first, last in SequenceMatcher(None, before, after, False).get_opcodes()
        for one, other in zip(range(start, end), range(first, last), strict=False)
        if old[one].is_answer or not new[other].is_answer
    }
