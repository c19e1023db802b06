"""A small picture of a beat as the class will see it."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import Scene
from lrviz.ui.containment import contained
from lrviz.ui.stage.page import SIZE, Page, Worked
from lrviz.ui.stage.plain_words import spoken
from lrviz.ui.state.session import Session
from lrviz.ui.state.worker import Worker


class Preview(QWidget):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session, self._worker = session, Worker(session.notices.report)
        self._page: Page | None = None
        self.image: QImage | None = None
        self._text = ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_beat(self, scene: Scene, words: Words, screen: QSize = SIZE) -> None:
        """As it stands once it has played."""
        self._drop_page()
        self._page = page = Page(scene.for_class(), words, self._session.look.theme, screen)
        self.setAccessibleDescription(spoken(words._replace(past=()), Frame(scene)))
        job = partial(page.work_out, scene.for_class(), scene.play_to)
        self._worker.submit(job, partial(self._draw, page, screen))

    def show_text(self, text: str) -> None:
        self._drop_page()
        self.image, self._text = None, text
        self.setAccessibleDescription(text)
        self.update()

    def shut_down(self) -> None:
        self._worker.stop()
        self._drop_page()

    def _drop_page(self) -> None:
        self._worker.cancel()
        if self._page:
            self._page.dispose()
        self._page = None

    def _draw(self, page: Page, screen: QSize, worked: Worked) -> None:
        width = max(self.width(), self._session.look.px(480)) * self.devicePixelRatioF()
        self.image = page.image(worked, width / screen.width())
        self._drop_page()
        self.update()

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, shape = self._session.look.theme, self.image.size() if self.image else SIZE
        rect = QRect(self.rect())
        rect.setSize(shape.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        with QPainter(self) as painter:
            if self.image:
                smooth = Qt.TransformationMode.SmoothTransformation
                size = rect.size() * self.devicePixelRatioF()
                painter.drawImage(rect, self.image.scaled(size, mode=smooth))
            else:
                painter.setPen(QColor(theme.muted))
                painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._text)
            painter.setPen(QColor(theme.rule))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
