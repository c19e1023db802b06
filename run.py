"""Set lrviz up in .venv, then use it. Needs only Python 3.11 or later.

python run.py [ARGUMENTS]    the same as `lrviz [ARGUMENTS]`
python run.py test           run the tests
python run.py lint           run ruff, mypy and import-linter
python run.py benchmark      measure lrviz beside its peers
python run.py translate      gather new strings into the .ts files, and compile them
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")

EXTRAS = ("test", "lint", "benchmark")  # the tasks that need more installed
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


def install(extra: str) -> None:
    """Install the project, unless this pyproject.toml has been installed here already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"lrviz-{extra or 'app'}.stamp"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing lrviz into .venv; this happens once.", file=sys.stderr)
    has_pip = any(PROGRAMS.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    project = f".[{extra}]" if extra else "."
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", project]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install lrviz; pip's reason is above.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may be asked to run this file)
        sys.exit("lrviz needs Python 3.11 or later.")
    task = arguments[0] if arguments and arguments[0] in TASKS else ""
    install(task if task in EXTRAS else "")
    if not task:
        return subprocess.call([PYTHON, "-m", "lrviz", *arguments])
    return max(subprocess.call([*command, *arguments[1:]], cwd=ROOT) for command in TASKS[task])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
