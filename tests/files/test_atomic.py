import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from lrviz.core.progress import Cancelled
from lrviz.core.words import InputError
from lrviz.files.atomic import replacing

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits, users and modes")

SAVE = """
import os, resource, sys
import filelock  # while its files can still be read
from pathlib import Path
from lrviz.core.words import InputError
from lrviz.files.lectures.writer import write_lecture
from lrviz.files.opening import first_sample
lecture = first_sample().lecture
{obstacle}
try:
    write_lecture(lecture, Path(sys.argv[1]))
except InputError as error:
    print(error)
"""
FULL_DISK = "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))"
ORDINARY_USER = "os.getuid() or os.setuid(65534)"  # permissions do not bind root


@pytest.fixture
def old():
    """An existing file, in a folder that any user can reach."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "talk.lrviz")
        path.write_text("old")
        yield path


def assert_untouched(old):
    assert list(old.parent.iterdir()) == [old]
    assert old.read_text() == "old"


@posix
@pytest.mark.parametrize(
    ("obstacle", "folder_mode", "file_mode", "reason"),
    [
        (FULL_DISK, 0o777, 0o666, "File too large"),
        (ORDINARY_USER, 0o555, 0o666, "Permission denied"),
        (ORDINARY_USER, 0o777, 0o444, "Permission denied"),
    ],
    ids=["full disk", "read-only folder", "read-only file"],
)
def test_a_failed_save_says_why_and_leaves_the_old_file(
    old, obstacle, folder_mode, file_mode, reason
):
    old.chmod(file_mode)
    old.parent.chmod(folder_mode)
    command = [sys.executable, "-c", SAVE.format(obstacle=obstacle), old]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert said.startswith(f"Could not write {old}: {reason}")
    assert_untouched(old)


def test_a_cancelled_write_leaves_the_old_file(old):
    with pytest.raises(Cancelled), replacing(old) as draft:
        draft.write_text("half")
        raise Cancelled
    assert_untouched(old)


@pytest.mark.parametrize("name", ["missing/talk.lrviz", ".", "talk.lrviz/inside", "n" * 300])
def test_an_impossible_path_is_refused(old, name):
    with pytest.raises(InputError, match="Could not write"), replacing(old.parent / name) as draft:
        draft.write_text("new")
    assert_untouched(old)


@posix
def test_a_link_and_the_files_mode_survive(old):
    old.chmod(0o640)
    link = old.with_name("link.lrviz")
    link.symlink_to(old)
    with replacing(link) as draft:
        draft.write_text("new")
    assert link.is_symlink()
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o640)


def test_a_draft_left_by_a_kill_is_cleared_but_one_being_written_is_not(old):
    script = (
        "import os, sys, pathlib; from lrviz.files.atomic import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])): os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", script, old], check=False)
    assert list(old.parent.glob(".lrviz-*.lrviz"))
    with replacing(old) as first:
        first.write_text("first")
        with replacing(old) as second:
            second.write_text("second")
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "first")
