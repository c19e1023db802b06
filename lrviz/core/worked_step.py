"""One step written out, so that it can be checked with a calculator."""

from dataclasses import dataclass

from lrviz.core.arrays import Floats
from lrviz.core.optimisers import OPTIMISERS
from lrviz.core.scene import Scene
from lrviz.core.training import Walk
from lrviz.core.words import tr


@dataclass(frozen=True, eq=False)
class WorkedStep:
    rule: tuple[str, ...]  # lines of LaTeX
    columns: dict[str, Floats]  # a number for each term, under a heading; in softmax, one class's


def work_out(scene: Scene, walk: Walk) -> WorkedStep:
    """The step that comes next, as the optimiser itself takes it."""
    setup, problem, theta = scene.setup, walk.problem, scene.run.theta
    descent, scaling, number = setup.descent, problem.scaling, scene.run.step
    optimiser = OPTIMISERS[descent.optimizer](problem, descent, scene.run.state.velocity)
    stepped = optimiser.step(theta, walk.cost, walk.gradient, number)
    batch = optimiser.batch(number)
    gradient = walk.gradient if batch is None else problem.batch_gradient(theta, batch)

    scaled = descent.scale and "scale" in optimiser.settings
    letter = scene.display.letter
    name = letter + "′" * scaled

    def stepping(weights: Floats) -> Floats:
        return weights @ scaling.to_weights if scaled else weights

    columns = {"μ": scaling.centre, "s": scaling.scale} if scaled else {}
    columns[name] = stepping(theta)
    columns[f"∂J/∂{name}"] = gradient if scaled else problem.theta_gradient(gradient)
    if descent.optimizer == "newton":
        columns["t H⁻¹∇J"] = theta - stepped
    elif optimiser.velocity is not None:
        before = scene.run.state.velocity
        columns["v"] = stepping(0 * theta if before is None else before)
    columns[tr("new {name}", name=name)] = stepping(stepped)
    if scaled:
        columns[tr("new {name}", name=letter)] = stepped
    own = {k: v[setup.chosen_outcome] if v.ndim == 2 else v for k, v in columns.items()}
    return WorkedStep(_rule(scene, scaled, batch is not None), own)


def _rule(scene: Scene, scaled: bool, batched: bool) -> tuple[str, ...]:
    setup = scene.setup
    letter = r"\theta" if scene.display.notation == "theta" else "w"
    if setup.descent.optimizer == "newton":
        return (rf"{letter} := {letter} - t\,H^{{-1}}\nabla J, \quad t \le 1",)
    index, prime = "{kj}" if setup.softmax else "j", "'" * scaled
    raw, weight = f"{letter}_{index}", f"{letter}{prime}_{index}"
    error = r"(P_k - [y = k])" if setup.softmax else "(h - y)" + r"\,h\,(1 - h)" * setup.squared
    total = r"\frac{1}{|B|}\sum_{B}" if batched else r"\frac{1}{m}\sum"
    slope = rf"{total} {error}\,x{prime}_j"
    if setup.model.l2:
        penalised = raw
        if scaled and setup.model.penalise_intercepts:
            penalised = rf"{raw} - \mu_j {letter}_{'{k0}' if setup.softmax else '0'}"
        slope += r" + \frac{\lambda}{m}" + (rf"\frac{{{penalised}}}{{s_j}}" if scaled else raw)
        slope = rf"\left[{slope}\right]"
    lines = [rf"{weight} := {weight} - \alpha\,{slope}"]
    if setup.descent.optimizer == "momentum":
        lines = [rf"v_j := \beta v_j + \alpha\,{slope}, \quad {weight} := {weight} - v_j"]
    if scaled:
        lines.append(rf"x'_j = (x_j - \mu_j)/s_j, \quad {weight} = s_j {raw} \;\; (j > 0)")
    return tuple(lines)
