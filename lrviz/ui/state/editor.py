"""The edits that the mouse, the keys and the controls make to the scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from lrviz.core.arrays import Floats
from lrviz.core.explain.advice import Remedy, remedied, repeated_terms_remark
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import MAX_WEIGHT, Setup, naming
from lrviz.core.run.scene import MAX_PINNED, Scene, spans_of
from lrviz.core.run.trace import Cause, Run
from lrviz.core.words import InputError, tr
from lrviz.ui.state.document import Document
from lrviz.ui.state.notices import Notices
from lrviz.ui.state.player import Player
from lrviz.ui.state.tools import TOOLS, Tool


class Editor(QObject):
    """An edit with a `gesture` is one of a drag's many: they make one undo step and one mark."""

    picked = Signal()  # the tool or the chosen class changed

    def __init__(self, document: Document, player: Player, notices: Notices) -> None:
        super().__init__()
        self._document, self._player, self._notices = document, player, notices
        self.tool: Tool = TOOLS[0]
        self._chosen = 0

    @property
    def _scene(self) -> Scene:
        return self._document.scene

    @property
    def _data(self) -> Dataset:
        return self._scene.setup.data

    @property
    def chosen(self) -> int:
        """The class of new points."""
        return min(self._chosen, len(self._data.classes) - 1)

    def pick_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.picked.emit()

    def pick_class(self, k: int) -> None:
        """Choose class k, making it if need be. A selected point takes it as its label."""
        if k >= len(self._data.classes):
            self._set_classes(lambda: self._data.with_classes(k + 1))
        self._chosen = k
        if (row := self._scene.selected) is not None and k < len(self._data.classes):
            self.relabel([row])
        self.picked.emit()

    def add_class(self) -> None:
        self._document.show(selected=None)
        self.pick_class(len(self._data.classes))

    def rename_class(self, k: int, name: str) -> None:
        if name != self._data.classes[k]:
            self._set_classes(lambda: self._data.renamed(k, name))

    def rename_inputs(self, names: Sequence[str]) -> None:
        """In every scene of the lecture that has this table."""
        old, listing = self._data, self._document.state.listing
        if old.with_inputs(names) is old:
            return

        def renamed(data: Dataset) -> Dataset:
            return data.with_inputs(names) if data.is_like(old) else data

        change = partial(Scene.with_setups, change=naming(renamed))
        self._document.revise(listing.with_each(change, range(len(listing.beats))))

    def add_case(self, case: Sequence[float]) -> None:
        self._document.commit(self._scene.with_case(case))

    def draw_case(self, pixels: Floats, gesture: object) -> None:
        """An image, in place of the typed cases."""
        scene = replace(self._scene.showing(selected=None), typed_cases=(tuple(pixels.tolist()),))
        self._document.commit(scene, gesture)

    def clear_cases(self) -> None:
        self._document.commit(replace(self._scene, typed_cases=()))

    def add_points(self, x: ArrayLike, k: int, gesture: object = None) -> None:
        self._set_points(lambda data: data.added(x, k), gesture, selected=None)

    def move_point(self, row: int, to: ArrayLike, gesture: object) -> None:
        if row < len(self._data):
            self._set_points(lambda data: data.moved(row, to), gesture)

    def add_in_middle(self) -> None:
        middle = np.reshape(self._scene.display.limits, (2, 2)).mean(axis=1)
        plane = self._scene.slice
        self.add_points(plane.lift(middle[: len(plane.axes)]), self.chosen)
        self._document.show(selected=len(self._data) - 1)

    def select_by(self, by: int) -> None:
        row = self._scene.selected
        if len(self._data):
            self._document.show(
                selected=(min(by, 0) if row is None else row + by) % len(self._data)
            )

    def nudge(self, right: int, up: int) -> None:
        """Move the selected point by a fiftieth of the view."""
        if (row := self._scene.selected) is not None:
            spans = spans_of(self._scene.display.limits)
            plane, point = self._scene.slice, self._data.x[row]
            steps = [
                1 if j in self._data.levels else span / 50
                for j, span in zip(plane.axes, spans, strict=False)
            ]
            to = point[list(plane.axes)] + np.multiply(steps, (right, up)[: len(steps)])
            self.move_point(row, plane.lift(to, point)[0], None)

    def erase(self, rows: list[int], gesture: object = None) -> None:
        if rows:
            self._set_points(lambda data: data.erased(rows), gesture, selected=None)

    def erase_selected(self) -> None:
        if (row := self._scene.selected) is not None:
            self.erase([row])

    def relabel(self, rows: list[int], gesture: object = None) -> None:
        if (self._data.y[rows] != self.chosen).any():
            self._set_points(lambda data: data.relabelled(rows, self.chosen), gesture)

    def fit_view(self) -> None:
        fitted = self._scene.display.fitted(self._data)
        self._document.show(limits=fitted.limits, equal_aspect=fitted.equal_aspect)

    def z_score(self) -> None:
        setup = self._scene.setup
        if len(setup.data):  # θ's units change, so the run starts again
            scored = replace(setup, data=setup.data.z_scored()).with_descent(start="wrong")
            fresh = Scene.of(scored, self._scene.display)
            scene = replace(
                self._scene,
                run=fresh.run,
                display=fresh.display,
                pinned=(),
                play_to=None,
                ink=(),
                typed_cases=(),
            )
            self._document.become(replace(self._document.state, scene=scene))

    def set_model(self, gesture: object = None, **changes: object) -> None:
        self._set_model(self._scene.setup.with_model(**changes), gesture)

    def set_features(self, features: str) -> None:
        self._set_setup(self._scene.setup.with_features(features), None)

    def set_base(self, k: int | None) -> None:
        """Choose the class that softmax sets the others against. The run stays as it is."""
        if k != self._scene.setup.model.base:
            self._commit(lambda: self._scene.run.with_setups(lambda old: old.with_model(base=k)))

    def use_input(self, j: int, used: bool) -> None:
        self._set_model(self._scene.setup.with_input(j, used), None)

    def set_reference(self, j: int, level: int) -> None:
        self._set_model(self._scene.setup.with_reference(j, level), None)

    def go_along_path(self, strength: float, theta: Floats, gesture: object) -> None:
        """To another λ, and its optimum."""
        setup = self._scene.setup.with_model(strength=strength)
        if setup != self._scene.setup and theta.shape == setup.shape:
            self._commit(lambda: self._scene.run.edited(setup, theta, "solve"), gesture)

    def set_descent(self, gesture: object = None, **changes: object) -> None:
        self._set_setup(self._scene.setup.with_descent(**changes), gesture)

    def set_theta(self, theta: Floats, gesture: object = None) -> None:
        self._document.show(live_fit=False)  # or it would take θ straight back
        cause, theta = self._cause(gesture), theta.clip(-MAX_WEIGHT, MAX_WEIGHT)
        self._commit(lambda: self._scene.run.with_theta(theta, cause), gesture)

    def set_live_fit(self, on: bool) -> None:
        self._document.show(live_fit=on)
        if on:
            self._player.solve()

    def reset(self) -> None:
        self._restart(self._scene.run.reset())

    def start_from(self, kind: str) -> None:
        """Go back to step 0 with θ = 0 ("zeros"), or with another seeded, "wrong" θ."""
        latest = self._scene.run.latest
        seed = latest.descent.seed + 1 if kind == "wrong" else latest.descent.seed
        self._restart(Run.starting(latest.with_descent(start=kind, seed=seed)))

    def pin(self) -> None:
        if self._scene.setup.trainable:
            pinned = (*self._scene.pinned, self._scene.run)[-MAX_PINNED:]
            self._restart(self._scene.run.reset(), pinned)
            self._notices.say(tr("Run pinned. Change a setting, then play again to compare."))

    def unpin(self) -> None:
        if self._scene.pinned:
            self._document.commit(replace(self._scene, pinned=()))

    def remedy(self, remedy: Remedy) -> None:
        frame = self._player.frame
        if not frame or frame.scene.setup is not self._scene.setup:
            return  # it was offered for a scene that has just gone
        if remedy is Remedy.Z_SCORE:
            self.z_score()
        if remedy in (Remedy.SOLVE, Remedy.Z_SCORE):
            self._player.solve()
            return
        if remedy is Remedy.AGAIN:
            self._player.play_again()
            return
        if remedy is not Remedy.CONTINUE and frame.numbers:
            self._commit(lambda: remedied(replace(frame, scene=self._scene), remedy))
        self._player.play()

    def _restart(self, run: Run, pinned: tuple[Run, ...] = ()) -> None:
        self._player.pause()
        self._document.show(live_fit=False)
        self._document.commit(replace(self._scene, run=run, pinned=pinned or self._scene.pinned))

    def _set_classes(self, change: Callable[[], Dataset]) -> None:
        rename = naming(lambda data: replace(data, classes=change().classes))
        self._commit(lambda: self._scene.run.with_setups(rename))

    def _set_points(
        self, change: Callable[[Dataset], Dataset], gesture: object, **display: object
    ) -> None:
        run, cause = self._scene.run, self._cause(gesture)
        self._commit(
            lambda: run.edited(run.setup.with_data(change(run.setup.data)), cause=cause), gesture
        )
        self._document.show(**display)
        if self._scene.setup.model.mode != run.setup.model.mode:
            self._notices.say(tr("There are three classes now, so the model is softmax."))

    def _set_model(self, setup: Setup, gesture: object) -> None:
        self._set_setup(setup.following(self._scene.setup), gesture)

    def _set_setup(self, setup: Setup, gesture: object) -> None:
        old = self._scene.setup
        if setup != old:
            cause = self._cause(gesture)
            self._commit(lambda: self._scene.run.edited(setup, cause=cause), gesture)
        new = self._scene.setup
        if set(new.model.terms_off) - set(old.model.terms_off) and new.dropped_terms:
            self._notices.say(repeated_terms_remark(new))

    def _cause(self, gesture: object) -> Cause:
        return "none" if self._document.continues(gesture) else "edit"

    def _commit(self, change: Callable[[], Run], gesture: object = None) -> None:
        try:
            self._document.commit(replace(self._scene, run=change()), gesture)
        except InputError as error:
            self._notices.report(error)
            self._player.refresh()  # puts the controls back
