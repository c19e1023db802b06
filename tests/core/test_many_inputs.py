"""Many inputs, categories, L1, one against the rest and intervals, against other people's code."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from lrviz.core.model.features import expand
from lrviz.core.model.slice import Slice
from lrviz.core.run.penalty_path import PathFinder
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver import optimum
from lrviz.core.solver.optimisers import OPTIMISERS
from lrviz.core.solver.problem import Problem
from lrviz.core.words import InputError
from tests.core.estimates import standard_errors
from tests.core.oracles import (
    design,
    fitted,
    played,
    setup_of,
    started,
    status_of,
    survey,
    textbook,
    theta_of,
    wide,
)


def table_of(setup):
    data = setup.data
    columns = {
        name: np.take(data.levels[j], data.x[:, j].astype(int))
        if j in data.levels
        else data.x[:, j]
        for j, name in enumerate(data.inputs)
    }
    return pd.DataFrame({**columns, "y": data.y})


@pytest.mark.parametrize(("level", "name"), [(0, "Bonn"), (1, "Lyon"), (2, "Oslo")])
def test_a_category_is_set_against_its_reference_as_in_statsmodels(level, name):
    setup = survey().with_reference(1, level)
    formula = f"y ~ age + C(town, Treatment('{name}')) + pay"
    theirs, frame = smf.logit(formula, table_of(setup)).fit(disp=0), fitted(setup)
    order = [0, 3, 1, 2, 4]  # it puts the categories first
    assert theta_of(frame) == approx(theirs.params.to_numpy()[order], rel=1e-6)
    assert standard_errors(frame)[0] == approx(theirs.bse.to_numpy()[order])
    predicted = theirs.get_prediction(table_of(setup)[:5]).conf_int()
    assert frame.numbers.uncertainty.interval(setup.data.x[:5]) == approx(predicted.T)


def test_another_reference_changes_the_weights_but_no_probability():
    run = fitted(survey()).scene.run
    other = run.edited(run.setup.with_reference(1, 2))
    x = run.setup.data.x
    assert other.theta != approx(run.theta)
    assert other.setup.scores(other.theta, x) == approx(run.setup.scores(run.theta, x))


def test_an_input_that_is_switched_off_is_as_if_it_were_not_there():
    x, y = wide(5)
    off = setup_of(x, y, features="poly2").with_input(1, False)
    without = setup_of(np.delete(x, 1, axis=1), y, features="poly2")
    assert theta_of(fitted(off)) == approx(theta_of(fitted(without)))


@pytest.mark.parametrize(("inputs", "degree"), [(3, 4), (6, 2)])
def test_polynomials_have_scikit_learns_terms(inputs, degree):
    x, y = wide(inputs)
    terms = setup_of(x, y, features=f"poly{degree}").terms
    assert approx(PolynomialFeatures(degree).fit_transform(x)) == expand(terms, x).T


def test_too_many_terms_are_refused_before_they_are_listed():
    with pytest.raises(InputError, match="limit is 1,000"):
        setup_of(*wide(900, m=10), features="poly8").checked()


@pytest.mark.parametrize("inputs", [6, 150])  # the wider has no Hessian
@pytest.mark.parametrize("classes", [2, 4])
def test_l1_finds_scikit_learns_weights_and_its_exact_zeros(inputs, classes):
    x, y = wide(inputs, classes)
    setup = setup_of(x, y, penalty="l1", strength=12)
    theirs = LogisticRegression(C=1 / 12, l1_ratio=1, solver="saga", tol=1e-10, max_iter=20_000)
    expected = np.column_stack([theirs.fit(x, y).intercept_, theirs.coef_]).reshape(setup.shape)
    frame = fitted(setup)
    assert status_of(frame) == "converged"
    assert frame.numbers.cost == approx(textbook(setup, expected)[0], abs=1e-9)
    assert setup.family.probabilities(setup.scores(theta_of(frame), x))[-1] == approx(
        theirs.predict_proba(x)[:, -1], abs=1e-5
    )
    if classes == 2:  # softmax has many equally good θ
        assert ((theta_of(frame) == 0) == (expected == 0)).all()
    assert 0 < (theta_of(frame) == 0).mean() < 1


@pytest.mark.parametrize("optimizer", OPTIMISERS)
@pytest.mark.parametrize("mode", ["softmax", "ovr"])
@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_every_optimiser_nears_the_optimum(optimizer, mode, penalty):
    setup = setup_of(*wide(5, 3), mode=mode, penalty=penalty, strength=10)
    least, frame = (
        optimum.solve(Problem(setup)),
        played(started(setup, optimizer=optimizer), 20_000),
    )
    is_noisy = "batch" in OPTIMISERS[optimizer].settings or optimizer == "sgd"
    assert frame.numbers.cost == approx(least.cost, abs=0.05 if is_noisy else 1e-7)
    assert frame.numbers.cost == approx(textbook(setup, theta_of(frame))[0])
    if not is_noisy:
        assert status_of(frame) == "converged"
        assert ((theta_of(frame) == 0) == (least.theta == 0)).all()


@pytest.mark.parametrize("inputs", [4, 200])
def test_one_against_the_rest_is_a_binary_fit_for_each_class(inputs):
    x, y = wide(inputs, 4)
    frame = fitted(setup_of(x, y, mode="ovr", strength=2))
    each = [
        LogisticRegression(C=0.5, solver="newton-cg", tol=1e-12).fit(x, y == k) for k in range(4)
    ]
    assert theta_of(frame) == approx(
        np.array([[*f.intercept_, *f.coef_[0]] for f in each]), abs=1e-5
    )
    winners = np.argmax([fit.decision_function(x) for fit in each], axis=0)
    assert frame.numbers.accuracy == (winners == y).mean()


def test_a_wide_problem_is_solved_and_judged_with_no_hessian(monkeypatch):
    monkeypatch.delattr(Problem, "hessian")
    x, y = wide(300, 5)
    theirs = LogisticRegression(C=0.1, solver="newton-cg", tol=1e-12).fit(x, y)
    frame = fitted(setup_of(x, y, strength=10))
    assert status_of(frame) == "converged"
    assert theta_of(frame)[:, 1:] == approx(theirs.coef_, abs=1e-5)
    assert status_of(fitted(setup_of(x, y))) == "separable"


@pytest.mark.parametrize("features", ["linear", "poly3"])
def test_the_model_on_a_slice_is_the_full_model_at_the_held_values(features):
    setup = survey().with_features(features)
    plane = Slice.of(setup.data, (2, 0), ((1, 2.0),), ())
    theta, places = np.random.default_rng(0).normal(size=setup.shape), setup.data.x[:9, [2, 0]]
    terms, matrix = plane.flattened(setup.terms)
    assert (plane.lift(places)[:, 1] == 2).all()
    assert theta @ matrix @ expand(terms, places) == approx(setup.scores(theta, plane.lift(places)))


def test_each_stop_of_the_path_is_the_optimum_at_its_strength():
    setup = setup_of(*wide(6), penalty="l1", holdout=30)
    path = PathFinder()(fitted(setup), Trainer())
    assert (path.is_whole, path.stops[0].theta[1:].any()) == (True, False)
    for stop in path.stops[::4]:
        frame = fitted(replace(setup, model=replace(setup.model, strength=stop.strength)))
        assert stop.theta == approx(theta_of(frame), abs=1e-5)
        assert stop.test_cost == approx(frame.numbers.test_cost, abs=1e-6)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_wide_model_that_all_but_splits_its_classes_converges(penalty):
    setup = setup_of(*load_wine(return_X_y=True), features="poly2", penalty=penalty, strength=1)
    frame = fitted(setup)
    assert (status_of(frame), frame.scene.run.step < 40) == ("converged", True)
    sizes = np.abs(design(setup)[0]).mean(axis=0)
    assert textbook(setup, theta_of(frame))[1] / sizes == approx(0, abs=1e-9)
