"""What must happen before the window may close."""

from collections.abc import Callable

from lrviz.ui.state.session import Session
from lrviz.ui.storage.recovery import Recovery
from lrviz.ui.storage.saving import Saver


class Quitter:
    """Files are finished, unsaved work is asked about, and work set aside is kept."""

    def __init__(
        self, session: Session, saver: Saver, recovery: Recovery, close: Callable[[], object]
    ) -> None:
        self._session, self._saver, self._recovery, self._close = session, saver, recovery, close
        self._waiting = self._given_up = False
        session.tasks.ended.connect(self._try_again)
        session.tasks.failed.connect(self._stay)  # so that the failure is seen

    def may_close(self) -> bool:
        """If not, the window is closed again once it may be."""
        if self._given_up:
            return True
        session, document = self._session, self._session.document
        session.typing_must_end.emit()
        if session.tasks.writing:
            self._waiting = True
            session.tasks.tell_of_closing(self._stay)
            return False
        if not self._recovery.keep_set_aside():
            document.take_back()
        if document.state.is_unsaved:
            session.player.pause()
            self._saver.after_asking(self._close, self.close_without_asking)
        return not document.state.is_unsaved

    def close_without_asking(self) -> None:
        self._given_up = True
        self._close()

    def close_keeping_work(self) -> None:
        """For when there is no one to ask. The next start offers the work back."""
        self._session.typing_must_end.emit()
        self._session.document.set_all_aside()
        self.close_without_asking()

    def _stay(self) -> None:
        self._waiting = False
        self._session.tasks.tell_of_closing(None)

    def _try_again(self) -> None:
        if self._waiting and not self._session.tasks.writing:
            self._stay()
            self._close()
