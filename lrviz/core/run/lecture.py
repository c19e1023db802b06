"""A list of scenes, and the edits to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from lrviz.core.run.scene import Scene
from lrviz.core.words import tr


@dataclass(frozen=True)
class Lecture:
    scenes: tuple[Scene, ...] = ()
    position: int = 0
    title: str = ""
    unlisted: Scene | None = None  # what is on screen, if that is not the scene at `position`

    @property
    def on_screen(self) -> Scene:
        return self.unlisted or self.scenes[self.position]

    @property
    def what_if(self) -> Scene | None:
        """The unlisted scene, if its points or settings are those of no listed one."""
        setups = (scene.run.latest for scene in self.scenes)
        return self.unlisted if self.unlisted and self.unlisted.run.latest not in setups else None

    def at(self, position: int) -> Self:
        return replace(self, position=position, unlisted=None)

    def with_added(self) -> Self:
        """What is on screen, as a new scene after the current one."""
        index = self.position + 1 if self.scenes else 0
        scene = replace(
            self.on_screen, title=_title(len(self.scenes) + 1), caption="", play_to=None
        )
        return replace(self, scenes=(*self.scenes[:index], scene, *self.scenes[index:])).at(index)

    def with_updated(self) -> Self:
        """What is on screen, in place of the current scene, whose words stay."""
        scene = _with_words_of(self.scenes[self.position], self.on_screen)
        return self.with_scene(self.position, scene).at(self.position)

    def with_scene(self, index: int, scene: Scene) -> Self:
        """If it is the current one, what is on screen takes its words."""
        on_screen = (
            _with_words_of(scene, self.on_screen) if index == self.position else self.on_screen
        )
        scenes = (*self.scenes[:index], scene, *self.scenes[index + 1 :])
        return replace(self, scenes=scenes, unlisted=on_screen)

    def with_moved(self, index: int, to: int) -> Self:
        order = list(range(len(self.scenes)))
        order.insert(to, order.pop(index))
        scenes = tuple(self.scenes[i] for i in order)
        return replace(self, scenes=scenes, position=order.index(self.position))

    def without_current(self) -> Self:
        scenes = self.scenes[: self.position] + self.scenes[self.position + 1 :]
        if not scenes:
            return replace(self, scenes=(), unlisted=replace(self.on_screen, title="", caption=""))
        return replace(self, scenes=scenes).at(min(self.position, len(scenes) - 1))

    def with_appended(self, more: Sequence[Scene]) -> Self:
        """Each has a title, so that it can be found in the list."""
        titled = (
            scene if scene.title else replace(scene, title=_title(number))
            for number, scene in enumerate(more, len(self.scenes) + 1)
        )
        return replace(self, scenes=(*self.scenes, *titled))


def apart(scene: Scene) -> Scene:
    """What was on screen, without the words of the scene that it was made from."""
    title = tr("What if: {title}", title=scene.title) if scene.title else ""
    return replace(scene, title=title, caption="", play_to=None)


def _title(number: int) -> str:
    return tr("Scene {number}", number=number)


def _with_words_of(source: Scene, scene: Scene) -> Scene:
    return replace(scene, title=source.title, caption=source.caption, play_to=source.play_to)
