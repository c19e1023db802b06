"""The features, the mode and λ."""

from PySide6.QtWidgets import QWidget

from lrviz.core.comparison import MODE_NAMES, features_name
from lrviz.core.features import FEATURES
from lrviz.core.frame import Frame
from lrviz.core.setup import MAX_MAGNITUDE
from lrviz.core.words import tr
from lrviz.ui.controls import Chooser, Number, boxed, column, follow, form, label, logarithmic
from lrviz.ui.session import Session


def model_panel(session: Session) -> QWidget:
    editor = session.editor
    feature_names: dict[object, str] = {name: features_name(name) for name in FEATURES}
    mode_names: dict[object, str] = {mode: tr(name) for mode, name in MODE_NAMES.items()}

    def classes(frame: Frame) -> dict[object, str]:
        return {k: frame.scene.setup.data.classes[k] for k in frame.scene.setup.modelled}

    features = Chooser(
        session,
        tr("Features"),
        lambda frame: feature_names,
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
    role, roles = label(), (tr("Positive"), tr("Class"))
    follow(session, role, lambda frame: role.setText(roles[frame.scene.setup.softmax]))
    penalty = Number(
        session,
        "λ",
        [0, *logarithmic(-4, 3)],
        (0, MAX_MAGNITUDE),
        lambda frame: frame.scene.setup.model.l2,
        lambda value, gesture: editor.set_model(gesture, l2=value),
    )
    choosers = form((label(tr("Features")), features), (label(tr("Mode")), mode), (role, positive))
    return boxed(
        column(label(tr("Model"), "heading"), choosers, penalty.under(label(tr("Penalty λ"))))
    )
