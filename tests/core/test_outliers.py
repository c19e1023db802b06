"""Fits with far outliers reach the optimum, by a check that keeps 80 digits."""

import warnings
from decimal import Decimal, localcontext

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn.linear_model import LogisticRegression

from lrviz.core.explain.advice import advise
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from tests.core.estimates import standard_errors
from tests.core.oracles import (
    design,
    fitted,
    overlapping,
    setup_of,
    started,
    status_of,
    textbook,
    theta_of,
)

pytestmark = pytest.mark.filterwarnings("error")
PENALTIES = [("l1", 0.1), ("l1", 3), ("l2", 0.1), ("l2", 0)]
decimals = np.vectorize(Decimal, otypes=[object])


def with_outliers(seed, penalty, strength):
    """Far rows, a code such as 9999999 in a column, or wild cells; features reach 10¹²."""
    random = np.random.default_rng(seed)
    x, y = overlapping(random.choice([2, 2, 3]), 60, seed)
    features, degree = [("linear", 1), ("linear", 1), ("poly2", 2)][random.integers(3)]
    count = random.integers(1, 4)
    sizes = 10 ** random.uniform(2, 12 / degree, count)
    if seed % 3 == 0:
        x[:count] *= sizes[:, None]
    elif seed % 3 == 1:
        x[:count, 0] = 10 ** round(np.log10(sizes[0])) - 1
    else:
        x[range(count), random.integers(2, size=count)] = random.choice([-1, 1], count) * sizes
    return setup_of(x, y, features=features, penalty=penalty, strength=strength)


def solved_exactly(matrix, targets):
    rows = np.column_stack([matrix, targets])
    for j in range(len(rows)):
        rows[j] /= rows[j, j]
        others = np.arange(len(rows)) != j
        rows[others] -= np.outer(rows[others, j], rows[j])
    return rows[:, -1]


def polished(setup, theta):
    """J before and after eight exact Newton steps, and the steepest slope that is left."""
    X, y = design(setup)
    units = np.eye(len(theta)) if theta.ndim == 2 else np.array([[0.0], [1.0]])
    rows = decimals(np.array([np.kron(units - units[k], x) for x, k in zip(X, y, strict=True)]))
    shares = np.resize([setup.model.strength * bool(term) for term in setup.terms], theta.size)
    is_l1 = setup.model.penalty == "l1"
    kinks, stiffness = decimals(shares * is_l1), decimals(shares * (not is_l1))
    w, signs = decimals(theta.ravel()), decimals(np.sign(theta.ravel()))
    free = (w != 0) | (kinks == 0)
    costs = []
    with localcontext(prec=80):
        for _ in range(9):
            z = rows @ w
            top = z.max(axis=1, keepdims=True)
            odds = np.exp(np.maximum(z - top, Decimal(-1000)))
            logs = [total.ln() for total in odds.sum(axis=1)]
            costs.append(sum(logs) + top.sum() + kinks @ abs(w) + stiffness @ w**2 / 2)
            weighted = rows * (odds / odds.sum(axis=1, keepdims=True))[..., None]
            means = weighted.sum(axis=1)
            gradient = means.sum(axis=0) + stiffness * w + kinks * signs
            hessian = np.tensordot(weighted, rows, ((0, 1), (0, 1))) - means.T @ means
            hessian += np.diag(stiffness + Decimal("1e-25"))
            w[free] -= solved_exactly(hessian[free][:, free], gradient[free])
        slope = np.where(free, abs(gradient), abs(gradient) - kinks).max()
    return float(costs[0] / len(y)), float(costs[-1] / len(y)), float(slope)


@pytest.mark.parametrize(("penalty", "strength"), PENALTIES)
def test_newton_and_solve_reach_the_optimum(penalty, strength):
    for seed in range(24):
        setup = with_outliers(seed, penalty, strength)
        frame, trainer = fitted(setup), Trainer()
        assert status_of(frame) == "converged", seed
        cost, least, slope = polished(setup, theta_of(frame))
        assert slope < 1e-9, seed
        assert (cost, frame.numbers.cost) == approx((least, least), abs=1e-8), seed
        solved = Frame.of(Scene(trainer.solve(started(setup, start="wrong"))), trainer)
        assert (status_of(solved), solved.numbers.cost) == ("converged", approx(least)), seed


@pytest.mark.parametrize(("penalty", "strength"), PENALTIES)
def test_scikit_learn_finds_no_lower_cost_with_the_outliers_or_without(penalty, strength):
    for seed in range(12):
        setup = with_outliers(seed, penalty, strength)
        (X, y), cost = design(setup), fitted(setup).numbers.cost
        theirs = LogisticRegression(
            C=1 / strength if strength else np.inf,
            l1_ratio=float(penalty == "l1"),
            solver="saga" if penalty == "l1" else "newton-cholesky",
            max_iter=500,
            random_state=0,
        )
        for rows in (slice(None), slice(3, None)):
            with warnings.catch_warnings(action="ignore"):
                theirs.fit(X[rows, 1:], y[rows])
            theta = np.column_stack([theirs.intercept_, theirs.coef_]).reshape(setup.shape)
            assert cost < textbook(setup, theta)[0] + 1e-9, seed


@pytest.mark.parametrize("far", [1e4, 9999999, 1e12])
def test_an_outlier_on_its_own_side_changes_no_weight_or_error(far):
    x, y = overlapping(m=200)
    theirs = sm.Logit(y, sm.add_constant(x)).fit(disp=0)
    frame = fitted(setup_of([*x, (far, 0)], [*y, 0]))
    assert theta_of(frame) == approx(theirs.params)
    assert standard_errors(frame)[0] == approx(theirs.bse)


@pytest.mark.parametrize("seed", range(40))
def test_a_row_of_huge_cells_is_called_converged_only_at_the_optimum(seed):
    random = np.random.default_rng(seed)
    x, y = overlapping(m=200)
    far = 10 ** random.uniform(15, 60) * np.array([1, random.uniform(1, 10)])
    numbers = fitted(setup_of([*x, far], [*y, 1])).numbers
    least = -sm.Logit(y, sm.add_constant(x)).fit(disp=0).llf / 201  # the far row costs nothing
    assert numbers.verdict.status.value == "unfinished" or numbers.cost == approx(least)


def test_what_rounding_cannot_hold_names_the_column_and_no_degree():
    x, y = overlapping(m=200)
    advice = advise(fitted(setup_of([*x, (1e30, 1e31)], [*y, 1])), final=True)
    assert "outlier in “x₂”" in advice.text
    assert "degree" not in advice.text
