import csv

import numpy as np
import pytest

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import Setup
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from lrviz.files.csv_export import write_csv
from lrviz.files.opening import open_named
from lrviz.files.source import Columns
from tests.core.oracles import overlapping, setup_of, started


@pytest.fixture
def exported(tmp_path):
    def export(run, table):
        write_csv(Scene(run), table, tmp_path / "out.csv")
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    return export


@pytest.mark.parametrize(
    ("inputs", "classes"),
    [
        (("x₁", "x₂"), ("0", "1")),
        (("x",), ("-1", "+1")),
        (("=1+1", "@home"), ("+A1", "=SUM(A1)")),
        (("'tis", "-x"), ("+", "-")),
        (('a, "b"', "c;d"), ("<b>x</b>", "是")),
        (("#count", "% done"), ("a", "b", "c")),
        (("id", "age"), ("Mean", "Total")),
        (("1.5", "2020"), ("NA", "?", "'NA")),
        (("NA", "7"), ("1.50", "2.0")),
    ],
)
@pytest.mark.parametrize("m", [6, 2500])
def test_exported_points_open_again_unchanged(exported, tmp_path, inputs, classes, m):
    x, y = overlapping(len(classes), m)
    data = Dataset.of((x * (1e-9, 1e20))[:, : len(inputs)], y, inputs, classes, label="=kind")
    rows = exported(started(Setup.of(data)), "points")
    assert not any(cell.startswith(("=", "@", "+A", "-x")) for row in rows for cell in row)
    again = open_named(str(tmp_path / "out.csv"), Columns()).scene.setup.data
    assert (again.inputs, again.label) == (inputs, "=kind")
    assert np.array_equal(again.x, data.x)
    assert np.array_equal(np.take(again.classes, again.y), np.take(classes, y))


def test_weights_have_a_column_for_each_class(exported):
    theta = np.arange(9).reshape(3, 3) / 7
    rows = exported(started(setup_of(*overlapping(3)), theta), "weights")
    assert [row[0] for row in rows] == ["term", "intercept", "x₁", "x₂"]
    assert rows[0][1:] == ["0", "1", "2"]
    assert np.array_equal(np.array(rows)[1:, 1:].astype(float), theta.T)


def test_the_trace_gives_the_step_of_an_edit_in_both_segments(exported):
    run = Trainer().seek(started(setup_of(*overlapping())), 2)
    run = Trainer().seek(run.edited(run.setup.with_model(holdout=30)), 3)
    header, *rows = exported(run, "trace")
    assert header == ["step", "segment", "cost", "test_cost"]
    assert [(int(step), int(part), bool(test)) for step, part, _, test in rows] == [
        *[(0, 1, False), (1, 1, False), (2, 1, False)],
        *[(2, 2, True), (3, 2, True)],
    ]
    assert list(map(float, rows[-1][2:])) == run.segment.record.costs[-1].tolist()


def test_the_trace_of_a_run_not_yet_begun_has_step_0(exported):
    _, (step, _, cost, _) = exported(started(setup_of(*overlapping())), "trace")
    assert (step, float(cost)) == ("0", pytest.approx(np.log(2)))
