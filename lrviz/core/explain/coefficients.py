"""The table that a statistics program prints: each weight, with its error and its odds ratio."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats, Mask
from lrviz.core.explain import effects
from lrviz.core.model.family import Contrast
from lrviz.core.run.frame import Frame
from lrviz.core.solver.inference import Z_95


@dataclass(frozen=True, eq=False)
class Coefficients:
    """One contrast's numbers, by term. One that does not exist is NaN."""

    contrast: Contrast
    weights: Floats
    is_loose: Mask  # the data fixes no value for that weight
    errors: Floats
    log_ratios: Floats  # the weights whose exponentials are odds ratios

    @classmethod
    def of(cls, frame: Frame) -> list[Self]:
        """Return a table for each contrast."""
        terms = frame.scene.setup.terms
        uncertainty = frame.numbers.uncertainty if frame.numbers else None
        is_single = effects.has_single_ratio(frame.scene.setup)
        tables = []
        for contrast in effects.contrasts(frame.scene):
            weights = contrast.rows @ np.atleast_2d(frame.scene.run.theta)
            is_loose = effects.loose_weights(frame, contrast)
            errors = np.full(len(terms), np.nan)
            if uncertainty:
                errors[~is_loose] = uncertainty.errors(contrast.rows, np.eye(len(terms))[~is_loose])
            log_ratios = np.where(~is_loose & is_single, weights, np.nan)
            tables.append(cls(contrast, weights, is_loose, errors, log_ratios))
        return tables

    @cached_property
    def p_values(self) -> Floats:
        """Wald's two-sided p-values."""
        return np.array([math.erfc(abs(z) / 2**0.5) for z in self.weights / self.errors])

    @property
    def log_ratio_intervals(self) -> Floats:
        """The ends of each 95 % interval, (terms, 2)."""
        return self.log_ratios[:, None] + Z_95 * np.outer(self.errors, (-1, 1))
