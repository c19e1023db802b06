"""Moving through a lecture's scenes, and editing their list."""

from collections.abc import Sequence
from dataclasses import replace

from lrviz.core.progress import report
from lrviz.core.scene import Scene
from lrviz.core.training import Trainer
from lrviz.core.words import tr
from lrviz.files.lessons import lessons
from lrviz.files.opening import Opened, open_lesson
from lrviz.ui.caption import formulas_in
from lrviz.ui.desk import Work
from lrviz.ui.session import Session
from lrviz.ui.typeset import typeset
from lrviz.ui.worker import Worker


class Lecturer:
    def __init__(self, session: Session) -> None:
        self._session, self._document = session, session.document
        self._typesetter = Worker(session.notices.report)

    def open(self, opened: Opened, given_up: Sequence[Work] = ()) -> None:
        self._document.open(opened, given_up)
        self.arrive()

    def arrive(self) -> None:
        desk = self._document.desk
        if desk.scene.play_to is not None:
            self._session.player.play(desk.scene.play_to)
        self._typesetter.cancel()
        ahead = desk.scenes[desk.position + 1 :][:2]
        self._typesetter.submit(lambda: _typeset_captions(ahead), lambda _: None)

    def go_to(self, index: int) -> None:
        desk = self._document.desk
        self._document.become(replace(desk, scene=desk.scenes[index], position=index))
        self.arrive()

    def turn(self, by: int) -> None:
        """To the next or the previous scene. The built-in lessons run on into one another."""
        desk, names = self._document.desk, list(lessons())
        if 0 <= desk.position + by < len(desk.scenes):
            self.go_to(desk.position + by)
            return
        if desk.home.lesson and not desk.has_unsaved_scenes:
            index = names.index(desk.home.lesson) + by
            if 0 <= index < len(names):
                opened = open_lesson(names[index])
                position = 0 if by > 0 else len(opened.lecture.scenes) - 1
                self.open(replace(opened, lecture=replace(opened.lecture, position=position)))
                return
        if desk.scenes:
            self._session.notices.say(
                tr("This is the last scene.") if by > 0 else tr("This is the first scene.")
            )

    def add(self) -> None:
        """What is on screen, as a new scene after the current one."""
        desk = self._document.desk
        index = desk.position + 1 if desk.scenes else 0
        title = tr("Scene {number}", number=len(desk.scenes) + 1)
        scene = replace(desk.scene, title=title, caption="", play_to=None)
        scenes = (*desk.scenes[:index], scene, *desk.scenes[index:])
        self._document.relist(replace(desk, scene=scene, scenes=scenes, position=index))

    def update(self) -> None:
        """What is on screen, in place of the current scene, whose words stay."""
        desk = self._document.desk
        old = desk.scenes[desk.position]
        scene = replace(desk.scene, title=old.title, caption=old.caption, play_to=old.play_to)
        self._put(desk.position, scene, on_screen=scene)
        self._session.notices.say(tr("“{title}” now holds what is on screen.", title=old.title))

    def describe(self, index: int, from_step: int | None = None, **changes: object) -> None:
        """Change a scene's title, caption or `play_to`, and the step at which it opens."""
        desk = self._document.desk
        scene, on_screen = (replace(s, **changes) for s in (desk.scenes[index], desk.scene))  # type: ignore[arg-type]
        if from_step is not None:
            scene = replace(scene, run=Trainer().seek(scene.run, min(from_step, scene.run.last)))
        self._put(index, scene, on_screen if index == desk.position else desk.scene)

    def move(self, index: int, to: int) -> None:
        desk = self._document.desk
        if 0 <= to < len(desk.scenes):
            order = list(range(len(desk.scenes)))
            order.insert(to, order.pop(index))
            scenes = tuple(desk.scenes[i] for i in order)
            self._document.relist(replace(desk, scenes=scenes, position=order.index(desk.position)))

    def shift(self, by: int) -> None:
        position = self._document.desk.position
        self.move(position, position + by)

    def delete(self) -> None:
        desk = self._document.desk
        scenes = desk.scenes[: desk.position] + desk.scenes[desk.position + 1 :]
        position = max(0, min(desk.position, len(scenes) - 1))
        scene = scenes[position] if scenes else replace(desk.scene, title="", caption="")
        deleted = Work(desk.scenes[desk.position], is_listed=True)
        self._document.become(
            replace(desk, scene=scene, scenes=scenes, position=position), [deleted]
        )

    def retranslate(self) -> None:
        """Put a built-in lesson into the new language, leaving what is on screen as it is."""
        desk = self._document.desk
        if desk.home.lesson and not desk.has_unsaved_scenes:
            opened = open_lesson(desk.home.lesson)
            words = opened.lecture.scenes[desk.position]
            scene = replace(desk.scene, title=words.title, caption=words.caption)
            lecture = replace(opened.lecture, position=desk.position, unlisted=scene)
            self._document.open(replace(opened, lecture=lecture))

    def shut_down(self) -> None:
        self._typesetter.stop()

    def _put(self, index: int, scene: Scene, on_screen: Scene) -> None:
        desk = self._document.desk
        scenes = (*desk.scenes[:index], scene, *desk.scenes[index + 1 :])
        self._document.relist(replace(desk, scenes=scenes, scene=on_screen))


def _typeset_captions(scenes: tuple[Scene, ...]) -> None:
    """Ahead of time, so that turning to a scene is instant."""
    for scene in scenes:
        for latex, inline in formulas_in(scene.caption):
            report()
            typeset(latex, inline)
