"""What the weights' table and bars say of awkward fits, against statsmodels."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from lrviz.core.run.scene import Scene
from lrviz.files.opening import open_lecture
from lrviz.files.origins import table_source
from lrviz.files.source import Columns
from lrviz.ui.panels.inputs import InputsPanel
from lrviz.ui.plots.base.lettering import Box, Text
from tests.core.patients import patients_table
from tests.ui.drawn import number

TABLE = patients_table()


@pytest.fixture
def solved(launch, tmp_path):
    def start(label, *inputs, features="linear", enlarged=("weights", "weight-bars")):
        TABLE.to_csv(tmp_path / "patients.csv", index=False)
        source = table_source(tmp_path / "patients.csv", Columns(x=inputs, label=label))
        scene = Scene.of(source.setup.with_features(features)).showing(enlarged=enlarged)
        ui = launch(scene, size=(1920, 1080))
        ui.press("S")
        return ui

    return start


def bar_rows(ui):
    """Each row's texts by its name, whichever mark they are in."""
    drawn, rows = ui.drawn("weight-bars"), {}
    pieces = [*drawn.pieces("labels", Text), *drawn.pieces("figures", Text)]
    for piece in sorted(pieces, key=lambda piece: piece.left):
        rows.setdefault(piece.level, []).append(piece.text)
    return {first: [cell for cell in rest if cell] for first, *rest in rows.values()}


def logit(formula, rows=slice(None)):
    return smf.logit(formula, TABLE[rows]).fit(disp=0)


def test_the_bars_have_a_scale_their_values_and_the_reference_level(solved):
    ui = solved("ill", "site", "ward", enlarged=("weight-bars",))
    theirs, drawn, rows = logit("ill ~ site + ward"), ui.drawn("weight-bars"), bar_rows(ui)
    assert rows["site = A"] == ["reference"]
    assert number(rows["site = B"][2]) == approx(np.exp(theirs.params["site[T.B]"]), rel=0.005)
    ticks = [piece for piece in drawn.pieces("labels", Text) if piece.text.startswith("×")]
    places = [tick.left + tick.width / 2 for tick in ticks]
    scale = np.polyfit([np.log(number(tick.text[1:])) for tick in ticks], places, 1)
    assert len(ticks) >= 3
    steps = np.array([1, 1, number(rows["ward"][2])])
    ends = [max(b.left(), b.right(), key=lambda x: abs(x - scale[1])) for b in drawn.boxes("bars")]
    assert ends == approx(np.polyval(scale, theirs.params.to_numpy()[1:] * steps), abs=1)
    whiskers = [(box.left(), box.right()) for box in drawn.boxes("band")]
    intervals = theirs.conf_int().to_numpy()[1:] * steps[:, None]
    assert np.array(whiskers) == approx(np.polyval(scale, intervals), abs=1)


@pytest.mark.parametrize("features", ["squares", "poly2"])
def test_with_powers_an_odds_ratio_is_at_the_held_values_and_says_so(solved, features):
    ui = solved("ill", "age", "ward", features=features, enlarged=("weight-bars",))
    theirs = logit(
        "ill ~ age + ward + I(age**2) + I(ward**2)" + " + age:ward" * (features == "poly2")
    )
    for age, ward in ((25, 1), (60, 6)):
        ui.session.document.show(held=((0, age), (1, ward)))
        ui.settle()
        change, ratio, interval = bar_rows(ui)["age"]
        assert change == f"{age} → {age + 10}"
        step = [0, 10, 0, (age + 10) ** 2 - age**2, 0, 10 * ward][: len(theirs.params)]
        test = theirs.t_test(step)
        expected = np.exp([test.effect[0], *test.conf_int()[0]])
        assert list(map(number, [ratio, *interval.split(" – ")])) == approx(expected, rel=0.005)
        note = " ".join(ui.drawn("weight-bars").texts("notice"))
        assert (
            f"at age = {age}, ward = {ward}" if features == "poly2" else "changes shown"
        ) in note


def test_the_table_gives_an_odds_ratio_only_where_there_is_one(solved):
    rows = solved("ill", "age", "site", features="squares").drawn("weights").rows()
    theirs = np.exp(logit("ill ~ site + age + I(age**2)").params)
    ratios = {name.split("   ")[1]: ratio for name, _, ratio in rows[1:-1]}
    assert (ratios["age"], ratios["age²"]) == ("–", "–")
    assert number(ratios["site = B"]) == approx(theirs["site[T.B]"], rel=1e-3)


