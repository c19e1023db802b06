"""What is shown where the data fixes no number, and softmax's weights from view to view."""

import json

import numpy as np
import pytest
import statsmodels.formula.api as smf
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QComboBox
from pytest import approx

import lrviz
from lrviz.cli import main
from lrviz.core.explain.figures import figure
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from lrviz.files.origins import table_source
from lrviz.files.source import Columns
from lrviz.ui.stage.footer import Footer
from tests.core.oracles import design, fitted
from tests.core.patients import patients_table
from tests.core.test_repeated_terms import table_of, with_repeats
from tests.ui.drawn import number
from tests.ui.test_drawn_estimates import bar_rows

TABLE = patients_table()
# No one at site A is old, and everyone old at site B is ill.
TABLE["group"] = np.where((TABLE.age > 50) & (TABLE.site != "A"), "old", "adult")
TABLE["sick"] = TABLE.ill | ((TABLE.group == "old") & (TABLE.site == "B"))
TABLE["grade"] = (TABLE.age + TABLE.visits) % 7


@pytest.fixture
def file(tmp_path):
    TABLE.to_csv(tmp_path / "patients.csv", index=False)
    return tmp_path / "patients.csv"


def scene_of(file, label, *inputs, features="linear"):
    source = table_source(file, Columns(x=inputs, label=label))
    return Scene.of(source.setup.with_features(features))


@pytest.mark.parametrize("features", ["linear", "squares", "poly2"])
@pytest.mark.parametrize("seed", range(12))
def test_a_case_is_undetermined_just_when_it_raises_the_rank(seed, features):
    x, y = with_repeats(seed)
    setup = table_of(x, y).with_features(features)
    cases = np.vstack([x[:3], x[3] + np.eye(x.shape[1]), (x[4] + x[5]) / 2])

    def rank(rows):
        whole = table_of(rows, np.resize(y, len(rows))).with_model(features=features, terms_off=())
        return np.linalg.matrix_rank(design(whole)[0])

    expected = [rank(np.vstack([x, case])) > rank(x) for case in cases]
    assert any(expected) == bool(setup.dropped_terms)
    assert setup.undetermined(cases).tolist() == expected
    assert not setup.undetermined(x).any()


@pytest.mark.parametrize("order", [("clinic", "ward", "visits"), ("visits", "ward", "clinic")])
def test_fit_gives_no_probability_for_a_case_that_breaks_a_sum(file, capsys, order):
    def said(visits, *more):
        case = [str({"clinic": 2, "ward": 3, "visits": visits}[name]) for name in order]
        main(["fit", str(file), "--label", "ill", "--x", *order, "--predict", *case, *more])
        return capsys.readouterr().out

    theirs = smf.logit("ill ~ clinic + ward", TABLE).fit(disp=0).params @ [1, 2, 3]
    assert json.loads(said(5, "--json"))["probability"] == approx(1 / (1 + np.exp(-theirs)))
    found = json.loads(said(9, "--json"))
    assert (found["probability"], found["interval"]) == (None, None)
    assert "not determined" in said(9)
    assert "P(1)" not in said(9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", ["predict", "predict_proba"])
def test_python_warns_of_rows_that_break_a_sum(method):
    x = TABLE[["clinic", "ward", "visits"]]
    with pytest.warns(UserWarning, match="Left out visits"):
        predict = getattr(lrviz.fit(x, TABLE.ill), method)
    predict(x)
    with pytest.warns(UserWarning, match="not determined for 1 of the 2 rows.*row 1,") as caught:
        predict([[2, 3, 5], [2, 3, 9]])
    assert caught[0].filename == __file__


def test_an_empty_cell_has_no_odds_ratio_and_no_probability(launch, file):
    scene = scene_of(file, "ill", "site", "group", features="poly2").with_case([0, 1])
    ui = launch(scene.showing(enlarged=("boundary", "weight-bars")), size=(1920, 1080))
    ui.press("S")
    assert bar_rows(ui)["group = old"] == ["not determined"]
    assert ui.drawn().texts("cases") == ["(A, old):  not determined"]
    for name in ("probability", "low", "high"):
        assert figure(name, ui.view().frame) == "not determined"
    ui.session.document.show(held=((0, 2),))
    ui.settle()
    theirs = smf.logit("ill ~ group", TABLE[TABLE.site == "C"]).fit(disp=0).params.iloc[1]
    assert number(bar_rows(ui)["group = old"][0]) == approx(np.exp(theirs), rel=0.005)


def test_an_input_whose_only_product_is_left_out_has_no_single_odds_ratio():
    x = TABLE.assign(far=TABLE.site != "A", old=TABLE.group == "old")[["far", "old"]].astype(int)
    with pytest.warns(UserWarning, match="Left out"):
        model = lrviz.fit(x, TABLE.ill, features="poly2")
    assert model.terms == ["1", "far", "old"]
    assert np.isnan(model.odds_ratios).all()


def test_unbounded_products_are_named_by_the_bars_and_by_a_narrow_footer(launch, file):
    scene = scene_of(file, "sick", "site", "group", features="poly2")
    ui = launch(scene.showing(enlarged=("weight-bars",)))
    ui.press("S")
    term = "site = B·group = old"
    assert term in " ".join(ui.drawn("weight-bars").texts("notice"))
    footer = Footer.of(ui.view("weight-bars").frame, None)._replace(readouts=())
    whole = footer.pieces(QRectF(0, 0, 5000, 40), ui.session.look)[0].width
    lines = footer.pieces(QRectF(0, 0, 0.7 * whole, 40), ui.session.look)
    assert term in " ".join(line.text for line in lines)


def test_newton_ends_softmax_with_rows_that_sum_to_zero(file):
    setup = scene_of(file, "mode", "age", "ward").setup
    newton = setup.with_descent(optimizer="newton")
    for run in (Run.starting(newton), Run.starting(setup).edited(newton)):
        assert run.theta.any()
        assert run.theta.sum(axis=0) == approx(0, abs=1e-12)
        assert np.array_equal(run.reset().theta, run.theta)
    assert fitted(newton).scene.run.theta.sum(axis=0) == approx(0, abs=1e-8)


def test_the_base_in_use_is_named_in_the_bars_and_the_panel(launch, file):
    scene = scene_of(file, "mode", "age", "ward").showing(enlarged=("weight-bars",))
    ui = launch(scene, size=(1920, 1080))
    assert "θ(car) − θ(bike)" in ui.drawn("weight-bars").texts("labels")
    assert ui.find(QComboBox, "Base class").currentText() == "bike (default)"


def test_a_table_of_many_classes_turns_in_a_narrow_panel(launch, file):
    scene = scene_of(file, "grade", "age", "ward")
    ui = launch(scene.showing(enlarged=("weights",)), size=(1920, 1080))
    ui.press("S")
    wide = ui.drawn("weights").rows()
    assert [row[0] for row in wide[1:]] == ["intercept", "age", "ward"]
    ui = launch(scene, size=(1280, 720))
    ui.show("Weights")
    ui.press("S")
    narrow = ui.drawn("weights").rows()
    assert [row[0] for row in narrow[1:]] == [*"0123456", "6 − 0"]
    assert np.array_equal(np.array(narrow[1:])[:, 1:].T, np.array(wide[1:])[:, 1:])
