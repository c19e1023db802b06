"""The kinds of control that the panels are built from. Each keeps itself in step with the frame.

None takes the focus from a click, so that the keys stay with the plots.
"""

from lrviz.ui.controls.binding import follow, styled
from lrviz.ui.controls.buttons import Check, Disclosure, IconButton, Toggle, button
from lrviz.ui.controls.chooser import Chooser
from lrviz.ui.controls.layout import Note, boxed, column, form, label, literal, row
from lrviz.ui.controls.number import NumberField, Slider, logarithmic
from lrviz.ui.controls.short_list import ShortList

__all__ = [
    "Check",
    "Chooser",
    "Disclosure",
    "IconButton",
    "Note",
    "NumberField",
    "ShortList",
    "Slider",
    "Toggle",
    "boxed",
    "button",
    "column",
    "follow",
    "form",
    "label",
    "literal",
    "logarithmic",
    "row",
    "styled",
]
