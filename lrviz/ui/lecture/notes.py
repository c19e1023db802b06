"""The current scene's notes, which the class never sees."""

from lrviz.core.words import tr
from lrviz.ui.stage.text_view import TextView
from lrviz.ui.state.session import Session


class Notes(TextView):
    def __init__(self, session: Session, largest: int) -> None:
        super().__init__(session, tr("Notes"), largest)
        session.document.listed.connect(self._sync)
        self._sync()

    def _sync(self) -> None:
        self.show_text(self._session.document.state.listing.notes)
