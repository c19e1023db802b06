"""The command line, as it is typed. The window and the pictures are tested in tests/ui."""

import csv
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from openpyxl import Workbook
from pytest import approx

from lrviz.cli import main
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.files.lectures.writer import write_lecture
from tests.core.oracles import exam_scores, overlapping, setup_of

FILES = {
    "toy.csv": "x,y\n1,0\n2,1\n3,0\n4,1\n",
    "split.csv": "x,y\n1,0\n2,0\n3,1\n4,1\n",
    "gaps.csv": "x,y\n1,0\n2,1\n2.5,\n3,0\nNA,1\n4,1\n",
    "one.csv": "x,y\n1.5,0\n2.5,0\n",
    "empty.csv": "",
    "broken.lrviz": '{"format": "lrviz", "version": 1',
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[1] / "files/data/version1.lrviz", tmp_path / "talk.lrviz")
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    x, y = overlapping(3)
    for name, columns in (("exam", exam_scores()), ("three", (x, y)), ("far", (x + 1e9, y))):
        np.savetxt(
            f"{name}.csv", np.column_stack(columns), "%.17g", ",", header="a,b,y", comments=""
        )


@pytest.fixture
def lrviz(capsys):
    def run(line, status=0):
        assert main(shlex.split(line)) == status, capsys.readouterr().err
        return capsys.readouterr()

    return run


@pytest.fixture
def fit(lrviz):
    return lambda line: json.loads(lrviz(f"fit {line} --json").out)


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    "labels", [("0", "1"), ("1", "2"), ("-1", "1"), ("9", "10"), ("no", "yes")]
)
def test_any_two_labels_give_the_same_fit(fit, labels):
    Path("own.csv").write_text("x,y\n1,{0}\n2,{1}\n3,{0}\n4,{1}\n".format(*labels))
    assert fit("own.csv") == {
        "rows": 4,
        "skipped": 0,
        "inputs": ["x"],
        "classes": list(labels),
        "positive": labels[1],
        "terms": ["1", "x"],
        "theta": approx([-2.270461, 0.908184], abs=1e-6),
        "cost": approx(0.586872, abs=1e-6),
        "gradient": approx([0, 0], abs=1e-9),
        "accuracy": 0.5,
        "standard_errors": approx([2.934405, 1.085192], abs=1e-6),
        "deviance": approx(4.694973, abs=1e-6),
        "null_deviance": approx(8 * np.log(2)),
        "aic": approx(8.694973, abs=1e-6),
        "auc": 0.75,
        "p_values": approx([0.439086, 0.402655], abs=1e-6),
        "odds_ratios": [None, approx(2.479816)],
        "odds_ratio_intervals": [[None, None], approx([0.2955985, 20.80351])],
        "repeated": [],
        "unbounded": [],
        "steps": approx(5, abs=2),
        "status": "converged",
    }


def test_skipped_rows_are_counted_and_listed_on_request(lrviz, fit):
    assert fit("gaps.csv") == fit("toy.csv") | {"skipped": 2}
    said = lrviz("fit gaps.csv --skipped").err.splitlines()
    assert [line.split(":")[0] for line in said] == ["Rows skipped", "  line 4", "  line 6"]


def test_options_that_choose_from_a_table(fit):
    assert fit("exam.csv --x 2 a --label 3")["theta"] == approx(
        np.take(fit("exam.csv")["theta"], [0, 2, 1])
    )
    assert fit("toy.csv --positive 0")["theta"] == approx([2.270461, -0.908184], abs=1e-6)
    assert fit("three.csv --classes 0 2")["rows"] == 60
    Path("gbk.csv").write_text("x,y\n1,否\n2,是\n3,否\n4,是\n", encoding="gbk")
    assert fit("gbk.csv --encoding gbk")["classes"] == ["否", "是"]
    book = Workbook()
    for name in ("toy", "split"):
        sheet = book.create_sheet(name)
        for row in table(f"{name}.csv"):
            sheet.append(row)
    book.save("book.xlsx")
    assert fit("book.xlsx --sheet split")["status"] == "separable"


