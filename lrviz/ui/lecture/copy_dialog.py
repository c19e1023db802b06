"""Choosing which scenes to copy from a lesson or another lecture."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from lrviz.core.run.lecture import Lecture
from lrviz.core.words import tr
from lrviz.ui.controls import column, label
from lrviz.ui.dialogs.base import Dialog
from lrviz.ui.lecture.composer import Composer


class CopyDialog(Dialog):
    def __init__(self, parent: QWidget, composer: Composer, lecture: Lecture) -> None:
        super().__init__(parent, tr("Copy scenes"))
        self._composer, self._lecture = composer, lecture
        self.scenes = QListWidget()
        self.scenes.setAccessibleName(tr("Scenes"))
        for number, scene in enumerate(lecture.scenes, start=1):
            item = QListWidgetItem(f"{number}   {scene.title}", self.scenes)
            item.setCheckState(Qt.CheckState.Unchecked)
        self.scenes.itemChanged.connect(lambda: self.ok.setEnabled(bool(self._ticked())))
        self.accepted.connect(self._copy)
        self.lay_out(tr("Copy"), column(label(lecture.title, "heading", wrap=True), self.scenes))
        self.ok.setEnabled(False)
        self.resize(parent.size() * 0.5)

    def _ticked(self) -> list[int]:
        rows = range(self.scenes.count())
        return [i for i in rows if self.scenes.item(i).checkState() == Qt.CheckState.Checked]

    def _copy(self) -> None:
        self._composer.insert([beat for i in self._ticked() for beat in self._lecture.beats_of(i)])
