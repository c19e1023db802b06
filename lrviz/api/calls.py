"""`lrviz.fit` and `lrviz.show`."""

import warnings
from argparse import Namespace
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from lrviz.api.matching import Inputs, aligned
from lrviz.api.results import Fit, Shown
from lrviz.api.wording import in_pythons_words
from lrviz.cli import steps
from lrviz.core.explain.advice import advise, repeated_terms_remark
from lrviz.core.run.frame import Frame
from lrviz.core.run.status import Status
from lrviz.core.words import InputError
from lrviz.files import options, tables
from lrviz.files.opening import Opened
from lrviz.files.source import Columns, Source
from lrviz.files.tables.choice import free_columns, left_out
from lrviz.files.tables.lookup import listing

if TYPE_CHECKING:
    from lrviz.ui.window import Window

_FOR_FILES = ("label", "sheet", "encoding")
_CALLER = 3  # the stack level of the user's line, beyond the decorator
_REORDERED = (
    "X and y are in different orders, so their rows are paired by index. "
    "To pair them by position, give y.to_numpy()."
)


@in_pythons_words()
def fit(X: object, y: object, **keywords: object) -> Fit:
    """Fit the labels y, (m,), to the inputs X, (m,) or (m, columns), with no window.

    Every column is an input, and one of text is a category. Takes arrays, lists and pandas objects.
    The keywords are the command line's long options, as in `l2=1, features="poly3"`. Bad input
    raises ValueError. A row that is skipped gives a warning, as does a fit that has not converged.
    """
    given = _options("fit", keywords)
    given.optimizer = given.optimizer or "newton"
    source = _source(X, y, given).certain()
    inputs = _inputs(X, source)
    given.predict = _case(keywords.get("predict"), inputs)
    scene = steps.adjusted(given, Opened.from_table(source).scene)
    frame, problem = steps.fitted(given, scene)
    for remark in filter(None, [*source.losses, repeated_terms_remark(scene.setup), _fault(frame)]):
        warnings.warn(remark, stacklevel=_CALLER)
    return Fit(frame, problem, source.extract.skipped, inputs, y)


def _fault(frame: Frame) -> str | None:
    """Return why θ is not the optimum, or None if it is."""
    assert frame.numbers is not None
    status = frame.numbers.verdict.status
    if status is Status.CONVERGED:
        return None
    advice = advise(frame, final=True)
    assert advice is not None
    return (
        f"The fit has not converged: its status is “{status.value}”. {advice.text} "
        "Print the result for a remedy."
    )


@in_pythons_words()
def show(X: object, y: object, **keywords: object) -> Shown:
    """Open the window, with the same arguments as `fit`. Gives the points and θ as they are left.

    It returns when the window is closed or, where a Qt event loop is running already (as after
    IPython's `%gui qt`), at once; the result then follows the window.
    """
    from lrviz.ui import preflight  # here, so that `fit` never loads Qt

    given = _options("show", keywords)
    source = _source(X, y, given)
    source.setup.checked()
    given.predict = _case(keywords.get("predict"), _inputs(X, source))
    opened = Opened.asking(source)
    if not source.doubt:
        opened = steps.for_the_window(given, Opened.from_table(source))
    preflight.check_display()
    from lrviz.ui import app

    shown = Shown(lambda: opened.scene, y)
    app.prepare()

    def begin(window: "Window") -> None:
        shown.follow(window.session.document)
        window.closed.connect(lambda: limits.restore_original_limits())

    # The window has several workers, and on Windows they can crash in a shared pool of threads.
    limits = threadpool_limits(1, "blas")
    app.run(opened, partial(steps.adjusted, given), begin)
    return shown


def _options(function: str, keywords: dict[str, object]) -> Namespace:
    known = {*vars(options.from_keywords({})), "no_scale", "predict"} - set(_FOR_FILES)
    known -= {"speed"} if function == "fit" else set()
    for name in keywords.keys() - known:
        raise TypeError(
            f"{function}() takes no option {name!r}. It takes {listing(sorted(known), 99)}."
        )
    values = {name.replace("_", "-"): _plain(value) for name, value in keywords.items()}
    if values.pop("scale", None) is False:
        values["no-scale"] = True
    if isinstance(levels := values.get("reference"), dict):
        values["reference"] = [f"{name}={level}" for name, level in levels.items()]
    for name in ("positive", "classes"):  # where True is a class, and no switch
        values[name] = _as_names(values.get(name))
    values.pop("predict", None)
    for name, value in values.items():
        try:
            options.from_keywords({name: value})
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return options.from_keywords(values)


def _inputs(X: object, source: Source) -> Inputs:
    return Inputs(X, source.table.names[:-1], source.extract.data.inputs)


def _case(case: object, inputs: Inputs) -> list[str] | None:
    """Return the values of `predict=` as the command line has them, in the order of the inputs."""
    if case is None:
        return None
    if isinstance(case, list | np.ndarray) or type(case) is tuple:
        return list(map(str, case))
    return [str(value) for values in inputs.in_rows(case) for value in values]


def _plain(value: object) -> object:
    """Without NumPy's types, which would print as `np.float64(1)`."""
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return np.asarray(value).tolist() if hasattr(value, "tolist") else value


def _as_names(value: object) -> object:
    if value is None:
        return None
    return list(map(str, value)) if isinstance(value, list) else str(value)


def _source(X: object, y: object, given: Namespace) -> Source:
    rows, labels = aligned(X, y)
    if labels is not y:
        warnings.warn(_REORDERED, stacklevel=_CALLER + 1)
    table = tables.from_arrays(rows, labels)
    columns = options.columns(given)
    columns = replace(columns, label=table.names[-1])
    if not (columns.x or columns.every):
        columns = replace(columns, x=_all_but_counts(table, columns))
    return Source.of(table, given=columns)


def _all_but_counts(table: tables.Table, columns: Columns) -> list[str]:
    """Return the names of X's columns, but for the counts and any that give them again."""
    names = list(table.names[:-1])
    if not columns.cases:
        return names
    choice = tables.choose(table, label=columns.label, cases=columns.cases)
    inputs = [names[j] for j in free_columns(table, choice.label, choice.cases)]
    if not inputs:
        raise InputError("X needs a column besides the counts.")
    if restated := left_out(table, replace(choice, inputs=tuple(map(names.index, inputs)))):
        message = f"Left out, since the counts already give it: {listing(restated)}."
        warnings.warn(message, stacklevel=_CALLER + 2)
    return inputs
