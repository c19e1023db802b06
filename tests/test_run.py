"""`run.py` installs system packages as root, offers to at a terminal, and otherwise says how."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs packages")

SCRIPT = """
import os, run
from lrviz import system_packages
os.geteuid = lambda: {user}
system_packages._loads = lambda library: library != "libxcb-icccm.so.4"
run.set_up_linux({command!r})
"""


@pytest.fixture
def set_up(tmp_path, pytestconfig):
    """Gives what was said, and what stand-ins for apt-get and sudo were asked to do."""
    log = tmp_path / "log"
    log.touch()
    for name, then in (("apt-get", ""), ("sudo", 'exec "$@"')):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {log}\n{then}\n')
        (tmp_path / name).chmod(0o755)
    (tmp_path / "env").symlink_to("/usr/bin/env")

    def run(user, typed=None, command="test"):
        keyboard, terminal = os.openpty()
        os.write(keyboard, (typed or "").encode())
        done = subprocess.run(
            [sys.executable, "-c", SCRIPT.format(user=user, command=command)],
            stdin=terminal if typed else subprocess.DEVNULL,
            stderr=terminal if typed else subprocess.PIPE,
            env={"PATH": str(tmp_path)} | {k: v for k, v in os.environ.items() if k != "PATH"},
            cwd=pytestconfig.rootpath,
            check=True,
            text=True,
        )
        os.close(keyboard)
        os.close(terminal)
        return done.stderr, log.read_text()

    return run


def test_root_installs_what_is_missing_and_no_more(set_up):
    _, done = set_up(0)
    assert done.startswith("apt-get update\napt-get install")
    assert ("libxcb-icccm4" in done, "libegl1" in done) == (True, False)


@pytest.mark.parametrize(("typed", "installs"), [("\n", True), ("y\n", True), ("n\n", False)])
def test_a_user_at_a_terminal_is_asked(set_up, typed, installs):
    _, done = set_up(1000, typed)
    assert (done.startswith("sudo"), "libxcb-icccm4" in done) == (installs, installs)


def test_anyone_else_is_given_the_command(set_up):
    said, done = set_up(1000)
    assert "sudo apt-get install -y --no-install-recommends libxcb-icccm4" in said
    assert done == ""


def test_fit_needs_nothing_of_qt(set_up):
    assert set_up(0, command="fit") == ("", "")
