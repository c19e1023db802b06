"""A line that is thinned or cut off stays true to its data."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from pytest import approx

from lrviz.ui.plots.base.mapping import Mapping, cut_off

MAPPING = Mapping(QRectF(0, 0, 1000, 1000), (0, 1000, 1000, 0))  # A unit is a pixel.


def random_line(random):
    """Return a smooth curve, straight pieces with slight or sharp corners, a zigzag or a walk."""
    count = int(random.integers(3, 600))
    x = np.linspace(0, 1000, count)
    knots = np.sort(random.uniform(0, 1000, 5))
    kinds = [
        np.column_stack([x, 300 * np.sin(x / random.uniform(5, 400))]),
        np.column_stack([x, np.interp(x, knots, random.normal(0, 10 ** random.uniform(0, 3), 5))]),
        np.column_stack([x, np.maximum(knots[2] - x, 0) * 10 ** random.uniform(-2.5, 0.5)]),
        np.column_stack([x, random.normal(0, 10 ** random.uniform(-1, 2), count)]),
        np.column_stack([300 * np.sin(x / 90), np.zeros(count)]),
        random.normal(0, 10 ** random.uniform(-1, 1), (count, 2)).cumsum(axis=0).round(),
    ]
    line = kinds[random.integers(len(kinds))]
    line[random.random(count) < random.choice([0, 0.02])] = np.nan
    return line


def parts_of(line):
    parts = np.split(line, np.flatnonzero(np.isnan(line[:, 0])))
    return [part for part in (part[~np.isnan(part[:, 0])] for part in parts) if len(part) > 1]


def farthest(points, line):
    """Return how far the farthest of the points is from the line, by trying every segment."""
    along = np.diff(line, axis=0)
    offsets = points[:, None] - line[:-1]
    shares = ((offsets * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-12)).clip(0, 1)
    return np.linalg.norm(offsets - shares[..., None] * along, axis=2).min(axis=1).max()


@pytest.mark.parametrize("seed", range(4))
def test_a_thinned_line_is_within_half_a_pixel_of_the_whole_line(seed):
    random = np.random.default_rng(seed)
    for _ in range(60):
        line = random_line(random)
        for whole, thin in zip(parts_of(line), parts_of(MAPPING.thinned(line)), strict=True):
            assert farthest(whole, thin) < 0.5
            assert farthest((thin[1:] + thin[:-1]) / 2, whole) < 0.5


def test_a_smooth_curve_loses_most_of_its_points():
    x = np.linspace(0, 1000, 2000)
    assert len(MAPPING.thinned(np.column_stack([x, 300 * np.sin(x / 200)]))) < 100


def test_a_line_is_cut_off_just_where_it_leaves_and_comes_back():
    first, second = parts_of(cut_off(np.array([(0, 0), (1, 4), (2, 0), (3, -4.0)]), -1, 2))
    assert first == approx(np.array([(0, 0), (0.5, 2)]))
    assert second == approx(np.array([(1.5, 2), (2, 0), (2.25, -1)]))
