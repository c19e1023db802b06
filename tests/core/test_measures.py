"""The figures that captions quote and goals ask for."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn.metrics import confusion_matrix, recall_score

from lrviz.core.explain.measures import measure
from lrviz.core.run.frame import Frame
from lrviz.core.run.goal import Condition
from lrviz.core.run.scene import Scene
from lrviz.core.run.section import Section
from lrviz.core.run.trainer import Trainer
from tests.core.oracles import overlapping, setup_of, started, textbook


def value(name, frame):
    found = measure(name)
    return found.plain(found.value(frame))


def test_they_agree_with_statsmodels_and_scikit_learn():
    x, y = overlapping(m=60)
    x, case = x[:, :1], [1, 0.4]
    scene = Scene(Trainer().solve(started(setup_of(x, y))), typed_cases=((0.4,),))
    frame = Frame.of(scene.showing(threshold=0.3, selected=7), Trainer(), final=True)
    X = sm.add_constant(x)
    fit, line = sm.Logit(y, X).fit(disp=0), sm.OLS(y, X).fit()
    h, predicted = fit.predict([case])[0], fit.predict() >= 0.3
    (_, alarms), (misses, _) = confusion_matrix(y, predicted)
    low, high = fit.get_prediction([case]).conf_int()[0]
    expected = {
        "misses": misses,
        "false-alarms": alarms,
        "recall": recall_score(y, predicted),
        "baseline": max(y.mean(), 1 - y.mean()),
        "likelihood": np.exp(fit.llf),
        "log-likelihood": fit.llf,
        "probability": h,
        "confidence": max(h, 1 - h),
        "score": fit.params @ case,
        "odds": h / (1 - h),
        "total": 1,
        "low": low,
        "high": high,
        "example-cost": -fit.model.loglikeobs(fit.params)[7],
        "cut": (np.log(3 / 7) - fit.params[0]) / fit.params[1],
        "line-cut": (0.5 - line.params[0]) / line.params[1],
        "line-mistakes": ((line.predict() >= 0.5) != y).sum(),
        "inputs": 1,
        "odds-ratio1": np.exp(fit.params[1]),
    }
    assert {name: value(name, frame) for name in expected} == approx(expected, rel=1e-5, abs=0)


@pytest.mark.parametrize(
    ("goal", "meets", "misses"),
    [
        ("accuracy >= 90 %", 27 / 30, 0.8999),
        ("accuracy≥0.9", 0.9, 0.89),
        ("accuracy > 90%", 0.91, 27 / 30),
        ("cost <= 0.3", 0.1 + 0.2, 0.3001),
        ("cost < 0.3", 0.29, 0.3),
        ("probability = 0.70", 0.7049, 0.7051),
        ("mistakes == 0", 0, 1),
        ("theta1 = −1.5", -1.46, -1.44),
        ("accuracy = 60 %", 0.604, 0.606),
    ],
)
def test_a_condition(goal, meets, misses):
    assert (Condition.of(goal).holds_for(meets), Condition.of(goal).holds_for(misses)) == (1, 0)


@pytest.mark.parametrize(("classes", "strength"), [(2, 0), (2, 3), (3, 1)])
def test_the_parabola_touches_j_and_its_bottom_is_newtons_next_step(classes, strength):
    trainer, setup = Trainer(), setup_of(*overlapping(classes), strength=strength)
    run = trainer.seek(started(setup, optimizer="newton"), 1)
    section = Section.of(Frame.of(Scene(run), trainer), trainer)
    after = trainer.seek(run, 2).theta
    assert section.cost == approx(textbook(setup, run.theta)[0])
    assert np.interp(section.bottom, section.places, section.costs) == approx(
        textbook(setup, after)[0], abs=2e-3
    )
    assert section.cost - section.parabola(np.array(section.bottom)) == approx(
        np.vdot(textbook(setup, run.theta)[1], run.theta - after) / 2, rel=1e-3
    )
