"""Start lrviz, or a bare pyqtgraph window, and end the process once its plots are painted."""

import os
import sys


def watch():
    import pyqtgraph as pg
    from PySide6.QtCore import QTimer

    paint = pg.GraphicsView.paintEvent

    def painted(view, event):
        paint(view, event)
        if not view.objectName() or hasattr(view, "frame"):  # for lrviz, not until it has points
            QTimer.singleShot(0, lambda: os._exit(0))

    pg.GraphicsView.paintEvent = painted
    return pg


if sys.argv[1] == "lrviz":
    from lrviz.cli import main
    from lrviz.ui import preflight

    check = preflight.check_display  # just before lrviz itself imports pyqtgraph
    preflight.check_display = lambda: (check(), watch())
    main([])
else:
    pg = watch()
    pg.plot([0, 1]).resize(1600, 900)
    pg.exec()
