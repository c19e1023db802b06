"""What the lessons say is what their pictures show, and their values are the textbook's."""

import re
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from lrviz.core.model import metrics
from lrviz.core.model.hypothesis import logit
from lrviz.core.run.section import Section
from lrviz.core.run.status import Status
from lrviz.core.run.trainer import Trainer
from lrviz.files.lessons import lessons
from tests.lessons.beats import Lesson


def probabilities(beat):
    return beat.setup.family.probabilities(beat.scene.scores(beat.scene.cases))[:, 0]


def classification(lesson):
    assert lesson("in the rings").accuracy <= 0.7 < 0.9 < lesson("finds out by itself").accuracy
    errors = lesson("malignant tumour: a")  # in the singular
    assert (errors["misses"], errors["false-alarms"]) == ("1", "1")


def straight_line(lesson):
    first, far = lesson("All eight are right"), lesson("cut moves to")
    assert (first["line-cut"], first["line-mistakes"]) == ("4.50", "0")
    line = metrics.least_squares(first.x, first.y)
    lesson.says("−0.17 at size 1, and 1.17 at size 8", line @ (1, 1), line @ (1, 8))
    assert (far.to_digits("line-cut", 5), far["line-mistakes"]) == ("5.5517", "1")
    assert lesson("between 4 and 5").h(4) < 0.5 < lesson("between 4 and 5").h(5)


def sigmoid(lesson):
    star = lesson("The star scores")
    assert (star.to_digits("score", 4), star["probability"]) == ("0.8473", "0.700")
    slid, tripled = lesson("slides to the right"), lesson("at the same size")
    assert slid.theta - slid.scene.pinned[0].theta == approx([-2, 0])
    assert tripled.theta == approx(3 * tripled.scene.pinned[0].theta)


def decision_boundary(lesson):
    assert lesson("x_1 + x_2 = 3").theta.tolist() == [-3, 1, 1]
    lesson.says("z = 2.1972", logit(0.9))
    lesson.says("x_1 + x_2 = 5.1972", logit(0.9) - lesson("parallel").theta[0])
    assert lesson("Upright").theta.tolist() == [-3, 1, 0]


def curved_boundaries(lesson):
    assert lesson("The fitted line").accuracy < 0.6
    assert lesson("flat plane").theta.tolist() == [-1, 0, 0, 1, 1]
    assert min(lesson(words).accuracy for words in ("flat plane", "by itself", "They can")) > 0.95
    squares = lesson("Squares alone").setup.with_features("squares")
    run = Trainer().solve(lesson("Squares alone").start.edited(squares))
    assert metrics.accuracy(squares, run.theta, *squares.examples()) < 0.8


def squared_error(lesson):
    caught, lower, convex = map(lesson, ("nearest hollow", "far lower", "the one bottom"))
    assert caught.start.theta.tolist() == convex.start.theta.tolist() == [7, -0.5]
    assert caught.theta == approx([6.7716, -0.8963], abs=0.005)
    assert caught.to_digits("cost", 4) == "0.1864"
    assert (caught.accuracy, caught.status) == (0.6, Status.CONVERGED)
    assert lower.accuracy == convex.accuracy == 0.9
    lesson.says("towards 0.05", lower.J)
    solved = Trainer().solve(convex.scene.run)
    lesson.says("(−0.802, 0.469), with J = 0.3977", solved.theta, Trainer().stepper(solved).cost)


def example_cost(lesson):
    marked = lesson("marked here")
    assert (marked.y[marked.scene.selected], marked["example-cost"]) == (1, "1.31")
    lesson.says("had said 0.001", 0.001)
    assert lesson("shoot up").theta == approx(3 * lesson("Who gains").theta)


