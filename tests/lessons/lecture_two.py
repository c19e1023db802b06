"""What lecture two's captions state. Each function takes one lesson's beats."""

import numpy as np

from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.model.metrics import accuracy, roc
from lrviz.core.run.status import Status
from tests.lessons.beats import at, optimum, solved

ONE_LABEL = r"P(y \mid x) = h^y (1 - h)^{1 - y}"
LIKELIHOOD = r"L(\theta) = \prod h^y (1 - h)^{1 - y}"
LOG_LIKELIHOOD = r"\log L = \sum [y \log h + (1 - y) \log(1 - h)]"
SHIFTED = r"P(k) = \frac{\exp((\theta_k - \psi)^T x)}{\sum_j \exp((\theta_j - \psi)^T x)}"
REFERENCE = r"P(K) = \frac{1}{1 + \sum_{j < K} \exp(\theta_j^T x)}"


def odds(ratio, line, hour, real):
    h, z = ratio.h[ratio.row], ratio.z[ratio.row]
    ratio.formula(r"\frac{h}{1 - h}", h / (1 - h), np.exp(z))
    ratio.says("h = #, so the odds are # to #, or #", h, 10 * h, 10 - 10 * h, np.exp(z))

    b, *w = line.theta
    line.formula(r"\log \frac{h}{1 - h} = z", np.log(line.h / (1 - line.h)), line.z)
    line.formula("z = w^T x + b", line.x @ w + b, line.z)

    hour.says("w_1 = #", hour.theta[1])
    hour.says("the odds by #.", np.exp(hour.score(3) - hour.score(2)))

    real.says("all # tumours", real.m)
    real.says("malignancy by #", np.exp(real.score(15, 20) - real.score(14, 20)))
    real.says("them by #", np.exp(real.score(14, 21) - real.score(14, 20)))
    assert real.setup.data.inputs == ("radius", "texture")


def likelihood(label, product, log, score, cost):
    def factors(beat):
        return beat.h**beat.y * (1 - beat.h) ** (1 - beat.y)

    def log_likelihood(beat):
        return -beat.m * beat.J

    for beat in (label, product):
        beat.formula(ONE_LABEL, factors(beat), np.exp(-beat.costs))
    label.formula("a fail 1 - h", 1 - label.h[label.y == 0], np.exp(-label.costs[label.y == 0]))
    for beat in (product, log):
        beat.formula(LIKELIHOOD, factors(beat).prod(), np.exp(log_likelihood(beat)))
    log.says("Even # factors bring this down to #", log.m, factors(log).prod())
    for beat in (log, score, cost):
        terms = beat.y * np.log(beat.h) + (1 - beat.y) * np.log(1 - beat.h)
        beat.formula(LOG_LIKELIHOOD, terms.sum(), log_likelihood(beat))

    rest = np.log(1 + np.exp(score.z))
    score.formula(r"\log(1 - h) = {-\log}(1 + e^z)", np.log(1 - score.h), -rest)
    score.formula(
        r"\log L = \sum [y z - \log(1 + e^z)]",
        (score.y * score.z - rest).sum(),
        log_likelihood(score),
    )

    L = factors(cost).prod()
    cost.formula(r"J = {-\frac{1}{m}} \log L", -np.log(L) / cost.m, cost.J)
    cost.says("lowers J to #, it raises L to #", cost.J, L)


def strengths(spiral, readable, convex, newton, batches):
    spiral.says(r"at random from \theta = (#, #, #)", spiral.pinned[0].theta)
    spiral.says(r"hides it, at \theta = (#, #, #)", spiral.theta)

    def between(low, high):
        return readable.y[(low <= readable.h) & (readable.h <= high)]

    readable.holds(
        "the # tumours between the contours # and #, #%",
        lambda count, low, high, share: (
            (len(between(low, high)), round(100 * between(low, high).mean())) == (count, share)
        ),
    )

    def hessian(model):
        return (model.X.T * model.h * (1 - model.h)) @ model.X / model.m

    def gradient(move):
        return at(convex.setup, convex.theta + move).numbers.gradient

    differences = [(gradient(move) - gradient(-move)) / 2e-5 for move in 1e-5 * np.eye(2)]
    convex.formula(r"H = \frac{1}{m} \sum h(1 - h)\,x x^T", hessian(convex), differences)

    before = newton.changed(1)
    newton.formula(
        r"\theta := \theta - H^{-1} \nabla J",
        before.theta - np.linalg.solve(hessian(before), before.numbers.gradient),
        newton.changed(2).theta,
    )
    newton.says("in # steps, at J = #", newton.step, newton.J)
    assert newton.status is Status.CONVERGED
    newton.says("still at # after #", newton.pinned[0].J, newton.pinned[0].step)

    batches.says("the # tumours that light up, not all #", len(batches.numbers.batch), batches.m)
    assert batches.J - newton.J < 0.01


