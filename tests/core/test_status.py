"""How runs end: on ordinary points, on separable ones, and on awkward ones."""

import json

import numpy as np
import pytest
from pytest import approx

from lrviz.cli import summary
from lrviz.core.model.generators import generate
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver import optimum
from lrviz.core.solver.optimisers import OPTIMISERS
from lrviz.core.solver.problem import Problem
from lrviz.core.words import InputError
from tests.core.oracles import (
    can_be_split,
    exam_scores,
    fitted,
    monomials,
    overlapping,
    played,
    reachable_cost,
    setup_of,
    started,
    status_of,
    theta_of,
)

pytestmark = pytest.mark.filterwarnings("error")
both_modes = pytest.mark.parametrize("classes", [2, 3])


def few_points(seed):
    """Rounded inputs, on odd seeds, give the ties that make a separation partial."""
    random = np.random.default_rng(seed)
    classes = random.choice([2, 2, 3, 4])
    m, inputs = random.integers(classes + 1, 10 * classes), random.integers(1, 3)
    y = np.arange(m) % classes
    x = random.normal(size=(m, inputs))
    x += random.normal(size=(classes, inputs))[y] * random.choice([0.5, 1.5, 3])
    features = random.choice(["linear", "linear", "squares", "poly2", "poly3"])
    return setup_of(np.round(x) if seed % 2 else x, y, features=features)


def costs_of(frame):
    return frame.scene.run.segment.record.costs[:, 0]


def test_separable_agrees_with_a_linear_program():
    kinds = set()
    for seed in [*range(160), 295, 301, 626, 668, 805]:  # the last are narrow or tiny splits
        setup = few_points(seed)
        split, frame = can_be_split(setup), fitted(setup)
        assert optimum.solve(Problem(setup)).exists != split, seed
        assert status_of(frame) == ("separable" if split else "converged"), seed
        descended = status_of(played(started(setup, start="wrong"), 130))
        assert descended in (["separable"] if split else ["converged", "unfinished"]), seed
        kinds.add((setup.model.mode == "softmax", split, frame.numbers.accuracy == 1))
    assert len(kinds) == 6  # none, partial and complete, in each mode


@pytest.mark.parametrize("y", [[0, 0, 0, 1, 1, 1], [0, 0, 1, 2, 1, 2]])
def test_descent_stops_by_itself_on_separable_points(y):
    frame = played(started(setup_of([1, 2, 4, 5, 6, 7], y), start="wrong"), 200_000)
    assert (status_of(frame), frame.numbers.verdict.ended) == ("separable", True)


def test_a_start_far_along_a_partial_split_is_not_taken_for_an_optimum():
    setup = setup_of([-2, -1, 0, 0, 1, 2], [0, 0, 0, 1, 1, 1])
    for optimizer in ("gd", "newton"):
        assert status_of(played(started(setup, [0, 1000], optimizer=optimizer), 99)) == "separable"


def test_a_rare_input_that_a_sample_would_miss_still_splits_many_rows():
    x, y = overlapping(m=250_000)
    x[:, 1] = np.arange(len(y)) == 7
    assert not optimum.solve(Problem(setup_of(x, y))).exists


@pytest.mark.parametrize("optimizer", OPTIMISERS)
@pytest.mark.parametrize("scale", [True, False])
def test_the_automatic_rate_is_stable(optimizer, scale):
    for setup in (
        setup_of(*exam_scores()),
        setup_of(*exam_scores(), features="poly8", strength=1),
        setup_of(*overlapping(), strength=1000, penalise_intercepts=True),
        setup_of(*overlapping(), loss="squared"),
        setup_of(*overlapping(5), features="poly3"),
    ):
        frame = played(started(setup, optimizer=optimizer, scale=scale, start="wrong"), 300)
        costs = costs_of(frame)
        assert costs[-1] < costs[0]
        assert costs.max() < 1.1 * costs[0]
        if not OPTIMISERS[optimizer].stochastic:
            assert status_of(frame) not in ("oscillating", "diverged")
        if optimizer in ("gd", "newton"):
            assert (np.diff(costs) < 1e-14).all()


@both_modes
@pytest.mark.parametrize("optimizer", ["gd", "momentum"])
def test_converged_means_j_is_the_least(classes, optimizer):
    setup = setup_of(*overlapping(classes))
    frame = played(started(setup, optimizer=optimizer, start="wrong"))
    assert status_of(frame) == "converged"
    assert frame.numbers.cost == approx(fitted(setup).numbers.cost, abs=1e-8)


