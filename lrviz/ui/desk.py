"""One step of a window's history, and which parts of it are work that nothing else holds."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from lrviz.core.scene import Lecture, Scene
from lrviz.core.setup import Setup
from lrviz.core.words import tr
from lrviz.files.opening import Opened


@dataclass(eq=False)
class Home:
    """Where a lecture came from, and what is kept there. Undo does not take a save back."""

    path: Path | None = None
    lesson: str | None = None
    scenes: tuple[Scene, ...] = ()
    on_screen: Setup | None = None
    what_if: Scene | None = None  # in the file, but not among its scenes
    digest: bytes | None = None  # of the file, when it was last read or written here


class Work(NamedTuple):
    """Something unsaved: a scene of the list, or what was on screen."""

    scene: Scene
    is_listed: bool

    def as_scene(self) -> Scene:
        return self.scene if self.is_listed else apart(self.scene)


@dataclass(frozen=True)
class Desk:
    scene: Scene
    home: Home
    scenes: tuple[Scene, ...] = ()
    position: int = 0
    title: str = ""
    loaded: Setup | None = None  # as it came from a table or a generator, so not the user's work
    left_what_if: Scene | None = None  # the home's, once another scene has taken its place

    @classmethod
    def of(cls, lecture: Lecture, home: Home) -> Self:
        scene = lecture.opening
        # One untitled scene is a canvas that was saved, not a list of one.
        is_bare = len(lecture.scenes) == 1 and not (
            scene.title or scene.caption or lecture.unlisted
        )
        return cls(scene, home, () if is_bare else lecture.scenes, lecture.position, lecture.title)

    @classmethod
    def opening(cls, opened: Opened) -> Self:
        desk = cls.of(opened.lecture, Home(opened.path, opened.lesson, digest=opened.digest))
        home, setup = desk.home, desk.scene.run.latest
        home.scenes = desk.scenes
        if not opened.saved:
            return desk if opened.lesson else replace(desk, loaded=setup)
        home.on_screen, home.what_if = setup, opened.saved.what_if
        return desk if desk.scene is home.what_if else replace(desk, left_what_if=home.what_if)

    @property
    def lecture(self) -> Lecture:
        """What saving writes."""
        if not self.scenes:
            return Lecture((self.scene,), title=self.title)
        unlisted = None if self.scene == self.scenes[self.position] else self.scene
        return Lecture(self.scenes, self.position, self.title, unlisted)

    @property
    def has_unsaved_scenes(self) -> bool:
        return self.scenes != self.home.scenes

    @property
    def is_unsaved(self) -> bool:
        """Whether closing would lose points, scenes or, in a lecture file, settings."""
        return self.has_unsaved_scenes or self._has_own_points or self._has_own_settings

    @property
    def _listed(self) -> list[Setup]:
        return [scene.run.latest for scene in self.scenes]

    @property
    def _has_own_points(self) -> bool:
        setup = self.scene.run.latest
        known = (each for each in (self.loaded, self.home.on_screen, *self._listed) if each)
        return bool(len(setup.data)) and not any(_same_points(setup, each) for each in known)

    @property
    def _has_own_settings(self) -> bool:
        known = [self.home.on_screen, *self._listed]
        return self.home.path is not None and self.scene.run.latest not in known

    @property
    def work(self) -> list[Work]:
        """A setting tried out on one of a lecture's scenes is not work, but a point placed is."""
        work = [Work(scene, True) for scene in self.scenes] if self.has_unsaved_scenes else []
        if self._has_own_points or (self._has_own_settings and not self.scenes):
            work.append(Work(self.scene, False))
        return work

    def lacking(self, work: list[Work]) -> list[Work]:
        """The part of `work` that is not on this desk."""
        scenes, setups = set(self.scenes), [self.scene.run.latest, *self._listed]

        def holds(each: Work) -> bool:
            if each.is_listed:
                return each.scene in scenes
            return any(_same_points(each.scene.run.latest, setup) for setup in setups)

        return [each for each in work if not holds(each)]


def apart(scene: Scene) -> Scene:
    """What was on screen, without the words of the scene that it was made from."""
    title = tr("What if: {title}", title=scene.title) if scene.title else ""
    return replace(scene, title=title, caption="", play_to=None)


def _same_points(one: Setup, other: Setup) -> bool:
    a, b = one.data, other.data
    return a.blocks == b.blocks and all(a.classes[k] == b.classes[k] for k in a.present)
