"""The features, the mode, the classes' roles and λ."""

from PySide6.QtWidgets import QWidget

from lrviz.core.explain.comparison import features_name
from lrviz.core.explain.effects import zeroed_class
from lrviz.core.model.family import FAMILIES
from lrviz.core.model.features import FEATURES
from lrviz.core.model.setup import MAX_MAGNITUDE
from lrviz.core.run.frame import Frame
from lrviz.core.words import tr
from lrviz.ui.controls import Chooser, NumberField, boxed, column, follow, form, label, logarithmic
from lrviz.ui.state.session import Session


def _base(frame: Frame) -> int | None:
    setup = frame.scene.setup
    return setup.model.base if setup.model.base in setup.modelled else zeroed_class(frame.scene)


def model_panel(session: Session) -> QWidget:
    editor = session.editor
    mode_names: dict[object, str] = {name: tr(kind.title) for name, kind in FAMILIES.items()}

    def fitting(frame: Frame) -> dict[object, str]:
        return {name: features_name(name) for name in FEATURES if frame.scene.setup.fits(name)}

    def classes(frame: Frame) -> dict[object, str]:
        return {k: frame.scene.setup.data.classes[k] for k in frame.scene.setup.modelled}

    def bases(frame: Frame) -> dict[object, str]:
        names = classes(frame)
        return {None: tr("{name} (default)", name=names[frame.scene.setup.modelled[0]]), **names}

    features = Chooser(
        session,
        tr("Features"),
        fitting,
        lambda frame: frame.scene.setup.model.features,
        editor.set_features,
    )
    mode = Chooser(
        session,
        tr("Mode"),
        lambda frame: mode_names,
        lambda frame: frame.scene.setup.model.mode,
        lambda name: editor.set_model(mode=name),
    )
    positive = Chooser(
        session,
        tr("Class whose probability is h"),
        classes,
        lambda frame: frame.scene.setup.model.positive,
        lambda k: editor.set_model(positive=k),
    )
    positive.setToolTip(positive.accessibleName())
    role = label()
    follow(session, role, lambda frame: role.setText(tr(frame.scene.setup.family.wording.role)))
    base = Chooser(
        session,
        tr("Base class"),
        bases,
        _base,
        editor.set_base,
    )
    base.setToolTip(tr("The class that the weights and odds ratios are set against"))
    against = label(tr("Against"))

    def offer_base(frame: Frame) -> None:
        for widget in (against, base):
            widget.setVisible(frame.scene.setup.family.is_redundant)

    follow(session, role, offer_base)
    strength = NumberField(
        session,
        "λ",
        [0, *logarithmic(-4, 3)],
        (0, MAX_MAGNITUDE),
        lambda frame: frame.scene.setup.model.strength,
        lambda value, gesture: editor.set_model(gesture, strength=value),
    )
    rows = [(label(tr("Features")), features), (label(tr("Mode")), mode), (role, positive)]
    rows.append((against, base))
    heading = label(tr("Model"), "heading")
    return boxed(column(heading, form(*rows), strength.under(label(tr("Penalty λ")))))
