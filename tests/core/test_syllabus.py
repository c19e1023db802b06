"""The figures that the two lectures quote, and the mistakes that such programs are known for."""

import numpy as np
import pytest
from pytest import approx

from lrviz.core.explain.advice import Remedy, advise
from lrviz.core.model import metrics
from lrviz.core.model.cost import CrossEntropy
from lrviz.core.model.hypothesis import logit, sigmoid, softmax
from lrviz.core.solver.problem import Problem
from tests.core.oracles import (
    BINARY,
    TOY,
    exam_scores,
    fitted,
    overlapping,
    played,
    setup_of,
    started,
    status_of,
    textbook,
    theta_of,
)


def cut(line, level=0.0):
    return (level - line[0]) / line[1]


def test_one_far_example_drags_the_straight_line_but_not_the_logistic_boundary():
    x, y = np.array([*range(1, 9), 30.0]), np.array([0] * 4 + [1] * 5)
    assert cut(metrics.least_squares(x[:8, None], y[:8]), 0.5) == approx(4.5)
    assert cut(metrics.least_squares(x[:, None], y), 0.5) == approx(5.5517, abs=5e-5)
    for rows in (8, 9):
        assert 4 < cut(theta_of(fitted(setup_of(x[:rows], y[:rows])))) < 5


def test_h_is_a_probability():
    assert sigmoid(np.array([0.8473, 0, -0.8473])) == approx([0.7, 0.5, 0.3], abs=5e-6)


def test_the_boundary_is_at_z_zero_and_the_contours_rise_with_z():
    setup, theta = setup_of(*overlapping()), np.array([-3.0, 1, 1])
    x = np.array([(1, 2), (1, 1.999), (1, 2.2), (2, 3.1972)])
    z = setup.scores(theta, x)
    assert BINARY.predict(z).tolist() == [1, 0, 1, 1]
    assert metrics.accuracy(setup, theta, x, np.array([1, 0, 1, 1])) == 1
    assert sigmoid(z)[3] == approx(0.9, abs=5e-6)
    assert 3 + logit(0.9) == approx(5.1972, abs=5e-5)
    assert not setup.scores(np.array([-3.0, 1, 0]), np.array([(3, -9.0), (3, 9)])).any()


def test_squares_give_the_unit_circle():
    setup, angles = setup_of(*overlapping(), features="squares"), np.arange(12)
    circle, theta = np.column_stack([np.cos(angles), np.sin(angles)]), np.array([-1.0, 0, 0, 1, 1])
    assert setup.scores(theta, circle) == approx(0)
    assert BINARY.predict(setup.scores(theta, 1.01 * circle)).all()


@pytest.mark.parametrize(("start", "slope", "cost"), [(2, 1.211, 0.1496), (-0.5, -0.082, 0.1229)])
@pytest.mark.parametrize("optimizer", ["gd", "newton"])
def test_squared_error_has_two_minima(start, slope, cost, optimizer):
    x, y = [-6, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 6], [1, 0, 0, 0, 1, 0, 1, 1, 1, 0]
    start = start if optimizer == "gd" else 1.1 * slope
    frame = played(started(setup_of(x, y, loss="squared"), [0, start], optimizer=optimizer))
    assert status_of(frame) == "converged"
    assert theta_of(frame) == approx([0, slope], abs=5e-4)
    assert frame.numbers.cost == approx(cost, abs=5e-5)


def test_the_cost_of_one_example():
    z, y = np.array([-3.0, -3, 0.5, 0.5]), np.array([0, 1, 0, 1])
    h = 1 / (1 + np.exp(-z))
    assert CrossEntropy().example_costs(z, y) == approx(-y * np.log(h) - (1 - y) * np.log(1 - h))


def test_j_is_log_2_at_zero_and_minus_the_mean_log_likelihood_anywhere():
    x, y = overlapping()
    problem, theta = Problem(setup_of(x, y)), np.array([0.3, -0.4, 1.1])
    z = theta[0] + x @ theta[1:]
    assert problem.evaluate(np.zeros(3))[0] == approx(np.log(2))
    assert problem.evaluate(theta)[0] == approx(-np.mean(y * z - np.log(1 + np.exp(z))))


