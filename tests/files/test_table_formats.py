"""Archives, other programs' formats, and encodings."""

import bz2
import gzip
import io
import lzma
import os
import zipfile

import openpyxl
import pandas as pd
import pyreadstat
import pytest
from openpyxl.chart import BarChart, Reference

from lrviz.core import words
from lrviz.core.words import InputError
from lrviz.files.source import Source
from lrviz.files.tables import read_pasted, read_table
from tests.files.test_table_forms import CSV, HEADER, ROWS, X, Y, assert_clean, joined


@pytest.fixture
def read(tmp_path):
    def read_bytes(content, **options):
        (tmp_path / "data").write_bytes(content)
        return read_table(tmp_path / "data", **options)

    return read_bytes


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def workbook(rows, chart=False):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if chart:
        bars = BarChart()
        bars.add_data(Reference(book.active, 1, 1, 1, 3))
        book.create_chartsheet("Chart", 0).add_chart(bars)
    book.save(stream)
    return stream.getvalue()


TYPED = [HEADER, *([*x, row[2]] for x, row in zip(X, ROWS, strict=True))]
PACKED = {
    "gz": gzip.compress(CSV.encode()),
    "bz2": bz2.compress(CSV.encode()),
    "xz": lzma.compress(CSV.encode()),
    "zip": zipped({"a/marks.csv": CSV, "__MACOSX/._marks.csv": "\0", "README.txt": "Hi " * 99}),
    "workbook in a zip": zipped({"marks.xlsx": workbook(TYPED)}),
    "chart sheet": workbook(TYPED, chart=True),
}


@pytest.mark.parametrize("kind", PACKED)
def test_packed_tables(kind, read):
    assert_clean(read(PACKED[kind]))


def test_an_archives_files_are_chosen_like_sheets(read):
    content = zipped({"test.csv": CSV, "train.csv": CSV + joined(",", ROWS)})
    assert (read(content).sheets, len(read(content))) == (("train.csv", "test.csv"), 12)
    assert_clean(read(content, sheet="test.csv"), plain=False)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.csv": data})])
def test_an_archive_is_limited_by_its_unpacked_size(pack, read, monkeypatch):
    monkeypatch.setattr("lrviz.files.tables.archives.MAX_BYTES", 10_000)
    with pytest.raises(InputError, match="MB"):
        read(pack(b"1,0\n" * 3000))


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_spss_and_stata_sort_classes_by_code_and_name_them_by_label(write, tmp_path):
    frame = pd.DataFrame([*X, [None, 1]], columns=HEADER[:2]).assign(passed=[*Y, 1])
    write(frame, tmp_path / "data", variable_value_labels={"passed": {0: "well", 1: "ill"}})
    found = Source.of(read_table(tmp_path / "data")).certain().extract
    assert (found.data.x.tolist(), found.data.y.tolist(), found.skipped) == (X, Y, 1)
    assert (found.data.classes, found.positive) == (("well", "ill"), 1)
    (tmp_path / "cut").write_bytes((tmp_path / "data").read_bytes()[:200])
    with pytest.raises(InputError, match="file is damaged"):
        read_table(tmp_path / "cut")


