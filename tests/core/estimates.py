"""The estimates of a fitted frame."""

import numpy as np


def standard_errors(frame):
    """Return the weights' standard errors, with a row for each contrast."""
    setup = frame.scene.setup
    each_term = np.eye(len(setup.terms))
    errors = frame.numbers.uncertainty.errors
    return np.array([errors(contrast.rows, each_term) for contrast in setup.family.contrasts()])