def test_options_that_choose_the_model(fit):
    assert fit("split.csv --l2 1")["theta"] == approx([-2.395715, 0.958286], abs=1e-6)
    assert fit("exam.csv --features poly2")["terms"] == ["1", "a", "b", "a²", "a·b", "b²"]
    assert fit("toy.csv --mode softmax")["theta"][1] == approx([-1.135230, 0.454092], abs=1e-6)
    rest = fit("three.csv --mode binary --positive 1")
    x, y = overlapping(3)
    assert rest["theta"] == approx(sm.Logit(y == 1, sm.add_constant(x)).fit(disp=0).params)
    shifted = fit("three.csv --l2 1 --start=5,0,0,5,0,0,5,0,0")["theta"]
    assert np.array(shifted) == approx(np.array(fit("three.csv --l2 1")["theta"]))


def test_one_step_by_hand(fit):
    found = fit("toy.csv --optimizer gd --no-scale --rate 0.1 --start=-1,0.5 --steps 1")
    X = np.column_stack([np.ones(4), [1, 2, 3, 4]])
    h = 1 / (1 + np.exp(-X @ [-1, 0.5]))
    assert found["theta"] == approx([-1, 0.5] - 0.1 * (h - [0, 1, 0, 1]) @ X / 4)
    whole = "toy.csv --rate 0.3 --steps 9 --optimizer"
    assert fit(f"{whole} minibatch --batch 4")["theta"] == approx(fit(f"{whole} gd")["theta"])


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "minibatch", "momentum", "newton"])
@pytest.mark.parametrize(("name", "steps"), [("toy", 0), ("toy", 700), ("split", 333)])
def test_steps_is_exact_even_past_an_ending(fit, optimizer, name, steps):
    assert fit(f"{name}.csv --optimizer {optimizer} --steps {steps}")["steps"] == steps


def test_a_lectures_scene_is_fitted_afresh(fit):
    assert fit("talk.lrviz --scene 1")["theta"] == approx(fit("toy.csv")["theta"])
    assert fit("talk.lrviz --scene 1 --positive fail")["theta"][0] == approx(2.270461)
    assert fit("talk.lrviz --scene 1 --optimizer gd --steps 1")["theta"] == approx([0, 0.125])


def test_the_summary_matches_statsmodels(lrviz):
    x, y = exam_scores()
    theirs = sm.Logit(y, sm.add_constant(x)).fit(disp=0)
    rows = {row[0]: row[1:] for row in map(str.split, lrviz("fit exam.csv").out.split("\n")) if row}
    intercept = [*rows["(intercept)"], rows["Baseline"][-1]]  # its exp is no ratio
    theta, errors, z, p, odds = np.array([intercept, rows["a"], rows["b"]], float).T
    assert theta == approx(theirs.params)
    assert errors == approx(theirs.bse, rel=1e-5)
    assert z == approx(theirs.tvalues, abs=5e-4)
    assert p == approx(theirs.pvalues, rel=5e-3)
    assert odds == approx(np.exp(theirs.params), rel=1e-5, abs=0)
    assert float(rows["Log-likelihood"][0]) == approx(theirs.llf, rel=1e-5)


