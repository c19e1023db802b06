"""A binary sample and a softmax one, with weights that get some points wrong, and their scores."""

import numpy as np

from tests.core.oracles import overlapping

X, Y = overlapping(m=40)
THETA = np.array([0.7, -0.4, 1.5])
Z = THETA[0] + X @ THETA[1:]
X3, Y3 = overlapping(3, m=45)
THETA3 = np.array([[0.5, 0.6, 1.0], [1.5, -0.3, 2.0], [-1.0, -0.2, -1.5]])
Z3 = THETA3[:, 0] + X3 @ THETA3[:, 1:].T