@both_modes
def test_too_large_a_rate_oscillates_and_the_run_ends(classes):
    frame = played(started(setup_of(*overlapping(classes)), rate=40), 20_000)
    assert (status_of(frame), frame.numbers.verdict.ended) == ("oscillating", True)


def test_an_early_wobble_is_forgotten():
    wobbly = played(started(setup_of(*overlapping()), [9, 9, 9], optimizer="momentum", rate=3))
    assert (np.diff(costs_of(wobbly)[:30]) > 0.01).any()
    assert status_of(wobbly) == "converged"


@both_modes
def test_constant_and_duplicate_columns_change_no_prediction(classes):
    x, y = overlapping(classes)
    alone = fitted(setup_of(x[:, 0], y))
    for second in (0 * x[:, 0], 0 * x[:, 0] + 0.1, x[:, 0], 1.8 * x[:, 0] + 32):
        setup = setup_of(np.column_stack([x[:, 0], second]), y)
        for frame in (fitted(setup), played(started(setup, start="wrong"))):
            assert status_of(frame) == "converged"
            assert frame.numbers.cost == approx(alone.numbers.cost, abs=1e-8)
            assert frame.numbers.accuracy == alone.numbers.accuracy


@pytest.mark.parametrize("optimizer", ["gd", "newton"])
@pytest.mark.parametrize("features", ["linear", "poly8"])
def test_duplicate_points_give_their_share(optimizer, features):
    setup = setup_of([(3, 3)] * 4, [0, 1, 1, 1], features=features)
    frame = played(started(setup, optimizer=optimizer, start="wrong"))
    assert status_of(frame) == "converged"
    assert setup.scores(theta_of(frame), setup.data.x) == approx(np.log(3), abs=1e-4)


@pytest.mark.parametrize("optimizer", OPTIMISERS)
def test_features_that_are_all_zero_leave_j_at_log_2(optimizer):
    frame = played(
        started(setup_of([0, 0], [0, 1], terms_off=monomials((0,))), optimizer=optimizer), 9
    )
    assert frame.numbers.cost == approx(np.log(2))
    assert "converged" in summary.as_text(frame, Problem(frame.scene.setup))


def test_a_single_point_has_nothing_to_train():
    scene, trainer = Scene.of(setup_of([(1, 2)], [0])), Trainer()
    assert Frame.of(scene, trainer).numbers is None
    assert trainer.seek(scene.run, 5).step == trainer.solve(scene.run).step == 0


@both_modes
@pytest.mark.parametrize("features", ["linear", "poly2"])
@pytest.mark.parametrize(
    ("unit", "offset"), [(1e-9, 0), (1e9, 0), ((1e-9, 1e9), 0), (1, 2000), (1e6, 1.7e9)]
)
def test_units_and_offsets_do_not_change_the_fit(classes, features, unit, offset):
    x, y = overlapping(classes)
    plain = fitted(setup_of(x, y, features=features))
    frame = fitted(setup_of(x * unit + offset, y, features=features))
    assert status_of(frame) == "converged"
    assert frame.numbers.cost == approx(plain.numbers.cost, abs=1e-8)
    assert frame.numbers.accuracy == plain.numbers.accuracy


@both_modes
@pytest.mark.parametrize(("features", "offset"), [("poly4", 2000), ("poly2", 1.7e9)])
def test_features_lost_to_rounding_are_not_called_converged(classes, features, offset):
    x, y = overlapping(classes, 200)
    setup = setup_of(x + offset, y, features=features)
    frame = fitted(setup)
    assert (status_of(frame), frame.numbers.verdict.imprecise) == ("unfinished", True)
    assert status_of(fitted(setup.with_data(setup.data.z_scored()))) == "converged"


@both_modes
@pytest.mark.parametrize(
    ("far", "features"), [(1e6, "linear"), (1e9, "linear"), (1e15, "linear"), (1e3, "poly3")]
)
def test_a_far_outlier_on_its_own_side_costs_nothing(classes, far, features):
    x, y = overlapping(classes, 200)
    frame = fitted(setup_of([*x, (far, 0)], [*y, 0], features=features))
    assert status_of(frame) == "converged"
    if features == "linear":
        assert frame.numbers.cost == approx(fitted(setup_of(x, y)).numbers.cost * 200 / 201)


@both_modes
def test_an_outlier_beyond_all_precision_is_neither_separable_nor_converged(classes):
    x, y = overlapping(classes, 200)
    assert status_of(fitted(setup_of([*x, (1e30, 1e30)], [*y, 1]))) == "unfinished"


