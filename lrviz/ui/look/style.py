"""The look of the controls: a palette and a style sheet, from a theme and a scale."""

from importlib.resources import files

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from lrviz.ui.look.theme import BASE_FONT, Look, mix


def apply_palette(look: Look) -> None:
    theme, role = look.theme, QPalette.ColorRole
    palette = QPalette(QColor(theme.control), QColor(theme.window))
    for colour, roles in {
        theme.paper: (role.Base, role.ToolTipBase),
        theme.ink: (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        theme.accent: (role.Highlight, role.Accent, role.Link),
        theme.on_accent: (role.HighlightedText,),
        theme.muted: (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    QApplication.setPalette(palette)


def style_sheet(look: Look) -> str:
    t, px = look.theme, look.px
    soft, dim = mix(t.window, t.accent, 0.16), mix(t.window, t.muted, 0.55)
    on_dark = QColor(t.window).lightness() < 128
    icons = str(files("lrviz.assets") / "icons").replace("\\", "/")
    return f"""
    QWidget {{ font-size: {px(BASE_FONT)}px; }}
    QWidget:disabled {{ color: {dim}; }}
    QMenuBar {{ background: {t.window}; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {soft}; color: {t.ink}; }}
    QMenu {{ background: {t.paper}; border: 1px solid {t.rule}; padding: {px(4)}px; }}
    QMenu::item {{ padding: {px(4)}px {px(18)}px {px(4)}px {px(10)}px; }}
    QMenu::separator {{ height: 1px; background: {t.rule}; margin: {px(4)}px; }}
    QToolTip {{ background: {t.paper}; color: {t.ink}; border: 1px solid {t.rule}; }}
    QScrollArea {{ border: none; }}
    #rule {{ background: {t.rule}; }}
    #heading, #disclosure, #chooser {{ font-weight: 600; }}
    #clock {{ font-size: {px(2 * BASE_FONT)}px; }}
    #alert {{ color: {t.warning}; font-weight: 600; }}
    #note {{ color: {t.muted}; font-size: {px(BASE_FONT - 2)}px; }}

    QToolButton, QPushButton {{
        border: 1px solid transparent; border-radius: {px(6)}px; padding: {px(4)}px {px(6)}px;
    }}
    QPushButton, QComboBox, QLineEdit, QAbstractSpinBox, QPlainTextEdit, #segment {{
        background: {t.control}; border: 1px solid {t.rule}; border-radius: {px(6)}px;
    }}
    QPushButton {{ padding: {px(4)}px {px(12)}px; }}
    QComboBox, QLineEdit, QAbstractSpinBox {{ padding: {px(3)}px {px(6)}px; }}
    QToolButton:hover, QPushButton:hover {{ background: {soft}; }}
    QToolButton:checked, QPushButton:checked, #segment:checked {{
        background: {soft}; border-color: {t.accent};
    }}
    QToolButton::menu-indicator {{ image: none; width: 0; }}
    #disclosure, #disclosure:checked {{
        background: none; border-color: transparent; text-align: left; padding: {px(4)}px 0;
    }}
    #primary, QPushButton:default {{ background: {t.accent}; color: {t.on_accent}; }}
    #primary:disabled, QPushButton:default:disabled {{ background: {dim}; }}
    #chooser {{ background: none; border-color: transparent; }}
    #chooser:hover {{ background: {soft}; }}
    QComboBox {{ padding-right: {px(4)}px; combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: {px(22)}px; }}
    QComboBox::down-arrow {{
        image: url("{icons}/down.svg"); width: {px(14)}px; height: {px(14)}px;
    }}
    QComboBox QAbstractItemView {{
        background: {t.paper}; border: 1px solid {t.rule}; outline: none;
        selection-background-color: {soft}; selection-color: {t.ink};
    }}
    QToolButton:focus, QPushButton:focus, QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus,
    #segment:focus, #chooser:focus, #disclosure:focus, #primary:focus {{ border-color: {t.ink}; }}

    QCheckBox {{ spacing: {px(7)}px; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{
        width: {px(15)}px; height: {px(15)}px; border-radius: {px(4)}px;
        border: 1px solid {t.muted}; background: {t.control};
    }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
        background: {t.accent}; border-color: {t.accent};
        image: url("{icons}/tick-{"dark" if on_dark else "light"}.svg");
    }}
    QCheckBox::indicator:disabled {{ background: {t.rule}; border-color: {t.rule}; }}
    QCheckBox:focus {{ color: {t.accent}; }}

    QSlider {{ min-height: {2 * px(10)}px; }}
    QSlider::groove:horizontal {{
        height: {2 * px(2)}px; background: {t.rule}; border-radius: 2px;
    }}
    QSlider::sub-page:horizontal {{ background: {t.accent}; border-radius: 2px; }}
    QSlider::handle:horizontal {{
        background: {t.accent}; width: {2 * px(8)}px; border-radius: {px(8)}px;
        margin: {px(2) - px(8)}px 0;
    }}
    QSlider::handle:horizontal:focus {{ background: {t.ink}; }}
    QSlider::handle:horizontal:disabled, QSlider::sub-page:horizontal:disabled {{
        background: {t.rule};
    }}

    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QScrollBar {{ background: transparent; border: none; margin: 0; }}
    QScrollBar:vertical {{ width: {px(8)}px; }}
    QScrollBar:horizontal {{ height: {px(8)}px; }}
    QScrollBar::handle {{
        background: {dim}; border-radius: {px(3)}px; min-height: {px(24)}px; min-width: {px(24)}px;
    }}
    QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QListView, QTreeView {{ border: 1px solid {t.rule}; border-radius: {px(6)}px; outline: none; }}
    QListView::item:selected, QTreeView::item:selected {{ background: {soft}; color: {t.ink}; }}
    QProgressBar {{ border: none; background: {t.rule}; max-height: {px(6)}px; }}
    QProgressBar::chunk {{ background: {t.accent}; }}
    """
