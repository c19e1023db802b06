"""Where some points can be split off, which weights are unbounded, and what the others are."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import linprog

from lrviz.core.explain.advice import Remedy, advise
from lrviz.core.explain.coefficients import Coefficients
from lrviz.core.model.dataset import Dataset, Provenance
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from tests.core.oracles import design, fitted, overlapping, played, setup_of, started, status_of

pytestmark = pytest.mark.filterwarnings("error")


def with_empty_cells(seed, classes, empty=None):
    """A number and a category of four levels, some of which lack a class."""
    random = np.random.default_rng(seed)
    m = random.choice([150, 400])
    site, age = np.arange(m) % 4, random.normal(50, 10, m).round()
    y = (np.outer(age / 30, range(classes)) + random.gumbel(size=(m, classes)) * 3).argmax(axis=1)
    pairs = zip(random.permutation(4), random.integers(classes, size=1 + seed % 2), strict=False)
    for level, k in empty or pairs:
        y[(site == level) & (y == k)] = (k + 1) % classes
    data = Dataset.of(np.column_stack([age, site]), y, ("age", "site"))
    return Setup.of(replace(data, categories=((1, tuple("ABCD")),)))


def unbounded_by_linear_program(setup, contrast):
    """Whether each weight can change, either way, along a direction that lowers no margin."""
    X, y = design(setup)
    units = np.eye(len(contrast.rows)) if setup.family.row_classes else np.array([[0.0], [1.0]])
    margins = np.vstack([np.kron(units[k] - units, x) for x, k in zip(X, y, strict=True)])
    margins = np.unique(margins, axis=0)

    def reach(weight):
        return -linprog(-weight, -margins, np.zeros(len(margins)), bounds=(-1, 1)).fun

    weights = np.kron(contrast.rows, np.eye(X.shape[1]))
    return [max(reach(weight), reach(-weight)) > 1e-6 for weight in weights]


def solved(setup):
    trainer = Trainer()
    return Frame.of(Scene(trainer.solve(started(setup, start="wrong"))), trainer)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(8))
def test_the_bounded_weights_and_their_errors_are_statsmodels(classes, seed):
    setup = with_empty_cells(seed, classes)
    X, y = design(setup)
    with warnings.catch_warnings(action="ignore"):
        theirs = sm.MNLogit(y, X).fit(disp=0, maxiter=22)
    unbounded = [unbounded_by_linear_program(setup, each) for each in setup.family.contrasts()]
    for frame in (fitted(setup), solved(setup)):
        assert (status_of(frame), frame.numbers.verdict.ended) == ("separable", True)
        assert frame.numbers.is_fit
        for k, table in enumerate(Coefficients.of(frame)):
            assert table.is_loose.tolist() == unbounded[k]
            kept = ~table.is_loose
            assert table.weights[kept] == approx(theirs.params[kept, k], abs=1e-6)
            assert table.errors[kept] == approx(theirs.bse[kept, k], rel=1e-4)
            assert np.isnan([table.errors[~kept], table.log_ratios[~kept]]).all()


def test_on_few_tied_points_the_unbounded_weights_are_a_linear_program_s():
    partial = 0
    for seed in range(70):
        random = np.random.default_rng(seed)
        classes = random.choice([2, 2, 3])
        y = np.arange(8 * classes) % classes
        x = np.round(random.normal(size=(len(y), 3)) / 2 + random.normal(size=(classes, 3))[y] / 2)
        setup = setup_of(x, y)
        frame = solved(setup)
        assert status_of(frame) in ("converged", "separable"), seed
        if status_of(frame) == "separable":
            partial += frame.numbers.is_fit
            for table in Coefficients.of(frame):
                expected = unbounded_by_linear_program(setup, table.contrast)
                assert table.is_loose.tolist() == expected, seed
    assert partial > 20


@pytest.mark.parametrize("extra", [([50, 2], 0), ([9999999, 0], 1)])
@pytest.mark.parametrize("mode", ["binary", "ovr"])
def test_the_rest_is_the_fit_without_that_level(extra, mode):
    setup = with_empty_cells(0, 2, empty=[(2, 1)]).with_model(mode=mode)
    X, y = design(setup)
    rows, kept = X[:, 3] == 0, [0, 1, 2, 4]
    theirs = sm.Logit(y[rows], X[rows][:, kept]).fit(disp=0)
    frame = fitted(setup.with_data(setup.data.added(*extra)))
    table = Coefficients.of(frame)[-1]
    assert table.is_loose.tolist() == [False, False, False, True, False]
    assert table.weights[kept] == approx(theirs.params)
    assert table.errors[kept] == approx(theirs.bse)
    if mode == "binary":
        inside, beyond = frame.numbers.uncertainty.interval(np.array([[60.0, 1], [60, 2]])).T
        assert inside == approx(theirs.get_prediction([[1, 60, 1, 0]]).conf_int()[0])
        assert beyond.tolist() == [0, 1]


@pytest.mark.parametrize("seed", range(6))
def test_beside_a_class_that_is_split_off_the_other_two_have_their_binary_fit(seed):
    x, y = overlapping(3, seed=seed)
    x[y == 0, 0] += x[y > 0, 0].max() - x[y == 0, 0].min() + 0.5
    theirs = sm.Logit(y[y > 0] == 2, sm.add_constant(x[y > 0])).fit(disp=0)
    setup = setup_of(x, y, base=1)
    for frame in (fitted(setup), solved(setup)):
        split_off, other = Coefficients.of(frame)
        assert split_off.is_loose.all()
        assert other.weights == approx(theirs.params, abs=1e-8)
        assert other.errors == approx(theirs.bse)


def test_descent_that_stops_short_of_the_limit_is_no_fit_and_offers_solve():
    frame = played(started(with_empty_cells(0, 2, empty=[(2, 1)])))
    assert (status_of(frame), frame.numbers.is_fit) == ("separable", False)
    assert frame.numbers.uncertainty is None
    assert Remedy.SOLVE in advise(frame).remedies


@pytest.mark.parametrize(
    ("classes", "empty", "says"),
    [
        (2, (2, 1), "No point with site = C is in class 1. Unbounded: site = C."),
        (3, (3, 2), "No point with site = D is in class 2. Unbounded: site = D."),
        (2, (0, 0), "site = A is in class 0. Unbounded: intercept, site = B, site = C, site = D."),
    ],
)
def test_the_level_is_named(classes, empty, says):
    assert advise(fitted(with_empty_cells(0, classes, [empty]))).text.endswith(says)


@pytest.mark.parametrize(
    ("classes", "shifts", "says"),
    [
        (2, (0, -40), "“x₂” alone separates all points"),
        (3, (40, 0, 80), "“x₂” alone separates all points"),
        (3, (0, 40, 0), "“x₂” alone splits off class 1"),
    ],
)
def test_a_column_that_separates_by_itself_is_named(classes, shifts, says):
    x, y = overlapping(classes)
    x[:, 1] += np.take(shifts, y)
    data = replace(Dataset.of(x, y), provenance=Provenance("t.csv", "", ()))
    assert advise(fitted(Setup.of(data))).text.startswith(says)


def test_no_column_is_named_where_it_takes_two():
    x, _ = overlapping()
    frame = fitted(setup_of(x, (x @ (1, 4) > -3).astype(int)))
    assert advise(frame).text.startswith("All points separated")
    assert Coefficients.of(frame)[0].is_loose.all()
