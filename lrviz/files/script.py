"""A run as a short NumPy script, against which students can check their own code.

Names from the data appear only through `repr`, so they stay strings.
"""

from collections.abc import Sequence
from pathlib import Path
from pprint import pformat
from textwrap import indent

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.model.features import NO_LEVEL, Factor, is_plain
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame, Numbers
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trace import Run
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.solver.problem import Problem
from lrviz.core.solver.scaling import Scaling
from lrviz.core.words import InputError, tr
from lrviz.files.atomic import replacing

MOST_NUMBERS = 200_000

_SIGMOID = "h = np.exp(-np.logaddexp(0, -z))  # 1 / (1 + exp(-z)), with no overflow"
# By family and cost: h, each example's cost, and its slope along z.
_COSTS = {
    ("binary", "cross-entropy"): (_SIGMOID, "np.logaddexp(0, z) - y * z", "h - y"),
    ("binary", "squared"): (_SIGMOID, "(h - y) ** 2 / 2", "(h - y) * h * (1 - h)"),
    ("ovr", "cross-entropy"): (_SIGMOID, "np.logaddexp(0, z) - y * z", "h - y"),
    ("softmax", "cross-entropy"): (
        "log_h = z - np.logaddexp.reduce(z, axis=1, keepdims=True)\n    h = np.exp(log_h)",
        "-y * log_h",
        "h - y",
    ),
}
# By penalty: what it adds to J, and to the gradient.
_PENALTIES = {
    "l2": ("LAMBDA / (2 * M) * np.sum(PENALISED * theta**2)", " + LAMBDA / M * PENALISED * theta"),
    "l1": ("LAMBDA / M * np.sum(PENALISED * np.abs(theta))", ""),
}
_SCALING = """\
# lrviz steps on (X - centre) / spread. This matrix turns those weights into theta.
{centre}{spread}to_theta = np.diag(1 / spread)
to_theta[:, 0] -= centre / spread
"""
_BATCH = """\
epoch, place = divmod(step, -(-M // BATCH))
rows = np.random.default_rng([SEED, epoch]).permutation(M)[place * BATCH :][:BATCH]
"""
_SHRINKING = """\
nearer = np.sign(theta) * np.maximum(np.abs(theta) - ALPHA * LAMBDA / M * PENALISED{scaled}, 0)
{keep}theta = nearer
"""
_BASIS = """\
# Each row of basis moves the scores by 1. So the units of X cost no digits.
_, sizes, ways = np.linalg.svd({rows} @ to_theta.T, full_matrices=False)
kept = sizes > 1e-11 * sizes[0]
basis = ways[kept] / sizes[kept, None] @ to_theta
Z, K = X @ basis.T, {count}
"""
_NEWTON = """\
h = hypothesis(theta, X).reshape(M, K)
bends = h[:, :, None] * {bends}
hessian = np.einsum("mkl,mi,mj->kilj", bends / M, Z, Z, optimize=True).reshape(K * len(basis), -1)
{additions}curvatures, vectors = np.linalg.eigh(hessian)
slopes = (gradient(theta, X, y) @ basis.T).ravel() @ vectors
reach = max(20, np.abs(theta @ np.linalg.inv(to_theta)).sum())  # where J is flat, go no farther
lengths = slopes / np.maximum(np.abs(curvatures), np.abs(slopes) / reach + 1e-15)
change = ((vectors @ lengths).reshape(K, -1) @ basis).reshape(theta.shape)
{centring}t, enough = 1, 1e-4 * slopes @ lengths
while cost(theta - t * change, X, y) > cost(theta, X, y) - t * enough + 1e-15:
    t /= 2
theta = theta - t * change
"""
_STIFFNESS = "hessian += np.kron(np.eye(K), basis * LAMBDA / M * PENALISED @ basis.T)\n"
_COMMON_SHIFT = "hessian += np.tile(np.eye(len(basis)) / K, (K, K))  # a common shift has no bend\n"
_CENTRING = "change += PENALISED * (theta - change).mean(axis=0)  # the shift of least penalty\n"


def write_script(scene: Scene, path: Path) -> None:
    text = script(scene)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def script(scene: Scene) -> str:
    """It starts at the run's last edit. Solve is written out as Newton's method."""
    run, setup, trainer = scene.run, scene.setup, Trainer()
    numbers = Frame.of(scene, trainer, final=True).numbers
    if not numbers:
        raise InputError(tr("There is nothing to train yet. Give data with two classes."))
    if setup.m * len(setup.data.inputs) > MOST_NUMBERS:
        raise InputError(
            tr("A script may hold {most:,} numbers. Export the points as CSV.", most=MOST_NUMBERS)
        )
    problem = trainer.finder(setup).problem
    by_newton = run.is_solved or optimiser_of(setup.descent).is_second_order
    if (setup.model.mode, setup.loss.name) not in _COSTS or (
        by_newton and not _suits_newton(run, numbers, problem)
    ):
        raise InputError(
            tr("No short script would take these steps. Use gradient descent, and play.")
        )
    parts = [
        '"""A run from lrviz. Compare your own code with it, step by step."""\n',
        "import numpy as np\n",
        _data(setup),
        _functions(setup),
        _newton(run, problem.scaling)
        if by_newton
        else _descent(run, numbers.rate, problem.scaling),
        f'print("theta =", theta, "\\nJ =", cost(theta, X, y))\n'
        f'print("In lrviz, J =", {numbers.cost!r})\n',
    ]
    return "\n".join(parts)


def _suits_newton(run: Run, numbers: Numbers, problem: Problem) -> bool:
    setup = run.setup
    is_smooth = setup.loss.is_log_likelihood and setup.penalty.kinks is None
    has_end = not run.is_solved or numbers.verdict.status is Status.CONVERGED
    takes_plain_steps = not (problem.is_wide or problem.needs_care)
    return is_smooth and has_end and takes_plain_steps