def test_among_outliers_converged_means_that_no_lower_cost_can_be_found():
    endings = []
    for seed in range(300):
        random = np.random.default_rng(seed)
        x, y = overlapping(random.integers(2, 5), random.choice([10, 20, 40, 100]), seed)
        far = random.integers(1, 3)
        x[:far] *= 10 ** random.uniform(1, 4, (far, 1))
        features = str(random.choice(["linear", "poly2", "poly3", "poly3"]))
        setup = setup_of(x, y, features=features, strength=random.choice([0, 0.01, 1, 10]))
        frame = fitted(setup)
        endings.append(status_of(frame))
        if endings[-1] == "converged":
            assert frame.numbers.cost < reachable_cost(setup, far) + 1e-7, seed
        assert not (endings[-1] == "separable" and setup.model.strength), seed
    assert set(endings) == {"converged", "separable"}


@pytest.mark.parametrize("l2", [1e-14, 1e-10, 1e-6])
def test_a_slight_penalty_converges_where_one_class_can_be_split_off(l2):
    x, y = overlapping(3)
    x[y == 0] += 20
    assert status_of(fitted(setup_of(x, y, strength=l2))) == "converged"


@pytest.mark.parametrize(("m", "features"), [(100, "poly4"), (1000, "poly8")])
def test_high_degrees_on_inputs_from_30_to_100(m, features):
    x, y = exam_scores(m)
    raw, centred = (fitted(setup_of(inputs, y, features=features)) for inputs in (x, x / 35 - 2))
    assert status_of(raw) == status_of(centred) == "converged"
    assert raw.numbers.cost == approx(centred.numbers.cost, abs=1e-7)


def test_features_that_would_overflow_are_refused():
    with pytest.raises(InputError, match="too large or too small"):
        setup_of([1e20, 2e20], [0, 1], features="poly8").checked()


@both_modes
@pytest.mark.parametrize("size", [50, 1e4])
def test_newton_recovers_from_a_saturated_start(classes, size):
    setup = setup_of(*overlapping(classes))
    start = size * np.random.default_rng(0).normal(size=setup.shape)
    frame = played(started(setup, start, optimizer="newton"))
    assert status_of(frame) == "converged"
    assert frame.numbers.cost == approx(fitted(setup).numbers.cost)


@pytest.mark.parametrize("intercept", [18, 30, 1000])
def test_a_plateau_of_squared_error_is_not_called_converged(intercept):
    frame = played(started(setup_of(*overlapping(), loss="squared"), [intercept, 0, 0]), 200)
    assert frame.numbers.slope < 1e-6
    assert status_of(frame) == "unfinished"


@both_modes
@pytest.mark.parametrize("optimizer", OPTIMISERS)
def test_absurd_settings_give_finite_numbers_and_no_false_convergence(classes, optimizer):
    random, (x, y) = np.random.default_rng(classes), overlapping(classes, 40)
    sizes = [1e-100, 1e-9, 1, 1e9, 1e100]
    for _ in range(25):
        l2, unit = random.choice([0, *sizes]), random.choice([1e-49, 1, 1e49])
        setup = setup_of(
            x * unit, y, features="squares", strength=l2, penalise_intercepts=l2 == 1e9
        )
        start = random.choice(sizes) * random.uniform(-1, 1, setup.shape)
        rate, scale = random.choice([None, *sizes]), random.random() < 0.5
        frame = played(started(setup, start, optimizer=optimizer, rate=rate, scale=scale), 20)
        json.dumps(summary.as_object(frame, Problem(frame.scene.setup), 0), allow_nan=False)
        assert "nan" not in summary.as_text(frame, Problem(setup))
        if status_of(frame) == "converged":
            assert frame.numbers.cost == approx(fitted(setup).numbers.cost, abs=1e-6)


@pytest.mark.parametrize(
    "setup",
    [setup_of(*exam_scores()), *(Setup.of(generate(name)) for name in ("blobs", "line"))],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_boundary_travels_far_over_a_few_dozen_steps(setup, seed):
    run, trainer = started(setup, start="wrong", seed=seed), Trainer()
    normals = np.array([trainer.seek(run, step).theta[1:] for step in range(150)])
    angles = np.degrees(np.unwrap(np.arctan2(*(normals * setup.data.x.std(axis=0)).T)))
    turned = np.abs(angles - angles[0])
    assert turned[-1] > 90
    assert np.abs(np.diff(angles)).max() < 15
    assert 20 < np.argmax(turned > 0.9 * turned[-1]) < 100
