"""What `fit` reports of awkward fits: base classes, repeated terms and unbounded weights."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from sklearn.metrics import log_loss, roc_auc_score

import lrviz
from lrviz.cli import main
from lrviz.core.explain.effects import log_odds_ratio
from lrviz.files.opening import open_lecture, open_named
from lrviz.files.source import Columns
from tests.core.oracles import fitted
from tests.core.patients import patients_table

TABLE = patients_table()
SAVED = Path(__file__).parents[1] / "files" / "data" / "version4-repeated.lrviz"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TABLE.to_csv("patients.csv", index=False)


@pytest.fixture
def fit(capsys):
    def run(options, status=0, file="patients.csv"):
        assert main(["fit", str(file), *shlex.split(options)]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in options else " ".join((out + err).split())

    return run


def against_bus(formula):
    coded = TABLE.assign(k=TABLE["mode"].map({"bus": 0, "bike": 1, "car": 2}))
    return smf.mnlogit(f"k ~ {formula}", coded).fit(disp=0)


def test_tests_and_odds_ratios_are_given_where_they_exist(fit):
    found = fit("--label ill --x site age --features squares --json")
    theirs = smf.logit("ill ~ site + age + I(age**2)", TABLE).fit(disp=0)
    ratios, intervals = np.exp(theirs.params.tolist()), np.exp(theirs.conf_int().to_numpy())
    assert found["p_values"] == approx(theirs.pvalues.tolist())
    assert found["odds_ratios"] == approx([None, *ratios[1:3], None, None])
    assert found["odds_ratio_intervals"][1:4] == [*map(approx, intervals[1:3]), [None, None]]
    assert found["auc"] == approx(roc_auc_score(TABLE.ill, theirs.predict().round(10)))
    assert f"{ratios[3]:.4f}" not in fit("--label ill --x site age --features squares")


def test_the_held_out_rows_have_their_own_figures(fit):
    found = fit("--label ill --x age ward --holdout 30 --json")
    held = open_named("patients.csv", Columns(("age", "ward"), "ill")).scene.setup.data.held_out(30)
    h = smf.logit("ill ~ age + ward", TABLE[~held]).fit(disp=0).predict(TABLE[held]).round(10)
    y = TABLE.ill[held]
    expected = [roc_auc_score(y, h), log_loss(y, h), np.mean((h >= 0.5) == y)]
    assert [found[f"test_{key}"] for key in ("auc", "cost", "accuracy")] == approx(expected)


def test_the_base_class_can_be_chosen(fit):
    found, theirs = fit("--label mode --x age --reference mode=BUS --json"), against_bus("age")
    assert found["base"] == "bus"
    assert np.array(found["standard_errors"]) == approx(theirs.bse.to_numpy().T)
    assert [row[1] for row in found["odds_ratios"]] == approx(
        [np.exp(theirs.params.iloc[1, 0]), None, np.exp(theirs.params.iloc[1, 1])]
    )
    assert "bike against bus" in fit("--label mode --x age --reference mode=bus")
    assert fit("--label mode --x age --json")["base"] == "bike"
    assert "base" not in fit("--label ill --x age --json")


def test_markdown_and_python_choose_it_too(fit):
    block = 'data = "patients.csv"\nlabel = "mode"\nx = ["age"]\nreference = "mode=bus"'
    Path("talk.md").write_text(f"## Travel\n\n```lrviz\n{block}\n```\n")
    assert fit("--json", file="talk.md")["base"] == "bus"
    assert lrviz.fit(TABLE[["age"]], TABLE["mode"], reference={"mode": "bus"}).base == "bus"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--label mode --x age --reference mode=tram", "The classes: bike, bus, car"),
        ("--label mode --x age --reference mode=2", "There is no class 2"),
        ("--label mode --x age --reference age=bus", "write mode=CLASS"),
        ("--label ill --x age --reference ill=1", "--positive"),
    ],
)
def test_a_base_that_cannot_be_had_says_why(fit, options, says):
    assert says in fit(options, status=2)


def test_a_repeated_column_is_off_unless_a_penalty_or_a_start_gives_it_a_weight(fit):
    options = "--label ill --x clinic ward visits"
    found, theirs = fit(f"{options} --json"), smf.logit("ill ~ clinic + ward", TABLE).fit(disp=0)
    assert (found["repeated"], found["aic"]) == (["visits"], approx(theirs.aic))
    assert found["standard_errors"] == approx(theirs.bse.tolist())
    assert "Left out visits" in fit(options)
    for more in ("--l2 1", "--l1 1", "--start=0,0,0,0"):
        assert fit(f"{options} {more} --json")["terms"][-1] == "visits"


def test_a_saved_lecture_keeps_its_repeated_column_and_says_what_is_not_determined(fit):
    scene = open_lecture(SAVED).scene
    assert scene.run.theta.tolist() == [-1, 0.5, 0.25, -0.125]
    found = fit("--json", file=SAVED)
    assert found["standard_errors"][0] > 0
    assert found["standard_errors"][1:] == found["odds_ratios"][1:] == [None] * 3
    assert "visits not determined" in fit("", file=SAVED)


def test_a_level_with_one_outcome_loses_only_its_own_numbers(fit):
    found = fit("--label rare --x site age --json")
    theirs = smf.logit("rare ~ site + age", TABLE[TABLE.site != "C"]).fit(disp=0)
    first, second, last = theirs.bse
    assert (found["status"], found["unbounded"]) == ("separable", ["site = C"])
    assert found["standard_errors"] == approx([first, second, None, last])
    assert "site = C unbounded" in fit("--label rare --x site age")
    assert "no bounds" in fit("--label rare --x site age --predict C 40")
    assert "Choose another with --reference" in fit("--label rare --x site --reference site=C")


def test_weights_short_of_the_optimum_are_not_printed_as_a_fit(fit):
    options = "--label ill --x age ward --optimizer gd --steps 3"
    said = fit(options)
    assert "not estimates" in said
    assert "odds ratio" not in said and "Baseline odds" not in said
    assert not {"odds_ratios", "p_values", "aic"} & set(fit(f"{options} --json"))


def test_a_caption_s_odds_ratio_exists_only_where_it_is_single_and_finite():
    def ratios(label, inputs, features="linear", **model):
        setup = open_named("patients.csv", Columns(inputs, label)).scene.setup
        frame = fitted(setup.with_features(features).with_model(**model))
        return [log_odds_ratio(frame, j) for j in range(1, 5)]

    assert [each is None for each in ratios("ill", ("site", "age"), "squares")] == [0, 0, 1, 1]
    assert [each is None for each in ratios("rare", ("site", "age"))] == [0, 1, 0, 1]
    assert ratios("mode", ("age",), base=1)[0] == approx(against_bus("age").params.iloc[1, 1])


def test_a_lecture_s_without_brings_a_repeated_column_back(fit):
    block = 'data = "patients.csv"\nlabel = "ill"\nx = ["clinic", "ward", "visits"]'
    Path("talk.md").write_text(f'## Visits\n\n```lrviz\n{block}\nwithout = "ward"\n```\n')
    assert fit("--json", file="talk.md")["terms"] == ["1", "clinic", "visits"]