def test_a_level_with_one_outcome_is_unbounded_and_the_rest_keep_their_intervals(solved):
    ui = solved("rare", "site", "ward", enlarged=("weight-bars",))
    theirs, rows = logit("rare ~ site + ward", TABLE.site != "C"), bar_rows(ui)
    assert rows["site = C"] == ["unbounded"]
    interval = list(map(number, rows["site = B"][-1].split(" – ")))
    assert interval == approx(np.exp(theirs.conf_int().loc["site[T.B]"]).tolist(), rel=0.005)
    assert len(ui.drawn("weight-bars").boxes("band")) == 2
    assert ui.message.startswith("No point with site = C is in class 1")
    ui.session.document.show(enlarged=("weights",))
    ui.settle()
    assert ui.drawn("weights").table()["θ₂   site = C"][-1] == "unbounded"


def test_a_repeated_column_is_named_and_comes_back_under_a_penalty(solved):
    ui = solved("ill", "clinic", "ward", "visits")
    for view in ("weights", "weight-bars"):
        assert "Left out visits" in ui.drawn(view).texts("notice")[-2]
    assert ui.run.theta == approx(logit("ill ~ clinic + ward").params.tolist())
    checklist = ui.window.findChild(InputsPanel).checklist
    assert [checklist.item(j).font().strikeOut() for j in range(3)] == [False, False, True]
    ui.type_into("λ", "1")
    assert "visits" in bar_rows(ui)
    ui.type_into("λ", "0")
    assert "visits" not in bar_rows(ui)
    assert ui.message.startswith("Left out visits")


def test_weights_off_the_optimum_do_not_look_like_a_fit(solved):
    ui = solved("ill", "age", "ward")

    def looks():
        table, bars = ui.drawn("weights"), ui.drawn("weight-bars")
        texts = [*table.pieces("table", Text), *bars.pieces("figures", Text)]
        return (
            {each.texts("notice")[-1] for each in (table, bars)},
            any(text.colour == table.theme.ink for text in texts),
            any(box.colour in bars.theme.classes for box in bars.pieces("bars", Box)),
            "band" in bars.marks(),
        )

    assert looks() == ({"At the optimum."}, True, True, True)
    ui.unfold("Set the weights")
    ui.type_into("Weight of x₂", "0.3")
    assert looks() == ({"Not at the optimum: these are not estimates."}, False, False, False)


@pytest.mark.parametrize("control", ["Base class", "Reference class"])
def test_the_table_and_the_bars_share_the_base_class(solved, launch, tmp_path, control):
    ui = solved("mode", "age", "ward")
    theirs = smf.mnlogit(
        "k ~ age + ward", TABLE.assign(k=TABLE["mode"].map({"bus": 0, "bike": 1, "car": 2}))
    ).fit(disp=0)
    assert ui.drawn("weights").rows()[0][-1] == "car − bike"
    assert "car against bike" in bar_rows(ui)
    ui.choose(control, "bus")
    ui.press("Ctrl+S")
    ui.give_path(tmp_path / "talk")
    for window in (ui, launch(open_lecture(tmp_path / "talk.lrviz"), size=(1920, 1080))):
        assert window.readout("status") == "Converged"
        bike, bus, car = np.array(
            [list(map(number, row[1:])) for row in window.drawn("weights").rows()[1:]]
        ).T
        assert not bus.any()
        assert np.column_stack([bike, car]) == approx(theirs.params.to_numpy(), rel=1e-3)
        rows = bar_rows(window)
        assert "car against bus" in rows
        ratio = rows["age"][rows["age"].index("+10") + 1]
        assert number(ratio) == approx(np.exp(10 * car[1]), rel=0.006)


def test_a_model_of_only_an_intercept_has_no_bars(solved):
    ui = solved("ill", "age")
    ui.session.editor.use_input(0, False)
    ui.press("S")
    assert ui.drawn("weight-bars").boxes("bars") == []
    assert number(ui.drawn("weights").rows()[1][1]) == approx(logit("ill ~ 1").params.iloc[0], 1e-3)
