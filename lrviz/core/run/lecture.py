"""A lecture is scenes, and a scene is beats: one for each click. These are the edits to them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, Self

from lrviz.core.run.scene import Image, Ink, Scene
from lrviz.core.words import tr

Beats = tuple[Scene, ...]


class Words(NamedTuple):
    """A scene's words. Those still to come are here too, so that room can be kept for them."""

    title: str = ""
    parts: tuple[str, ...] = ()  # one for each beat
    shown: int = 0  # of the parts
    images: tuple[Image, ...] = ()
    challenge: Scene | None = None  # the beat as it was set, to judge what is on screen by
    macros: tuple[str, ...] = ()  # for each of the parts
    past: Beats = ()  # the beats before the newest on show, as each was at its end

    @classmethod
    def of(cls, beats: Sequence[Scene], shown: int) -> Self:
        title = "" if _is_numbered(beats[0].title) else beats[0].title
        images = tuple(chain.from_iterable(beat.images for beat in beats))
        parts = tuple(beat.caption for beat in beats)
        macros = tuple(beat.macros for beat in beats)
        return cls(title, parts, shown, images, None, macros, tuple(beats[: max(shown - 1, 0)]))

    @property
    def has_caption(self) -> bool:
        return any(self.parts)


@dataclass(frozen=True)
class Lecture:
    beats: Beats = ()  # of all its scenes, in order
    position: int = 0  # among the beats
    title: str = ""
    unlisted: Scene | None = None  # what is on screen, if that is not the beat at `position`
    # What was on screen as each earlier beat of this scene was left, if they were gone through.
    left: Beats = field(default=(), compare=False)

    @cached_property
    def spans(self) -> list[range]:
        """The positions of each scene's beats."""
        starts = [
            position
            for position, beat in enumerate(self.beats)
            if not (position and beat.follows_on and beat.title == self.beats[position - 1].title)
        ]
        return [range(start, stop) for start, stop in pairwise([*starts, len(self.beats)])]

    @property
    def scenes(self) -> Beats:
        """Each at its last beat."""
        return tuple(self.beats[span[-1]] for span in self.spans)

    @property
    def scene_index(self) -> int:
        return next((i for i, span in enumerate(self.spans) if self.position in span), 0)

    @property
    def span(self) -> range:
        return self.spans[self.scene_index] if self.beats else range(0)

    def beats_of(self, index: int) -> Beats:
        return self.beats[self.spans[index].start : self.spans[index].stop]

    @property
    def on_screen(self) -> Scene:
        return self.unlisted or self.beats[self.position]

    @property
    def what_if(self) -> Scene | None:
        """The unlisted scene, if its points or settings are those of no listed one."""
        setups = (beat.run.latest for beat in self.beats)
        return self.unlisted if self.unlisted and self.unlisted.run.latest not in setups else None

    @property
    def words(self) -> Words:
        """Those on screen. Other data that has been loaded there has none."""
        if not self._is_at_beat:
            return Words.of([self.on_screen], 1)
        beats = [self.on_screen if i == self.position else self.beats[i] for i in self.span]
        listed = self.beats[self.position]
        words = Words.of(beats, self.position - self.span.start + 1)
        words = words._replace(past=(*self.left, *words.past[len(self.left) :]))
        return words._replace(challenge=listed) if listed.goal else words

    @property
    def help_to_come(self) -> str:
        """What the next beat has for one who is doing a challenge."""
        if self.position + 1 not in self.span or not self.beats[self.position].goal:
            return ""
        if any(beat.is_answer for beat in self.beats[self.span.start : self.position + 1]):
            return ""
        is_answer = self.beats[self.position + 1].is_answer
        return tr("PageDown: the answer") if is_answer else tr("PageDown: a hint")

    @property
    def notes(self) -> Words:
        """The whole scene's notes, since they are often written at its end."""
        parts = tuple(self.beats[i].notes for i in self.span if self._is_at_beat)
        words = self.words
        return Words("", parts, len(parts), macros=words.macros, past=words.past)

    @property
    def _is_at_beat(self) -> bool:
        return bool(self.beats) and self.on_screen.title == self.beats[self.position].title

    def at(self, position: int) -> Self:
        return replace(self, position=position, unlisted=None, left=())

    def turned_to(self, position: int) -> Self:
        """Between a challenge and its hint, the attempt that is on screen stays there."""
        here, there = self.beats[self.position], self.beats[position]
        is_hint = position != self.position and position in self.span and not there.is_answer
        own, others = ((b.run.step, b.play_to, b.display, b.typed_cases) for b in (here, there))
        is_same = own == others and here.run.segment.is_like(there.run.segment)
        turned = replace(self.at(position), left=self._left_before(position))
        if here.goal and is_hint and is_same and self._is_at_beat:
            return replace(turned, unlisted=with_words_of(there, self.on_screen))
        return turned

    def _left_before(self, position: int) -> Beats:
        if position not in self.span or position > self.position + 1 or not self._is_at_beat:
            return ()
        return (*self.words.past, replace(self.on_screen, play_to=None))[
            : position - self.span.start
        ]

    def alone(self) -> Self:
        """Just the current scene."""
        return type(self)(self.beats[self.span.start : self.span.stop], title=self.title)

    def with_macros(self, definitions: str) -> Self:
        """Return the lecture with these LaTeX definitions in force after the current beat."""
        later = range(self.position + 1, len(self.beats) if definitions else 0)
        changed = (replace(self.beats[i], macros=self.beats[i].macros + definitions) for i in later)
        return self._spliced(later, list(changed)) if later else self

    def with_added(self) -> Self:
        """What is on screen, as a new scene after the current one."""
        scene = _wordless(self.on_screen, _title(len(self.spans) + 1))
        return self.with_inserted([replace(scene, ink=()) if self.beats else scene])

    def with_inserted(self, beats: Sequence[Scene]) -> Self:
        """Whole scenes, after the current one."""
        index = self.span.stop
        return self._spliced(range(index, index), beats).at(index)

    def with_beat_added(self, scene: Scene) -> Self:
        """`scene`'s picture, as a new beat after the current one."""
        title, index = self.beats[self.position].title, self.position + 1
        beat = replace(_wordless(scene, title), follows_on=True, play_to=scene.play_to)
        beat = replace(
            beat, goal=scene.goal, is_answer=scene.is_answer, unanswered=scene.unanswered
        )
        return self._spliced(range(index, index), [beat]).at(index)

    def with_updated(self) -> Self:
        """What is on screen, in place of the current beat, whose words stay."""
        beat = with_words_of(self.beats[self.position], self.on_screen)
        return self.with_beat_replaced([beat]).at(self.position)

    def with_beat_replaced(self, beats: Sequence[Scene]) -> Self:
        """What is on screen stays, with the words of the first of them."""
        changed = self._spliced(range(self.position, self.position + 1), beats)
        return replace(changed, unlisted=with_words_of(beats[0], self.on_screen))

    def with_title(self, index: int, title: str) -> Self:
        return self.with_each(lambda beat: replace(beat, title=title), self.spans[index])

    def with_ink(self, stroke: Ink) -> Self:
        """It stays for the rest of the scene."""
        if not self._is_at_beat:
            return replace(
                self, unlisted=replace(self.on_screen, ink=(*self.on_screen.ink, stroke))
            )
        onward = range(self.position, self.span.stop)
        return self.with_each(lambda beat: replace(beat, ink=(*beat.ink, stroke)), onward)

    def without_ink(self) -> Self:
        return self.with_each(lambda beat: replace(beat, ink=()), self.span)

    def with_each(self, change: Callable[[Scene], Scene], positions: range) -> Self:
        """A change to those beats, and to what is on screen if it is at one of them."""
        changed = self._spliced(positions, [change(self.beats[i]) for i in positions])
        if self.beats and self.position not in positions:
            return changed
        is_listed = self.beats and self.on_screen == self.beats[self.position]
        return replace(changed, unlisted=None if is_listed else change(self.on_screen))

    def with_moved(self, index: int, to: int) -> Self:
        """A scene, with its beats."""
        spans = list(self.spans)
        spans.insert(to, spans.pop(index))
        order = list(chain.from_iterable(spans))
        beats = tuple(self.beats[i] for i in order)
        return replace(self, beats=beats, position=order.index(self.position))

    def without(self, positions: range) -> Self:
        """Without the current scene, or some of its beats."""
        rest = [self.beats[i] for i in self.span if i not in positions]
        changed = self._spliced(self.span, as_scene(rest))
        if not changed.beats:
            return replace(changed, position=0, unlisted=_wordless(self.on_screen, ""))
        if rest:
            return changed.at(max(positions.start - 1, self.span.start))
        return changed.at(changed.spans[min(self.scene_index, len(changed.spans) - 1)].start)

    def with_appended(self, more: Sequence[Scene]) -> Self:
        """Each scene has a title, so that it can be found in the list."""
        added, beats = Lecture(tuple(more)), list(self.beats)
        for index in range(len(added.spans)):
            scene, title = as_scene(added.beats_of(index)), _title(len(self.spans) + index + 1)
            beats += [beat if beat.title else replace(beat, title=title) for beat in scene]
        return replace(self, beats=tuple(beats))

    def _spliced(self, positions: range, beats: Sequence[Scene]) -> Self:
        spliced = (*self.beats[: positions.start], *beats, *self.beats[positions.stop :])
        return replace(self, beats=spliced, left=())


