"""Steps, replaying them, and editing in the middle of a run."""

import numpy as np
import pytest
from pytest import approx

from lrviz.core.explain.worked_step import work_out
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimisers import OPTIMISERS
from tests.core.oracles import (
    TOY,
    fitted,
    monomials,
    overlapping,
    plain,
    setup_of,
    started,
    textbook,
    theta_of,
)

both_modes = pytest.mark.parametrize("classes", [2, 3])


def under_way(classes=2, steps=20, **descent):
    return Trainer().seek(started(setup_of(*overlapping(classes)), start="wrong", **descent), steps)


@both_modes
@pytest.mark.parametrize("optimizer", ["gd", "momentum", "minibatch", "sgd"])
def test_unscaled_steps_are_the_textbooks(classes, optimizer):
    setup, trainer = setup_of(*overlapping(classes), strength=2), Trainer()
    run = started(setup, optimizer=optimizer, rate=0.05, scale=False)
    theta, velocity = run.theta, 0
    for step in range(1, 30):
        batch = Frame.of(Scene(run), trainer).numbers.batch
        slope = textbook(setup, theta, slice(None) if batch is None else batch)[1]
        velocity = 0.9 * velocity * (optimizer == "momentum") + 0.05 * slope
        theta, run = theta - velocity, trainer.seek(run, step)
        assert run.theta == approx(theta, abs=1e-12)
        assert run.segment.record.costs[step, 0] == approx(textbook(setup, theta)[0])


def test_scaled_steps_are_the_textbooks_on_z_scores():
    setup = setup_of(*overlapping())
    standard = setup.with_data(setup.data.z_scored())
    own = Trainer().seek(started(setup, rate=0.5), 10).theta
    raw = Trainer().seek(started(standard, rate=0.5, scale=False), 10).theta
    assert setup.scores(own, setup.data.x) == approx(standard.scores(raw, standard.data.x))


def test_a_pass_of_batches_uses_each_training_row_once():
    setup, trainer = setup_of(*overlapping(), holdout=20), Trainer()
    run, rows = started(setup, optimizer="minibatch", batch=16), setup.rows()
    frames = [Frame.of(Scene(trainer.seek(run, step)), trainer) for step in range(5)]
    assert sorted(np.concatenate([frame.numbers.batch for frame in frames])) == rows.tolist()


@both_modes
@pytest.mark.parametrize("optimizer", OPTIMISERS)
def test_scrubbing_replays_every_bit_across_edits(classes, optimizer):
    trainer, seen = Trainer(), {}
    run = started(setup_of(*overlapping(classes), holdout=20), optimizer=optimizer, start="wrong")
    edits = {
        7: lambda setup: setup.with_data(setup.data.added((0, 0), 1)),
        30: lambda setup: setup.with_model(features="poly2", strength=1),
    }
    last = 40 if optimizer == "newton" else 400  # far enough for checkpoints to thin out
    for step in range(last):
        run = trainer.seek(run, step)
        if step in edits:
            run = run.edited(edits[step](run.setup))
        seen[step] = run.theta, run.setup, trainer.stepper(run).cost
    for step in [last - 2, last - 3, 0, 7, 6, *np.random.default_rng(0).integers(last, size=25)]:
        for seeker in (trainer, Trainer()):
            run = seeker.seek(run, step)
            theta, setup, cost = seen[step]
            assert np.array_equal(run.theta, theta)
            assert run.setup is setup
            assert run.segment.record.costs[step - run.segment.first, 0] == cost


def test_a_run_ends_at_the_same_step_at_any_speed():
    endings, trainer = frozenset(Status), Trainer()
    at_once, slowly = trainer.seek(under_way(), 10**6, stop_at=endings), under_way()
    while not trainer.stepper(slowly).halted:
        slowly = trainer.seek(slowly, slowly.step + 7, stop_at=endings)
    assert slowly.step == at_once.step
    assert np.array_equal(slowly.theta, at_once.theta)


def test_a_runaway_keeps_the_state_before_it():
    setup = setup_of(TOY, [0, 0, 1, 1], strength=10)
    run = Trainer().seek(started(setup, optimizer="momentum", rate=20, scale=False), 999)
    replayed = Trainer().seek(Trainer().seek(run, 0), run.step)
    assert 0 < run.step < 20
    assert plain(run.state) == plain(replayed.state)
    assert Trainer().seek(run, 999).step == run.step


