"""The decompositions give their answers even when LAPACK gives up."""

import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy import linalg

import lrviz
from lrviz.core.model import matrices
from lrviz.core.run.frame import Frame
from lrviz.core.run.penalty_path import PathFinder
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from tests.core.oracles import fitted, overlapping, setup_of, status_of, theta_of

FALLIBLE = ("eigh", "eigvalsh", "svd", "lstsq", "solve", "inv", "pinv", "cholesky")


def break_lapack(monkeypatch):
    def give_up(*arguments, **keywords):
        raise np.linalg.LinAlgError("Eigenvalues did not converge")

    for name in FALLIBLE:
        monkeypatch.setattr(np.linalg, name, give_up)


@pytest.mark.parametrize("size", [1, 2, 7, 16, 33])
def test_rotations_give_scipy_s_answers(monkeypatch, size):
    break_lapack(monkeypatch)
    random = np.random.default_rng(size)
    turn = linalg.qr(random.normal(size=(size, size)))[0]
    clustered = random.choice([-1, 0, 0.25, 1.25], size) + 1e-13 * random.normal(size=size)
    symmetric = turn * clustered @ turn.T
    values, vectors = matrices.eigenpairs(symmetric)
    assert values == approx(np.sort(clustered), abs=1e-12)
    assert vectors * values @ vectors.T == approx(symmetric, abs=1e-12)

    tall = random.normal(size=(size + 3, size))
    tall[:, -1] = tall[:, 0]
    targets = random.normal(size=(size + 3, 2))
    assert matrices.singular_pairs(tall)[0] == approx(linalg.svdvals(tall), abs=1e-12)
    assert matrices.least_squares_solution(tall, targets) == approx(linalg.pinv(tall) @ targets)
    assert matrices.solution(turn, targets[3:]) == approx(turn.T @ targets[3:])


def test_a_singular_or_infinite_matrix_raises_nothing():
    assert matrices.solution(np.ones((2, 2)), np.array([2.0, 2.0])) == approx([1, 1])
    assert matrices.eigenpairs(np.full((3, 3), np.nan))[1].shape == (3, 3)
    assert matrices.singular_pairs(np.full((3, 3), np.nan))[1].shape == (3, 3)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_fit_and_the_path_of_lambda_do_without_lapack(monkeypatch, penalty):
    setup = setup_of(*overlapping(3, 30), penalty=penalty, strength=1)
    usual = theta_of(fitted(setup))
    break_lapack(monkeypatch)
    assert status_of(fitted(setup)) == "converged"
    path = PathFinder()(Frame(Scene.of(setup)), Trainer())
    stop = min(path.stops, key=lambda stop: abs(stop.strength - 1))
    assert stop.theta - stop.theta[0] == approx(usual - usual[0], abs=1e-6)


def test_the_core_calls_nothing_else_that_can_give_up():
    call = re.compile(rf"linalg\.({'|'.join(FALLIBLE)})\(")
    sources = (Path(lrviz.__file__).parent / "core").rglob("*.py")
    assert [path.name for path in sources if call.search(path.read_text("utf-8"))] == [
        "matrices.py"
    ]
