"""Switching the language of every string."""

from functools import cache, partial
from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from lrviz.core.words import use_translator

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}


def system_language() -> str:
    return "zh_CN" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"


def use_language(code: str) -> None:
    for other in LANGUAGES:
        QCoreApplication.removeTranslator(_qt_translator(other))
    if code != "en":
        QCoreApplication.installTranslator(_qt_translator(code))  # for Qt's own dialogs
    use_translator(code, str if code == "en" else partial(_translate, _catalogue(code)))


def _translate(catalogue: QTranslator, text: str) -> str:
    return catalogue.translate("", text) or text


@cache
def _catalogue(code: str) -> QTranslator:
    return _loaded(f"app_{code}", str(files("lrviz.assets") / "translations"))


@cache
def _qt_translator(code: str) -> QTranslator:
    return _loaded(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))


def _loaded(name: str, folder: str) -> QTranslator:
    translator = QTranslator()
    translator.load(name, folder)
    return translator
