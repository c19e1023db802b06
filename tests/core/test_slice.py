"""A slice leaves its data, itself and its callers' arrays as they were."""

from dataclasses import replace

import numpy as np

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.slice import Slice


def table():
    x = [(0, 10, 1, 0), (1, 20, 2, 0), (2, 30, 6, 1)]
    return replace(Dataset.of(x, [0, 1, 0]), categories=((3, ("no", "yes")),))


def test_holding_an_input_does_not_move_where_the_next_slice_holds_it():
    data = table()
    moved = Slice.of(data, (0, 1), ((2, 50.0),), ())
    usual = Slice.of(data, (0, 1), (), ())
    assert (moved.values[2], usual.values[2]) == (50, 3)


def test_looking_at_another_level_leaves_the_held_one():
    plane = Slice.of(table(), (0, 1), (), ())
    assert plane.at_level(1).values[3] == 1
    assert plane.values[3] == 0


def test_snapping_to_levels_leaves_the_given_places():
    places = np.array([(0.3, 0.8)])
    assert Slice.of(table(), (0, 3), (), ()).lift(places).tolist() == [[0.3, 20, 3, 1]]
    assert places.tolist() == [[0.3, 0.8]]
