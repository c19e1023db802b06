"""Whatever cannot be read gives an InputError that names the cause."""

import io
import random
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lrviz.core.words import InputError
from lrviz.files.source import Source
from lrviz.files.tables import choose, extract, from_arrays, read_pasted, read_table


def workbook(**cells):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in [["x", "y"], [1.5, "a"], [2.5, "b"]]:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(stream)
    return stream.getvalue()


def load(path, content):
    path.write_bytes(content)
    source = Source.of(read_table(path)).certain()
    return source.table, source.extract


FAULTS = {
    "empty": b" \n\n",
    "binary": bytes(range(256)),
    "no data": b"hours,passed\n",
    "two columns": b"1\n2\n3\n",
    "quotation mark on line 3": b'x,y\n1,a\n2,"b\n3,a\n4,b\n',
    "could mean 1.234 or 1234": b"x\ty\n1,234\ta\n2,500\tb\n",
    "continuous": b"x,y\n1.5,0.31\n2.5,0.72\n3.5,0.55\n",
    "more than 10 classes": "".join(f"{i}.5,class {i}\n" for i in range(11)).encode(),
    "“y” has more than 10 classes": b"x,y\n"
    + b"".join(b"%d.5,%d\n" % (i, i % 11) for i in range(40)),
    "On line 2, the number of cells is 3": b"x,y\n1,5,0\n1,7,1\n2,5,1\n2,7,1\n",
    "On line 2, “y” has no value": b"x,y\n1.5,\n2.5,\n",
    "@data": b"@relation r\n@attribute x real\n",
    "sparse": b"@relation r\n@attribute x real\n@attribute y real\n@data\n{0 1, 1 1}\n",
    "2,000 columns": b"1," * 2_000 + b"1\n",
    "2,000,000 rows": b"1,0\n" * 2_100_000,
    "Line 2 is too long": b"x,y\n" + b"9" * 5_000_000,
    "damaged workbook": workbook()[:-200],
    "stray cells": workbook(XFD1048576=1),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_faulty_files(cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        load(tmp_path / "data", FAULTS[cause])


def test_faulty_paths(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path)
    with (tmp_path / "large.csv").open("wb") as stream:
        stream.truncate(201 * 2**20)
    with pytest.raises(InputError, match="200 MB"):
        read_table(tmp_path / "large.csv")

    def refuse(*args):  # file modes do not bind an administrator
        raise PermissionError

    (tmp_path / "private.csv").touch()
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(InputError, match="permission"):
        read_table(tmp_path / "private.csv")


@pytest.mark.parametrize("encoding", ["nonsense", "hex", "utf-16", "a\0"])
def test_unusable_encodings(encoding, tmp_path):
    (tmp_path / "data").write_text("x,y\n1,0\n")
    with pytest.raises(InputError, match=r"encoding .* utf-8"):
        read_table(tmp_path / "data", encoding=encoding)


def test_a_workbook_is_limited_by_its_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr("lrviz.files.tables.binary_formats.MAX_BYTES", 10_000)
    assert len(workbook()) < 10_000
    with pytest.raises(InputError, match="MB"):
        load(tmp_path / "data", workbook())


@pytest.mark.parametrize(
    ("content", "cause"),
    [(workbook(), "one of: Sheet"), (b"1,0", "not a workbook")],
    ids=["xlsx", "csv"],
)
def test_unknown_sheet(content, cause, tmp_path):
    (tmp_path / "data").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "data", sheet="Marks")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"x": ["c"]}, "no column “c”.*one of: a, b, town, y"),
        ({"label": "0"}, "from 1 to 4"),
        ({"x": ["a", "1"]}, "input twice"),
        ({"x": ["y"], "label": "y"}, "both an input and the label"),
        ({"x": ["a"], "categories": ["b"]}, "not among the inputs"),
        ({"label": "a"}, "continuous"),
        ({"label": "y", "classes": ["0", "7"]}, "no class “7”.*0, 1"),
        ({"label": "y", "classes": ["0"], "positive": "1"}, "not among the rows kept"),
    ],
)
def test_senseless_choices(options, cause):
    table = read_pasted("a,b,town,y\n1.5,2,Bonn,0\n2.5,3,Lyon,1\n3.5,1,Oslo,1\n")
    with pytest.raises(InputError, match=cause):
        extract(table, choose(table, **options))


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, 2, 3], [0, 1], "length 3 and y has length 2"),
        ([], [], "empty"),
        (None, [0], "X must"),
        ([[1, 2], [3]], [0, 1], "X must"),
        (np.zeros((2, 2, 2)), [0, 1], "X must"),
        ([1, 2], np.eye(2), "y must"),
        (np.zeros((1, 2_000)), [0], "2,000 columns"),
    ],
)
def test_faulty_arrays(X, y, cause):
    with pytest.raises(InputError, match=cause):
        from_arrays(X, y)


def assert_points_or_message(path, content):
    try:
        table, found = load(path, content)
    except InputError as error:
        assert str(error).endswith(".")
        return
    assert len(found.data) + found.skipped == len(table)
    assert len(found.skipped_rows(len(table))) == found.skipped
    assert np.isfinite(found.data.x).all()
    assert len(set(table.names)) == len(table.preview(1)[0])


PIECES = [
    *"\n\n\n\r,,,;\t |\"'\\#%.-012\0\x1a\ufeff是é",
    *["1.5", "1,234", "1e999", "NA", "yes", "Total", "c", "class", "x,y\n", "1,0\n", "2 1\n"],
    *["@relation r\n", "@attribute a real\n", "@data\n"],
]
TEXTS = st.builds(
    str.encode,
    st.lists(st.sampled_from(PIECES), max_size=60).map("".join),
    st.sampled_from(["utf-8", "utf-16", "gb18030"]),
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(content=st.binary(max_size=200) | TEXTS)
def test_any_bytes(content, tmp_path_factory):
    assert_points_or_message(tmp_path_factory.getbasetemp() / "any", content)


@pytest.mark.parametrize("seed", range(12))
def test_mutated_workbooks(seed, tmp_path):
    rng = random.Random(seed)

    def mutated(content):
        at = rng.randrange(len(content))
        return content[:at] + rng.choice([b"", b"999999", b"<", b"\xff"]) + content[at + 1 :]

    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook())) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(name, mutated(old.read(name)) if "sheet" in name else old.read(name))
    content = stream.getvalue()
    assert_points_or_message(tmp_path / "data", content if seed % 3 else mutated(content))
