"""What lecture one's captions state. Each function takes one lesson's beats."""

import numpy as np

from lrviz.core.model.cost import CrossEntropy
from lrviz.core.model.hypothesis import logit, sigmoid
from lrviz.core.model.metrics import least_squares
from lrviz.core.run.status import Status
from tests.core.oracles import BINARY
from tests.lessons.beats import at, solved

Z = np.linspace(-30, 30, 121)
CROSS_ENTROPY = r"-y \log h - (1 - y) \log(1 - h)"
GRADIENT = r"\frac{\partial J}{\partial \theta_j} = \frac{1}{m} \sum (h - y)\,x_j"


def slope(function, z):
    return (function(z + 1e-5) - function(z - 1e-5)) / 2e-5


def cross_entropy(beat):
    h, y = beat.h, beat.y
    beat.formula(CROSS_ENTROPY, -y * np.log(h) - (1 - y) * np.log(1 - h), beat.costs)


def classification(labels, guess, learnt, errors):
    labels.says("these # points", labels.m)
    assert labels.setup.outcome_names == ["benign", "malignant"]

    guess.says("radius is at least #", -guess.theta[0] / guess.theta[1])
    assert guess.theta[1] > guess.theta[2] == 0
    guess.says("the # tumours that it gets wrong", guess.wrong.sum())
    guess.says("right, #%", 100 * guess.numbers.accuracy)

    learnt.says("after # of them, only # tumours", learnt.step, learnt.wrong.sum())
    errors.says("misses # malignant", errors.wrong[errors.y == 1].sum())
    errors.says("over # benign", errors.wrong[errors.y == 0].sum())


def straight_line(fit, unbounded, far, further):
    def line(beat, x):
        return least_squares(beat.x, beat.y) @ (1, x)

    def cut(beat):
        intercept, gain = least_squares(beat.x, beat.y)
        return (0.5 - intercept) / gain

    benign, malignant = fit.x[fit.y == 0], fit.x[fit.y == 1]
    fit.says("benign tumours of sizes # to #", benign.min(), benign.max())
    fit.says("malignant ones of sizes # to #", malignant.min(), malignant.max())
    fit.says("where it reaches #", line(fit, cut(fit)))
    fit.says("gets there at #", cut(fit))

    low, high = unbounded.x.min(), unbounded.x.max()
    unbounded.says("gives # at size #", line(unbounded, low), low)
    unbounded.says("and # at size #", line(unbounded, high), high)
    unbounded.says("within [#, #]", sigmoid(Z[[0, -1]]))

    far.says("malignant tumour of size #,", far.x[far.row])
    far.says("cut moves to #", cut(far))
    far.says("tumour of size # benign", far.x[(far.y == 1) & (far.x[:, 0] < cut(far))])

    further.says("out to #", further.x[further.row])
    further.says("drifts on to #", cut(further))
    cuts = [-beat.theta[0] / beat.theta[1] for beat in (fit, far, further, solved(further.setup))]
    further.holds("between # and #", lambda low, high: low < min(cuts) <= max(cuts) < high)


def sigmoid_(curve, hypothesis, probability, weights):
    curve.formula(r"g(z) = \frac{1}{1 + e^{-z}}", 1 / (1 + np.exp(-Z)), sigmoid(Z))
    curve.says("into (#, #)", sigmoid(Z[[0, -1]]))
    curve.holds("g(#) = #", lambda z, h: sigmoid(z) == h)

    hypothesis.says("x_0 = #", np.unique(hypothesis.X[:, 0]))
    hypothesis.says(r"\theta = (#, #)", hypothesis.theta)

    z, h = probability.z[probability.row], probability.h[probability.row]
    probability.says("z = #, so h = #", z, h)
    probability.says("#% of such students to pass, and the other #%", 100 * h, 100 - 100 * h)

    (dashed,) = weights.pinned
    weights.says(r"dashed curve has \theta = (#, #)", dashed.theta)
    weights.says(r"solid one \theta = (#, #)", weights.theta)
    weights.holds(
        "h = # at x = #", lambda h, x: sigmoid(weights.score(x)) == sigmoid(dashed.score(x)) == h
    )


def decision_boundary(rule, line, contours, upright):
    def on_diagonal(beat, total):
        return np.array([beat.score(x, total - x) for x in (-2, 0, 5)])

    rule.says(r"when h \ge #", rule.scene.display.threshold)
    rule.holds(
        r"h \ge # \;\iff\; z \ge #",
        lambda h, z: (
            ((sigmoid(Z) >= h) == (z <= Z)).all() and (BINARY.predict(Z) == (z <= Z)).all()
        ),
    )

    line.says("inputs with z = #", logit(line.scene.display.threshold))
    line.says(r"\theta = (#, #, #)", line.theta)
    line.holds("x_1 + x_2 = #", lambda total: not on_diagonal(line, total).any())

    contours.holds("h = # the score must be z = #", lambda h, z: round(logit(h), 4) == z)
    contours.holds(
        "z = #, which gives\n\nx_1 + x_2 = #",
        lambda z, total: np.allclose(on_diagonal(contours, total), z),
    )
    assert contours.scene.display.contours

    upright.says(r"\theta = (#, #, #)", upright.theta)
    upright.holds("x_1 = #", lambda x: upright.score(x, -2) == upright.score(x, 5) == 0)


