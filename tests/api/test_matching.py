"""Rows are paired by their index and columns by their names, or the call is refused."""

import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

import lrviz

RANDOM = np.random.default_rng(8)
X = pd.DataFrame({"age": RANDOM.normal(50, 10, 90).round(1), "dose": RANDOM.normal(size=90)})
WARD = pd.Series(RANDOM.choice(["east", "north", "west"], 90), name="ward")
Y = pd.Series(X.dose + (X.age - 50) / 10 + RANDOM.logistic(size=90) > 0, name="ill").astype(int)


def logit(inputs):
    return sm.Logit(Y, sm.add_constant(inputs.astype(float))).fit(disp=0)


ORACLE = logit(X)
BACKWARDS = X[["dose", "age"]].iloc[[7]]
ONE_ROW = {
    "Series": BACKWARDS.iloc[0],
    "Series with more": BACKWARDS.assign(ward="east").iloc[0],
    "Series with no names": pd.Series(X.iloc[7].tolist()),
    "upper case": BACKWARDS.rename(columns=str.upper),
    "padded": BACKWARDS.rename(columns=" {} ".format),
    "frame with no names": pd.DataFrame([X.iloc[7].tolist()]),
    "dict": BACKWARDS.iloc[0].to_dict(),
    "dict of lists": BACKWARDS.to_dict("list"),
    "list of dicts": BACKWARDS.to_dict("records"),
    "list of Series": [BACKWARDS.iloc[0]],
    "named tuple": next(BACKWARDS.itertuples()),
    "records": BACKWARDS.to_records(),
    "record": BACKWARDS.to_records()[0],
    "list": X.iloc[7].tolist(),
}


@pytest.mark.parametrize("form", ONE_ROW)
def test_a_row_in_any_form_gets_the_same_probability(form):
    assert lrviz.fit(X, Y).predict_proba(ONE_ROW[form])[:, 1] == approx([ORACLE.predict()[7]])


@pytest.mark.parametrize("form", ["Series", "dict", "named tuple", "list"])
def test_the_keyword_predict_goes_by_names_too(form):
    assert lrviz.fit(X, Y, predict=ONE_ROW[form]).probability == approx(ORACLE.predict()[7])


@pytest.mark.parametrize(
    "rows",
    [
        X.set_axis(["mg", "years"], axis=1),
        X.set_axis(["dose", "years"], axis=1),
        X.set_axis([1, 0], axis=1),
        pd.Series({"mg": 1, "years": 50}),
        X.assign(AGE=1).rename(columns={"age": "Age"}),
        X[["age", "age", "dose"]],
        X.age,
    ],
    ids=range(7),
)
def test_other_names_are_refused(rows):
    with pytest.raises(ValueError, match="one column for each of: age, dose"):
        lrviz.fit(X, Y).predict_proba(rows)


def test_a_model_without_names_takes_columns_by_position():
    assert lrviz.fit(X.to_numpy(), Y).predict_proba(X)[:, 1] == approx(ORACLE.predict())


def test_with_one_input_a_series_is_its_column_or_a_row_that_names_it():
    model = lrviz.fit(X.age, Y)
    expected = logit(X.age).predict()
    for column in (X.age, X.age.rename("AGE"), X.age.rename(None), X, X.age.tolist()):
        assert model.predict_proba(column)[:, 1] == approx(expected)
    for row in (BACKWARDS.iloc[0], X.age[7]):
        assert model.predict_proba(row)[:, 1] == approx([expected[7]])
    with pytest.raises(ValueError, match=r"age\. It has: dose"):
        model.predict_proba(X.dose)


@pytest.mark.parametrize("index", [X.index + 100, [f"p{i}" for i in X.index]])
def test_sorted_rows_find_their_labels(index):
    inputs = X.set_axis(index).sort_values("age")
    with pytest.warns(UserWarning, match="paired by index"):
        model = lrviz.fit(inputs, Y.set_axis(index))
    assert model.theta == approx(ORACLE.params.tolist())


def test_sorted_rows_beside_plainly_numbered_labels_are_refused_and_the_remedy_works():
    inputs = X.sort_values("age")
    with pytest.raises(ValueError, match=r"y\.loc\[X\.index\]"):
        lrviz.fit(inputs, Y)
    assert lrviz.fit(inputs, Y.loc[inputs.index]).theta == approx(ORACLE.params.tolist())


def test_the_series_in_a_dict_are_paired_by_index():
    columns = {"age": X.age.sort_values(), "dose": X.dose[::-1]}
    model = lrviz.fit(columns, Y[columns["age"].index])
    assert model.theta == approx(ORACLE.params.tolist())
    assert model.predict_proba(columns)[:, 1] == approx(ORACLE.predict()[columns["age"].index])


