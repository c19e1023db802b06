"""`fit` on tables of many columns, some of them text."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from lrviz.cli import main
from tests.core.oracles import survey_text


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("survey.csv").write_text(survey_text())


@pytest.fixture
def fit(capsys):
    def run(options, status=0):
        assert main(["fit", "survey.csv", *shlex.split(options)]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in options else out + err

    return run


def logit(formula):
    return smf.logit(formula, pd.read_csv("survey.csv")).fit(disp=0)


def test_all_takes_every_column_but_the_ids_and_gives_the_deviances(fit):
    found, theirs = fit("--all --json"), logit("y ~ age + town + pay + floor")
    assert found["terms"] == ["1", "age", "town = Lyon", "town = Oslo", "pay", "floor"]
    assert found["theta"] == approx(theirs.params.to_numpy()[[0, 3, 1, 2, 4, 5]])
    assert [found[key] for key in ("deviance", "null_deviance", "aic")] == approx(
        [-2 * theirs.llf, -2 * theirs.llnull, theirs.aic]
    )
    assert f"{theirs.aic:.3f}" in fit("--all")


def test_the_guess_stays_at_two_inputs_and_names_what_it_left_out(fit):
    assert fit("--json")["inputs"] == ["age", "pay"]
    assert "Left out: " in (said := fit("")) and "town" in said


def test_numbers_can_be_levels_with_a_chosen_reference(fit):
    found = fit("--x floor --category floor --reference floor=2 --predict 3 --json")
    theirs = logit("y ~ C(floor, Treatment(2))")
    predicted = theirs.get_prediction(pd.DataFrame({"floor": [3]}))
    assert found["theta"] == approx(theirs.params.tolist())
    assert found["standard_errors"] == approx(theirs.bse.tolist())
    assert found["probability"] == approx(predicted.predicted[0])
    assert found["interval"] == approx(predicted.conf_int()[0])


def test_a_case_outside_the_data_is_flagged(fit):
    assert "outside the data" in fit("--x age town --predict 300 oslo")
    assert "outside the data" not in fit("--x age town --predict 40 oslo")


def test_a_penalised_fit_has_exact_zeros_and_no_errors_or_aic(fit):
    found = fit("--all --l1 40 --json")
    assert 0 < np.count_nonzero(found["theta"][1:]) < 5
    assert not {"standard_errors", "aic"} & set(found)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--x age name", "too many different values"),
        ("--x age --category pay", "not among the inputs"),
        ("--x age town --predict 40 Rome", "Bonn, Lyon, Oslo"),
        ("--x age town --predict 40", "a value for each"),
        ("--x age town --reference town=Rome", "Bonn, Lyon, Oslo"),
        ("--x age --l1 1 --l2 1", "--l"),
    ],
)
def test_what_cannot_be_fitted_says_why(fit, options, says):
    assert says in fit(options, status=2)


@pytest.mark.parametrize(
    ("levels", "options", "terms"),
    [
        (("0", "1", "3+"), "", ["1", "a = 1", "a = 3+"]),
        (("EU", "AS", "NA"), "--category a", ["1", "a = EU", "a = NA"]),
        (("EU", "AS", "NA"), "--missing NA", ["1", "a = EU"]),
    ],
)
def test_no_level_is_lost_for_looking_like_a_bad_number_or_a_gap(fit, levels, options, terms):
    rows = (f"{levels[i % 3]},{int(i % 7 < 3)}\n" for i in range(60))
    Path("survey.csv").write_text("a,y\n" + "".join(rows))
    assert fit(f"{options} --json")["terms"] == terms
    if options:
        assert "“NA” could be a level or a missing value" in fit("", status=2)
