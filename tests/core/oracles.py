"""Sample problems, and answers to them that owe nothing to lrviz's own code."""

from dataclasses import replace

import numpy as np
from scipy.optimize import linprog, minimize
from scipy.special import expit, logsumexp

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.family import Binary
from lrviz.core.model.features import Factor
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trace import MAX_STEPS, Run
from lrviz.core.run.trainer import Trainer

TOY = [1, 2, 3, 4]
BINARY = Binary((0, 1), 1)


def monomials(*terms):
    """From each input's power: (2, 1) is x₁²x₂."""
    return tuple(tuple(Factor(j, n) for j, n in enumerate(powers) if n) for powers in terms)


def setup_of(x, y, **model):
    return Setup.of(Dataset.of(x, y)).with_model(**model)


def overlapping(classes=2, m=90, seed=0):
    """Off-centre inputs of unlike spread, so that a slip in scaling shows."""
    random = np.random.default_rng(seed)
    y = np.arange(m) % classes
    x = random.normal(size=(m, 2)) + 0.8 * np.column_stack([np.cos(2 * y), np.sin(2 * y)])
    return x * (2, 0.5) + (1, -1), y


def exam_scores(m=100, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(30, 100, (m, 2))
    return x, (x.sum(axis=1) + random.logistic(0, 6, m) > 125).astype(int)


def wide(inputs, classes=2, m=400):
    """Only the first three inputs matter."""
    random = np.random.default_rng(0)
    x = random.normal(size=(m, inputs))
    scores = x[:, :3] @ random.normal(size=(3, classes))
    return x, (scores + random.gumbel(size=(m, classes))).argmax(axis=1)


def survey(m=300):
    """A category between two numbers."""
    random = np.random.default_rng(0)
    x = np.column_stack([random.uniform(20, 70, m), np.arange(m) % 3, random.normal(30, 8, m)])
    y = (x @ (0.05, 0.5, -0.04) + random.logistic(size=m) > 1.5).astype(int)
    data = Dataset.of(x.round(2), y).with_inputs(("age", "town", "pay"))
    return Setup.of(replace(data, categories=((1, ("Bonn", "Lyon", "Oslo")),)))


def survey_text():
    data = survey().data
    return "id,name,age,town,pay,floor,y\n" + "".join(
        f"{i + 1},Person {i},{age},{data.levels[1][int(town)]},{pay},{i // 7 % 3 + 1},{data.y[i]}\n"
        for i, (age, town, pay) in enumerate(data.x.tolist())
    )


def design(setup, held_out=False):
    """The features, (m, n), and the outcomes."""
    x, y = setup.examples(held_out)

    def factor(j, power, level):
        return x[:, j] ** power if level < 0 else x[:, j] == level

    columns = [
        np.prod([np.ones(len(x)), *(factor(*f) for f in term)], axis=0) for term in setup.terms
    ]
    return np.column_stack(columns), y


def textbook(setup, theta, rows=slice(None)):
    """J and ∂J/∂θ as the board has them, from all the training rows or a batch."""
    X, y = design(setup)
    penalised = np.array([any(t) or setup.model.penalise_intercepts for t in setup.terms])
    shares = setup.model.strength / len(y) * penalised
    X, y = X[rows], y[rows]
    z = theta @ X.T
    if setup.model.mode == "softmax":
        log_p, true = z - logsumexp(z, axis=0), np.eye(len(theta))[:, y]
        costs, errors = -(log_p * true).sum(axis=0), np.exp(log_p) - true
    elif setup.model.mode == "ovr":
        true = np.eye(len(theta))[:, y]
        costs, errors = (np.logaddexp(0, z) - true * z).sum(axis=0), expit(z) - true
    else:
        h = np.exp(-np.logaddexp(0, -z))
        costs, errors = np.logaddexp(0, z) - y * z, h - y
        if setup.loss.name == "squared":
            costs, errors = (h - y) ** 2 / 2, (h - y) * h * (1 - h)
    gradient = errors @ X / len(y)
    if setup.model.penalty == "l1":  # at zero, the gentlest of its slopes
        pull = np.where(theta == 0, -np.clip(gradient, -shares, shares), shares * np.sign(theta))
        return costs.mean() + (shares * np.abs(theta)).sum(), gradient + pull
    return costs.mean() + (shares * theta**2).sum() / 2, gradient + shares * theta


def can_be_split(setup):
    """Whether some θ raises a margin and lowers none (Albert and Anderson's test, as an LP)."""
    X, y = design(setup)
    units = np.eye(len(setup.family.outcome_classes))
    margins = np.array(
        [
            np.kron(units[own] - units[other], row)
            for row, own in zip(X, y, strict=True)
            for other in range(len(units))
            if other != own
        ]
    )
    found = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    assert found.success
    return -found.fun > 1e-6


def reachable_cost(setup, far):
    """J at a θ that fits all but the first `far` rows, and leaves those safely on their side."""
    X, y = design(setup)
    units = (
        np.eye(len(setup.family.outcome_classes))
        if setup.model.mode == "softmax"
        else np.array([[0.0], [1.0]])
    )
    margins = np.array(
        [
            np.kron(units[own] - units[other], row)
            for row, own in zip(X[:far], y, strict=False)
            for other in range(len(units))
            if other != own
        ]
    )
    sizes = np.linalg.norm(margins, axis=1)
    near = setup.with_model(strength=setup.model.strength * len(y) / (len(y) - far))

    def cost(flat):
        value, gradient = textbook(near, flat.reshape(setup.shape), slice(far, None))
        return value, gradient.ravel()

    safe = {
        "type": "ineq",
        "fun": lambda flat: (margins @ flat - 40) / sizes - 1e-9,
        "jac": lambda flat: margins / sizes[:, None],
    }
    zeros = np.zeros(margins.shape[1])
    found = minimize(cost, zeros, jac=True, method="SLSQP", constraints=safe, tol=1e-13)
    return textbook(setup, found.x.reshape(setup.shape))[0]


def started(setup, theta=None, **descent):
    """Step 0: at `theta` if given, else at zeros, unless `start` says otherwise."""
    descent.setdefault("start", "zeros" if theta is None else "given")
    theta = None if theta is None else np.array(theta, dtype=float)
    return Run.starting(setup.with_descent(**descent), theta)


def played(run, most=MAX_STEPS):
    """The frame where the run ends by itself, or after `most` steps."""
    trainer = Trainer()
    run = trainer.seek(run, most, stop_at=frozenset(Status))
    return Frame.of(Scene(run), trainer, final=True)


def fitted(setup):
    return played(started(setup, optimizer="newton"))


def status_of(frame):
    return frame.numbers.verdict.status


def theta_of(frame):
    return frame.scene.run.theta


def plain(state):
    """θ and the optimiser's memory, as lists."""
    return [part.tolist() for part in (state.theta, *state.memory)]
