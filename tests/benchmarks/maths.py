"""A descent step, and solving to the optimum, beside scikit-learn in the same run."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import process_time

import numpy as np
from sklearn._loss.loss import HalfBinomialLoss, HalfMultinomialLoss
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss
from threadpoolctl import threadpool_limits

from lrviz.core.model.generators import generate
from lrviz.core.model.setup import Setup
from lrviz.core.run.trace import Record, Run
from lrviz.core.run.trainer import Trainer

Row = tuple[str, str, str, str]  # what, lrviz, peer, ratio

MODES = {"binary": 2, "softmax": 3}  # with their numbers of classes
SIZES = (1_000, 10_000, 100_000, 1_000_000)
SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg", "liblinear")
ACCURACY = 1e-6  # in every weight


def measure() -> list[Row]:
    # One thread each, as lrviz runs: idle threads would add their spinning to the CPU time.
    with threadpool_limits(1):
        steps = [_step(mode, size) for mode in MODES for size in (200, *SIZES)]
        return steps + [_solve(mode, size) for mode in MODES for size in SIZES]


def _setup(mode: str, size: int) -> Setup:
    return Setup.of(generate("k-blobs", size, classes=MODES[mode]))


def _best(jobs: list[Callable[[], object]], rounds: int) -> list[float]:
    """Each job's least CPU time. They take turns, so that a busy spell falls on all alike."""
    times = np.empty((rounds, len(jobs)))
    for turn, job in np.ndindex(times.shape):
        began = process_time()
        jobs[job]()
        times[turn, job] = process_time() - began
    return times.min(axis=0).tolist()


def _step(mode: str, size: int) -> Row:
    """New steps, recorded as in play, against the peer's loss and gradient alone."""
    setup, trainer, count = _setup(mode, size), Trainer(), max(4, 4_000_000 // (size + 2000))
    run = trainer.seek(Run.starting(setup), count)
    kernel = (
        HalfMultinomialLoss(n_classes=MODES[mode])
        if setup.model.mode == "softmax"
        else HalfBinomialLoss()
    )
    loss = LinearModelLoss(kernel, fit_intercept=True)
    x, y = setup.data.x.copy(), setup.data.y.astype(float)
    coef = np.roll(run.theta, -1, axis=-1).ravel(order="F")  # its intercept is last

    def ours() -> None:
        nonlocal run
        run = trainer.seek(run, run.step + count)

    def theirs() -> None:
        for _ in range(count):
            loss.loss_gradient(coef, x, y)

    own, peer = (seconds / count for seconds in _best([ours, theirs], rounds=7))
    assert run.step == 8 * count
    return _row(f"Descent step, {mode}, {size:,} points", own, peer, "loss_gradient")


def _solve(mode: str, size: int) -> Row:
    """From the points to the optimum, against the quickest solver that gets as near to it."""
    setup = _setup(mode, size)
    start, x, y = Run.starting(setup), setup.data.x.copy(), setup.data.y

    def ours() -> np.ndarray:
        unrecorded = replace(start, segments=(replace(start.segment, record=Record()),))
        return Trainer().solve(unrecorded).theta

    def theirs(solver: str, tolerance: float) -> np.ndarray:
        # liblinear cannot do without a penalty.
        strength = 1e12 if solver == "liblinear" else np.inf
        with warnings.catch_warnings(action="ignore"):
            model = LogisticRegression(C=strength, solver=solver, tol=tolerance, max_iter=1000)
            return np.column_stack([model.fit(x, y).intercept_, model.coef_])

    def error(theta: np.ndarray) -> float:
        gap = theta - exact
        return float(np.abs(gap - gap[0] if setup.model.mode == "softmax" else gap).max())

    exact = theirs("newton-cholesky", 1e-12)
    assert error(ours()) < ACCURACY
    peers = {}
    for solver in SOLVERS[: 3 if setup.model.mode == "softmax" else 4]:
        fits = (partial(theirs, solver, 10.0**-digits) for digits in range(4, 12))
        if loosest := next((fit for fit in fits if error(fit()) < ACCURACY), None):
            peers[solver] = loosest
    own, *others = _best([ours, *peers.values()], rounds=min(25, 3 + 400_000 // size))
    peer, solver = min(zip(others, peers, strict=True))
    return _row(f"Solve, {mode}, {size:,} points", own, peer, solver)


def _row(what: str, own: float, peer: float, name: str) -> Row:
    return what, _time(own), f"{_time(peer)} ({name})", f"{peer / own:.1f}×"


def _time(seconds: float) -> str:
    unit, size = ("µs", 1e-6) if seconds < 1e-4 else ("ms", 1e-3) if seconds < 0.99 else ("s", 1)
    return f"{seconds / size:.3g} {unit}"
