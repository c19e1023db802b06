"""The values of the figures in a scene's words.

A figure is live while its beat is the newest on show, and then keeps the value that it had at
that beat's end.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from lrviz.core.explain.figures import Quoted, Reading, digits_for_readings, figures_in, reading
from lrviz.core.run.class_copy import recorded_to
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from lrviz.core.run.trainer import Trainer

Figures = dict[Quoted, str]

_readings_at_ends: WeakKeyDictionary[Run, dict[object, Reading]] = WeakKeyDictionary()


def caption_figures(
    texts: Sequence[str], frame: Frame, past: Sequence[Scene] = ()
) -> list[Figures]:
    """Return the figures of each beat's text. `past` are the beats before the one in `frame`."""
    readings = [
        {each: _reading_of(each, frame, past[index:]) for each in figures_in(text)}
        for index, text in enumerate(texts)
    ]
    digits = _digits_for({each for own in readings for each in own.values()})
    return [{key: each.text(digits[each]) for key, each in own.items()} for own in readings]


def _reading_of(quoted: Quoted, frame: Frame, ends: Sequence[Scene]) -> Reading:
    """Return a figure at the end of the first of these beats that gives it a value, or else now."""
    for beat in () if quoted.is_always_live else ends:
        kept = reading_at_end(quoted.name, beat)
        if kept.exists:
            return kept
    return reading(quoted.name, frame)


def reading_at_end(name: str, beat: Scene) -> Reading:
    """Return a figure as it stands once a beat has played. It is worked out only once."""
    known = _readings_at_ends.setdefault(beat.run, {})
    key = (name, beat.display, beat.typed_cases, beat.play_to)
    if key not in known:
        trainer = Trainer()
        # Only the player's worker may add to a shared record.
        run = recorded_to(beat.run, max(beat.play_to or 0, beat.run.step))
        known[key] = reading(name, Frame.of(trainer.played(replace(beat, run=run)), trainer))
    return known[key]


def _digits_for(readings: set[Reading]) -> dict[Reading, int]:
    """Return three digits for each figure, or as many more as tell it from one that differs."""
    alike = defaultdict(list)
    for each in readings:
        alike[each.text()].append(each)
    digits: dict[Reading, int] = {}
    for group in alike.values():
        digits |= dict.fromkeys(group, digits_for_readings(group))
    return digits
