"""The numbers on the axis of the coin's likelihood."""

import numpy as np
from pytest import approx
from scipy.stats import bernoulli

from tests.ui.drawn import number
from tests.ui.driver import points

FLIPS = [1, 1, 0, 1, 1, 1, 0, 1, 0, 1]


def test_the_axis_reads_the_likelihood_at_the_height_of_each_tick(look_at):
    _, drawn = look_at("coin", points(np.arange(10.0)[:, None], FLIPS, inputs_off=(0,)), [0])
    view = drawn.view
    axis = view.axes["left"]
    ((spacing, heights),) = axis.tickValues(*view.viewRange()[1], view.mapping.rect.height())
    labels = [number(label) for label in axis.tickStrings(heights, 1, spacing)]

    top = drawn.line("curve", drawn.theme.accent)[:, 1].max()
    greatest = bernoulli.pmf(FLIPS, 0.7).prod()
    assert len(labels) == 3
    assert labels == approx(greatest * np.array(heights) / top, rel=0.02)  # to two digits
