"""Start lrviz, or a bare pyqtgraph window, and end the process once its plots are painted."""

import os
import sys

import pyqtgraph as pg
from PySide6.QtCore import QTimer

paint = pg.GraphicsView.paintEvent


def painted(view, event):
    paint(view, event)
    if not view.objectName() or hasattr(view, "frame"):  # for lrviz, not until it has points
        QTimer.singleShot(0, lambda: os._exit(0))


pg.GraphicsView.paintEvent = painted
if sys.argv[1] == "lrviz":
    from lrviz.cli import main

    main([])
else:
    pg.plot([0, 1]).resize(1600, 900)
    pg.exec()