def gradient_descent(lesson):
    assert approx(np.log(2)) == lesson("on any data").J
    start, end = lesson("Which way will the line turn"), lesson("pulls balance, with")
    assert start.accuracy < 0.6 < 0.9 < end.accuracy
    assert np.abs(end.numbers.gradient).max() < 0.01
    assert (np.diff(lesson("fell at every step").costs) < 0).all()

    code, made = (
        re.search("```python(.*)```", lesson("def cost").scene.caption, re.S)[1],
        {"np": np},
    )
    exec(code, made)
    for beat in (start, end):
        assert made["cost"](beat.theta, beat.X, beat.y) == approx(beat.J)


def learning_rate(lesson):
    slow, good, wild = map(lesson, ("far to go", "reach the star", "never settles"))
    assert slow.scene.run.step == good.scene.run.step
    assert (np.diff(slow.costs) < 0).all()
    assert good.J < 0.51 < 0.8 < slow.J
    assert (np.diff(wild.costs[-10:]) > 0.2).sum() >= 4
    raw, scaled = lesson("nearly flat"), lesson("Centre each input")
    assert raw.x[:, 1].mean() / raw.x[:, 0].mean() == approx(30, abs=3)
    assert raw.costs[100] - raw.J < 0.01 < 0.25 < raw.J - scaled.J


def odds(lesson):
    high, low = lesson("mirror images").scene.probability(lesson("mirror images").scene.cases)
    lesson.says("it is 0.8", high)
    lesson.says("chance of 0.2", low)
    lesson.says("4 and 0.25", low / (1 - low))
    answer = lesson("hours, for a chance")
    lesson.says("$1.5 x - 6", answer.theta[1])
    lesson.says("5.465 hours", (np.log(9) - answer.theta[0]) / answer.theta[1])


def likelihood(lesson):
    peak = lesson("It peaks")
    assert (peak.y.sum(), len(peak.y), peak.h(0)) == approx((7, 10, 0.7), abs=1e-4)
    poor, good = lesson("makes $L$ largest"), lesson("Most bars grow")
    before, after = (metrics.log_likelihoods(beat.setup, beat.theta) for beat in (poor, good))
    assert 0.5 < (after > before).mean() < 1
    z, y = good.X @ good.theta, good.y
    assert after.sum() == approx(np.sum(y * z - np.log(1 + np.exp(z)))) == -len(y) * good.J


def strengths(lesson):
    fit = lesson("true line")
    assert fit.theta == approx(fit.scene.pinned[0].theta, abs=0.15)
    stars = lesson("both stars").scene
    near, far = stars.probability(stars.cases)
    assert 0.5 < near < 0.6 < 0.95 < far
    jumps = list(map(lesson, ("the same slope", "overshot", "And another", "ever better")))
    for beat, following in pairwise(jumps):
        assert Section.of(beat.frame, Trainer()).bottom == approx(following.theta[0], abs=1e-3)
    assert jumps[1].h(0) > 0.7 == approx(jumps[-1].h(0), abs=0.005)


def softmax(lesson):
    small, large = lesson("divide by their total"), lesson("same probabilities")
    assert large.scene.scores(large.scene.cases).ravel().tolist() == [1000, 1001, 1002]
    for beat in (small, large):
        assert probabilities(beat) == approx([0.090031, 0.244728, 0.665241], abs=1e-6)
    assert lesson("wrong place").accuracy < 0.05 < 0.95 < lesson("names").accuracy


def redundancy(lesson):
    beats = list(map(lesson, ("Which bars", "slide together", "redundant", "Its score is 0")))
    assert len({beat.theta.tobytes() for beat in beats}) == 4
    assert np.ptp(list(map(probabilities, beats)), axis=0) == approx(0, abs=1e-9)
    assert not beats[-1].theta[-1].any()
    two = lesson("Two-class softmax is")
    assert two.z(50) == approx((two.theta[1] - two.theta[0]) @ (1, 50))