def test_one_more_unit_multiplies_the_odds_by_exp_theta():
    h = sigmoid(setup_of(TOY, [0, 1, 0, 1]).scores(np.array([-1, 0.7]), np.array([[2.0], [3]])))
    assert np.divide(*(h / (1 - h))[::-1]) == approx(np.exp(0.7))


def test_newton_ends_in_a_few_steps():
    frame = fitted(setup_of(*exam_scores()))
    assert status_of(frame) == "converged"
    assert frame.scene.run.step < 10


def test_softmax_of_large_scores():
    expected = [0.090031, 0.244728, 0.665241]
    assert softmax(np.array([1000.0, 1001, 1002])) == approx(expected, abs=5e-7)


def test_a_common_shift_changes_the_penalty_but_no_probability():
    theta = np.random.default_rng(0).normal(size=(3, 3))
    free, held = (Problem(setup_of(*overlapping(3), strength=l2)) for l2 in (0, 1))
    assert free.evaluate(theta - theta[-1])[0] == approx(free.evaluate(theta)[0])
    assert held.evaluate(theta - theta[-1])[0] != approx(held.evaluate(theta)[0])


@pytest.mark.parametrize("l2", [0, 3])
def test_two_class_softmax_is_the_binary_model_at_half_the_penalty(l2):
    rows = theta_of(fitted(setup_of(*overlapping(), mode="softmax", strength=l2)))
    assert rows[1] - rows[0] == approx(theta_of(fitted(setup_of(*overlapping(), strength=l2 / 2))))


def test_only_penalised_intercepts_pin_the_common_shift():
    for pinned in (False, True):
        setup = setup_of(*overlapping(3), strength=5, penalise_intercepts=pinned)
        theta = theta_of(played(started(setup, np.ones((3, 3)), optimizer="newton")))
        assert (np.abs(theta.mean(axis=0)) < 1e-9).tolist() == [pinned, True, True]
        assert theta - theta.mean(axis=0) == approx(theta_of(fitted(setup)))


def test_a_sure_wrong_answer_costs_its_score_unclipped():
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        assert CrossEntropy().example_costs(
            np.array([-1000.0, 1000]), np.array([1, 1])
        ).tolist() == [1000, 0]
        for mode, theta in (("binary", [0, -1000]), ("softmax", [[0, 0], [0, -1000]])):
            cost, gradient = Problem(setup_of([1, -1], [1, 0], mode=mode)).evaluate(np.array(theta))
            assert cost == 1000
            assert np.isfinite(gradient).all()


@pytest.mark.parametrize("seed", range(8))
def test_scaling_never_moves_the_optimum(seed):
    x, y = overlapping(2 + seed % 2, seed=seed)
    setup = setup_of(x * (0.5, 2) + (0, 1.5), y, strength=[0, 0, 4, 4][seed % 4])
    for scale in (True, False):
        frame = played(started(setup, scale=scale))
        assert status_of(frame) == "converged"
        assert theta_of(frame) == approx(theta_of(fitted(setup)), abs=1e-4)
        assert textbook(setup, theta_of(frame))[1] == approx(0, abs=1e-5)


def test_separable_points_are_called_so_and_a_penalty_gives_them_an_optimum():
    assert status_of(played(started(setup_of(TOY, [0, 0, 1, 1])))) == "separable"
    frame = fitted(setup_of(TOY, [0, 0, 1, 1], strength=1))
    assert status_of(frame) == "converged"
    assert theta_of(frame) == approx([-2.395715, 0.958286], abs=1e-6)


def test_a_strong_penalty_diverges_while_it_can_still_be_plotted():
    frame = played(started(setup_of(TOY, [0, 0, 1, 1], strength=10), rate=1, scale=False))
    assert status_of(frame) == "diverged"
    assert np.abs(theta_of(frame)).max() < 1e3


def test_a_slow_crawl_is_unfinished_with_the_advice_to_scale():
    frame = played(started(setup_of(*exam_scores()), rate=0.001, scale=False), 20_000)
    assert status_of(frame) == "unfinished"
    assert Remedy.SCALE in advise(frame).remedies
