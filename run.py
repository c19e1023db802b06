"""Set lrviz up in .venv, then use it. Needs only Python 3.11 or later.

python run.py [ARGUMENTS]    the same as `lrviz [ARGUMENTS]`
python run.py test           run the tests
python run.py lint           run ruff, mypy and import-linter
python run.py benchmark      measure lrviz beside its peers
python run.py translate      gather new strings into the .ts files, and compile them
"""

import hashlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lrviz.system_packages import Package

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")

EXTRAS = ("test", "lint", "benchmark")  # the tasks that need more installed
WITHOUT_QT = ("fit", "lessons", "lint", "--help", "-h", "--version", "uninstall")
TASKS = {
    "test": [[PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", "4"]],
    "lint": [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "mypy"],
        [str(PROGRAMS / "lint-imports")],
    ],
    "benchmark": [[PYTHON, "-m", "tests.benchmarks"]],
    "translate": [
        [
            str(PROGRAMS / "pyside6-lupdate"),
            *("-extensions", "py", "-tr-function-alias", "tr+=later"),
            *("-locations", "none", "-no-obsolete", "-sort-messages"),
            *("lrviz", "-ts", "assets/translations/app_zh_CN.ts"),
        ],
        [
            str(PROGRAMS / "pyside6-lrelease"),
            *map(str, ROOT.glob("assets/translations/*.ts")),
        ],
    ],
}


def install_system_packages(packages: "list[Package]") -> None:
    """Itself, as root; with sudo, if the user at a terminal agrees; or else say how."""
    from lrviz import system_packages

    commands = system_packages.install_commands(packages)
    to_type = system_packages.to_type(commands)
    print(f"lrviz needs some system packages:\n    {to_type}", file=sys.stderr)
    if not shutil.which(commands[0][0]):
        print("Install their equivalents with this system's package manager.", file=sys.stderr)
        return
    is_root = os.geteuid() == 0
    if not (is_root or (shutil.which("sudo") and agrees("Run that now? [Y/n] "))):
        return
    quietly = [*([] if is_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive"]
    for command in commands:  # even if a mirror fails to update, the lists may serve
        subprocess.call([*quietly, *command], stdout=sys.stderr)


def agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().lower() in ("\n", "y\n", "yes\n")


def set_up_linux(command: str) -> None:
    from lrviz import system_packages

    packages = []
    if not (has_pip() or find_spec("ensurepip")):  # Debian keeps it apart from Python
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        packages.append(system_packages.Package(f"python{version}-venv", "python3-libs"))
    if command not in WITHOUT_QT:
        is_test = command == "test"
        x11 = is_test or not (command == "export" or system_packages.wayland_is_up())
        libraries = system_packages.missing_libraries(x11)
        # The window makes do with any font, but the tests measure text in these.
        packages += libraries + (system_packages.missing_fonts() if libraries or is_test else [])
    if packages:
        install_system_packages(packages)


def has_pip() -> bool:
    return any(PROGRAMS.glob("pip*"))


def install(extra: str) -> None:
    """Install the project, unless this pyproject.toml has been installed here already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"lrviz-{extra or 'app'}.stamp"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing lrviz into .venv; this happens once.", file=sys.stderr)
    if not has_pip() and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make .venv; the reason is above.")
    project = f".[{extra}]" if extra else "."
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", project]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install lrviz; pip's reason is above.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may be asked to run this file)
        sys.exit("lrviz needs Python 3.11 or later.")
    task = arguments[0] if arguments and arguments[0] in TASKS else ""
    if sys.platform == "linux":
        set_up_linux(arguments[0] if arguments else "")
    install(task if task in EXTRAS else "")
    if not task:
        return subprocess.call([PYTHON, "-m", "lrviz", *arguments])
    return max(subprocess.call([*command, *arguments[1:]], cwd=ROOT) for command in TASKS[task])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
