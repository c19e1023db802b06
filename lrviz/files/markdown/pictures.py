"""What a block does to the picture. It changes only what it names, and the rest carries on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.cases import case_of, value_of
from lrviz.core.model.dataset import MAX_CLASSES, Dataset
from lrviz.core.model.generators import GENERATORS
from lrviz.core.model.penalty import PENALTIES
from lrviz.core.model.setup import Setup, naming
from lrviz.core.run import marks
from lrviz.core.run.scene import MAX_PINNED, Display, Limits, Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trace import Run
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import InputError, tr
from lrviz.files import options
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.markdown.block import Block, Keys, as_keys, as_options, check_among, listed
from lrviz.files.markdown.folder import Folder, Version
from lrviz.files.markdown.memo import Memo
from lrviz.files.origins import builtin_source, generated, table_source
from lrviz.files.source import Columns, Source

MOST_PLAYED = 100_000  # steps, for a beat that plays until the run ends

_MAKING = ("data", "points", "size", "noise", "seed", "z-score")
_READING = (
    *(
        "x",
        "all",
        "category",
        "number",
        "label",
        "classes",
        "missing",
        "decimal",
        "sheet",
        "encoding",
    ),
    *("count", "trials", "failures", "ungrouped"),
)
_SETTINGS = (  # which go on to other data
    *("mode", "features", "holdout", "loss", "penalise-intercepts"),
    *("optimizer", "rate", "scale", "batch", "momentum"),
)
# If a block with one of these fails, later blocks meet other data or terms than were meant.
SHAPING_KEYS = {*_MAKING, *_READING, "mode", "features", "axes", "names", "add", "copy"}
_SWITCHES = ("contours", "log_cost", "equal_aspect", "live_fit", "notation", "height", "camera")


@dataclass(frozen=True, eq=False)
class Picture:
    """A beat's picture, with what the next block needs to know of how it came about."""

    scene: Scene = field(default_factory=lambda: Scene.of(Setup(), Display(text_only=True)))
    source: Source | None = None
    data_keys: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    solves: bool = False
    steps: int | None = None
    has_views: bool = False


