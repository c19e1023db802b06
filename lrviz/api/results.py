"""What `lrviz.fit` and `lrviz.show` give back."""

import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lrviz.api.inline import Inline, drawn
from lrviz.api.matching import Inputs
from lrviz.cli import summary
from lrviz.core.arrays import Floats
from lrviz.core.model.cases import value_of
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.solver.problem import Problem
from lrviz.core.words import InputError
from lrviz.files.tables.cells import class_name
from lrviz.files.tables.in_memory import arrays_of, cell_of

if TYPE_CHECKING:
    from lrviz.ui.state.document import Document


class _Labels:
    """From the classes' names back to y's own values, so that `predict(X) == y` means something."""

    def __init__(self, y: object) -> None:
        ((_, column),) = arrays_of(y)
        values = np.asarray(column)
        distinct = np.unique(values) if values.dtype.kind in "fiub" else values
        self._values = {
            class_name(cell_of(value)): value for value in dict.fromkeys(distinct.tolist())
        }

    def of(self, names: list[str], outcomes: NDArray[np.int8]) -> NDArray[Any]:
        values = [self._values.get(name, name) for name in names]
        is_mixed = len(set(map(type, values))) > 1
        labels: NDArray[Any] = np.array(values, dtype=object if is_mixed else None)[outcomes]
        return labels


class Fit:
    """The keys of `lrviz fit --json` are its attributes. One that is not valid here is None."""

    def __init__(
        self, frame: Frame, problem: Problem, skipped: int, inputs: Inputs, y: object
    ) -> None:
        self._frame = frame
        self._problem = problem
        self._scene = frame.scene
        self._known_inputs = inputs
        self._labels = _Labels(y)
        found = summary.as_object(frame, problem, skipped)
        arrays = {key: np.array(found[key], float) for key in summary.ARRAY_KEYS if key in found}
        vars(self).update(dict.fromkeys(summary.OPTIONAL_KEYS) | found | arrays)

    def predict(self, X: object) -> NDArray[Any]:
        """The class of each row of X, at the threshold."""
        return self._labels.of(
            self._scene.setup.outcome_names, self._scene.predict(self._inputs(X))
        )

    def predict_proba(self, X: object) -> Floats:
        """A column for each of `classes`; or for the rest, and then the positive class."""
        family = self._scene.setup.family
        probabilities = family.probabilities(self._scene.scores(self._inputs(X))).T
        probabilities /= probabilities.sum(axis=1, keepdims=True)  # for "ovr"
        outcomes = family.outcome_classes
        is_reversed = len(family.classes) == 2 and outcomes != family.classes
        return probabilities[:, ::-1] if is_reversed else probabilities

    def picture(self, *views: str, zoom: float = 0.75, theme: str = "light") -> Inline:
        """Of the usual views, or of one or two by name. A notebook shows it."""
        return drawn(self._scene, "png", views, zoom, theme)

    def film(self, *views: str, zoom: float = 0.75, theme: str = "light") -> Inline:
        """The run as a GIF. Fit with `optimizer="gd"` to watch descent."""
        return drawn(self._scene, "gif", views, zoom, theme)

    def __repr__(self) -> str:
        return summary.as_text(self._frame, self._problem)

    def _repr_html_(self) -> str:
        return summary.as_html(self._frame, self._problem)

    def _inputs(self, X: object) -> Floats:
        """Return X as the model takes it, (m, inputs), with each level as its position."""
        columns = self._known_inputs.in_rows(X)
        x = np.column_stack([self._numbers(j, values) for j, values in enumerate(columns)])
        setup = self._scene.setup
        if len(rows := np.flatnonzero(setup.undetermined(x))):
            warnings.warn(
                f"The prediction is not determined for {len(rows):,} of the {len(x):,} rows of X. "
                f"At row {rows[0]}, counting from 0, {summary.undetermined_cause(setup)}",
                stacklevel=3,
            )
        return x

    def _numbers(self, j: int, values: NDArray[Any]) -> Floats:
        data = self._scene.setup.data
        if j not in data.levels and values.dtype.kind in "fiub" and np.isfinite(values).all():
            return values.astype(np.float64)
        texts, rows, which = np.unique(values.astype(str), return_index=True, return_inverse=True)
        numbers = np.empty(len(texts))
        for i, text in enumerate(texts.tolist()):
            try:
                numbers[i] = value_of(data, j, text)
            except InputError as error:
                raise InputError(f"Row {rows[i]} of X, counting from 0: {error}") from None
        return numbers[which]


class Shown:
    """The window's points and weights."""

    def __init__(self, scene: Callable[[], Scene], y: object) -> None:
        self._scene, self._labels = scene, _Labels(y)

    def follow(self, document: "Document") -> None:
        self._scene = lambda: document.scene

    @property
    def X(self) -> NDArray[Any]:
        """(m, inputs). A category is there as its levels' names."""
        data = self._scene().setup.data
        X = data.x.astype(object if data.categories else np.float64)
        for j, levels in data.categories:
            X[:, j] = np.array(levels, dtype=object)[data.x[:, j].astype(np.intp)]
        return X

    @property
    def y(self) -> NDArray[Any]:
        data = self._scene().setup.data
        return self._labels.of(list(data.classes), data.y)

    @property
    def theta(self) -> Floats:
        return self._scene().run.theta.copy()

    @property
    def inputs(self) -> list[str]:
        return list(self._scene().setup.data.inputs)

    @property
    def terms(self) -> list[str]:
        setup = self._scene().setup
        return list(map(setup.name_of, setup.terms))

    def __repr__(self) -> str:
        return f"<{len(self._scene().setup.data):,} points as X and y, and theta = {self.theta}>"
