"""The learning rate, scaling and Solve; and, behind a disclosure, the optimiser."""

from PySide6.QtWidgets import QWidget

from lrviz.core.model.dataset import MAX_ROWS
from lrviz.core.model.penalty import PENALTIES
from lrviz.core.model.setup import MAX_MAGNITUDE
from lrviz.core.run.frame import Frame
from lrviz.core.solver.optimisers import OPTIMISERS, optimiser_of
from lrviz.core.words import tr
from lrviz.ui.controls import (
    Check,
    Chooser,
    NumberField,
    boxed,
    button,
    column,
    follow,
    form,
    label,
    logarithmic,
    row,
)
from lrviz.ui.state.session import Session


def _heeded(frame: Frame, setting: str) -> bool:
    return setting in optimiser_of(frame.scene.setup.descent).settings


def descent_panel(session: Session) -> QWidget:
    editor = session.editor

    def rate_in_use(frame: Frame) -> float | None:
        return frame.numbers.rate if frame.numbers else frame.scene.setup.descent.rate

    def set_automatic(on: bool) -> None:
        frame = session.player.frame
        editor.set_descent(rate=None if on else (frame and rate_in_use(frame)) or 0.1)

    rate = NumberField(
        session,
        "α",
        logarithmic(-5, 3),
        (1 / MAX_MAGNITUDE, MAX_MAGNITUDE),
        rate_in_use,
        lambda value, gesture: editor.set_descent(gesture, rate=value),
    )
    automatic = Check(
        session,
        tr("Auto"),
        lambda frame: frame.scene.setup.descent.rate is None,
        set_automatic,
        tr("Choose a safe α from the data"),
    )
    scale = Check(
        session,
        tr("Scale features"),
        lambda frame: frame.scene.setup.descent.scale,
        lambda on: editor.set_descent(scale=on),
        tr("Changes the path of descent, never J or its optimum. θ stays in the data's units."),
    )
    live = Check(
        session,
        tr("Live fit"),
        lambda frame: frame.scene.display.live_fit,
        editor.set_live_fit,
        tr("Solve again after every edit, even while a point is dragged (L)"),
    )
    stepping = boxed(column(rate.under(label(tr("Rate α")), None, automatic), scale))
    follow(session, stepping, lambda frame: stepping.setEnabled(_heeded(frame, "rate")))
    solve = button(tr("Solve"), session.player.solve, tr("Jump to the optimum (S)"))
    return boxed(column(label(tr("Descent"), "heading"), stepping, row(solve, live, spacing=12)))


def optimiser_panel(session: Session) -> QWidget:
    editor = session.editor
    methods: dict[object, str] = {name: tr(kind.title) for name, kind in OPTIMISERS.items()}
    method = Chooser(
        session,
        tr("Optimiser"),
        lambda frame: methods,
        lambda frame: frame.scene.setup.descent.optimizer,
        lambda name: editor.set_descent(optimizer=name),
    )
    loss = Chooser(
        session,
        tr("Cost"),
        lambda frame: {loss.name: tr(loss.title) for loss in frame.scene.setup.family.losses},
        lambda frame: frame.scene.setup.loss.name,
        lambda name: editor.set_model(loss=name),
    )
    penalties: dict[object, str] = {name: tr(kind.title) for name, kind in PENALTIES.items()}
    penalty = Chooser(
        session,
        tr("Penalty"),
        lambda frame: penalties,
        lambda frame: frame.scene.setup.model.penalty,
        lambda name: editor.set_model(penalty=name),
    )
    batch = NumberField(
        session,
        tr("Batch size"),
        [2**n for n in range(9)],
        (1, MAX_ROWS),
        lambda frame: frame.scene.setup.descent.batch,
        lambda value, gesture: editor.set_descent(gesture, batch=round(value)),
    ).under(label(tr("Batch size")))
    momentum = NumberField(
        session,
        "β",
        [n / 100 for n in range(100)],
        (0, 0.999),
        lambda frame: frame.scene.setup.descent.momentum,
        lambda value, gesture: editor.set_descent(gesture, momentum=value),
    ).under(label(tr("Momentum β")))
    starts = row(
        button(tr("New start"), lambda: editor.start_from("wrong"), tr("Start from another θ")),
        button("θ = 0", lambda: editor.start_from("zeros"), tr("Start from θ = 0")),
    )
    panel = boxed(
        column(
            method,
            batch,
            momentum,
            form((label(tr("Cost")), loss), (label(tr("Penalty")), penalty)),
            starts,
        )
    )

    def sync(frame: Frame) -> None:
        batch.setVisible(_heeded(frame, "batch"))
        momentum.setVisible(_heeded(frame, "momentum"))
        loss.setEnabled(len(frame.scene.setup.family.losses) > 1)

    follow(session, panel, sync)
    return panel