def regularisation(lesson):
    assert lesson("Never.").status is Status.SEPARABLE
    lesson.says("(−2.396, 0.958)", lesson("well short").theta)
    assert lesson("well short").theta == approx([-2.395715, 0.958286], abs=1e-3)
    level, bowl = lesson("where it began"), lesson("smallest weights")
    assert level.theta.sum() == approx(level.start.theta.sum())
    assert abs(bowl.theta.sum()) < 0.05 * abs(level.theta.sum())


def overfitting(lesson):
    stiff, good, free, cured = map(lesson, ("underfits", "generalises", "overfits", "is back at"))
    tests = [beat.numbers.test_accuracy for beat in (stiff, good, free, cured)]
    assert max(tests[0], tests[2]) + 0.1 < min(tests[1], tests[3])
    assert stiff.accuracy < cured.accuracy < free.accuracy == 1


def many_inputs(lesson):
    two, every = lesson("The best line"), lesson("draw apart")
    assert (len(every.theta), every.start.theta.any()) == (31, False)
    assert every.accuracy > two.accuracy + 0.05


def confounding(lesson):
    alone, beside = lesson("They are."), lesson("turns round")
    assert alone.theta[1] > 0 > beside.theta[1]
    is_student = beside.x[:, 0] == 1
    assert beside.x[is_student, 1].mean() > beside.x[~is_student, 1].mean() + 400
    incomes = lesson("lower cloud").x[:, 1]
    assert np.mean((incomes < 20_000) == is_student) > 0.99


def uncertainty(lesson):
    cold = lesson("runs from")
    assert (cold["probability"], cold["low"], cold["high"]) == ("0.9996", "0.482", ">0.999999")


def calibration(lesson):
    usual, low = lesson("Always saying"), lesson("the bank gains")
    assert (usual["accuracy"], usual["baseline"], usual.y.sum()) == ("97.2 %", "96.7 %", 100)
    assert low.accuracy < usual.accuracy
    honest, timid = lesson("within the noise"), lesson("just the same")
    assert timid.theta == approx(honest.theta / 3, rel=1e-3)
    assert timid.accuracy == honest.accuracy
    for beat, is_inside in ((honest, True), (timid, False)):
        counts, said, seen = metrics.calibration(beat.scene.probability(beat.x), beat.y == 1, 10)
        ends = metrics.wilson_interval(seen, counts, 1.96)
        assert ((ends[0] < said) & (said < ends[1]))[2:4].tolist() == [is_inside] * 2


def one_against_the_rest(lesson):
    assert probabilities(lesson("trained alone")).sum() < 0.5
    assert probabilities(lesson("trains them as one")).sum() == approx(1)
    assert (probabilities(lesson("both claim")) > 0.9).sum() == 2
    separate = [lesson(f"{name}]{{.class{k}}}, or not").theta for k, name in enumerate(SPECIES)]
    assert lesson("Three separate models").theta == approx(np.array(separate), rel=1e-4)


SPECIES = ("Adelie", "Chinstrap", "Gentoo")


def choosing_lambda(lesson):
    assert (lesson("keeps a say")["inputs"], lesson("With L1, only")["inputs"]) == ("10", "4")


def reading_digits(lesson):
    assert not lesson("start at nothing").theta.any()
    zero = lesson("a ring with a hole").theta[0, 1:].reshape(8, 8)
    assert zero[3:5, 3:5].max() < 0 < zero[3:6, [2, 5]].sum()
    assert lesson("Could you read").numbers.test_accuracy > 0.95


@pytest.mark.parametrize("name", lessons())
def test_its_claims_hold_and_every_typed_decimal_is_checked(name):
    lesson = Lesson(name)
    globals()[name.replace("-", "_")](lesson)
    assert not lesson.unchecked


def test_a_wrong_last_digit_and_an_unchecked_number_are_noticed():
    lesson = Lesson("decision-boundary")
    assert lesson.unchecked == {"2.1972", "5.1972"}
    with pytest.raises(AssertionError, match="it is"):
        lesson.says("z = 2.1972", 2.1973)
