"""Turning the table of commands into Qt's actions and menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from lrviz.ui.actions import Command, Entry, Menu
from lrviz.ui.controls import literal
from lrviz.ui.devices import shortcuts


class Commands(QObject):
    """The actions belong to the window as well, so their keys work while the menus are hidden."""

    def __init__(self, window: QWidget, owner: QWidget, end_typing: Callable[[], None]) -> None:
        super().__init__(owner)
        self._window, self._owner, self._end_typing = window, owner, end_typing
        self.actions: dict[str, QAction] = {}
        self._changing: list[tuple[Command, QAction]] = []

    def menu(self, described: Menu, parent: QWidget | None = None) -> QMenu:
        menu = QMenu(described.title, parent or self._owner)
        if callable(described.entries):
            menu.aboutToShow.connect(partial(self._refill, menu, described.entries))
        else:
            self._fill(menu, described.entries, lasting=True)
        return menu

    def register(self, command: Command) -> QAction:
        if command.name not in self.actions:
            self.actions[command.name] = action = self._action(command, self)
            self._window.addAction(action)
            if command.enabled or command.checked or callable(command.keys):
                self._changing.append((command, action))
                action.triggered.connect(self.refresh)  # Qt ticks it, whatever its effect was
        return self.actions[command.name]

    def refresh(self) -> None:
        for command, action in self._changing:
            _update(command, action)

    def retire(self) -> None:
        for action in self.actions.values():
            self._window.removeAction(action)

    def _refill(self, menu: QMenu, entries: Callable[[], list[Entry]]) -> None:
        menu.clear()
        self._fill(menu, entries(), lasting=False)

    def _fill(self, menu: QMenu, entries: list[Entry], lasting: bool) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Menu):
                menu.addMenu(self.menu(entry, menu))
            else:
                menu.addAction(self.register(entry) if lasting else self._action(entry, menu))

    def _action(self, command: Command, parent: QObject) -> QAction:
        action = QAction(literal(command.text), parent)
        action.setObjectName(f"action-{command.name}")
        if isinstance(command.keys, str):
            action.setShortcuts(shortcuts(command.keys))
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: self._run(command))
        _update(command, action)
        return action

    def _run(self, command: Command) -> None:
        if command.ends_typing:
            self._end_typing()
        command.run()


def _update(command: Command, action: QAction) -> None:
    if callable(command.keys):
        action.setShortcuts(shortcuts(command.keys()))
    if command.enabled:
        action.setEnabled(bool(command.enabled()))
    if command.checked:
        action.setChecked(command.checked())
