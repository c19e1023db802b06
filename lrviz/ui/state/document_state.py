"""One step of a window's history, and which parts of it are work that nothing else holds."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from lrviz.core.model.setup import Setup
from lrviz.core.run.lecture import Lecture, apart
from lrviz.core.run.scene import Scene
from lrviz.files.opening import Opened

if TYPE_CHECKING:
    from lrviz.files.markdown.reader import Manuscript


@dataclass(eq=False)
class Origin:
    """Where a lecture came from, and what is kept there. Undo does not take a save back."""

    path: Path | None = None
    lesson: str | None = None
    beats: tuple[Scene, ...] = ()
    on_screen: Setup | None = None
    what_if: Scene | None = None  # in the file, but not among its scenes
    digest: bytes | None = None  # of the file, when it was last read or written here
    manuscript: "Manuscript | None" = None  # the Markdown that it follows

    def beside(self, suffix: str) -> Path | None:
        """A name for a file that is made from this one."""
        path = self.path or (self.manuscript.path if self.manuscript else None)
        return path and path.with_suffix(suffix)


class Work(NamedTuple):
    """Something unsaved: a scene of the list, or what was on screen."""

    scene: Scene
    is_listed: bool

    def as_scene(self) -> Scene:
        return self.scene if self.is_listed else apart(self.scene)


@dataclass(frozen=True)
class DocumentState:
    scene: Scene
    origin: Origin
    beats: tuple[Scene, ...] = ()
    position: int = 0
    title: str = ""
    loaded: Setup | None = None  # as it came from a table or a generator, so not the user's work
    left_what_if: Scene | None = None  # the origin's, once another scene has taken its place
    left: tuple[Scene, ...] = ()  # as in Lecture

    @classmethod
    def of(cls, lecture: Lecture, origin: Origin) -> Self:
        scene = lecture.on_screen
        # One untitled scene is a plot that was saved, not a list of one.
        is_bare = len(lecture.beats) == 1 and not (
            scene.title or scene.caption or lecture.unlisted or origin.manuscript
        )
        return cls(scene, origin, () if is_bare else lecture.beats, lecture.position, lecture.title)

    @classmethod
    def opening(cls, opened: Opened) -> Self:
        state = cls.of(
            opened.lecture,
            Origin(opened.path, opened.lesson, digest=opened.digest, manuscript=opened.manuscript),
        )
        origin, setup = state.origin, state.scene.run.latest
        origin.beats = state.beats
        if not opened.saved:
            return state if opened.is_lecture else replace(state, loaded=setup)
        origin.on_screen, origin.what_if = setup, opened.saved.what_if
        return (
            state if state.scene is origin.what_if else replace(state, left_what_if=origin.what_if)
        )

    @property
    def listing(self) -> Lecture:
        """The list of scenes, to be edited. It may be empty."""
        return Lecture(self.beats, self.position, self.title, self.scene, self.left)

    @property
    def listing_with_screen(self) -> Lecture:
        """For other scenes to join: a lone plot that is worth keeping is listed first."""
        is_worth_keeping = not self.beats and (self.work or self.origin.path)
        return self.listing.with_appended([self.scene]) if is_worth_keeping else self.listing

    def with_listing(self, listing: Lecture) -> Self:
        return replace(
            self,
            scene=listing.on_screen,
            beats=listing.beats,
            position=listing.position,
            left=listing.left,
        )

    @property
    def lecture(self) -> Lecture:
        """What saving writes."""
        if not self.beats:
            return Lecture((self.scene,), title=self.title)
        unlisted = None if self.scene == self.beats[self.position] else self.scene
        return Lecture(self.beats, self.position, self.title, unlisted)

    @property
    def beat(self) -> Scene | None:
        """As it is listed."""
        return self.beats[self.position] if self.beats else None

    @property
    def has_edited_scenes(self) -> bool:
        """Whether they differ from their origin's by more than ink."""
        own, known = (
            [replace(b, ink=()) for b in each] for each in (self.beats, self.origin.beats)
        )
        return own != known

    @property
    def has_unsaved_scenes(self) -> bool:
        return self.beats != self.origin.beats

    @property
    def is_unsaved(self) -> bool:
        """Whether closing would lose points, scenes or, in a lecture file, settings."""
        return self.has_unsaved_scenes or self._has_own_points or self._has_own_settings

    @property
    def _listed(self) -> list[Setup]:
        return [scene.run.latest for scene in self.beats]

    @property
    def _has_own_points(self) -> bool:
        setup = self.scene.run.latest
        known = (each for each in (self.loaded, self.origin.on_screen, *self._listed) if each)
        return bool(len(setup.data)) and not any(_same_points(setup, each) for each in known)

    @property
    def _has_own_settings(self) -> bool:
        known = [self.origin.on_screen, *self._listed]
        return self.origin.path is not None and self.scene.run.latest not in known

    @property
    def work(self) -> list[Work]:
        """A setting tried out on one of a lecture's scenes is not work, but a point placed is."""
        work = [Work(scene, True) for scene in self.beats] if self.has_unsaved_scenes else []
        if self._has_own_points or (self._has_own_settings and not self.beats):
            work.append(Work(self.scene, False))
        return work

    def lacking(self, work: list[Work]) -> list[Work]:
        """The part of `work` that is not in this state."""
        scenes, setups = set(self.beats), [self.scene.run.latest, *self._listed]

        def holds(each: Work) -> bool:
            if each.is_listed:
                return each.scene in scenes
            return any(_same_points(each.scene.run.latest, setup) for setup in setups)

        return [each for each in work if not holds(each)]


def _same_points(one: Setup, other: Setup) -> bool:
    a, b = one.data, other.data
    return a.blocks == b.blocks and all(a.classes[k] == b.classes[k] for k in a.present)