def curved_boundaries(line, squares, learnt, cubic):
    line.says("only #%", 100 * line.numbers.accuracy)

    x1, x2 = squares.x.T
    features = np.column_stack([np.ones(squares.m), x1, x2, x1**2, x2**2])
    squares.formula("x = (1, x_1, x_2, x_1^2, x_2^2)", features, squares.X)
    squares.says(r"\theta = (#, #, #, #, #)", squares.theta)
    squares.formula("x_1^2 + x_2^2 = 1", x1**2 + x2**2 - 1, squares.z)

    learnt.says("gets #% right", 100 * learnt.numbers.accuracy)
    cubic.says("degree # make # features", cubic.degree, len(cubic.theta))


def squared_error(cost, caught, better, both):
    by_hand = ((cost.h - cost.y) ** 2).sum() / (2 * cost.m)
    cost.formula(r"J(\theta) = \frac{1}{2m} \sum (h - y)^2", by_hand, cost.J)
    cost.says("m = #", cost.m)

    caught.says(r"\theta = (#, #), with J = #", caught.theta, caught.J)
    moves = 0.02 * np.column_stack([np.cos(np.arange(7)), np.sin(np.arange(7))])
    assert all(at(caught.setup, caught.theta + move).J > caught.J for move in moves)

    better.says(r"\theta = (#, #), with the lower cost J = #", better.theta, better.J)
    assert better.J < better.pinned[0].J
    np.testing.assert_allclose([better.pinned[0].theta, both.theta], [caught.theta] * 2, atol=1e-9)

    convex = both.setup.with_model(loss="cross-entropy")
    assert at(convex, both.scene.run.theta).changed(both.step).status is Status.CONVERGED


def example_cost(positive, negative, sure, both):
    row = positive.row
    positive.formula(r"{-\log} h", -np.log(positive.h[row]), positive.costs[row])
    positive.says("h = #, which costs #", positive.h[row], positive.costs[row])

    row = negative.row
    negative.formula(r"{-\log}(1 - h)", -np.log(1 - negative.h[row]), negative.costs[row])
    negative.says("h = #, which costs #", negative.h[row], negative.costs[row])

    assert (sure.row, sure.y[row]) == (row, 0)
    sure.says("after # hours", sure.x[row])
    sure.says("h = #, and paid #", sure.h[row], sure.costs[row])
    easy = sure.setup.with_data(sure.setup.data.take(~sure.wrong)).with_model(loss="squared")
    sure.says("more than #", at(easy, -1e3 * sure.theta).J)  # sure and wrong about every point

    cross_entropy(both)


def gradient_descent(mean, bowl, one, gradient, update, repeat):
    mean.formula(r"\frac{1}{m} \sum \mathrm{cost}(h, y)", mean.costs.sum() / mean.m, mean.J)
    mean.says(r"\theta = # every h = #", np.unique(mean.theta), np.unique(mean.h))
    mean.says(r"J = \log # = #", np.exp(mean.J), mean.J)

    assert bowl.status is Status.CONVERGED

    cross_entropy(one)
    one.formula("h(1 - h)", sigmoid(Z) * (1 - sigmoid(Z)), slope(sigmoid, Z))
    y = np.arange(len(Z)) % 2
    one.formula(
        r"{\partial z} = h - y",
        sigmoid(Z) - y,
        slope(lambda z: CrossEntropy().example_costs(z, y), Z),
    )

    def by_hand(beat):
        return (beat.h - beat.y) @ beat.X / beat.m

    for beat in (gradient, update):
        beat.formula(GRADIENT, by_hand(beat), beat.numbers.gradient)
    gradient.says("gradient here is (#, #)", gradient.numbers.gradient)
    update.says(r"\alpha = #, that leads to \theta = (#, #)", update.alpha, update.changed(1).theta)

    repeat.formula(
        r"\theta_j := \theta_j - \alpha\,\frac{1}{m} \sum (h - y)\,x_j",
        repeat.theta - repeat.alpha * by_hand(repeat),
        repeat.changed(repeat.step + 1).theta,
    )
    for J in (repeat.J, solved(repeat.setup).J):
        repeat.says("settles at J = #", J)


def learning_rate(small, right, large, raw, scaled):
    small.says(r"\alpha = #", small.alpha)
    small.says("After # steps the cost is still J = #", small.step, small.J)
    small.says("the star has #", solved(small.setup).J)

    for steps in (small.step, right.pinned[0].step, right.step):
        right.says(r"\alpha = #, the same # steps", right.alpha, steps)
    right.says("bottom, at J = #", right.J)
    for beat in (small, right):
        assert (np.diff(beat.run.segment.record.costs[:, 0]) < 0).all()

    large.says(r"\alpha = #", large.alpha)
    assert large.status is large.changed(2000).status is Status.OSCILLATING

    raw.holds("between # and #", lambda low, high: low <= raw.x.min() < raw.x.max() <= high)
    raw.holds(
        "rate of # already oscillates",
        lambda rate: raw.changed(raw.step, rate=rate).status is Status.OSCILLATING,
    )
    raw.says(r"\alpha = # crawls: after # steps, J = #", raw.alpha, raw.step, raw.J)
    assert raw.status is Status.UNFINISHED

    for steps in (raw.step, scaled.step):
        scaled.says(r"\alpha = # is safe, and the same # steps", scaled.alpha, steps)
    for J in (scaled.J, solved(raw.setup).J):
        scaled.says("optimum, J = #", J)


CHECKS = {
    "classification": classification,
    "straight-line": straight_line,
    "sigmoid": sigmoid_,
    "decision-boundary": decision_boundary,
    "curved-boundaries": curved_boundaries,
    "squared-error": squared_error,
    "example-cost": example_cost,
    "gradient-descent": gradient_descent,
    "learning-rate": learning_rate,
}
