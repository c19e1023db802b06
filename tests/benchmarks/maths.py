"""A descent step, and solving to the optimum, beside scikit-learn in the same run."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import process_time

import numpy as np
from sklearn._loss.loss import HalfBinomialLoss, HalfMultinomialLoss
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss
from threadpoolctl import threadpool_limits

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.generators import generate
from lrviz.core.model.setup import Setup
from lrviz.core.run.trace import Record, Run
from lrviz.core.run.trainer import Trainer
from tests.core.oracles import textbook

Row = tuple[str, str, str, str]  # what, lrviz, peer, ratio

MODES = {"binary": 2, "softmax": 3}  # with their numbers of classes
SIZES = (1_000, 10_000, 100_000, 1_000_000)
SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg", "liblinear")
ACCURACY = 1e-6  # in every weight


def measure() -> list[Row]:
    # One thread each, as lrviz runs: idle threads would add their spinning to the CPU time.
    with threadpool_limits(1):
        steps = [
            _step(f"{mode}, {size:,} points", _setup(mode, size))
            for mode in MODES
            for size in (200, *SIZES)
        ]
        for inputs, classes in ((30, 2), (64, 10), (784, 10)):
            setup = Setup.of(Dataset.of(*_images(inputs, classes)))
            steps.append(_step(f"10,000 × {inputs}, {classes} classes", setup))
        solves = [_solve(mode, size) for mode in MODES for size in SIZES]
        return [*steps, *solves, *_wide()]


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


def _images(inputs: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    y = random.integers(classes, size=10_000)
    return random.random((classes, inputs))[y] / 8 + random.random((10_000, inputs)), y


def _step(what: str, setup: Setup) -> Row:
    """New steps, recorded as in play, against the peer's loss and gradient alone."""
    trainer, count = Trainer(), max(4, 8_000_000 // (setup.data.x.size + 4000))
    run = trainer.seek(Run.starting(setup), count)
    kernel = (
        HalfMultinomialLoss(n_classes=len(run.theta))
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

    def products() -> None:
        for _ in range(count):
            (run.theta[..., 1:] @ x.T) @ x

    own, peer, bare = (seconds / count for seconds in _best([ours, theirs, products], rounds=7))
    assert run.step == 8 * count
    *row, ratio = _row(f"Descent step, {what}", own, peer, "loss_gradient")
    return (*row, ratio + f"; {own / bare:.2f} of its two products" * (x.shape[1] > 30))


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


def _wide() -> list[Row]:
    """Each against the quickest of the peer's solvers that gets J as low, to within 10⁻⁷."""
    digits = load_digits(return_X_y=True)
    images = _images(784, 10)
    return [
        _solve_wide(
            "the digits, λ = 100", *digits, "l2", ("lbfgs", "newton-cg", "newton-cholesky")
        ),
        _solve_wide("10,000 × 784, ten classes, λ = 100", *images, "l2", ("lbfgs", "newton-cg")),
        _solve_wide("digit 8 or not, L1, λ = 100", digits[0], digits[1] == 8, "l1", ("liblinear",)),
    ]


def _solve_wide(what: str, x, y, penalty: str, solvers: tuple[str, ...]) -> Row:
    setup = Setup.of(Dataset.of(x, y.astype(int))).with_model(penalty=penalty, strength=100)

    def ours() -> np.ndarray:
        return Trainer().solve(Run.starting(setup.with_descent(start="zeros"))).theta

    def theirs(solver: str, tolerance: float) -> np.ndarray:
        model = LogisticRegression(
            C=0.01, l1_ratio=float(penalty == "l1"), solver=solver, tol=tolerance, max_iter=20_000
        )
        model.set_params(intercept_scaling=1e4).fit(x, y)  # liblinear penalises the intercept
        return np.column_stack([model.intercept_, model.coef_]).reshape(setup.shape)

    enough, peers = textbook(setup, ours())[0] + 1e-7, {}
    for solver in solvers:
        fits = (partial(theirs, solver, 10.0**-digits) for digits in range(4, 9))
        if loosest := next((fit for fit in fits if textbook(setup, fit())[0] < enough), None):
            peers[solver] = loosest
    own, *others = _best([ours, *peers.values()], rounds=2)
    return _row(f"Solve, {what}", own, *min(zip(others, peers, strict=True)))


def _row(what: str, own: float, peer: float, name: str) -> Row:
    return what, _time(own), f"{_time(peer)} ({name})", f"{peer / own:.1f}×"


def _time(seconds: float) -> str:
    unit, size = ("µs", 1e-6) if seconds < 1e-4 else ("ms", 1e-3) if seconds < 0.99 else ("s", 1)
    return f"{seconds / size:.3g} {unit}"
