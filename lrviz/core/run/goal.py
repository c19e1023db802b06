"""What a challenge asks for. It is only data: figures to compare, and what may be changed."""

import re
from typing import Literal, NamedTuple, Self, get_args

from lrviz.core.words import InputError, tr

Move = Literal["weights", "training", "model", "threshold", "points"]
USUAL_MOVES: tuple[Move, ...] = get_args(Move)[:-1]
MAX_CONDITIONS = 4

_CONDITION = re.compile(
    r"(?P<figure>[a-z][a-z\d-]{0,30}?) *(?P<sign>[<>=≤≥]) *"
    r"(?P<bound>-?\d{1,12}(?:\.(?P<decimals>\d{1,12}))?) *(?P<percent>%)?"
)
_ROUNDING = 1e-12  # so that 27 of 30 is 90 %


class Condition(NamedTuple):
    figure: str
    sign: str
    bound: float
    slack: float  # half a unit of the last digit that was typed
    typed: str  # the bound

    @classmethod
    def of(cls, text: str) -> Self:
        plain = text.strip()
        for typed, meant in (("<=", "≤"), (">=", "≥"), ("==", "="), ("−", "-")):
            plain = plain.replace(typed, meant)
        if not (match := _CONDITION.fullmatch(plain)):
            raise InputError(
                tr('Write a goal as a figure, a sign and a number: "accuracy >= 90 %".')
            )
        unit = 0.01 if match["percent"] else 1
        slack = 0.5 * unit / 10 ** len(match["decimals"] or "")
        typed = match["bound"].replace("-", "−") + (" %" if match["percent"] else "")
        return cls(match["figure"], match["sign"], unit * float(match["bound"]), slack, typed)

    def holds_for(self, value: float) -> bool:
        """ "=" means to the digits that were typed."""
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
