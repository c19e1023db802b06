"""The beat on screen. The window has one stage, and a projector another."""

from collections.abc import Hashable
from dataclasses import replace

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import WORDS
from lrviz.core.words import tr
from lrviz.ui import preferences
from lrviz.ui.plots.catalogue import VIEWS, known
from lrviz.ui.stage.footer import Footer
from lrviz.ui.stage.panel import Dress, ViewPanel
from lrviz.ui.stage.plain_words import spoken
from lrviz.ui.stage.slide import Slide
from lrviz.ui.stage.surface import Overlay, Surface
from lrviz.ui.stage.transition import Sight, Transition
from lrviz.ui.state.session import Session


class Stage(Surface):
    """A view is made when it is first shown. While hidden it is given nothing, so costs nothing."""

    def __init__(self, session: Session, dress: Dress | None = None) -> None:
        super().__init__(session)
        self.dress = dress or self.dress
        self.panels: dict[str, ViewPanel] = {}
        self._frame, self._listed_words = Frame(session.scene), session.document.state.listing.words
        self.words = self._listed_words
        self._arranged: object = None
        self._is_turning = self._is_replaced = False
        self.transition = Transition(self)
        self._overlay = Overlay(self, self._draw_overlay)
        self.setAccessibleName(tr("Scene"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.transition.stepped.connect(self._show_overlay)
        document = session.document
        document.listed.connect(self._note_words)
        for signal in (document.displayed, document.edited, document.replaced):
            signal.connect(self._subscribe)
        document.edited.connect(self.transition.finish)
        document.replaced.connect(self._note_replacement)
        session.player.framed.connect(self._present)
        session.turned.connect(self._note_turn)
        session.hovered.connect(self._point)
        session.hand.moved.connect(self._show_ink)
        self._arrange()
        self._place()
        self._subscribe()

    @property
    def shown_panels(self) -> list[ViewPanel]:
        return [self.panels[name] for name in self.slide.views]

    def wear(self, dress: Dress) -> None:
        if dress != self.dress:
            self.dress = dress
            self._rearrange()
            self._session.player.refresh()

    def retire(self) -> None:
        self.transition.finish()
        self._session.player.unsubscribe(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._overlay.setGeometry(self.rect())
        self._rearrange()

    def _note_words(self) -> None:
        """They are shown with the next frame, so never beside another beat's picture."""
        self._listed_words = self._session.document.state.listing.words

    def _note_replacement(self) -> None:
        self._is_replaced = True

    def _note_turn(self) -> None:
        self._is_turning = preferences.is_on("motion")

    def _subscribe(self) -> None:
        preparers, names = self._session.preparers, known(self._session.scene.display.visible)
        for name in names:
            if name not in preparers:
                preparers[name] = VIEWS[name].preparer()
        self._session.player.subscribe(self, filter(None, (preparers[name] for name in names)))

    def _present(self) -> None:
        player = self._session.player
        assert player.frame
        is_turning, self._is_turning = self._is_turning and self.isVisible(), False
        if self._is_replaced and not is_turning:  # what was moving was on its way to another scene
            self.transition.finish()
        self._is_replaced = False
        old = (self.grab(), self._sight(at_rest=False)) if is_turning else None
        self._frame, self.words = player.frame, self._listed_words
        if self.dress.for_class:
            self._frame = replace(self._frame, scene=self._frame.scene.for_class())
        has_moved = self._arrange()
        if has_moved and not old:
            self._place()
        for name, panel in zip(self.slide.views, self.shown_panels, strict=True):
            view = panel.view
            view.prepare, view.hover = self._session.preparers.get(name), self._session.hover
            view.strokes = self._session.hand.strokes_on(name)
            view.present(self._frame, player.prepared)
            panel.entitle(self._frame.scene.display)
        self._follow_frame()
        if old:
            self.transition.begin(*old, self._sight(at_rest=True))
        if old or self._frame.scene.ink or self._overlay.isVisible():
            self._show_overlay()

    def _rearrange(self) -> None:
        if self._arrange():
            self._place()
            self._follow_frame()

    def _arrange(self) -> bool:
        """Gives whether the layout had to be made again."""
        scene, words = self._frame.scene, self.words
        state = (Slide.depends_on(words, scene), self.dress, self.size(), scene.setup.data.name)
        if state == self._arranged:
            return False
        self._arranged = state
        self.slide = Slide(words, scene, self.size(), self.dress.look, self.dress.for_class)
        self.setAccessibleDescription(spoken(words, self._frame))
        self.outdate(self.rect())
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        for index, (name, rect) in enumerate(self.slide.views.items()):
            if name not in self.panels:
                self.panels[name] = ViewPanel(self._session, name, self.dress, self)
            panel = self.panels[name]
            panel.restyle(scene, self.dress, index == 0, rect.width())
            if panel.isHidden():
                panel.setGeometry(rect)
                panel.show()
        self.setFocusProxy(self.shown_panels[0].view if self.slide.views else None)  # type: ignore[arg-type]
        if had_focus:
            self.setFocus()
        for name in self.panels.keys() - self.slide.views.keys():
            self.panels[name].hide()
        return True

    def _place(self) -> None:
        self.transition.finish()
        for name, rect in self.slide.views.items():
            self.panels[name].setGeometry(rect)

    def _follow_frame(self) -> None:
        slide = self.slide
        for rect in slide.follow(self._frame, self.words):
            self.outdate(rect)
        if self.words.shown != self.shown:
            self.shown = self.words.shown
            self.setAccessibleDescription(spoken(self.words, self._frame))
            self.outdate(self.rect())
        if slide.placement.footer:
            footer = Footer.of(self._frame, self.words.challenge, not self.dress.for_class)
            if footer.is_goal and footer.tone != "good" and not self.dress.for_class:
                footer = footer._replace(aside=self._session.document.state.listing.help_to_come)
            if footer != self.footer:
                self.footer = footer
                self.update(slide.pixels(slide.placement.footer))

    def _sight(self, at_rest: bool) -> Sight:
        slide, things = self.slide, dict[Hashable, QRect]()
        for box, shown in ((slide.title, 1), (slide.caption, self.shown)):
            for passage, rect in zip(box.passages[:shown], box.rects, strict=False) if box else ():
                things[passage.source, rect.getRect()] = slide.reach_of(rect)
        if footer := slide.placement.footer:
            things[tuple(each.mark for each in self.footer.readouts)] = slide.pixels(footer)
        places = zip(self.shown_panels, slide.views.values(), strict=True)
        return Sight(
            things, {panel: rect if at_rest else panel.geometry() for panel, rect in places}
        )

    def _point(self) -> None:
        for panel in self.shown_panels:
            panel.view.point_at(self._session.hover)

    def _show_ink(self) -> None:
        for name, panel in zip(self.slide.views, self.shown_panels, strict=True):
            if (strokes := self._session.hand.strokes_on(name)) != panel.view.strokes:
                panel.view.strokes = strokes
                panel.view.redraw()
        self._show_overlay()

    def _show_overlay(self) -> None:
        is_needed = self.transition.covers or any(self._session.hand.strokes_on(WORDS))
        self._overlay.setVisible(is_needed)
        if is_needed:
            self._overlay.raise_()
            self._overlay.update()

    def _draw_overlay(self, painter: QPainter) -> None:
        if self._frame.scene.display.shows("ink"):
            self.slide.draw_ink(painter, self.dress.look, *self._session.hand.strokes_on(WORDS))
        self.transition.draw(painter, self.ground)
