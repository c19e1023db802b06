"""A binary sample and a softmax one, with weights that get some points wrong, and their scores."""

import numpy as np

from tests.core.oracles import overlapping

X, Y = overlapping(m=40)
THETA = np.array([0.7, -0.4, 1.5])
Z = THETA[0] + X @ THETA[1:]
X3, Y3 = overlapping(3, m=45)
THETA3 = np.array([[0.5, 0.6, 1.0], [1.5, -0.3, 2.0], [-1.0, -0.2, -1.5]])
Z3 = THETA3[:, 0] + X3 @ THETA3[:, 1:].T


def crowd(copies):
    """So many copies of X, which look like one but do not coincide."""
    return np.vstack([X + 1e-4 * copy for copy in range(copies)])


def images(count=60, side=5):
    """Rows of pixels, of three classes: each is inked mostly along its own row."""
    random, y = np.random.default_rng(0), np.arange(count) % 3
    ink = random.integers(0, 12, (count, side, side))
    ink[range(count), y] += 4
    return ink.reshape(count, -1), y
