"""The scale of steps along the cost plot and the slider."""

import numpy as np
import pytest
from pytest import approx

from lrviz.core.run.step_scale import StepScale
from lrviz.core.run.trace import Run
from lrviz.core.run.trainer import Trainer
from lrviz.files.origins import generated


def run_of(steps, **descent):
    return Trainer().seek(Run.starting(generated("blobs").with_descent(**descent)), steps)


@pytest.mark.parametrize(("steps", "rate"), [(0, None), (100, 3.0), (200, None), (5000, 1e-4)])
def test_a_short_run_or_a_steady_crawl_keeps_an_even_scale(steps, rate):
    scale = StepScale.of(run_of(steps, rate=rate))
    assert scale.places(np.arange(steps + 1)).tolist() == list(range(steps + 1))


@pytest.mark.parametrize("seed", range(5))
def test_steps_keep_their_order_and_can_be_found_again_whatever_the_edits(seed):
    random = np.random.default_rng(seed)
    run = run_of(1500)
    for _ in range(random.integers(7)):
        run = run.edited(run.setup.with_model(strength=random.uniform(0, 9)))
        run = Trainer().seek(run, run.step + int(10 ** random.uniform(0, 3.3)))
    scale = StepScale.of(run)
    steps = np.arange(scale.span + 1)
    places = scale.places(steps)
    assert scale.tails
    assert scale.span >= run.last
    assert (places[0], places[-1]) == approx((0, scale.width))
    assert 0 < np.diff(places).min() <= np.diff(places).max() <= 1 + 1e-9
    assert scale.steps(places) == approx(steps)


def test_the_scale_has_no_kink_where_the_squeezing_begins():
    scale = StepScale.of(run_of(2500))
    ((begins, _),) = scale.tails
    assert np.diff(scale.places([begins, begins + 1])) == approx(1, abs=0.05)


def test_the_slowest_descent_on_show_is_not_squeezed():
    slow = run_of(30_000, rate=0.01)
    costs = slow.segment.record.costs[:, 0]
    most_of_it = np.argmax(costs < costs[-1] + 0.1 * (costs[0] - costs[-1]))
    assert StepScale.of(run_of(300, rate=3.0), [slow]).places(most_of_it) == most_of_it
