"""`lrviz.fit`, as a script or a notebook uses it."""

import base64
import io
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PIL import Image
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

import lrviz
from lrviz.cli import main

RANDOM = np.random.default_rng(5)
TABLE = pd.DataFrame(
    {
        "age": RANDOM.normal(50, 10, 120).round(1),
        "dose": RANDOM.normal(size=120).round(2),
        "ward": RANDOM.choice(["east", "north", "west"], 120),
    }
)
CURED = pd.Series(TABLE.dose + RANDOM.logistic(size=120) > 0, name="cured")
NUMBERS = TABLE[["age", "dose"]].to_numpy()


def test_it_matches_statsmodels_with_a_category():
    model = lrviz.fit(TABLE, CURED, reference={"ward": "west"})
    formula = "y ~ age + dose + C(ward, Treatment('west'))"
    oracle = smf.logit(formula, TABLE.assign(y=CURED * 1)).fit(disp=0)
    order = [0, 3, 4, 1, 2]
    assert model.terms == ["1", "age", "dose", "ward = east", "ward = north"]
    assert model.theta == approx(oracle.params.to_numpy()[order])
    assert (model.standard_errors, model.aic) == (
        approx(oracle.bse.to_numpy()[order]),
        approx(oracle.aic),
    )
    shuffled = TABLE[["ward", "dose", "age"]].assign(other=1)
    for X in (TABLE, shuffled, TABLE.to_numpy(), TABLE.to_numpy().tolist()):
        assert model.predict_proba(X)[:, 1] == approx(oracle.predict())


@pytest.mark.parametrize("labels", [[7, 10], [False, True], ["b", "a"], [2.0, 0.0, 1.0]])
def test_it_predicts_as_scikit_learn_does_in_the_values_of_y(labels):
    cuts = np.linspace(-1, 1, len(labels) + 1)[1:-1]
    y = np.array(labels)[np.digitize(TABLE.dose + np.sin(TABLE.age), cuts)]
    model, oracle = lrviz.fit(NUMBERS, y, l2=2), LogisticRegression(C=0.5, tol=1e-12, max_iter=999)
    oracle.fit(NUMBERS, y)
    assert model.predict_proba(NUMBERS) == approx(oracle.predict_proba(NUMBERS), abs=1e-5)
    assert model.predict(NUMBERS).tolist() == oracle.predict(NUMBERS).tolist()
    assert (model.predict(NUMBERS) == y).mean() == approx(model.accuracy)
    assert model.standard_errors is None


def test_the_columns_of_probabilities_follow_the_classes_whichever_is_positive():
    usual, other = lrviz.fit(NUMBERS, CURED), lrviz.fit(NUMBERS, CURED, positive=False)
    assert (other.theta, other.classes) == (approx(-usual.theta), usual.classes)
    assert other.predict_proba(NUMBERS) == approx(usual.predict_proba(NUMBERS))


def test_options_give_what_the_command_line_gives(tmp_path, capsys):
    TABLE.assign(cured=CURED).to_csv(tmp_path / "t.csv", index=False)
    command = f"fit {tmp_path / 't.csv'} --label cured --x age dose --features poly2 --l1 .5"
    command += " --optimizer gd --no-scale --rate 1e-7 --steps 4 --start=1,0,1,0,0,0 --predict 50 1"
    keywords = {"features": "poly2", "l1": np.float64(0.5), "optimizer": "gd", "scale": False}
    keywords |= {"rate": 1e-7, "steps": 4, "start": np.array([1, 0, 1, 0, 0, 0])}
    model = lrviz.fit(TABLE, CURED, x=["age", "dose"], predict=[50, 1], **keywords)
    main(command.split())
    assert capsys.readouterr().out == f"{model}\n"
    main([*command.split(), "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert {key: np.asarray(getattr(model, key)).tolist() for key in printed} == printed


def test_one_against_the_rest_gives_probabilities_that_sum_to_one():
    oracle = OneVsRestClassifier(LogisticRegression(tol=1e-12)).fit(NUMBERS, TABLE.ward)
    model = lrviz.fit(NUMBERS, TABLE.ward, mode="ovr", l2=1)
    assert model.predict_proba(NUMBERS) == approx(oracle.predict_proba(NUMBERS), abs=1e-5)


def test_a_skipped_row_is_warned_of():
    with pytest.warns(UserWarning, match="1"):
        assert lrviz.fit([1, 2, np.nan, 3, 4], [0, 1, 1, 0, 1]).skipped == 1


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: lrviz.fit(NUMBERS, CURED, C=1), TypeError, "no option 'C'"),
        (lambda: lrviz.fit(NUMBERS, CURED, l2=-1), ValueError, "l2"),
        (lambda: lrviz.fit(NUMBERS, CURED, scale=False), ValueError, 'scale=False.*optimizer="gd"'),
        (lambda: lrviz.fit(NUMBERS, CURED).picture().save("a.jpg"), ValueError, "end in .png"),
        (lambda: lrviz.fit(NUMBERS, [1] * 120), ValueError, "one class"),
        (lambda: lrviz.fit(TABLE, CURED).predict(NUMBERS), ValueError, "age, dose"),
        (lambda: lrviz.fit(TABLE, CURED).predict([[1, 2, "south"]]), ValueError, "south"),
        (lambda: lrviz.fit(NUMBERS, CURED).predict([[1, np.nan]]), ValueError, "Row 0.*nan"),
        (lambda: lrviz.fit(NUMBERS, CURED).picture("pie"), ValueError, "boundary"),
    ],
)
def test_bad_input_names_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_a_notebook_gets_a_table_in_which_names_stay_text():
    name = "<b>$a$</b>"
    page = lrviz.fit(pd.DataFrame({name: TABLE.dose}), CURED)._repr_html_()
    cells = ElementTree.fromstring(f"<div>{page}</div>").iter("th")
    assert name in ["".join(cell.itertext()) for cell in cells]
    assert not re.search(r"<b>|\$[^<]", page)


def test_a_notebook_gets_a_picture_and_a_film(tmp_path):
    model = lrviz.fit(NUMBERS, CURED, optimizer="gd", steps=5)
    shown = model.picture("boundary", zoom=0.5)._repr_mimebundle_()
    assert Image.open(io.BytesIO(base64.b64decode(shown["image/png"]))).size == (640, 360)
    model.film(zoom=0.25).save(tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as film:
        assert film.n_frames == 6


def test_it_loads_no_qt():
    script = "import sys, lrviz; lrviz.fit([1, 2, 3, 4], [0, 1, 0, 1]).picture()\n"
    script += "sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