class Director:
    """Carries out blocks. It remembers its work, so that a change of words costs no training."""

    def __init__(self) -> None:
        self.opening = Picture()
        self.memo = Memo()
        self._trainer = Trainer()

    def at_rest(self, picture: Picture) -> Picture:
        """Return the picture as it stands once it has played."""
        if picture.scene.play_to is None:
            return picture

        def played() -> Picture:
            scene = replace(self._trainer.played(picture.scene), play_to=None)
            return replace(picture, scene=scene)

        return self.memo.get(picture, played)

    def after(self, block: Block, picture: Picture, folder: Folder) -> Picture:
        """Return the picture that a block makes of this one, or raise a LineError."""
        with block.blaming("data"):
            table = _table_version(block.values, folder)
        with block.blaming():
            change = partial(self._changed, block, self.at_rest(picture), folder)
            return self.memo.get((picture, f"{block.values}", table), change)

    def _changed(self, block: Block, before: Picture, folder: Folder) -> Picture:
        values, keys = block.values, block.keys
        kept = dict(before.settings)
        if values.keys() & PENALTIES:
            kept = {key: value for key, value in kept.items() if key not in PENALTIES}
        named = {key: values[key] for key in (*_SETTINGS, *PENALTIES, "positive") if key in values}
        picture = replace(before, settings=kept | named)
        if keys.pin is not None:
            pinned = (*before.scene.pinned, before.scene.run)[-MAX_PINNED:] if keys.pin else ()
            picture = replace(picture, scene=replace(picture.scene, pinned=pinned))
        with block.blaming(*_READING, "positive", *_MAKING):
            picture = self._with_data(block, picture, folder)
        with block.blaming(
            "psi",
            "start",
            "add",
            "solve",
            "play",
            "steps",
            "positive",
            "without",
            "reference",
            "features",
        ):
            picture = self._trained(block, picture, before)
        has_views = before.has_views or keys.views is not None
        with block.blaming("axes", "names"):
            scene = _renamed(keys, picture.scene)
        if picture.data_keys and not has_views:
            scene = scene.showing(text_only=False).in_suitable_views()
        return replace(picture, scene=_displayed(block, scene), has_views=has_views)

    def _with_data(self, block: Block, picture: Picture, folder: Folder) -> Picture:
        named = {key: block.values[key] for key in (*_MAKING, *_READING) if key in block.values}
        if not named:
            return picture
        is_other = "points" in named or named.get("data") not in (
            None,
            picture.data_keys.get("data"),
        )
        data_keys = named if is_other else picture.data_keys | named
        if is_other and "positive" not in block.values:
            settings = {key: value for key, value in picture.settings.items() if key != "positive"}
            picture = replace(picture, settings=settings)
        key = (f"{data_keys}", _table_version(data_keys, folder))
        setup, source = self.memo.get(key, partial(_load, data_keys, folder))
        if data_keys.get("z-score"):
            setup = replace(setup, data=setup.data.z_scored())
        scene = Scene.of(_configured(picture.settings, setup), picture.scene.display)
        return replace(picture, scene=scene, source=source, data_keys=data_keys)

    def _trained(self, block: Block, picture: Picture, before: Picture) -> Picture:
        keys, given, scene = block.keys, block.options, picture.scene
        run, setup = scene.run, scene.setup
        if keys.add:
            setup = setup.with_data(_with_rows(setup.data, keys.add))
            for row in keys.add:
                case = case_of(setup.data, row[:-1])
                scene = replace(
                    scene, display=scene.display.reaching([case[j] for j in scene.slice.axes])
                )
        if given.positive is not None:
            check_among(given.positive, (setup.data.classes[k] for k in setup.modelled))
        setup = _configured(block.values, setup)
        if keys.without is not None:
            off = tuple(sorted(_positions(setup.data, keys.without)))
            setup = setup.with_model(inputs_off=off).following(setup)

        starts_again = keys.reset or keys.solve is False or given.start is not None
        takes_over = starts_again or keys.play or keys.solve or given.steps is not None
        solves = bool(keys.solve) if takes_over else picture.solves
        steps = given.steps if takes_over else picture.steps
        if keys.solve and (keys.play or steps is not None):
            raise InputError(tr("Give solve, or else play or steps."))
        if (takes_over or keys.pin) and not setup.trainable:
            raise InputError(tr("There is nothing to train yet. Give data with two classes."))

        if starts_again or keys.pin or (setup != run.setup and steps is not None):
            run = options.restarted(run, setup, given.start)
        elif setup != run.setup:
            run = run.edited(setup)
        if steps is not None:
            run = self._trainer.seek(run, steps, stop_at=frozenset([Status.DIVERGED]))
        is_news = keys.solve or run.segment.record is not before.scene.run.segment.record
        if solves and is_news:
            run = self._trainer.solve(run)
        if keys.psi is not None:
            run = run.with_theta(run.theta - _psi(keys.psi, run))
        play_to = None
        if keys.play:
            endings = frozenset(Status if keys.play is True else [Status.DIVERGED])
            end = self._trainer.seek(
                run, run.step + (MOST_PLAYED if keys.play is True else keys.play), stop_at=endings
            )
            # A single step is not played: the picture travels there.
            run, play_to = (end, None) if end.step <= run.step + 1 else (run, end.step)
        scene = replace(scene, run=run, play_to=play_to)
        return replace(picture, scene=scene, solves=solves, steps=steps)


def _table_version(values: dict[str, Any], folder: Folder) -> Version | None:
    return folder.version(values["data"]) if "data" in values else None


