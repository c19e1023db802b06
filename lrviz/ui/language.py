"""Switching the language of every string."""

from functools import cache
from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from lrviz.core.words import use_translator

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}


def system_language() -> str:
    return "zh_CN" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"


def use_language(code: str) -> None:
    for known in LANGUAGES.keys() - {"en"}:
        ours, qts = _translators(known)
        if known == code:
            QCoreApplication.installTranslator(qts)  # for Qt's own buttons and file dialogs
            use_translator(lambda text, ours=ours: ours.translate("", text) or text)  # type: ignore[misc]
        else:
            QCoreApplication.removeTranslator(qts)
    if code == "en":
        use_translator(str)


@cache
def _translators(code: str) -> tuple[QTranslator, QTranslator]:
    ours, qts = QTranslator(), QTranslator()
    ours.load(str(files("lrviz.assets") / "translations" / f"{code}.qm"))
    qts.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return ours, qts
