"""A view on its way to the next beat: its marks fade, its axes glide and its model travels."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from lrviz.core.arrays import Floats
from lrviz.core.run.frame import Frame
from lrviz.core.run.journey import Journey, glided
from lrviz.core.run.scene import Limits
from lrviz.ui.plots.base.lettering import Lettering
from lrviz.ui.plots.base.marks import Item, Marks

_LATENESS = 24  # the power of the share, at which awaited lettering fades in


class Route(NamedTuple):
    glides: bool  # whether places mean the same at both ends
    swapped: Collection[str]  # marks that cannot travel, so the old fades into the new
    journey: Journey | None = None
    is_slow: bool = False  # the motion is itself what the class is to watch
    awaited: Collection[str] = ()  # marks whose lettering comes only at the end


class Motion:
    def __init__(
        self,
        marks: Marks,
        route: Route,
        start: Limits,
        values: dict[str, Floats],
        draw_end: Callable[[], None],
    ) -> None:
        """The marks still show the old beat, and `draw_end` makes them show the new one."""
        self._marks, self.route, self._start = marks, route, start
        self._values, self.share = dict(values), 0.0
        before = marks.on_show
        swapped = [
            item
            for item in marks.stacked(still=False)
            if item.objectName() in route.swapped and not isinstance(item, Lettering)
        ]
        marks.release(swapped)
        draw_end()
        old, new = ({item.objectName() for item in items} for items in (before, marks.on_show))
        self.leaving, self._entering = frozenset(old - new), new - old
        self._swapped = {item.objectName() for item in swapped}
        gone = [
            item for item in before if item.objectName() in self.leaving and item not in swapped
        ]
        marks.release(gone)
        self.ghosts, self._faded = [*swapped, *gone], set[Item]()
        for ghost in self.ghosts:
            ghost.setVisible(route.glides or isinstance(ghost, Lettering))

    def limits(self, end: Limits) -> Limits:
        return (
            glided(self._start, end, self.share)
            if self.route.glides and end != self._start
            else end
        )

    def frame(self, end: Frame) -> Frame:
        journey = self.route.journey
        return replace(end, scene=journey.at(self.share, end.scene)) if journey else end

    def blended(self, name: str, end: Floats) -> Floats:
        start = self._values.get(name, end)
        return start + self.share * (end - start) if start.shape == end.shape else end

    def fade(self) -> None:
        """A swapped mark is whole before its old self fades, so what they share holds still."""
        for item in self._marks.on_show:
            if item.objectName() in self.route.awaited and isinstance(item, Lettering):
                item.setOpacity(self.share**_LATENESS)
            elif item.objectName() in self._entering:
                item.setOpacity(self.share)
            elif item.objectName() in self._swapped and not isinstance(item, Lettering):
                item.setOpacity(min(2 * self.share, 1))
            else:
                continue
            self._faded.add(item)
        for ghost in self.ghosts:
            lingering = 1 if ghost.objectName() in self.leaving else 2
            ghost.setOpacity(min(lingering * (1 - self.share), 1))

    def end(self) -> None:
        for item in self._faded:
            item.setOpacity(1)
        for ghost in self.ghosts:
            self._marks.discard(ghost)
