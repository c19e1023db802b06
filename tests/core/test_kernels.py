"""The fused kernels against the plain losses, and those against their own finite differences."""

import numpy as np
import pytest
from pytest import approx

from lrviz.core.model.cost import CrossEntropy
from lrviz.core.model.family import FAMILIES
from lrviz.core.solver.kernels import Kernel, kernel_for

LOSSES = [(kind, loss) for kind in FAMILIES.values() for loss in kind.losses]


def example(kind, seed, size, m=30):
    random = np.random.default_rng(seed)
    family = kind(tuple(range(random.integers(2, 6))), 1)
    y = family.outcomes(random.choice(family.classes, m).astype(np.int8))
    theta = size * random.normal(size=family.shape(4))
    return theta, random.normal(size=(m, 4)), y, len(family.outcome_classes)


def slopes(function, theta):
    nudges = 1e-5 * np.eye(theta.size).reshape(-1, *theta.shape)
    return np.array([(function(theta + by) - function(theta - by)) / 2e-5 for by in nudges])


@pytest.mark.parametrize("m", [30, 1500])
@pytest.mark.parametrize("size", [0, 1, 5, 30, 1000])
@pytest.mark.parametrize(("kind", "loss"), LOSSES)
def test_a_fused_kernel_equals_its_plain_loss(kind, loss, size, m):
    for seed in range(20):
        theta, X, y, outcomes = example(kind, seed, size, m)
        fused, plain = (make(loss, X.T.copy(), y, outcomes) for make in (kernel_for, Kernel))
        total, gradient = fused.value_and_gradient(theta)
        assert total / m == approx(loss.cost(theta, X, y), rel=1e-12)
        assert gradient / m == approx(loss.gradient(theta, X, y), abs=1e-12)
        assert fused.hessian(theta, np.eye(4)) == approx(plain.hessian(theta, np.eye(4)), abs=1e-10)
        assert fused.margins(theta) == approx(plain.margins(theta))


@pytest.mark.parametrize("margin", [3, 10, 30])
def test_a_long_block_keeps_the_digits_of_a_small_cost(margin):
    X, y = np.ones((1, 2000)), np.ones(2000, np.int8)
    total, _ = kernel_for(CrossEntropy(), X, y, 2).value_and_gradient(np.array([margin], float))
    assert total == approx(2000 * np.log1p(np.exp(-margin)), rel=1e-13, abs=0)


@pytest.mark.parametrize(("kind", "loss"), LOSSES)
def test_a_plain_loss_has_the_slope_and_curvature_that_it_claims(kind, loss):
    theta, X, y, outcomes = example(kind, 0, 1)
    gradient = slopes(lambda at: loss.cost(at, X, y), theta)
    assert loss.gradient(theta, X, y).ravel() == approx(gradient, abs=1e-8)
    hessian = slopes(lambda at: loss.gradient(at, X, y).ravel(), theta)
    assert Kernel(loss, X.T, y, outcomes).hessian(theta, np.eye(4)) / 30 == approx(
        hessian, abs=1e-8
    )
