"""An exported script, run with nothing but NumPy, takes the steps that lrviz took."""

import ast
import itertools
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from lrviz.cli import main, steps
from lrviz.core.run.frame import Frame
from lrviz.core.run.trainer import Trainer
from lrviz.files import options
from lrviz.files.opening import open_named
from lrviz.files.script import script


def ran(text):
    names = {}
    exec(text, names)
    return names


def after(count, name, **keywords):
    given = options.from_keywords(keywords)
    scene = options.applied(given, open_named(name, options.columns(given)).scene)
    return replace(scene, run=steps.trained(scene, count, Trainer()))


def assert_same_end(scene, tolerance=1e-9):
    found = ran(script(scene))
    assert found["theta"] == approx(scene.run.theta, rel=tolerance, abs=tolerance)
    cost = found["cost"](found["theta"], found["X"], found["y"])
    assert cost == approx(Frame.of(scene, Trainer()).numbers.cost)


MODELS = [
    ("circle", {}),
    ("iris", {"mode": "softmax", "all": True}),
    ("iris", {"mode": "ovr", "holdout": 30}),
    ("iris", {"mode": "binary", "positive": "versicolor"}),
    ("penguins", {"label": "sex", "x": ["species", "body mass (g)"], "features": "poly2"}),
]


@pytest.mark.parametrize(("name", "model"), MODELS)
@pytest.mark.parametrize("optimizer", ["gd", "sgd", "minibatch", "momentum"])
def test_descent(name, model, optimizer):
    for penalty, scaling in itertools.product([{}, {"l2": 2}, {"l1": 2}], [{}, {"no-scale": True}]):
        assert_same_end(after(25, name, optimizer=optimizer, **model, **penalty, **scaling))


@pytest.mark.parametrize(("name", "model"), MODELS)
def test_newton_and_solve(name, model):
    for count, penalty in itertools.product([1, 2, 5], [{}, {"l2": 1}]):
        assert_same_end(after(count, name, optimizer="newton", **penalty, **model), 1e-6)
    scene = after(0, name, l2=1, **model)
    assert_same_end(replace(scene, run=Trainer().solve(scene.run)), 1e-6)


def test_squared_error():
    scene = after(0, "line")
    run = scene.run.starting(scene.setup.with_model(loss="squared"))
    assert_same_end(replace(scene, run=Trainer().seek(run, 30)))


def test_names_stay_strings(tmp_path):
    name, level, label = 'a"""); import os #', "a'+exit()+'\\", "\nraise SystemExit"
    quoted = ['"' + text.replace('"', '""') + '"' for text in (name, level, label)]
    rows = [f"{i},{(quoted[1], 'b')[i % 2]},{(quoted[2], 'no')[i % 3 > 0]}" for i in range(12)]
    (tmp_path / "t.csv").write_text("\n".join([f"{quoted[0]},kind,y", *rows]), "utf-8")
    assert main(["export", str(tmp_path / "t.csv"), "-o", str(tmp_path / "t.py"), "--steps=3"]) == 0
    text = (tmp_path / "t.py").read_text("utf-8")
    imports = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Import)]
    assert [node.names[0].name for node in imports] == ["numpy"]
    found = ran(text)
    assert (found["INPUTS"], found["LEVELS"]) == ([name, "kind"], [("kind", (level, "b"))])
    assert np.isfinite(found["theta"]).all()


def test_what_no_short_script_would_do_is_refused(tmp_path, capsys):
    arguments = ["export", "iris", "-o", str(tmp_path / "a.py"), "--l1=1", "--optimizer=newton"]
    assert (main(arguments), list(tmp_path.iterdir())) == (2, [])
    assert "Use gradient descent" in capsys.readouterr().err
