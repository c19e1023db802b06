"""J, its derivatives, its optimum and the standard errors, against other people's code."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lrviz.core.model.metrics import accuracy
from lrviz.core.solver import optimum
from lrviz.core.solver.problem import Problem
from tests.core.estimates import standard_errors
from tests.core.oracles import (
    design,
    fitted,
    monomials,
    overlapping,
    setup_of,
    status_of,
    textbook,
    theta_of,
)

MODELS = [
    {},
    {"strength": 3},
    {"strength": 3, "penalise_intercepts": True},
    {"features": "poly3", "strength": 0.5},
    {"features": "squares", "terms_off": monomials((1, 0))},
    {"terms_off": monomials((0, 0))},
    {"terms_off": monomials((0, 0)), "strength": 3},
    {"holdout": 30, "strength": 3},
]
SQUARED = [(2, {"loss": "squared"}), (2, {"loss": "squared", "strength": 1, "features": "squares"})]
CROSS_ENTROPY = [(classes, model) for classes in (2, 4) for model in MODELS]
UNPENALISED = [(classes, model) for classes, model in CROSS_ENTROPY if "strength" not in model]


def somewhere(setup):
    return np.random.default_rng(1).normal(0, 0.3, setup.shape)


def likelihood(setup):
    X, y = design(setup)
    return sm.MNLogit(y, X) if setup.model.mode == "softmax" else sm.Logit(y, X)


@pytest.mark.parametrize("m", [90, 30_000])  # one block of rows, and several
@pytest.mark.parametrize(("classes", "model"), CROSS_ENTROPY + SQUARED)
def test_cost_gradient_and_hessian_are_the_textbooks(classes, model, m):
    setup = setup_of(*overlapping(classes, m), **model)
    problem, theta = Problem(setup), somewhere(setup)
    cost, gradient = problem.evaluate(theta)
    assert cost == approx(textbook(setup, theta)[0], rel=1e-12)
    assert problem.theta_gradient(gradient) == approx(textbook(setup, theta)[1], abs=1e-11)

    along = problem.basis @ problem.scaling.to_theta
    mix = np.random.default_rng(2).normal(size=setup.shape)
    ahead, behind = (textbook(setup, theta + h * mix @ along)[1] for h in (1e-5, -1e-5))
    expected = (ahead - behind) / 2e-5 @ along.T
    assert problem.hessian(theta) @ mix.ravel() == approx(expected.ravel(), abs=1e-7)


@pytest.mark.parametrize(("classes", "model"), UNPENALISED)
def test_cost_gradient_and_hessian_match_statsmodels(classes, model):
    setup = setup_of(*overlapping(classes), **model)
    problem, theta, theirs = Problem(setup), somewhere(setup), likelihood(setup)
    free = (
        theta[1:] - theta[0] if setup.model.mode == "softmax" else theta
    ).ravel()  # class 0 is its reference
    cost, gradient = problem.evaluate(theta)
    last = slice(-len(free), None)
    along = np.kron(np.eye(classes - 1), problem.basis @ problem.scaling.to_theta)
    assert cost == approx(-theirs.loglike(free) / 90)
    assert problem.theta_gradient(gradient).ravel()[last] == approx(-theirs.score(free) / 90)
    assert problem.hessian(theta)[last, last] == approx(
        -along @ theirs.hessian(free) @ along.T / 90
    )


@pytest.mark.parametrize("m", [90, 24_000])  # many rows start from the optimum of a sample
@pytest.mark.parametrize(("classes", "model"), CROSS_ENTROPY)
def test_the_optimum_matches_scikit_learn(classes, model, m):
    setup = setup_of(*overlapping(classes, m), **model)
    X, y = design(setup)
    free_intercept = setup.has_intercept and not setup.model.penalise_intercepts
    strength = 1 / setup.model.strength if setup.model.strength else np.inf
    theirs = LogisticRegression(
        C=strength, fit_intercept=free_intercept, solver="newton-cholesky", tol=1e-12
    ).fit(X[:, int(free_intercept) :], y)
    expected = np.column_stack([theirs.intercept_] * free_intercept + [theirs.coef_])
    expected = expected - expected.mean(axis=0) if setup.model.mode == "softmax" else expected[0]
    frame = fitted(setup)
    assert status_of(frame) == "converged"
    assert theta_of(frame) == approx(expected, abs=1e-6)
    assert optimum.solve(Problem(setup)).theta == approx(expected, abs=1e-6)


@pytest.mark.parametrize(("classes", "model"), SQUARED)
def test_the_least_squared_error_matches_scipy(classes, model):
    setup = setup_of(*overlapping(classes), **model)
    theirs = minimize(lambda t: textbook(setup, t), np.zeros(setup.shape), jac=True, tol=1e-10)
    assert status_of(fitted(setup)) == "converged"
    assert theta_of(fitted(setup)) == approx(theirs.x, abs=1e-5)


def test_one_class_against_the_rest():
    x, y = overlapping(4)
    frame = fitted(setup_of(x, y, mode="binary", positive=1))
    assert theta_of(frame) == approx(sm.Logit(y == 1, sm.add_constant(x)).fit(disp=0).params)


@pytest.mark.parametrize("classes", [2, 3])
def test_held_out_rows_are_judged_without_the_penalty_and_never_trained_on(classes):
    x, y = overlapping(classes)
    setup = setup_of(x, y, holdout=30, strength=2)
    held, frame = setup.data.held_out(30), fitted(setup)
    theirs = LogisticRegression(C=0.5, solver="newton-cholesky", tol=1e-12).fit(x[~held], y[~held])
    assert frame.numbers.m == (~held).sum()
    assert frame.numbers.accuracy == approx(theirs.score(x[~held], y[~held]))
    test_accuracy = accuracy(setup, frame.scene.run.theta, *setup.examples(held_out=True))
    assert test_accuracy == approx(theirs.score(x[held], y[held]))
    assert frame.numbers.test_cost == approx(log_loss(y[held], theirs.predict_proba(x[held])))
    assert frame.scene.run.segment.record.costs[-1, 1] == frame.numbers.test_cost


@pytest.mark.parametrize(("classes", "model"), UNPENALISED)
def test_standard_errors_match_statsmodels(classes, model):
    setup = setup_of(*overlapping(classes), **model)
    errors = standard_errors(fitted(setup))
    assert errors == approx(np.atleast_2d(likelihood(setup).fit(disp=0).bse.T), rel=1e-6)


def test_there_are_no_standard_errors_where_they_would_mean_nothing():
    x, y = overlapping()
    for setup in (
        setup_of(x, y, strength=1),
        setup_of(x, y, loss="squared"),
    ):
        assert fitted(setup).numbers.uncertainty is None
    (errors,) = standard_errors(fitted(setup_of(x[:, [0, 0]], y)))
    assert errors == approx([likelihood(setup_of(x[:, 0], y)).fit(disp=0).bse[0], np.inf, np.inf])
