"""What a challenge asks for. It is only data: figures to compare, and what may be changed."""

import re
import unicodedata
from typing import Literal, NamedTuple, Self, get_args

from lrviz.core.words import InputError, tr

Move = Literal["weights", "training", "model", "threshold", "points"]
USUAL_MOVES: tuple[Move, ...] = get_args(Move)[:-1]
MAX_CONDITIONS = 4

_CONDITION = re.compile(
    r"(?P<figure>[a-z][a-z\d -]{0,30}?) *(?P<sign>[<>=≤≥]) *"
    r"(?P<bound>-?(?=\.?\d)\d{0,12}(?:\.(?P<decimals>\d{1,12}))?) *(?P<percent>%)?"
)
_SIGNS = {"<=": "≤", ">=": "≥", "==": "=", "≈": "=", "−": "-"}
_AS_ON_SCREEN = {"j": "cost", "h": "probability", "z": "score", "l": "likelihood", "steps": "step"}
_ROUNDING = 1e-12  # so that 27 of 30 is 90 %


class Condition(NamedTuple):
    figure: str
    sign: str
    bound: float
    slack: float  # half a unit of the last digit that was typed
    typed: str  # the bound

    @classmethod
    def of(cls, text: str) -> Self:
        plain = unicodedata.normalize("NFKC", text).strip().lower()
        for typed, meant in _SIGNS.items():
            plain = plain.replace(typed, meant)
        if not (match := _CONDITION.fullmatch(plain)):
            raise InputError(
                tr('Write a goal as a figure, a sign and a number: "accuracy >= 90 %".')
            )
        figure, unit = match["figure"].replace(" ", "-"), 0.01 if match["percent"] else 1
        slack = 0.5 * unit / 10 ** len(match["decimals"] or "")
        typed = match["bound"].replace("-", "−") + (" %" if match["percent"] else "")
        bound = unit * float(match["bound"])
        return cls(_AS_ON_SCREEN.get(figure, figure), match["sign"], bound, slack, typed)

    def holds_for(self, value: float) -> bool:
        """Equal means to the digits that were typed."""
        excess = value - self.bound
        return {
            "<": excess < -_ROUNDING,
            "≤": excess <= _ROUNDING,
            "=": abs(excess) <= self.slack,
            "≥": excess >= -_ROUNDING,
            ">": excess > _ROUNDING,
        }[self.sign]


class Goal(NamedTuple):
    conditions: tuple[str, ...]  # as they were written
    allowed: tuple[Move, ...] = USUAL_MOVES

    @property
    def last_step(self) -> int | None:
        """At which it can still be met, if it limits the steps."""
        limits = [each for each in map(Condition.of, self.conditions) if each.figure == "step"]
        ends = [int(c.bound) - (c.sign == "<") for c in limits if c.sign in "<≤="]
        return min(ends, default=None)
