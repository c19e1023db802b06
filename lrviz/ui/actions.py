"""Every command, as data: its menu, words, keys and effect."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.core.model.generators import GENERATORS
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.marks import MODEL
from lrviz.core.run.scene import FROM_ABOVE
from lrviz.core.words import tr
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.csv_export import TABLES
from lrviz.files.lessons import COURSE, lessons
from lrviz.files.opening import open_lesson
from lrviz.ui import preferences
from lrviz.ui.about import about_text
from lrviz.ui.dialogs.inputs import case_dialog
from lrviz.ui.dialogs.keys import KeysDialog
from lrviz.ui.dialogs.text import TextDialog
from lrviz.ui.lecture.copy_dialog import CopyDialog
from lrviz.ui.lecture.scene_dialog import SceneDialog
from lrviz.ui.look.language import LANGUAGES
from lrviz.ui.look.theme import THEMES
from lrviz.ui.panels.playback_bar import SPEEDS, speed_position
from lrviz.ui.plots.catalogue import views_for
from lrviz.ui.plots.space.base import look_from_above
from lrviz.ui.stage.panel import with_view
from lrviz.ui.state.tools import TOOLS, Tool
from lrviz.ui.storage.generate_dialog import GenerateDialog

if TYPE_CHECKING:
    from lrviz.ui.window import Window


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: str | Callable[[], str] = ""  # separated by spaces; the first is the one shown
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    ends_typing: bool = True  # first, so that what was typed takes effect where it was typed


@dataclass(frozen=True)
class Menu:
    title: str
    entries: "list[Entry] | Callable[[], list[Entry]]"  # a function is called at each opening


Entry = Command | Menu | None  # None is a separator


def menus(window: "Window") -> list[Menu]:
    return [
        Menu(tr("&File"), _file(window)),
        Menu(tr("&Edit"), _edit(window)),
        Menu(tr("&Train"), _train(window)),
        Menu(tr("&View"), _view(window)),
        Menu(tr("&Lecture"), _lecture(window)),
        Menu(tr("&Help"), _help(window)),
    ]


def unlisted(window: "Window") -> list[Command]:
    """Keys with no place in a menu."""
    pick = window.session.editor.pick_class
    return [
        Command("escape", "", window.escape, "Esc", ends_typing=False),
        *(Command(f"class-{k}", "", partial(pick, k), str(k)) for k in range(MAX_CLASSES)),
    ]


def datasets_menu(window: "Window") -> Menu:
    loader = window.loader
    return Menu(
        tr("Datasets"),
        [
            *(Command(n, tr(d.title), partial(loader.builtin, n)) for n, d in BUILTIN.items()),
            None,
            *(Command(n, tr(g.title), partial(loader.generate, n)) for n, g in GENERATORS.items()),
            None,
            Command(
                "generate",
                tr("Generate with a size and noise…"),
                lambda: GenerateDialog(window, loader).open(),
                "Ctrl+G",
            ),
        ],
    )


def lessons_menu(window: "Window") -> Menu:
    return Menu(tr("Lessons"), _lessons(window.loader.lesson))


def layout_menu(window: "Window") -> Menu:
    session = window.session

    def layout(count: int, text: str) -> Command:
        return Command(
            f"layout-{count}",
            text,
            lambda: session.document.show_display(session.scene.display.with_panes(count)),
            checked=lambda: len(session.scene.display.visible) == count,
        )

    texts = (tr("Text alone"), tr("One view"), tr("Two views"), tr("Three views"))
    usual = partial(session.document.show, shares=(None, None, None))
    sizes = Command("usual-panes", tr("Usual sizes for the panes"), usual)
    return Menu(tr("Layout"), [*map(layout, range(4), texts), None, sizes])


def _by_clicker(window: "Window", usual: str, presenting: str) -> Callable[[], str]:
    """Some clickers send only the arrows, so in a lecture those move through its beats."""
    document = window.session.document
    return lambda: presenting if window.presenter.is_on and document.state.beats else usual


def _lessons(chosen: Callable[[str], object]) -> list[Entry]:
    def listed(lecture: str) -> list[Entry]:
        titles = {name: each.title for name, each in lessons().items() if each.lecture == lecture}
        *own, whole = (
            Command(f"lesson-{name}", title, partial(chosen, name))
            for name, title in (titles | {lecture: tr("The whole lecture")}).items()
        )
        return [*own, None, whole]

    return [Menu(tr(title), partial(listed, n)) for n, title in COURSE.items()]


def _file(window: "Window") -> list[Entry]:
    loader, saver, exporter = window.loader, window.saver, window.exporter

    def recent() -> list[Entry]:
        paths = preferences.recent_files()
        listed: list[Entry] = [Command("", path.name, partial(loader.open, path)) for path in paths]
        return listed or [Command("", tr("(none)"), lambda: None, enabled=lambda: False)]

    tables = [
        Command(f"export-{name}", tr(text), partial(exporter.ask_for_table, name))
        for name, (text, _) in TABLES.items()
    ]
    return [
        Command("new", tr("New canvas"), partial(loader.new, 2), "Ctrl+N"),
        Command("new-one", tr("New canvas with one input"), partial(loader.new, 1), "Ctrl+Shift+N"),
        Command("open", tr("Open…"), loader.ask_for_file, "Ctrl+O"),
        Menu(tr("Open recent"), recent),
        datasets_menu(window),
        Command(
            "columns",
            tr("Choose columns…"),
            loader.choose_columns,
            "Ctrl+I",
            lambda: loader.has_table,
        ),
        None,
        Command("save", tr("Save"), saver.save, "Ctrl+S"),
        Command("save-as", tr("Save as…"), saver.save_as, "Ctrl+Shift+S"),
        None,
        Command("export", tr("Export a picture…"), partial(exporter.ask, False), "Ctrl+E"),
        Command("film", tr("Export a film…"), partial(exporter.ask, True), "Ctrl+Shift+E"),
        Command("hand-out", tr("Export the lecture…"), exporter.ask_for_lecture, "Ctrl+L"),
        Menu(tr("Export numbers"), [*tables]),
        Command("script", tr("Export the run as a NumPy script…"), exporter.ask_for_script),
        None,
        Command("quit", tr("Quit"), window.close, "Ctrl+Q"),
    ]


def _edit(window: "Window") -> list[Entry]:
    session = window.session
    document, editor = session.document, session.editor

    def picking(tool: Tool) -> Command:
        pick, text = partial(editor.pick_tool, tool), tr(tool.description)
        return Command(tool.name, text, pick, tool.key, checked=lambda: editor.tool is tool)

    return [
        Command("undo", tr("Undo"), document.undo, "Ctrl+Z", lambda: document.can_undo),
        Command(
            "redo", tr("Redo"), document.redo, "Ctrl+Shift+Z Ctrl+Y", lambda: document.can_redo
        ),
        None,
        Command("copy", tr("Copy the picture"), window.exporter.copy, "Ctrl+C"),
        Command("paste", tr("Paste a table"), window.loader.paste, "Ctrl+V"),
        None,
        *map(picking, TOOLS),
        Command(
            "wipe", tr("Wipe off the ink"), session.hand.wipe, "Shift+I", lambda: session.scene.ink
        ),
        None,
        Command("case", tr("Type a case…"), lambda: case_dialog(window, session).open(), "T"),
        Command(
            "no-cases",
            tr("Clear the typed cases"),
            editor.clear_cases,
            "Shift+T",
            lambda: session.scene.typed_cases,
        ),
        None,
        Command(
            "add-point", tr("Add a point in mid-view"), editor.add_in_middle, "Insert Ctrl+Return"
        ),
        Command(
            "next-point",
            tr("Select the next point"),
            partial(editor.select_by, 1),
            lambda: "" if window.presenter.is_on else ".",
        ),
        Command(
            "previous-point", tr("Select the previous point"), partial(editor.select_by, -1), ","
        ),
        Menu(
            tr("Nudge the selected point"),
            [
                Command("nudge-left", tr("Nudge left"), partial(editor.nudge, -1, 0), "Shift+Left"),
                Command(
                    "nudge-right", tr("Nudge right"), partial(editor.nudge, 1, 0), "Shift+Right"
                ),
                Command("nudge-up", tr("Nudge up"), partial(editor.nudge, 0, 1), "Shift+Up"),
                Command("nudge-down", tr("Nudge down"), partial(editor.nudge, 0, -1), "Shift+Down"),
            ],
        ),
        Command(
            "delete",
            tr("Delete the selected point"),
            editor.erase_selected,
            "Del Backspace",
            lambda: session.scene.selected is not None,
        ),
        None,
        Command("add-class", tr("Add a class"), editor.add_class),
        Command("rename", tr("Rename the class"), window.rename_class, "F2"),
        Command("rename-axes", tr("Rename the axes…"), window.rename_axes, "Shift+F2"),
        Command("z-score", tr("Z-score the inputs"), editor.z_score),
    ]


def _train(window: "Window") -> list[Entry]:
    session = window.session
    player, editor = session.player, session.editor

    def shift_speed(by: int) -> None:
        position = min(max(speed_position(session.scene.display.speed) + by, 0), len(SPEEDS) - 1)
        session.document.show(speed=SPEEDS[position])

    def live() -> bool:
        return session.scene.display.live_fit

    return [
        Command("play", tr("Play or pause"), player.toggle, "Space"),
        Command(
            "forward",
            tr("One step"),
            partial(player.step, 1),
            _by_clicker(window, "Right Ctrl+Right", "Ctrl+Right"),
        ),
        Command(
            "back",
            tr("One step back"),
            partial(player.step, -1),
            _by_clicker(window, "Left Ctrl+Left", "Ctrl+Left"),
        ),
        Command("reset", tr("Reset to step 0"), editor.reset, "Home"),
        Command(
            "end", tr("Go to the last step"), lambda: player.seek(session.scene.run.last), "End"
        ),
        None,
        Command("faster", tr("Faster"), partial(shift_speed, 1), "] +"),
        Command("slower", tr("Slower"), partial(shift_speed, -1), "[ -"),
        None,
        Command("solve", tr("Solve"), player.solve, "S"),
        Command("live", tr("Live fit"), lambda: editor.set_live_fit(not live()), "L", checked=live),
        Command("new-start", tr("Start from another θ"), partial(editor.start_from, "wrong"), "N"),
        Command("zero-start", tr("Start from θ = 0"), partial(editor.start_from, "zeros")),
        None,
        Command("pin", tr("Pin this run"), editor.pin, "P"),
        Command(
            "unpin",
            tr("Clear the pinned runs"),
            editor.unpin,
            "Shift+P",
            lambda: session.scene.pinned,
        ),
    ]


def _view(window: "Window") -> list[Entry]:
    session, appearance = window.session, window.appearance
    show = session.document.show

    def switch(name: str, text: str, keys: str, field: str, off: object, on: object) -> Command:
        def is_on() -> bool:
            return bool(getattr(session.scene.display, field) == on)

        return Command(
            name, text, lambda: show(**{field: off if is_on() else on}), keys, checked=is_on
        )

    def choice(name: str, text: str, now: Callable[[], str], put: Callable[[str], None]) -> Command:
        return Command("", text, partial(put, name), checked=lambda: now() == name)

    def slot(index: int) -> list[Entry]:
        def now() -> str:
            return session.scene.display.views[index]

        def put(name: str) -> None:
            show(enlarged=(), text_only=False)
            show(**with_view(session.scene.display, name, now()))

        return [
            choice(name, tr(view.title), now, put)
            for name, view in views_for(session.scene).items()
        ]

    def enlarge(index: int) -> None:
        display = session.scene.display
        wanted = (display.views[index],)
        show(enlarged=() if display.visible == wanted else wanted, text_only=False)

    def toggle_model() -> None:
        display = session.scene.display
        session.document.show_display(display.with_marks([MODEL], not display.shows_model))

    themes = {"": tr("As the system")} | {name: tr(theme.title) for name, theme in THEMES.items()}
    languages = {"": tr("As the system")} | LANGUAGES
    language = partial(preferences.recall, "language")
    return [
        layout_menu(window),
        Menu(tr("Main view"), partial(slot, 0)),
        Menu(tr("Upper view"), partial(slot, 1)),
        Menu(tr("Lower view"), partial(slot, 2)),
        Command("enlarge-main", tr("Enlarge the main view"), partial(enlarge, 0), "Ctrl+1"),
        Command("enlarge-upper", tr("Enlarge the upper view"), partial(enlarge, 1), "Ctrl+2"),
        Command("enlarge-lower", tr("Enlarge the lower view"), partial(enlarge, 2), "Ctrl+3"),
        None,
        Command(
            "model",
            tr("Show the model"),
            toggle_model,
            "M",
            checked=lambda: session.scene.display.shows_model,
        ),
        Command("fit", tr("Fit the view"), session.editor.fit_view, "F"),
        switch("contours", tr("Probability contours"), "C", "contours", False, True),
        switch("log", tr("Cost on a log scale"), "G", "log_cost", False, True),
        switch("notation", tr("Write w and b, not θ"), "W", "notation", "theta", "w"),
        Menu(tr("Turn the 3-D view"), _turning(window)),
        switch("aspect", tr("Equal scales on both axes"), "", "equal_aspect", False, True),
        None,
        Command(
            "controls",
            tr("Controls"),
            appearance.toggle_controls,
            "F9",
            checked=lambda: appearance.shows_controls,
        ),
        Command(
            "motion",
            tr("Motion between beats"),
            partial(preferences.toggle, "motion"),
            checked=partial(preferences.is_on, "motion"),
        ),
        Command("larger", tr("Larger"), partial(appearance.zoom, 1), "Ctrl++ Ctrl+="),
        Command("smaller", tr("Smaller"), partial(appearance.zoom, -1), "Ctrl+-"),
        Command("usual", tr("Usual size"), partial(appearance.zoom, 0), "Ctrl+0"),
        Menu(
            tr("Theme"),
            lambda: [
                choice(n, t, lambda: appearance.theme, appearance.set_theme)
                for n, t in themes.items()
            ],
        ),
        Menu(
            "Language / 语言",
            lambda: [choice(n, t, language, window.set_language) for n, t in languages.items()],
        ),
    ]


def _turning(window: "Window") -> list[Entry]:
    session = window.session

    def turn(right: int, up: int) -> None:
        session.document.show_display(session.scene.display.turned(10 * right, 10 * up))

    def is_above() -> bool:
        return session.scene.display.camera == FROM_ABOVE

    return [
        Command("turn-left", tr("Turn left"), partial(turn, 1, 0), "Alt+Left"),
        Command("turn-right", tr("Turn right"), partial(turn, -1, 0), "Alt+Right"),
        Command("look-higher", tr("Look from higher"), partial(turn, 0, 1), "Alt+Up"),
        Command("look-lower", tr("Look from lower"), partial(turn, 0, -1), "Alt+Down"),
        Command(
            "from-above",
            tr("From above"),
            lambda: look_from_above(session, not is_above()),
            "Alt+Home",
            checked=is_above,
        ),
    ]


def _lecture(window: "Window") -> list[Entry]:
    session, navigator, presenter = window.session, window.navigator, window.presenter

    def listed() -> bool:
        return bool(session.document.state.beats)

    def turn(by: int) -> None:
        """A click on a blank screen only brings the picture back."""
        if presenter.is_blank:
            presenter.toggle_blank()
        else:
            navigator.turn(by)

    onward = _by_clicker(window, "PgDown Down", "PgDown Down Right")
    back = _by_clicker(window, "PgUp Up", "PgUp Up Left")
    return [
        lessons_menu(window),
        None,
        Command("present", tr("Present"), window.toggle_presenting, "F5 Shift+F5"),
        Command(
            "blank",
            tr("Blank the screen"),
            presenter.toggle_blank,
            lambda: "B ." if presenter.is_on else "",
            lambda: presenter.is_on,
            lambda: presenter.is_blank,
        ),
        Command(
            "second-screen",
            tr("Present on a second screen"),
            presenter.toggle_second_screen,
            checked=partial(preferences.is_on, "second-screen"),
        ),
        Command(
            "swap-screens", tr("Swap the screens"), presenter.swap, "", lambda: presenter.projector
        ),
        None,
        Command("next-beat", tr("Next beat"), partial(turn, 1), onward),
        Command("previous-beat", tr("Previous beat"), partial(turn, -1), back),
        Command("next-scene", tr("Next scene"), partial(navigator.skip, 1), "Ctrl+PgDown", listed),
        Command(
            "previous-scene", tr("Previous scene"), partial(navigator.skip, -1), "Ctrl+PgUp", listed
        ),
        Command("first-scene", tr("First scene"), partial(navigator.go_to, 0), "Ctrl+Home", listed),
        None,
        *_composing(window, listed),
    ]


def _composing(window: "Window", listed: Callable[[], bool]) -> list[Entry]:
    session, composer = window.session, window.composer

    def copy_from(lecture: Lecture) -> None:
        CopyDialog(window, composer, lecture).open()

    def describe() -> None:
        SceneDialog(window, session, composer).open()

    sources = [
        Command(
            "copy-scenes", tr("Another lecture…"), partial(window.loader.ask_for_scenes, copy_from)
        ),
        *_lessons(lambda name: copy_from(open_lesson(name).lecture)),
    ]
    earlier, later = partial(composer.shift, -1), partial(composer.shift, 1)
    return [
        Command("add-scene", tr("Add what is on screen as a scene"), composer.add_scene, "Ctrl+M"),
        Command("add-beat", tr("Add it as the next beat"), composer.add_beat, "Ctrl+B"),
        Command("update-scene", tr("Update this beat"), composer.update, "Ctrl+U", listed),
        Command("edit-scene", tr("Words and notes…"), describe, "Ctrl+T", listed),
        Menu(tr("Copy scenes from"), sources),
        Command("raise-scene", tr("Move the scene earlier"), earlier, "Ctrl+Up", listed),
        Command("lower-scene", tr("Move the scene later"), later, "Ctrl+Down", listed),
        Command("delete-beat", tr("Delete the beat"), composer.delete_beat, "Shift+Del", listed),
        Command("delete-scene", tr("Delete the scene"), composer.delete_scene, "Ctrl+Del", listed),
        Command(
            "take-back",
            tr("Bring back unsaved work"),
            session.document.take_back,
            enabled=lambda: session.document.set_aside,
        ),
    ]


def _help(window: "Window") -> list[Entry]:
    return [
        Command(
            "keys",
            tr("Keys and mouse"),
            lambda: KeysDialog(window, window.session.look).open(),
            "? F1",
        ),
        Command(
            "about",
            tr("About lrviz"),
            lambda: TextDialog(window, tr("About lrviz"), about_text()).open(),
        ),
    ]
