"""From MathJax's SVG to a flat list of shapes and letters, which Qt and a browser draw alike.

Lengths are in thousandths of an em, with y downwards and the baseline at 0. Only geometry and
colours are taken over, so nothing in a formula can reach an export as a link or a style.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

INK = "currentColor"

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?")
_SPACE = 0.25  # ems, between two words
_DASH = 140
_RULE_WIDTH = 70  # of a table's lines, which MathJax leaves to a style sheet

Box = tuple[float, float, float, float]  # left, top, right and bottom


class _Place(NamedTuple):
    """A scaling and then a shift, from an element's own units to the formula's."""

    x_scale: float = 1
    y_scale: float = 1
    x: float = 0
    y: float = 0

    def shifted(self, x: float, y: float = 0) -> "_Place":
        return self._replace(x=self.x + self.x_scale * x, y=self.y + self.y_scale * y)

    def inside(self, transform: str) -> "_Place":
        """Return the place of an element with this `transform`, whose parent has this one."""
        place = self
        for kind, arguments in re.findall(r"(translate|scale)\(([^)]*)\)", transform):
            numbers = _numbers(arguments)
            if kind == "translate":
                place = place.shifted(*numbers)
            else:
                place = place._replace(
                    x_scale=place.x_scale * numbers[0], y_scale=place.y_scale * numbers[-1]
                )
        return place

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.shifted(x, y)[2:]


def shapes_of(svg: str, widths: Mapping[str, float]) -> dict[str, Any]:
    """Return a formula's `box`, `shapes` and `letters`. `widths` are those letters', in ems.

    A shape is its colour, the width of its outline or 0 if it is filled, and its path. A run of
    letters is its text, colour, left end, baseline, size and width.
    """
    root = ElementTree.fromstring(svg)
    if "viewBox" not in root.attrib:  # it wants the whole width of a page
        return {"error": "width"}
    flattener = _Flattener(widths)
    for child in root:
        flattener.take(child, _Place(), INK, None)
    box = _numbers(root.attrib["viewBox"])
    return {"box": box, "shapes": flattener.shapes, "letters": flattener.letters}


def _numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def _line(start: complex, end: complex, is_dashed: bool) -> str:
    """Return the path of a line between two points of the plane."""
    parts = 2 * min(round(abs(end - start) / (2 * _DASH)), 200) + 1 if is_dashed else 1
    points = (start + (end - start) * index / parts for index in range(parts + 1))
    return "".join(f"{'ML'[index % 2]}{at.real} {at.imag}" for index, at in enumerate(points))


class _Flattener:
    def __init__(self, widths: Mapping[str, float]) -> None:
        self._widths = widths
        self.shapes: list[tuple[str, float, str]] = []
        self.letters: list[list[Any]] = []

    def take(self, element: Element, place: _Place, colour: str, clip: Box | None) -> None:
        def length(name: str) -> float:
            return (_numbers(element.get(name, "")) or [0])[0]

        place = place.inside(element.get("transform", ""))
        is_outline = element.get("fill") == "none" or "data-frame" in element.attrib
        colour = element.get("stroke" if is_outline else "fill", colour)
        outline = abs(place.x_scale) * (length("stroke-width") or _RULE_WIDTH)
        x = length("x")
        y = length("y")
        right = x + length("width")
        bottom = y + length("height")
        match element.tag.rpartition("}")[2]:
            case "svg":  # the straight part of a tall bracket or a long arrow, cut to its length
                clip = (*place.point(x, y), *place.point(right, bottom))
                left, top, *_ = _numbers(element.get("viewBox", "0 0"))
                place = place.shifted(x - left, y - top)
            case "path":
                self._add(colour, 0, element.get("d", ""), place, clip)
            case "rect":
                path = f"M{x} {y}H{right}V{bottom}H{x}Z"
                self._add(colour, outline if is_outline else 0, path, place, clip)
            case "line":
                start = complex(length("x1"), length("y1"))
                end = complex(length("x2"), length("y2"))
                is_dashed = element.get("class") in ("mjx-dashed", "mjx-dotted") or element.get(
                    "stroke-dasharray"
                )
                self._add(colour, outline, _line(start, end, bool(is_dashed)), place, clip)
            case "polygon":
                self._add(colour, 0, f"M{element.get('points')}Z", place, clip)
            case "text":
                self._add_letters(element.text or "", colour, place)
        for child in element:
            self.take(child, place, colour, clip)

    def _add(self, colour: str, outline: float, path: str, place: _Place, clip: Box | None) -> None:
        """Add a path in the formula's units. MathJax writes only absolute commands, and no arcs."""
        pieces = []
        for command, arguments in re.findall(r"([A-Z])([^A-Z]*)", path):
            numbers = _numbers(arguments)
            axes = {"H": [0], "V": [1]}.get(command, [0, 1]) * len(numbers)
            placed = []
            for axis, number in zip(axes, numbers, strict=False):
                value = place[axis] * number + place[2 + axis]
                if clip:  # cutting a straight bar is the same as moving its ends in
                    low, high = sorted(clip[axis::2])
                    value = min(max(value, low), high)
                placed.append(str(round(value)))
            pieces.append(command + " ".join(placed))
        if pieces:
            self.shapes.append((colour, round(outline), "".join(pieces)))

    def _add_letters(self, text: str, colour: str, place: _Place) -> None:
        """Add a letter, to the run before it if it follows on, so that Qt can join them up."""
        size = 1000 * abs(place.x_scale)
        width = size * self._widths.get(text, 0.6)
        if self.letters:
            last_text, last_colour, left, baseline, last_size, last_width = self.letters[-1]
            is_alike = (last_colour, baseline, last_size) == (colour, place.y, size)
            gap = round((place.x - left - last_width) / size, 2)
            if is_alike and gap in (0, _SPACE):
                joined = last_text + (" " if gap else "") + text
                self.letters[-1] = [joined, colour, left, baseline, size, place.x + width - left]
                return
        self.letters.append([text, colour, place.x, place.y, size, width])