def _psi(given: list[float] | str, run: Run) -> Floats:
    """Typed out, or the weights of the class that is named."""
    setup = run.setup
    if not setup.family.is_redundant:
        raise InputError(tr("Only softmax has weights to spare."))
    if isinstance(given, str):
        check_among(given, setup.outcome_names)
        row: Floats = run.theta[setup.outcome_names.index(given)]
        return row
    if len(given) != len(setup.terms):
        raise InputError(tr("ψ needs {count} numbers, one for each term.", count=len(setup.terms)))
    return np.array(given)


def _load(data_keys: dict[str, Any], folder: Folder) -> tuple[Setup, Source | None]:
    keys, columns = as_keys(data_keys), options.columns(as_options(data_keys))
    recipe = {key: data_keys[key] for key in ("size", "noise", "seed") if key in data_keys}
    is_file = keys.data is not None and folder.has(keys.data)
    is_made_up = keys.data in GENERATORS and not is_file
    if (keys.data is None) == (keys.points is None):
        raise InputError(tr("Give data, or else points."))
    if recipe and not is_made_up:
        raise InputError(tr("Only made-up data has a size, noise and seed."))
    if (is_made_up or keys.points) and columns != Columns():
        raise InputError(tr("Only a table has columns to choose from."))
    if keys.data is None:
        assert keys.points
        return Setup.of(_dataset(keys.points)), None
    if is_made_up:
        return generated(keys.data, **recipe), None
    if keys.data in BUILTIN and not is_file:
        source = builtin_source(keys.data, columns).certain()
    elif is_file:
        source = table_source(folder.file(keys.data), columns).certain()
    else:
        raise InputError(
            tr(
                "There is no file “{name}” beside the lecture. Built in are: {names}.",
                name=keys.data[:200],
                names=", ".join([*BUILTIN, *GENERATORS]),
            )
        )
    return source.setup, source


def _class_name(row: list[float | str]) -> str:
    return row[-1] if isinstance(row[-1], str) else f"{row[-1]:g}"


def _dataset(rows: list[list[float | str]]) -> Dataset:
    if not all(rows) or len(rows[0]) < 2:
        raise InputError(tr("Write each point as its inputs and then its class: [45, 85, 1]."))
    in_order = sorted(rows, key=lambda row: (isinstance(row[-1], str), row[-1]))
    classes = tuple(dict.fromkeys(map(_class_name, in_order)))
    if len(classes) > MAX_CLASSES:
        raise InputError(tr("lrviz takes at most {most} classes.", most=MAX_CLASSES))
    empty = Dataset.of([[0] * (len(rows[0]) - 1)], [0], classes=classes).erased([0])
    return _with_rows(empty, rows)


def _with_rows(data: Dataset, rows: list[list[float | str]]) -> Dataset:
    if any(len(row) - 1 != len(data.inputs) for row in rows):
        raise InputError(tr("Write each point as its inputs and then its class: [45, 85, 1]."))
    names = list(map(_class_name, rows))
    for name in dict.fromkeys(names):
        check_among(name, data.classes)
    return data.added(
        [case_of(data, row[:-1]) for row in rows], list(map(data.classes.index, names))
    )


def _configured(values: dict[str, Any], setup: Setup) -> Setup:
    keys = as_keys(values)
    setup = options.configured(as_options(values), setup)
    setup = setup.with_model(**options.those_given(keys, "loss", "penalise_intercepts"))
    setup = setup.with_descent(**options.those_given(keys, "momentum", "scale"))
    return setup.with_descent(rate=None) if values.get("rate") == "auto" else setup


def _renamed(keys: Keys, scene: Scene) -> Scene:
    def rename(data: Dataset) -> Dataset:
        if not data.is_like(scene.setup.data):  # a pinned run's
            return data
        if keys.names and not len(set(keys.names)) == len(keys.names) == len(data.classes):
            raise InputError(tr("Each class needs a name of its own."))
        data = replace(data, classes=tuple(keys.names)) if keys.names else data
        return data.with_inputs(listed(keys.axes)) if keys.axes else data

    return scene.with_setups(naming(rename))


