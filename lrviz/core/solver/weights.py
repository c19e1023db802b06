"""Choosing θ other than by descent: where to start, and what to keep when the model changes."""

import numpy as np

from lrviz.core.arrays import Floats, Labels, spread
from lrviz.core.model.features import expand
from lrviz.core.model.matrices import least_squares_solution
from lrviz.core.model.setup import MAX_MAGNITUDE, Setup
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.solver.scaling import Scaling

_SAMPLE = 2000
_TURN = (115, 140)  # degrees from the right direction
_STEEPNESS, _OFF_CENTRE, _TIE_BREAK = 1.5, 0.6, 1e-6  # of a wrong start, in scaled weights


def carried_over(theta: Floats, old: Setup, new: Setup) -> Floats:
    """θ for a changed model: the terms and classes that stay keep their weights."""
    if old.model.references != new.model.references and len(old.data):
        theta = restated(theta, old, new)
    elif old.terms != new.terms:
        places = {term: place for place, term in enumerate(old.terms)}
        padded = np.append(theta, np.zeros_like(theta[..., :1]), axis=-1)
        theta = padded[..., [places.get(term, -1) for term in new.terms]]
    return new.family.taken_over(theta, old.family)


def restated(theta: Floats, old: Setup, new: Setup) -> Floats:
    """The same scores, set against other reference levels."""
    x = old.data.x[spread(len(old.data), _SAMPLE)].copy()
    x = np.tile(x, (1 + _SAMPLE // len(x), 1))
    random = np.random.default_rng(0)
    for j, levels in old.data.categories:  # even a rare one must be among them
        x[:, j] = random.integers(len(levels), size=len(x))
    return fitted_to(old.scores(theta, x), expand(new.terms, x))


def fitted_to(z: Floats, features: Floats) -> Floats:
    """The θ that gives these scores, or comes nearest."""
    sizes = np.abs(features).max(axis=1)
    sizes[sizes == 0] = 1
    theta: Floats = least_squares_solution(features.T / sizes, z.T).T / sizes
    return theta


def starting(setup: Setup, earlier: Floats | None = None) -> Floats:
    """θ for step 0. An `earlier` start is kept while it serves, so that runs can be compared."""
    if setup.descent.start == "given" and earlier is not None:
        return earlier
    if setup.descent.start == "zeros" or not setup.trainable:
        return np.zeros(setup.shape)
    rows = spread(len(setup.data), _SAMPLE)
    x, y = setup.data.x[rows], setup.family.outcomes(setup.data.y[rows])
    if earlier is not None:
        guesses = setup.family.predict(setup.scores(earlier, x))
        if np.ptp(guesses) and np.mean(guesses == y) <= 0.5:
            return _unshifted(setup, earlier)
    return _unshifted(setup, _wrong(setup, x, y))


def _unshifted(setup: Setup, theta: Floats) -> Floats:
    """Centre softmax's rows if Newton's method is to start there, so that it ends as Solve does."""
    if not (setup.family.is_redundant and optimiser_of(setup.descent).is_second_order):
        return theta
    centred: Floats = theta - theta.mean(axis=0)
    return theta if np.allclose(centred, theta, atol=0) else centred  # Reset keeps every digit


def _wrong(setup: Setup, x: Floats, y: Labels) -> Floats:
    """Each outcome's weights point well away from its points, using the first terms alone."""
    X = expand(setup.terms, x)
    first = 1 if setup.has_intercept else 0
    scaling = Scaling.of([X], setup.has_intercept, strength=0)
    used = scaling.apply(X)[first : first + max(sum(map(len, setup.factors)), 1)]
    random = np.random.default_rng(setup.descent.seed)
    turn = np.radians(random.uniform(*_TURN)) * random.choice([-1, 1])
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    w = np.zeros((len(setup.family.outcome_classes), len(setup.terms)))
    for k, row in enumerate(w):
        away = used @ (y == k)
        for pair in range(0, len(used), 2):
            size = min(len(used) - pair, 2)
            away[pair : pair + 2] = away[pair : pair + 2] @ rotation[:size, :size]
        away += _TIE_BREAK * random.normal(size=len(used))  # symmetric classes have no direction
        row[first : first + len(used)] = _STEEPNESS * away / (np.linalg.norm(away) or 1)
    if setup.has_intercept:
        w[:, 0] += random.uniform(-_OFF_CENTRE, _OFF_CENTRE, len(w))
    theta: Floats = setup.family.from_outcome_rows(w) @ scaling.to_theta
    return theta


def suggested_strength(setup: Setup) -> float:
    """A round λ that keeps the weights finite but the boundary crisp, in this data's units."""
    variances = setup.data.x[spread(len(setup.data), _SAMPLE)].var(axis=0)
    typical = np.exp(np.log(variances[variances > 0]).mean()) if variances.any() else 1
    typical **= setup.penalty.power / 2
    return float(f"{min(0.1 * typical, MAX_MAGNITUDE):.0e}")
