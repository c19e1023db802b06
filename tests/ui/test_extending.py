"""A view, an optimiser, a family and a penalty, each added as docs/architecture.md says."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from lrviz.core.model.cost import CrossEntropy, one_hot
from lrviz.core.model.family import FAMILIES, Contrast, Family, Wording
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.model.penalty import PENALTIES, Penalty
from lrviz.core.solver.optimisers import OPTIMISERS, GradientDescent
from lrviz.files.opening import open_lecture
from lrviz.ui.plots.base.view import View
from lrviz.ui.plots.catalogue import VIEWS
from tests.core.oracles import textbook
from tests.ui.driver import at, points
from tests.ui.samples import THETA, X3, Y3, X, Y


class GradientView(View):
    title = "Gradient"
    mark_names = ("grid", "slopes")

    def limits_for(self, scene):
        return -0.5, scene.run.theta.size - 0.5, -1, 1

    def draw_still(self):
        self.draw_grid()

    def draw(self, numbers):
        self.marks.dot("slopes", list(enumerate(numbers.gradient.flat)), self.look.theme.accent)


class Adam(GradientDescent):
    title = "Adam"
    settings = ("rate",)
    memory_names = ("m", "v")

    def step(self, theta, cost, gradient, index):
        slope = self.problem.theta_gradient(gradient)
        m, v = self.memory or (0, 0)
        self.memory = m, v = 0.9 * m + 0.1 * slope, 0.999 * v + 0.001 * slope**2
        return theta - self.rate * m / np.sqrt(v)

    @staticmethod
    def rule_latex(letter, weight, slope):
        return rf"{weight} := {weight} - \alpha\,m_j / \sqrt{{v_j}}"


class EachCrossEntropy(CrossEntropy):
    def example_costs(self, z, y):
        return np.logaddexp(0, -self.margins(z, y)).sum(axis=0)

    def gradient(self, theta, X, y):
        return (sigmoid(theta @ X.T) - one_hot(y, len(theta))) @ X / len(y)

    def curvatures(self, z, y):
        return np.eye(len(z))[:, :, None] * super().curvatures(z, y)

    def margins(self, z, y):
        return np.where(one_hot(y, len(z)), z, -z)


class OneAgainstTheRest(Family):
    title = regression = "Each alone"
    wording = Wording("Class", "h({name}) = g", "h({name})", "P", None, "kj")
    losses = (EachCrossEntropy(),)

    def probabilities(self, z):
        return sigmoid(z) / sigmoid(z).sum(axis=0)

    def log_odds(self, z, outcome):
        return z[outcome]

    def contrasts(self):
        return [Contrast(k, None, row) for k, row in enumerate(np.eye(len(self.classes)))]


class Smooth(Penalty):
    title, formula = "Smooth L1", "λ/m Σ √(1 + θ²)"

    def costs(self, theta):
        return self.shares * (np.hypot(1, theta) - 1)

    def gradient(self, theta):
        return self.shares * theta / np.hypot(1, theta)

    def curvatures(self, theta):
        return self.shares / np.hypot(1, theta) ** 3

    def slope_latex(self, weight):
        return rf"\frac{{{weight}}}{{\sqrt{{1 + {weight}^2}}}}"


@pytest.fixture
def reopened(launch, tmp_path):
    """Saves, opens the file in another window, and shows each of the views there."""

    def again(ui):
        ui.press("Ctrl+S")
        ui.give_path(tmp_path / "talk")
        other = launch(open_lecture(tmp_path / "talk.lrviz"))
        assert other.scene.display == ui.scene.display
        for name in VIEWS:
            other.session.document.show(enlarged=(name,))
            other.settle()
        other.press("Esc")
        return other

    return again


def test_a_view(launch, reopened, monkeypatch):
    monkeypatch.setitem(VIEWS, "gradient", GradientView)
    ui = launch(at(points(X, Y), THETA))
    ui.show("Gradient")
    slopes = reopened(ui).drawn("gradient").spots("slopes")
    assert slopes[:, 1] == approx(textbook(ui.scene.setup, THETA)[1])


def test_an_optimiser(launch, reopened, monkeypatch):
    monkeypatch.setitem(OPTIMISERS, "adam", Adam)
    ui = launch(at(points(X, Y).with_descent(rate=0.01), THETA))
    ui.unfold("Optimiser and cost")
    ui.choose("Optimiser", "Adam")
    ui.press(*["Right"] * 5)
    other = reopened(ui)
    other.press("Right", "Right")
    theta, m, v = THETA, 0, 0
    for _ in range(7):
        slope = textbook(ui.scene.setup, theta)[1]
        m, v = 0.9 * m + 0.1 * slope, 0.999 * v + 0.001 * slope**2
        theta = theta - 0.01 * m / np.sqrt(v)
    assert other.run.theta == approx(theta)


def test_a_family(launch, reopened, monkeypatch):
    monkeypatch.setitem(FAMILIES, "each", OneAgainstTheRest)
    ui = launch(points(X3, Y3, strength=1))
    ui.choose("Mode", "Each alone")
    ui.press("Right", "Right")
    other = reopened(ui)
    other.press("S")
    assert other.readout("status") == "Converged"
    for k, row in enumerate(other.run.theta):
        fit = LogisticRegression(tol=1e-12).fit(X3, k == Y3)
        assert row == approx([*fit.intercept_, *fit.coef_[0]], abs=1e-5)


def test_a_penalty(launch, reopened, monkeypatch):
    monkeypatch.setitem(PENALTIES, "smooth", Smooth)
    ui = launch(points(X, Y, strength=3))
    ui.unfold("Optimiser and cost")
    ui.choose("Penalty", "Smooth L1")
    ui.press("Right", "Right")
    other = reopened(ui)
    other.press("S")

    def cost(theta):
        h = expit(theta[0] + X @ theta[1:])
        return -np.log(np.where(Y, h, 1 - h)).mean() + 3 / 40 * (np.hypot(1, theta[1:]) - 1).sum()

    best = minimize(cost, np.zeros(3), tol=1e-9)
    assert (other.numbers.cost, *other.run.theta) == approx((best.fun, *best.x), abs=1e-5)