def _list(values: Sequence[object]) -> str:
    text = pformat(list(values), width=88, compact=True)
    return "[\n" + indent(" " + text[1:-1], "   ") + "\n]" if "\n" in text else text


def _array(name: str, values: ArrayLike) -> str:
    return f"{name} = np.array({_list(np.asarray(values).tolist())})\n"


def _data(setup: Setup) -> str:
    (x, y), data = setup.examples(), setup.data
    text = f"INPUTS = {_list(data.inputs)}\nCLASSES = {_list(setup.outcome_names)}\n"
    if data.categories:
        text += "# A category is stored as a position among its levels.\n"
        text += f"LEVELS = {_list([(data.inputs[j], levels) for j, levels in data.categories])}\n"
    text += _array("x", x) + _array("y", y)
    if setup.family.row_classes:
        text += "y = np.eye(len(CLASSES))[y]  # a column for each class\n"
    columns = [" * ".join(map(_factor, term)) or "np.ones(M)" for term in setup.terms]
    if setup.has_intercept and sum(map(is_plain, setup.terms)) == len(columns) - 1 == x.shape[1]:
        columns = ["np.ones(M)", "x"]
    listed = (
        ", ".join(columns) if len(columns) < 5 else "".join(f"\n    {c}," for c in columns) + "\n"
    )
    text += f"M = len(y)\nX = np.column_stack([{listed}])\n"
    if setup.penalty.is_on:
        penalised = [int(bool(term) or setup.model.penalise_intercepts) for term in setup.terms]
        text += f"LAMBDA = {setup.model.strength!r}\n" + _array("PENALISED", penalised)
    return text


def _factor(factor: Factor) -> str:
    column = f"x[:, {factor.input}]"
    if factor.level != NO_LEVEL:
        return f"({column} == {factor.level})"
    return column if factor.power == 1 else f"{column} ** {factor.power}"


def _functions(setup: Setup) -> str:
    h, costs, slopes = _COSTS[setup.model.mode, setup.loss.name]
    penalty, pull = _PENALTIES[setup.model.penalty] if setup.penalty.is_on else ("", "")
    scores = f"    z = X @ theta.T\n    {h}\n"
    needed = scores if "h" in costs else scores.partition("\n")[0] + "\n"
    return (
        f"\ndef hypothesis(theta, X):\n{scores}    return h\n\n\n"
        f"def cost(theta, X, y):\n{needed}"
        f"    return np.sum({costs}) / len(y){penalty and ' + ' + penalty}\n\n\n"
        "def gradient(theta, X, y):\n    h = hypothesis(theta, X)\n"
        f"    return ({slopes}).T @ X / len(y){pull}\n\n"
    )


def _descent(run: Run, rate: float, scaling: Scaling) -> str:
    setup, descent, start = run.setup, run.setup.descent, run.segment.start
    optimiser, text, loop = optimiser_of(descent), f"ALPHA = {rate!r}\n", ""
    change = "ALPHA * gradient(theta, X, y)"
    if optimiser.stochastic:
        size = min(descent.batch, setup.m) if "batch" in optimiser.settings else 1
        text, loop = text + f"BATCH, SEED = {size}, {descent.seed}\n", _BATCH
        change = "ALPHA * gradient(theta, X[rows], y[rows])"
    if descent.scale:
        text += _scaling(scaling)
        change += " @ to_theta.T @ to_theta"
    text += _array("theta", start.theta)
    has_kinks = setup.penalty.kinks is not None
    if optimiser.memory_names:
        velocity = start.memory[0] if start.memory else np.zeros_like(start.theta)
        text += f"BETA = {descent.momentum!r}\n" + _array("velocity", velocity)
        loop += f"velocity = BETA * velocity + {change}\n" + (
            "before = theta\n" if has_kinks else ""
        )
        change = "velocity"
    loop += f"theta = theta - {change}\n"
    if has_kinks:
        loop += _SHRINKING.format(
            scaled=" / spread**2" if descent.scale else "",
            keep="nearer[..., 0] += (theta - nearer) @ centre\n" if descent.scale else "",
        )
        loop += "velocity = before - theta\n" if optimiser.memory_names else ""
    return f"{text}for step in range({run.segment.first}, {run.step}):\n{indent(loop, '    ')}"


def _scaling(scaling: Scaling) -> str:
    centre, spread = _array("centre", scaling.centre), _array("spread", scaling.scale)
    return _SCALING.format(centre=centre, spread=spread)


def _newton(run: Run, scaling: Scaling) -> str:
    is_shared, is_penalised = run.setup.family.is_redundant, run.setup.penalty.is_on
    stiffened = "np.vstack([X, np.diag(4 * LAMBDA * PENALISED) ** 0.5])"
    basis = _BASIS.format(
        rows=f"{stiffened if is_penalised else 'X'} / M**0.5", count=len(np.atleast_2d(run.theta))
    )
    loop = _NEWTON.format(
        bends="(np.eye(K) - h[:, None])" if is_shared else "np.eye(K) * (1 - h[:, None])",
        additions=_STIFFNESS * is_penalised + _COMMON_SHIFT * is_shared,
        centring=_CENTRING * (is_penalised and is_shared),
    )
    start = np.zeros_like(run.theta) if run.is_solved else run.segment.start.theta
    steps = "50" if run.is_solved else f"{run.segment.first}, {run.step}"
    return (
        f"{_scaling(scaling)}{basis}{_array('theta', start)}"
        f"for step in range({steps}):  # Newton's method\n{indent(loop, '    ')}"
    )
