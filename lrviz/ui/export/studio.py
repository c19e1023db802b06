"""Drawing beats for a file. The work is done on any thread, and the painting on the GUI's."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import numpy as np
from PIL import Image
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage

from lrviz.core.progress import report
from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import Scene
from lrviz.ui.look.theme import Theme
from lrviz.ui.stage.page import Page, Worked
from lrviz.ui.stage.transition import DURATION_MS, duration_of, eased

RUN_SECONDS = 6.4  # for a run that has no speed of its own
_SHORTEST, _LONGEST = 1.5, 10  # seconds, for one that has
_VIEW_SIZE, _VIEW_SCALE = QSize(720, 690), 1.3  # whose lettering can be read on a phone

Result = TypeVar("Result")
OnGuiThread = Callable[[Callable[[], Any]], Any]


class Shot(NamedTuple):
    image: Image.Image
    frame: Frame
    seconds: float = 0


class Studio:
    """It owns the pages, so that they can be disposed of however the work ends."""

    def __init__(self, theme: Theme, on_gui_thread: OnGuiThread = lambda call: call()) -> None:
        self.theme, self._on_gui_thread = theme, on_gui_thread
        self._pages: dict[str, Page] = {}

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """On the GUI thread."""
        result: Result = self._on_gui_thread(partial(function, *arguments))
        return result

    def turn_to(self, scene: Scene, words: Words, view: str = "") -> "Take":
        """One beat follows another on the same page. A `view` has a small page to itself."""

        def turn() -> Page:
            if view in self._pages:
                self._pages[view].turn_to(scene, words)
            elif view:
                self._pages[view] = Page(scene, words, self.theme, _VIEW_SIZE, _VIEW_SCALE)
            else:
                self._pages[view] = Page(scene, words, self.theme)
            return self._pages[view]

        return Take(self, self.call(turn), scene)

    def dispose(self) -> None:
        while self._pages:
            self._pages.popitem()[1].dispose()


class Take(NamedTuple):
    """One beat, laid out on its page."""

    studio: Studio
    page: Page
    scene: Scene

    def at_rest(self) -> Worked:
        """Once it has played."""
        return self.page.work_out(self.scene, max(self.scene.play_to or 0, self.scene.run.step))

    def shot(self, worked: Worked, zoom: float, seconds: float = 0) -> Shot:
        report()
        image = self.studio.call(self.page.image, worked, zoom)
        return Shot(_as_pillow(image), worked[0], seconds)

    def run(self, steps: list[int], seconds: float, zoom: float) -> Iterator[Shot]:
        """An equal share of the time for each of the steps. A repeated one is drawn once."""
        for step, repeats in groupby(steps):
            share = len(list(repeats)) / len(steps)
            yield self.shot(self.page.work_out(self.scene, step), zoom, share * seconds)

    def play(self, rate: float, zoom: float, most_frames: int = 1000) -> Iterator[Shot]:
        """What the beat plays on arrival, if anything, at about the pace that it has on screen."""
        first, last, speed = self.scene.run.step, self.scene.play_to or 0, self.scene.display.speed
        if last <= first:
            return
        seconds = RUN_SECONDS
        if not isinstance(speed, str):
            seconds = min(max((last - first) / speed, _SHORTEST), _LONGEST)
        count = min(round(rate * seconds), most_frames)
        steps = film_steps(last - first, count, is_even=not isinstance(speed, str))
        yield from self.run([first + step for step in steps], seconds, zoom)

    def arrival(
        self, before: Image.Image | None, rate: float, zoom: float, only_if_slow: bool = False
    ) -> Iterator[Shot]:
        """The motion from the beat before. What cannot move dissolves from that one's image."""
        worked = self.page.work_out(self.scene)
        routes = self.studio.call(self.page.set_off, worked)
        milliseconds = duration_of(routes.values())
        count = (
            0 if only_if_slow and milliseconds == DURATION_MS else round(rate * milliseconds / 1000)
        )
        for done in range(count):
            self.studio.call(self.page.travel, eased(done / count))
            shot = self.shot(worked, zoom, 1 / rate)
            if before and (faded := 1000 * (done + 1) / rate / DURATION_MS) < 1:
                image = Image.blend(before, shot.image, faded)
                for box in (box_of(self.page.panes[name], zoom) for name in routes):
                    image.paste(shot.image.crop(box), box)
                shot = shot._replace(image=image)
            yield shot
        self.studio.call(self.page.travel, 1)


def film_steps(last: int, frames: int, is_even: bool = False) -> list[int]:
    """A step for each frame: one at a time while the boundary swings, then ever faster."""
    knee = frames / 6
    steps = (
        np.geomspace(knee, knee + last, frames) - knee
        if last > frames and not is_even
        else np.linspace(0, last, frames)
    )
    return [round(step) for step in steps]


def box_of(rect: QRect, zoom: float) -> tuple[int, int, int, int]:
    left, top, width, height = (
        math.floor(zoom * n) for n in (rect.x(), rect.y(), rect.width(), rect.height())
    )
    return left, top, left + width, top + height


def _as_pillow(image: QImage) -> Image.Image:
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")