def test_an_edit_cuts_the_trace_at_the_cursor_and_leaves_the_old_run_whole():
    run = Trainer().seek(under_way(steps=50, optimizer="momentum"), 20)
    edited = run.edited(run.setup.with_descent(rate=0.1))
    assert (edited.step, edited.last, run.last) == (20, 20, 50)
    assert plain(edited.state) == plain(run.state)
    edited = Trainer().seek(edited, 25)
    assert [(first, len(costs)) for first, costs in edited.curves()] == [(0, 21), (20, 6)]


def test_a_drag_leaves_one_mark():
    run = under_way()
    for move in range(4):
        moved = run.setup.with_data(run.setup.data.moved(0, (move, 0)))
        run = Trainer().seek(run.edited(moved, cause="none" if move else "edit"), 23)
    assert [(s.first, s.cause) for s in run.segments[1:]] == [(20, "edit"), (23, "none")]


def test_the_terms_and_classes_that_stay_keep_their_weights():
    run = under_way()
    setup, theta = run.setup, run.theta
    assert run.edited(setup.with_model(features="poly2")).theta.tolist() == [*theta, 0, 0, 0]
    assert run.edited(setup.with_model(terms_off=monomials((1, 0)))).theta.tolist() == [
        *theta[[0, 2]]
    ]
    assert run.edited(setup.with_model(positive=0)).theta == approx(-theta)
    as_softmax = run.edited(setup.with_model(mode="softmax"))
    assert as_softmax.theta == approx(np.array([-theta / 2, theta / 2]))
    assert as_softmax.edited(setup).theta == approx(theta)
    third = run.edited(setup.with_data(setup.data.with_classes(3).added((0, 0), 2)))
    assert third.theta == approx(np.array([-theta / 2, theta / 2, 0 * theta]))


def test_reset_keeps_the_latest_settings_and_the_first_start():
    run = under_way()
    changed = run.setup.with_model(strength=2)
    reset = Trainer().seek(run.edited(changed), 3).reset()
    assert (reset.step, reset.last, reset.setup) == (0, 0, changed)
    assert np.array_equal(reset.theta, run.segments[0].start.theta)
    by_hand = reset.with_theta(np.array([1.0, 2, 3]))
    assert Trainer().seek(by_hand, 5).reset().theta.tolist() == [1, 2, 3]


def test_solve_at_step_0_solves_the_points_on_view_and_keeps_the_start():
    run = under_way(steps=1)
    run = Trainer().seek(run.edited(run.setup.with_model(strength=50)), 0)
    solved = Trainer().solve(run)
    assert solved.theta == approx(theta_of(fitted(run.setup)))
    assert np.array_equal(solved.reset().theta, run.theta)


@both_modes
@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("optimizer", OPTIMISERS)
def test_the_worked_step_can_be_checked_with_a_calculator(classes, scale, optimizer):
    run, trainer = under_way(classes, 2, optimizer=optimizer, scale=scale), Trainer()
    stepper, own = trainer.stepper(run), -1 if classes == 3 else ...
    columns, rate = work_out(Scene(run), stepper).columns, stepper.optimiser.rate
    batch, name = stepper.optimiser.batch(run.step), "θ′" if "s" in columns else "θ"
    slope = textbook(run.setup, run.theta, slice(None) if batch is None else batch)[1][own]
    if name == "θ′":
        x = run.setup.data.x
        assert columns["μ"] == approx([0, *x.mean(axis=0)])
        assert columns["s"] == approx([1, *x.std(axis=0)])
        assert columns[name][1:] == approx((columns["s"] * run.theta[own])[1:])
        slope = (slope - columns["μ"] * slope[0]) / columns["s"]
    assert columns[f"∂J/∂{name}"] == approx(slope)
    change = columns.get("t H⁻¹∇J", 0.9 * columns.get("v", 0) + rate * slope)
    assert columns[f"new {name}"] == approx(columns[name] - change)
    assert np.array_equal(columns["new θ"], trainer.seek(run, 3).theta[own])
