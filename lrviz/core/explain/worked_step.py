"""One step written out, so that it can be checked with a calculator."""

from dataclasses import dataclass

from lrviz.core.arrays import Floats
from lrviz.core.run.scene import Scene
from lrviz.core.run.stepper import Stepper
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.words import tr


@dataclass(frozen=True, eq=False)
class WorkedStep:
    rule: tuple[str, ...]  # lines of LaTeX
    columns: dict[str, Floats]  # a number for each term, under a heading; in softmax, one class's


def work_out(scene: Scene, stepper: Stepper) -> WorkedStep:
    """The step that comes next, as the optimiser itself takes it."""
    setup, problem, theta = scene.setup, stepper.problem, scene.run.theta
    scaling, index, memory = problem.scaling, scene.run.step, scene.run.state.memory
    kind = optimiser_of(setup.descent)
    stepped = kind(problem, setup.descent, memory).step(
        theta, stepper.cost, stepper.gradient, index
    )
    before = kind(problem, setup.descent, memory)
    batch = before.batch(index)
    gradient = stepper.gradient if batch is None else problem.batch_gradient(theta, batch)

    scaled = setup.descent.scale and "scale" in kind.settings
    letter = scene.display.letter
    name = f"{letter}′" if scaled else letter

    def stepping(weights: Floats) -> Floats:
        return weights @ scaling.to_weights if scaled else weights

    columns = {
        name: stepping(theta),
        f"∂J/∂{name}": gradient if scaled else problem.theta_gradient(gradient),
        **{heading: stepping(part) for heading, part in before.workings(theta - stepped).items()},
        tr("new {name}", name=name): stepping(stepped),
    }
    if scaled:
        columns[tr("new {name}", name=letter)] = stepped
    own = {heading: setup.family.chosen_row(column) for heading, column in columns.items()}
    scales = {"μ": scaling.centre, "s": scaling.scale} if scaled else {}
    return WorkedStep(_rule(scene, scaled, batch is not None), scales | own)


def _rule(scene: Scene, scaled: bool, batched: bool) -> tuple[str, ...]:
    setup = scene.setup
    letter = r"\theta" if scene.display.notation == "theta" else "w"
    index, prime = setup.family.wording.index_latex, "'" if scaled else ""
    raw, weight = f"{letter}_{{{index}}}", f"{letter}{prime}_{{{index}}}"
    total = r"\frac{1}{|B|}\sum_{B}" if batched else r"\frac{1}{m}\sum"
    slope = rf"{total} {setup.loss.error_latex}\,x{prime}_j"
    if setup.penalty.is_on and (pull := setup.penalty.slope_latex(raw)):
        if scaled and setup.model.penalise_intercepts:
            intercept = f"{letter}_{{{index.replace('j', '0')}}}"
            pull += rf" - \mu_j {setup.penalty.slope_latex(intercept)}"
        if scaled:
            pull = rf"\frac{{{pull}}}{{s_j}}"
        slope = rf"\left[{slope} + \frac{{\lambda}}{{m}}{pull}\right]"
    rule = optimiser_of(setup.descent).rule_latex(letter, weight, slope)
    if setup.penalty.kinks is not None and "rate" in optimiser_of(setup.descent).settings:
        shrinking = r"\frac{\alpha\lambda}{m s_j}" if scaled else r"\frac{\alpha\lambda}{m}"
        rule += rf", \quad |{weight}| := \max(|{weight}| - {shrinking}, 0)"
    if not scaled:
        return (rule,)
    return rule, rf"x'_j = (x_j - \mu_j)/s_j, \quad {weight} = s_j {raw} \;\; (j > 0)"
