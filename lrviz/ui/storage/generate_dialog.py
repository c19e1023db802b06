"""Made-up data of a chosen size and noise."""

from PySide6.QtWidgets import QWidget

from lrviz.core.model.dataset import MAX_CLASSES, MAX_ROWS
from lrviz.core.model.generators import GENERATORS
from lrviz.core.words import tr
from lrviz.ui.dialogs.base import Dialog, combo_box, spin_box
from lrviz.ui.storage.loading import Loader


class GenerateDialog(Dialog):
    def __init__(self, parent: QWidget, loader: Loader) -> None:
        super().__init__(parent, tr("Generate points"))
        name, size, noise, seed, classes = loader.recipe
        shape = combo_box({tr(recipe.title): key for key, recipe in GENERATORS.items()}, name)
        fields = {
            tr("Points"): spin_box(size, 2, MAX_ROWS, 10),
            tr("Noise"): spin_box(noise, 0, 10, 0.1),
            tr("Seed"): spin_box(seed, 0, 10**6),
            tr("Classes"): spin_box(classes or 4, 2, MAX_CLASSES),
        }
        self.add(tr("Shape"), shape)
        for title, field in fields.items():
            self.add(title, field)

        def has_classes() -> bool:
            return GENERATORS[shape.currentData()].classes > 2

        def generate() -> None:
            size, noise, seed, classes = (field.value() for field in fields.values())
            count = int(classes) if has_classes() else None
            loader.generate(shape.currentData(), int(size), noise, int(seed), count)

        def enable() -> None:
            fields[tr("Classes")].setEnabled(has_classes())

        enable()
        shape.currentIndexChanged.connect(enable)
        self.accepted.connect(generate)
        self.lay_out(tr("Generate"))