@pytest.mark.parametrize(
    ("line", "status", "remedy"),
    [
        ("split.csv", "separable", "such as --l2 0.1"),
        ("iris", "separable", "alone splits off class setosa"),
        ("split.csv --l2 10 --optimizer gd --rate 1 --no-scale", "diverged", "Lower --rate"),
        ("exam.csv --optimizer gd --rate 200 --no-scale", "oscillating", "Lower --rate"),
        ("exam.csv --optimizer sgd", "oscillating", "Try --rate 0.0"),
        ("exam.csv --optimizer gd --no-scale --steps 99", "unfinished", "Leave out --no-scale"),
        ("exam.csv --optimizer gd --steps 9", "unfinished", "Use --optimizer newton"),
        ("exam.csv --steps 1", "unfinished", "Leave out --steps"),
        ("exam.csv --start=1e100,0,0", "unfinished", "Leave out --start"),
        ("far.csv --features poly2", "unfinished", "Rounding keeps θ from the optimum"),
    ],
)
def test_each_ending_comes_with_an_option_that_mends_it(lrviz, line, status, remedy):
    said = " ".join(lrviz(f"fit {line}").out.split())
    assert f"Status {status}" in said
    assert remedy in said
    assert "std. error" not in said


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fit", "FILE"),
        ("fit missing.csv", "missing.csv"),
        ("fit missing.lrviz", "There is no file"),
        ("fit .", "folder"),
        ("fit empty.csv", "empty"),
        ("fit broken.lrviz", "damaged"),
        ("fit one.csv", "only one class"),
        ("fit talk.lrviz", "no points"),
        ("fit talk.lrviz --scene 3", "no scene 3"),
        ("fit talk.lrviz --scene 1 --positive maybe", "no class maybe"),
        ("fit exam.csv --label a", "classes"),
        ("fit exam.csv --x c", "“c”"),
        ("fit exam.csv --x a a", "“a”"),
        ("fit exam.csv --x a b y", "No column is left"),
        ("fit exam.csv --x y --label y", "“y”"),
        ("fit toy.csv --positive 7", "“7”"),
        ("fit toy.csv --classes 0", "class"),
        ("fit toy.csv --sheet one", "sheet"),
        ("fit toy.csv --encoding nonsense", "nonsense"),
        ("fit toy.csv --features poly9", "--features"),
        ("fit toy.csv --mode ternary", "--mode"),
        ("fit toy.csv --optimizer adam", "--optimizer"),
        ("fit toy.csv --l2=-1", "--l2"),
        ("fit toy.csv --l2 nan", "--l2"),
        ("fit toy.csv --optimizer gd --rate 0", "--rate"),
        ("fit toy.csv --optimizer gd --rate inf", "--rate"),
        ("fit toy.csv --rate 1", "Use --optimizer gd"),
        ("fit toy.csv --no-scale", "Use --optimizer gd"),
        ("fit toy.csv --optimizer gd --batch 2", "Use --optimizer minibatch"),
        ("fit toy.csv --optimizer minibatch --batch 0", "--batch"),
        ("fit toy.csv --steps 1.5", "--steps"),
        ("fit toy.csv --steps 1000001", "--steps"),
        ("fit toy.csv --start=1,2,3", "θ has 2"),
        ("fit toy.csv --start=1,a", "--start"),
        ("fit toy.csv --speed 3", "--speed"),
        ("toy.csv --speed 0", "--speed"),
        ("lessons extra", "extra"),
        ("export toy.csv", "--output"),
        ("export toy.csv -o toy.csv", "has read"),
        ("export toy.csv -o missing/out.csv", "Could not write"),
        (f"export toy.csv -o {'n' * 300}.csv", "Could not write"),
        ("export toy.csv -o out.csv --zoom 2", "--zoom is for .png"),
        ("export toy.csv -o out.png --table trace", "--table is for .csv"),
        ("export one.csv -o out.csv --table weights", "only one class"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_input_gives_one_message_and_status_2(lrviz, line, words):
    out, err = lrviz(line, status=2)
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith("lrviz: ")
    assert words in err


def test_exported_tables(lrviz, fit):
    lrviz("export gaps.csv -o points.csv")
    assert fit("points.csv") == fit("toy.csv")
    lrviz("export toy.csv -o weights.csv --table weights")
    assert [float(row[1]) for row in table("weights.csv")[1:]] == approx(
        [-2.2705, 0.9082], abs=1e-4
    )
    lrviz("export toy.csv -o trace.csv --table trace --steps 12")
    assert [row[0] for row in table("trace.csv")[1:]] == list(map(str, range(13)))


def test_a_lecture_is_exported_where_it_plays_to_unless_its_training_is_changed(lrviz, fit):
    lrviz("export talk.lrviz --scene 1 -o played.csv --table weights")
    three_steps = fit("toy.csv --optimizer gd --rate 0.5 --no-scale --steps 3")["theta"]
    assert [float(row[1]) for row in table("played.csv")[1:]] == approx(three_steps)
    lrviz("export talk.lrviz --scene 1 --l2 1 -o changed.csv --table weights")
    optimum = fit("toy.csv --l2 1")["theta"]
    assert [float(row[1]) for row in table("changed.csv")[1:]] == approx(optimum, abs=1e-4)


def test_every_listed_lesson_opens(lrviz):
    names = lrviz("lessons").out.split()
    assert len(names) >= 14
    for name in names:
        lrviz(f"export {name} -o points.csv")


@pytest.mark.parametrize("line", ["fit iris", "export iris -o out.csv", "lessons"])
def test_commands_that_draw_nothing_never_import_qt(line):
    command = [sys.executable, "-X", "importtime", "-m", "lrviz", *line.split()]
    imported = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"lrviz.core.solver.newton" in imported
    assert b"PySide6" not in imported


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_long_fit_shows_progress_on_a_terminal_and_stops_at_ctrl_c():
    screen, terminal = os.openpty()
    line = "-m lrviz fit three.csv --optimizer sgd --steps 1000000 --json"
    # A shell makes its background jobs ignore Ctrl+C, and their children inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [sys.executable, *line.split()]
    with subprocess.Popen(command, stderr=terminal, preexec_fn=heed) as process:
        os.close(terminal)
        shown = os.read(screen, 100)
        process.send_signal(2)
        assert process.wait() == 130
    os.close(screen)
    assert shown.startswith(b"\rstep ")
    assert b"J = " in shown


def test_grouped_data_is_refused_until_named_and_then_agrees_with_statsmodels(lrviz, fit):
    dose, trials, dead = [1.5, 2.5, 3.5, 4.5], np.array([20, 18, 22, 20]), np.array([2, 7, 13, 19])
    table = np.column_stack([dose, trials, dead])
    np.savetxt("dose.csv", table, "%g", ",", header="dose,n,dead", comments="")
    assert "--label dead --trials n, or --ungrouped" in lrviz("fit dose.csv", 2).err
    outcomes, family = np.column_stack([dead, trials - dead]), sm.families.Binomial()
    theirs = sm.GLM(outcomes, sm.add_constant(dose), family).fit()
    ours = fit("dose.csv --trials n")
    assert (ours["rows"], ours["theta"]) == (80, approx(theirs.params))
    assert f"{theirs.bse[1]:.6f}" in lrviz("fit dose.csv --trials n").out


def test_fit_names_a_guessed_encoding_and_the_terms_that_it_leaves_out(lrviz):
    Path("own.csv").write_bytes("durée,y\n0,0\n0,1\n1,0\n1,1\n1,1\n".encode("cp1252"))
    said = lrviz("fit own.csv --features poly2").err
    assert "durée" in said.partition("--encoding")[0]
    assert "Left out x²" in said
    assert "--encoding" not in lrviz("fit own.csv --encoding cp1252").err


def test_export_takes_the_listed_scene_and_not_a_what_if(lrviz):
    listed, what_if = (Scene.of(setup_of(*overlapping(m=m))) for m in (10, 20))
    write_lecture(Lecture((replace(listed, title="Ten"),), unlisted=what_if), Path("own.lrviz"))
    assert "scene 1" in lrviz("export own.lrviz -o out.csv").err
    assert len(table("out.csv")) == 1 + 10


def test_piped_messages_have_no_escapes_and_missing_streams_no_traceback(monkeypatch):
    command = [sys.executable, "-m", "lrviz", "fit", "toy.csv", "--start=1"]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "θ has 2" in subprocess.run(command, capture_output=True, env=narrow).stderr.decode()
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert (main(["fit", "gaps.csv"]), main(["fit", "empty.csv"])) == (0, 2)


def test_a_pipe_that_closes_early_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "lrviz", "fit", "toy.csv"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
