"""How many steps are due while a run plays."""

from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Scene
from lrviz.core.solver.optimisers import optimiser_of

FLAT_OUT = 1e12  # steps a second
_SECOND_ORDER_SPEED = 1.5
_SLOWEST = 10
_FLATTEST = 1e-6  # a slope
_LONGEST_CATCH_UP = 0.1  # seconds


def speed(scene: Scene, numbers: Numbers | None) -> float:
    """Steps a second. "auto" quickens as the slope flattens and as the run grows long."""
    if scene.display.speed != "auto":
        return FLAT_OUT if scene.display.speed == "max" else scene.display.speed
    if optimiser_of(scene.setup.descent).is_second_order:
        return _SECOND_ORDER_SPEED
    by_slope = 1.4 / max(numbers.slope if numbers else 1.0, _FLATTEST)
    by_length = (scene.run.step - scene.run.segment.first - 20) / 1.5
    return max(_SLOWEST, by_slope, by_length)


class Pace:
    """Carries the fraction of a step that is owed from one frame to the next."""

    def __init__(self, now: float, owed: float) -> None:
        self._clock, self._owed = now, owed

    def due(self, now: float, speed: float) -> int:
        """After a stall, it does not rush to catch up."""
        self._owed += speed * min(now - self._clock, max(_LONGEST_CATCH_UP, 1 / speed))
        due, self._owed = divmod(self._owed, 1)
        self._clock = now
        return int(due)

    def wait(self, speed: float) -> float:
        """Seconds until the next step is due."""
        return (1 - self._owed) / speed
