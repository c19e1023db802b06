"""The program that runs MathJax: it reads a request in JSON on each line, and writes the answer.

It is a process of its own because PySide holds Python's lock while JavaScript runs, which would
stop the window, and so that a formula which takes too long can be stopped.
"""

import json
import os
import sys
from contextlib import suppress
from importlib.resources import files
from typing import cast

from PySide6.QtCore import QCoreApplication, QLoggingCategory
from PySide6.QtQml import QJSEngine, QJSValue

from lrviz.ui.look.formula_shapes import shapes_of

_PARTS = ("core", "adaptors/liteDOM", "input/tex-full", "output/svg", "output/svg/fonts/tex")


def _setter(engine: QJSEngine) -> QJSValue:
    """Load MathJax, and return the function of `setter.js`."""
    own = files("lrviz.assets") / "formulas"
    mathjax = files("mathjax") / "static" / "mathjax" / "es5"
    scripts = [own / "before.js", *(mathjax / f"{part}.js" for part in _PARTS), own / "setter.js"]
    for script in scripts:
        # PySide's type hint promises a tuple, which it does not return.
        value = cast(QJSValue, engine.evaluate(script.read_text("utf-8"), script.name))
        if value.isError():
            raise RuntimeError(f"{script.name}: {value.toString()}")
    return value


def serve() -> None:
    QLoggingCategory.setFilterRules("qt.qml.*=false")  # remarks on the style of MathJax's code
    application = QCoreApplication([])
    engine = QJSEngine(application)
    setter = _setter(engine)
    print("ready", flush=True)
    for line in sys.stdin:
        answer = json.loads(setter.call([QJSValue(line)]).toString())
        if "svg" in answer:
            answer = shapes_of(answer["svg"], json.loads(line)["widths"])
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    with suppress(OSError):  # lrviz has gone in the middle of a request
        serve()
    os._exit(0)  # with no last flush, which could only fail again