def _displayed(block: Block, scene: Scene) -> Scene:
    keys, given = block.keys, block.options
    scene = scene.showing(**options.those_given(keys, *_SWITCHES))
    if "speed" in block.values:
        scene = scene.showing(speed=given.speed or "auto")
    if given.threshold is not None:
        scene = scene.showing(threshold=given.threshold)
    if keys.shares is not None:
        scene = scene.showing(shares=(*keys.shares, None, None, None)[:3])
    if keys.views is not None:
        views = tuple(listed(keys.views))
        display = replace(scene.display, enlarged=views).with_panes(len(views))
        scene = replace(scene, display=display)
    if keys.landscape is not None:
        with block.blaming("landscape"):
            if len(set(keys.landscape) & set(range(count := scene.run.theta.size))) < 2:
                raise InputError(tr("Give two weights, from 0 to {last}.", last=count - 1))
        scene = scene.showing(landscape_axes=keys.landscape, landscape_limits=None)
    if keys.select is not None:
        with block.blaming("select"):
            if keys.select > (count := len(scene.setup.data)):
                raise InputError(tr("There are only {count:,} points.", count=count))
        scene = scene.showing(selected=keys.select - 1 if keys.select else None)
    with block.blaming("plane", "hold"):
        scene = _with_slice(keys, scene)
    with block.blaming("predict"):
        scene = _with_cases(keys, scene)
    with block.blaming("window"):
        scene = scene.showing(limits=_window(keys.window or (), scene.display.limits))
    if keys.landscape_window:
        with block.blaming("landscape-window"):
            limits = _window(keys.landscape_window, scene.display.limits)
        scene = scene.showing(landscape_limits=limits)
    return replace(scene, display=_with_marks(keys, scene.display))


def _positions(data: Dataset, names: list[str] | str) -> tuple[int, ...]:
    for name in listed(names):
        check_among(name, data.inputs)
    return tuple(dict.fromkeys(map(data.inputs.index, listed(names))))


def _with_slice(keys: Keys, scene: Scene) -> Scene:
    data = scene.setup.data
    if keys.plane is not None:
        scene = scene.with_axes(_positions(data, keys.plane)[:2])
    for j, value in zip(_positions(data, list(keys.hold)), keys.hold.values(), strict=True):
        scene = scene.holding(j, value_of(data, j, value))
    return scene


def _with_cases(keys: Keys, scene: Scene) -> Scene:
    if keys.predict is None:
        return scene
    items = keys.predict if isinstance(keys.predict, list) else [keys.predict]
    numbers = [item for item in items if not isinstance(item, list)]
    scene = replace(scene, typed_cases=())
    for case in [*(item for item in items if isinstance(item, list)), *filter(None, [numbers])]:
        scene = scene.with_case(case_of(scene.setup.data, case))
    return scene


def _window(given: Sequence[float], old: Limits) -> Limits:
    left, right, bottom, top = (*given, *old[len(given) :])
    if len(given) % 2 or left >= right or bottom >= top:
        raise InputError(tr("Write the window as [left, right, bottom, top]."))
    return left, right, bottom, top


def _with_marks(keys: Keys, display: Display) -> Display:
    shown = [*listed(keys.show or []), *listed(keys.reveal)]
    if keys.show is not None:
        display = replace(display, hidden=marks.cleared(display.hidden), settings=(), extras=())
    if "all" in shown:
        display = replace(display, hidden=())
    if "contours" in shown:
        display = replace(display, contours=True)
    hidden = listed(keys.hide)
    if "all" in hidden:
        hidden = [*marks.ALL_BUT_FURNITURE, *hidden]
    return display.with_marks(shown, True).with_marks([n for n in hidden if n != "all"], False)
