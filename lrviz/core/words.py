"""Text for people, marked for translation. The window supplies the translator."""

from collections.abc import Callable

_language = "en"
_translate: Callable[[str], str] = str


def use_translator(code: str, translate: Callable[[str], str]) -> None:
    global _language, _translate
    _language, _translate = code, translate


def language() -> str:
    return _language


def tr(text: str, /, **values: object) -> str:
    """`text` in the user's language, with `values` put in its {placeholders}."""
    translated = _translate(text)
    return translated.format(**values) if values else translated


def later(text: str, /) -> str:
    """Mark `text`, in a table built at import, for a `tr` call at the time it is shown."""
    return text


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and the remedy."""