@pytest.mark.parametrize(
    ("inputs", "labels"),
    [
        (X.set_axis(X.index + 5), Y),
        (X.set_axis(X.index // 2), Y.set_axis(Y.index[::-1] // 2)),
        (X[::-1].reset_index(drop=True), Y[::-1]),
        (X[::-1], Y[::-1].reset_index(drop=True)),
    ],
    ids=["other rows", "repeated", "X renumbered", "y renumbered"],
)
def test_indexes_that_cannot_be_trusted_are_refused_and_the_remedy_works(inputs, labels):
    with pytest.raises(ValueError, match=r"y\.to_numpy\(\)"):
        lrviz.fit(inputs, labels)
    assert lrviz.fit(inputs, labels.to_numpy()).theta == approx(ORACLE.params.tolist())


@pytest.mark.parametrize("ordered", [False, True])
def test_categories_keep_their_declared_order(ordered):
    ward = pd.Categorical(WARD, ["west", "unused", "east", "north"], ordered=ordered)
    labels = pd.Categorical.from_codes(Y, ["well", "ill"], ordered=ordered)
    model = lrviz.fit(X.assign(ward=ward), labels)
    assert (model.terms[3:], model.positive) == (["ward = east", "ward = north"], "ill")
    dummies = pd.get_dummies(WARD)[["east", "north"]]
    assert model.theta == approx(logit(X.join(dummies)).params.tolist())


@pytest.mark.parametrize("fitted", [bool, int])
@pytest.mark.parametrize("given", [bool, int, float, object])
def test_dummies_take_truth_values_and_numbers_alike(fitted, given):
    dummies = pd.get_dummies(WARD, drop_first=True)
    model = lrviz.fit(X.join(dummies.astype(fitted)), Y)
    rows = X.join(dummies.astype(given))
    for form in (rows, rows.to_numpy(), rows.to_numpy().tolist()):
        assert model.predict_proba(form)[:, 1] == approx(logit(rows).predict())


@pytest.mark.parametrize(
    ("labels", "keywords", "status"),
    [
        ([0, 0, 1, 1], {}, "separable"),
        ([0, 1, 0, 1], {"optimizer": "gd", "steps": 2}, "unfinished"),
    ],
)
def test_a_fit_that_has_not_converged_warns_at_the_callers_line(labels, keywords, status):
    with pytest.warns(UserWarning, match=f"not converged.*{status}") as caught:
        lrviz.fit([1, 2, 3, 4], labels, **keywords)
    assert [warning.filename for warning in caught] == [__file__]


def test_an_ordinary_fit_gives_no_warning():
    shuffled = X.sample(frac=1, random_state=1)
    with warnings.catch_warnings(action="error"):
        assert lrviz.fit(shuffled, Y[shuffled.index]).status == "converged"


def test_a_doubt_is_answered_in_keywords():
    with pytest.raises(ValueError, match=r"missing='999', or classes=\['0', '1', '999'\]"):
        lrviz.fit(X, Y.where(X.index % 9 > 0, 999))


def test_a_full_set_of_dummies_names_the_one_that_is_repeated_and_still_predicts():
    dummies = pd.get_dummies(WARD)
    with pytest.warns(UserWarning, match="west"):
        model = lrviz.fit(X.join(dummies), Y)
    assert (model.repeated, model.unbounded, model.base) == (["west = True"], [], None)
    oracle = logit(X.join(dummies[["east", "north"]]))
    assert model.theta == approx(oracle.params.tolist())
    assert model.odds_ratios[1:] == approx(np.exp(oracle.params.to_numpy()[1:]))
    assert model.predict_proba(X.join(dummies * 1))[:, 1] == approx(oracle.predict())


def test_a_level_of_one_class_is_unbounded_and_has_no_odds_ratio():
    with pytest.warns(UserWarning, match="not converged"):
        model = lrviz.fit(X.assign(ward=WARD), Y.where(WARD != "west", 0))
    assert model.unbounded == ["ward = west"]
    assert np.isnan(model.odds_ratios[model.terms.index("ward = west")])


def test_softmax_sets_the_classes_against_its_base():
    model = lrviz.fit(X, WARD)
    base = model.classes.index(model.base)
    others = [name for name in model.classes if name != model.base]
    codes = pd.Categorical(WARD, [model.base, *others]).codes
    oracle = sm.MNLogit(codes, sm.add_constant(X)).fit(disp=0)
    ratios = np.delete(model.odds_ratios, base, axis=0)[:, 1:]
    assert ratios == approx(np.exp(oracle.params.to_numpy().T[:, 1:]))