def as_scene(beats: Iterable[Scene]) -> Beats:
    return tuple(
        beat if beat.follows_on == (i > 0) else replace(beat, follows_on=i > 0)
        for i, beat in enumerate(beats)
    )


def apart(scene: Scene) -> Scene:
    """What was on screen, without the words of the scene that it was made from."""
    return _wordless(scene, tr("What if: {title}", title=scene.title) if scene.title else "")


def _title(number: int) -> str:
    return tr("Scene {number}", number=number)


def _is_numbered(title: str) -> bool:
    """Such a title finds a scene in the list, but says nothing to a class."""
    number = re.search(r"\d{1,6}", title)
    return number is not None and title in (_title(int(number[0])), f"Scene {number[0]}")


def _wordless(scene: Scene, title: str) -> Scene:
    return with_words_of(Scene(scene.run, title=title), scene)


def with_words_of(source: Scene, scene: Scene) -> Scene:
    """Return the picture of `scene`, with the words and the place in a lecture of `source`."""
    return replace(
        scene,
        title=source.title,
        caption=source.caption,
        notes=source.notes,
        images=source.images,
        play_to=source.play_to,
        follows_on=source.follows_on,
        goal=source.goal,
        is_answer=source.is_answer,
        unanswered=source.unanswered,
        macros=source.macros,
    )
