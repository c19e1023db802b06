"""The entry in the applications menu. It is made in a folder of the test's own."""

import configparser
import plistlib
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pylnk3
import pytest
from PIL import Image

from lrviz.cli import main
from lrviz.core.words import InputError
from lrviz.desktop import linux, macos

ODD_PYTHON = '/opt/my "own" $HOME/100%/python'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"lrviz {version('lrviz')}\n"


def test_linux(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", ODD_PYTHON)
    linux.install()
    entry = configparser.RawConfigParser()
    entry.read(home / "applications/lrviz.desktop")
    entry = entry["Desktop Entry"]
    assert entry["Exec"] == (
        r'"/opt/my \\"own\\" \\$HOME/100%%/python" -P -m lrviz --from-desktop %f'
    )
    assert entry["Terminal"] == "false"
    kinds = (home / "mime/packages/lrviz.xml").read_text()
    assert f'type="{entry["MimeType"][:-1]}"' in kinds
    assert list(home.glob(f"icons/**/{entry['Icon']}.svg"))
    linux.uninstall()
    linux.uninstall()
    assert not list(home.rglob("*lrviz*"))


def test_macos(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", ODD_PYTHON)
    macos.install()
    contents = home / "Applications/lrviz.app/Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert about["CFBundleDocumentTypes"][0]["CFBundleTypeExtensions"] == ["lrviz"]
    command = (contents / "MacOS" / about["CFBundleExecutable"]).read_text().splitlines()[1]
    assert shlex.split(command)[:2] == ["exec", ODD_PYTHON]
    with Image.open(contents / "Resources" / about["CFBundleIconFile"]) as icon:
        assert len(icon.convert("RGB").getcolors(10**6)) > 50
    macos.uninstall()
    assert not list(home.rglob("*lrviz*"))


def test_another_program_of_the_name_is_left_alone(home):
    about = home / "Applications/lrviz.app/Contents/Info.plist"
    about.parent.mkdir(parents=True)
    about.write_text("another's")
    with pytest.raises(InputError, match="left alone"):
        macos.uninstall()
    assert about.exists()


@pytest.mark.skipif(sys.platform != "win32", reason="needs the registry")
def test_windows(home, monkeypatch):
    import winreg

    from lrviz.desktop import windows

    root = r"Software\lrviz-test"
    monkeypatch.setattr(windows, "_CLASSES", root)
    assert main(["install"]) == 0
    kind = winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"{root}\.lrviz")
    command = winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"{root}\{kind}\shell\open\command")
    assert command.replace('"', "").endswith("pythonw.exe -P -m lrviz --from-desktop %1")
    shortcut = pylnk3.parse(str(next(home.rglob("lrviz.lnk"))))
    assert (Path(shortcut.path).name, Path(shortcut.icon).is_file()) == ("pythonw.exe", True)
    assert main(["uninstall"]) == 0
    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, root)  # which fails unless it is empty
    assert not list(home.rglob("lrviz.*"))


def test_a_file_beside_a_lecture_is_not_run_by_a_double_click(home):
    from lrviz.desktop.common import ARGUMENTS

    (home / "numpy.py").write_text("raise SystemExit(9)")
    command = [sys.executable, *ARGUMENTS, "--version"]
    assert subprocess.run(command, cwd=home, capture_output=True, timeout=120).returncode == 0