def softmax(scores, probabilities, large, penguins):
    scores.says("K = # classes", len(scores.theta))

    exponentials = np.exp(probabilities.theta @ probabilities.X.T)
    probabilities.formula(
        r"\frac{\exp(\theta_k^T x)}{\sum_j \exp(\theta_j^T x)}",
        exponentials / exponentials.sum(axis=0),
        probabilities.h,
    )
    row = probabilities.row
    probabilities.says("scores (#, #, #)", probabilities.z[:, row])
    probabilities.says("become (#, #, #)", probabilities.h[:, row])

    large.says("scores (#, #, #)", large.z[:, large.row])
    for P in (large.h[:, large.row], probabilities.h[:, row]):
        large.says("probabilities:\n\n(#, #, #)", P)

    true = penguins.h[penguins.y, np.arange(penguins.m)]
    penguins.formula(r"J = {-\frac{1}{m}} \sum \log P(y \mid x)", -np.log(true).mean(), penguins.J)
    penguins.says("#% of these # penguins", 100 * penguins.numbers.accuracy, penguins.m)


def redundancy(spare, reference, pair, fitted, penalised):
    for beat in (spare, reference):
        exponentials = np.exp((beat.theta - (3, -1, 2)) @ beat.X.T)
        beat.formula(SHIFTED, exponentials / exponentials.sum(axis=0), spare.h)
    for beat in (reference, pair):
        beat.formula(REFERENCE, 1 / (1 + np.exp(beat.z[:-1]).sum(axis=0)), beat.h[-1])

    z = pair.X @ (pair.theta[1] - pair.theta[0])
    pair.formula(r"\frac{1}{1 + e^{-(\theta_1 - \theta_0)^T x}}", 1 / (1 + np.exp(-z)), pair.h[1])
    np.testing.assert_allclose(sigmoid(z), pair.h[1])

    def binary(beat, l2):
        theta = optimum(beat.setup.with_model(mode="binary", strength=l2))
        return np.allclose(beat.theta[1] - beat.theta[0], theta, atol=1e-3)

    fitted.says("K = # classes", len(fitted.theta))
    assert binary(fitted, 0)

    slopes = penalised.theta[:, 1:]
    half = (slopes[1] - slopes[0]) / 2
    penalised.formula(r"\pm\theta/2", [-half, half], slopes)
    penalised.says(r"softmax at \lambda = #", penalised.l2)
    penalised.holds(r"binary model at \lambda = #", lambda l2: binary(penalised, l2))


def regularisation(separable, penalty, slopes, intercepts, smooth):
    separable.says("only # examples", separable.m)
    assert separable.status is Status.SEPARABLE

    penalty.formula(
        r"J = {-\frac{1}{m}} \log L + \frac{\lambda}{2m} \sum_{j \ge 1} \theta_j^2",
        penalty.costs.mean() + penalty.l2 / (2 * penalty.m) * (penalty.theta[1:] ** 2).sum(),
        penalty.J,
    )
    penalty.says(r"\lambda = #, descent stops at \theta = (#, #)", penalty.l2, penalty.theta)
    assert penalty.status is Status.CONVERGED

    (other,) = slopes.pinned
    starts = (np.unique(model.run.segment.start.theta) for model in (slopes, other))
    slopes.says("every weight at #, and run A started at #", *starts)
    slopes.says(r"\lambda = #", slopes.l2)
    np.testing.assert_allclose(slopes.theta[:, 1:], other.theta[:, 1:], atol=1e-6)
    for gap in slopes.theta[:, 0] - other.theta[:, 0]:
        slopes.says("stay # apart", gap)

    np.testing.assert_allclose(intercepts.theta, intercepts.pinned[0].theta, atol=1e-6)

    for model in (smooth, *smooth.pinned):
        smooth.says("degree #", model.degree)
    smooth.says(r"\lambda = #", smooth.l2)
    assert smooth.pinned[0].l2 == smooth.pinned[0].wrong.sum() == 0 < smooth.wrong.sum()


def overfitting(stiff, cubic, wild, penalised, crushed, judged):
    def test_cost(model):
        return model.numbers.test_cost

    stiff.says("hold out #%", 100 - 100 * stiff.m / len(stiff.setup.data))
    stiff.says("costs # on the training points and # on", stiff.J, test_cost(stiff))

    cubic.says("degree #", cubic.degree)
    cubic.says("falls to #, and the test cost falls with it, to #", cubic.J, test_cost(cubic))

    wild.says("Degree # has # weights", wild.degree, len(wild.theta))
    for model in (wild, solved(wild.setup)):
        wild.holds("sinks below #", model.J.__lt__)
        wild.holds("climbs past #", test_cost(model).__gt__)
        assert not model.wrong.any()

    penalised.says(r"degree #, and set \lambda = #", penalised.degree, penalised.l2)
    for model in (penalised, solved(penalised.setup)):
        penalised.says("rises to #, but the test cost drops to #", model.J, test_cost(model))
    held_out = penalised.setup.examples(held_out=True)
    penalised.says("gets #%", 100 * accuracy(penalised.setup, penalised.theta, *held_out))

    crushed.says(r"\lambda = #", crushed.l2)
    crushed.says("back up at #", test_cost(crushed))

    x, y = judged.setup.examples(held_out=True)
    z, threshold = judged.setup.scores(judged.theta, x), judged.scene.display.threshold
    judged.says(r"\lambda = #", judged.l2)
    judged.says(
        "# mistakes among the # test",
        (judged.setup.family.predict(z, threshold) != y).sum(),
        len(y),
    )
    judged.says("threshold #", threshold)
    judged.says("under it, #", roc(z[y == 1], z[y == 0])[2])


CHECKS = {
    check.__name__: check
    for check in (odds, likelihood, strengths, softmax, redundancy, regularisation, overfitting)
}