def locked_zip():
    content = bytearray(zipped({"a.csv": CSV}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return content


REFUSED = {
    "-v7": b"MATLAB 7.3 MAT-file, Platform: GLNXA64",
    "Octave": b"# Created by Octave\n# name: X\n 1 2\n 3 4\n# name: y\n 0\n 1\n",
    "MATLAB file is damaged": b"MATLAB 5.0 MAT-file, Platform: GLNXA64",
    "R file is damaged": gzip.compress(b"RDX3\nX\n\0\0\0\x03"),
    "workbook has a password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "archive has a password": locked_zip(),
    "archive is damaged": gzip.compress(CSV.encode())[:-20],
    "holds no table": zipped({"README.md": "Hi"}),
    "all in one cell": joined("", [[line] for line in CSV.split()], '"{}"').encode(),
    "Text to Columns": workbook([line] for line in CSV.split()),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_named(cause, read):
    with pytest.raises(InputError, match=cause):
        read(REFUSED[cause])


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks open files")
def test_a_file_held_by_another_program_is_named_as_that(tmp_path):
    import _winapi

    from lrviz.files.atomic import replacing

    path = tmp_path / "marks.csv"
    path.write_text(CSV)
    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(InputError, match="open in another program"):
            read_table(path)
        with pytest.raises(InputError, match="open in another program"), replacing(path):
            pass
    finally:
        _winapi.CloseHandle(handle)


def points(text):
    found = Source.of(read_pasted(text)).certain().extract
    return found.data.x.tolist(), [found.data.classes[k] for k in found.data.y], found.skipped


def test_libsvm_leaves_out_zeros():
    text = "# about\n-1 1:1.5 2:1\n+1 2:-1 # why\n+1 qid:3 1:2.5\n-1\n"
    assert points(text) == ([[1.5, 1], [0, -1], [2.5, 0], [0, 0]], ["-1", "1", "1", "-1"], 0)


def test_times_of_day_are_not_libsvm():
    assert read_pasted("1 12:30 0\n2 13:05 1\n").preview(1) == [["1", "12:30", "0"]]


def test_arff_comments_escapes_and_weights():
    head = "@relation r\n@attribute 'a\\'s' real\n@attribute y {'don\\'t','50% do'}\n@data\n"
    text = (
        head + "1,'don\\'t' % no, never\n2, '50% do', {2} % twice\n?,'50% do'\n3 \"50% do\" {1}\n"
    )
    assert read_pasted(text).names[0] == "a's"
    assert points(text) == ([[1], [2], [2], [3]], ["don't", *["50% do"] * 3], 1)


@pytest.mark.parametrize(
    "head",
    ["a\tb\tk\ty\nc\tc\tc\td\nignore\t\tweight\tclass\n", "i#a\tb\tw#k\tcD#y\n"],
    ids=["three lines", "one line"],
)
def test_orange_ignores_and_weighs(head):
    text = head + "0.5\t1.5\t2\tno\n0.25\t2.5\t1\tyes\n0.75\t3.5\t1\t~\n"
    assert points(text) == ([[1.5], [1.5], [2.5]], ["no", "no", "yes"], 1)


@pytest.fixture
def system(monkeypatch):
    for name in ("LC_ALL", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    return lambda language: monkeypatch.setenv("LANG", language)


def translated(header, no, yes, encoding):
    text = CSV.replace(",".join(HEADER), header).replace(",no", f",{no}").replace(",yes", f",{yes}")
    return text.encode(encoding)


@pytest.mark.parametrize("language", ["en_GB", "zh_CN"])
@pytest.mark.parametrize(
    ("encoding", "header", "no", "yes"),
    [
        ("cp949", "공부시간,수면시간,결과", "불합격", "합격"),
        ("big5", "學習時間,睡眠時間,結果", "不及格", "及格"),
        ("shift_jis", "勉強時間,睡眠時間,試験の結果", "不合格", "合格"),
        ("cp1251", "часы занятий,доход,результат", "не сдал", "сдал"),
        ("gbk", "学习时间,睡眠时间,结果", "不及格", "及格"),
    ],
)
def test_encodings_are_guessed_and_said_to_be(encoding, header, no, yes, language, read, system):
    system(language)
    table = read(translated(header, no, yes, encoding))
    assert (table.names, set(table.labels(2))) == (tuple(header.split(",")), {no, yes})
    assert table.encoding.guessed
    assert table.encoding.names().startswith(header.replace(",", ", "))


def test_a_short_file_that_cannot_be_chinese_is_not_read_as_that(read, system):
    system("zh_CN.UTF-8")
    table = read(translated("durée,âge,y", "raté", "passé", "cp1252"))
    assert table.labels(2) == ("passé", "raté")


@pytest.mark.parametrize("chinese", ["system", "app"])
@pytest.mark.parametrize("classes", [("否", "是"), ("不及格", "及格"), ("恶性", "良性")])
def test_short_gbk_is_right_for_a_chinese_user(classes, chinese, read, system, monkeypatch):
    if chinese == "system":
        system("zh_CN.UTF-8")
    else:
        monkeypatch.setattr(words, "_language", "zh_CN")
    assert read(translated("a,b,y", *classes, "gbk")).labels(2) == classes
