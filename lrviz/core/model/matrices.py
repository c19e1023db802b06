"""Decompositions of matrices that always give an answer.

LAPACK's quick methods give up on a rare finite matrix, as when many eigenvalues are nearly equal.
Jacobi's rotations are slower but cannot fail, so they take over then.
"""

import numpy as np
from numpy.linalg import LinAlgError

from lrviz.core.arrays import Floats
from lrviz.core.progress import report

_EPSILON = float(np.finfo(np.float64).eps)
_MOST_SWEEPS = 30


def eigenpairs(symmetric: Floats) -> tuple[Floats, Floats]:
    """Return the eigenvalues in rising order, and a column for each one's eigenvector."""
    try:
        values, vectors = np.linalg.eigh(symmetric)
    except LinAlgError:
        symmetric = _finite(symmetric)
        # With no negative eigenvalue left, the singular vectors are the eigenvectors.
        shift = np.abs(symmetric).sum(axis=1).max()
        sizes, directions = _by_rotations(symmetric + shift * np.eye(len(symmetric)))
        return sizes[::-1] - shift, directions[::-1].T
    return values, vectors


def singular_pairs(matrix: Floats) -> tuple[Floats, Floats]:
    """Return a singular value for each column, largest first, and a row for each right vector."""
    rows, columns = matrix.shape
    if rows < columns:
        matrix = np.vstack([matrix, np.zeros((columns - rows, columns))])
    try:
        _, sizes, directions = np.linalg.svd(matrix, full_matrices=False)
    except LinAlgError:
        return _by_rotations(_finite(matrix))
    return sizes, directions


def least_squares_solution(matrix: Floats, targets: Floats) -> Floats:
    """Return the shortest x that brings matrix @ x nearest to the targets."""
    try:
        return np.asarray(np.linalg.lstsq(matrix, targets)[0], dtype=np.float64)
    except LinAlgError:
        matrix = _finite(matrix)
        sizes, directions = _by_rotations(matrix)
        kept = sizes > _EPSILON * max(matrix.shape) * sizes[0]
        whitening = directions[kept].T / sizes[kept]
        nearest: Floats = whitening @ ((matrix @ whitening).T @ targets)
        return nearest


def solution(square: Floats, targets: Floats) -> Floats:
    """Return the x with square @ x = targets or, if there is no such x, the nearest to it."""
    try:
        return np.asarray(np.linalg.solve(square, targets), dtype=np.float64)
    except LinAlgError:
        return least_squares_solution(square, targets)


def _finite(matrix: Floats) -> Floats:
    return np.where(np.isfinite(matrix), matrix, 0)


def _by_rotations(matrix: Floats) -> tuple[Floats, Floats]:
    """Return `singular_pairs`, by turning pairs of columns until all are at right angles."""
    unit = np.abs(matrix).max() or 1.0
    columns = matrix.T / unit
    directions = np.eye(len(columns))
    every = np.arange(len(columns))
    for _ in range(_MOST_SWEEPS):
        has_turned = False
        # Pairing i with i ^ key meets every pair once, and no column twice in one round.
        for key in range(1, 2 ** len(columns).bit_length()):
            report()
            first = every[(every < every ^ key) & (every ^ key < len(columns))]
            second = first ^ key
            squares = np.vecdot(columns, columns)
            products = np.vecdot(columns[first], columns[second])
            is_oblique = np.abs(products) > 4 * _EPSILON * np.sqrt(squares[first] * squares[second])
            has_turned |= bool(is_oblique.any())
            gaps = squares[first] - squares[second]
            angles = np.arctan2(np.where(gaps < 0, -2, 2) * products, np.abs(gaps)) / 2
            cosines = np.cos(angles * is_oblique)[:, None]
            sines = np.sin(angles * is_oblique)[:, None]
            for rows in (columns, directions):
                turned = cosines * rows[first] + sines * rows[second]
                rows[second] = cosines * rows[second] - sines * rows[first]
                rows[first] = turned
        if not has_turned:
            break
    sizes = np.linalg.norm(columns, axis=1)
    order = np.argsort(-sizes)
    return unit * sizes[order], directions[order]
