"""Translation through gettext. A language is one file: assets/languages/CODE.po.

Pass a whole sentence as a literal, so that Babel can extract it, and its values by name:
`tr("{name} goes first", name=home)`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from assets.files import asset

ENGLISH = "en"
FOLDER = asset("languages")

_UNTRANSLATED = NullTranslations()
_chosen = ENGLISH, _UNTRANSLATED
_english_only = ContextVar("english_only", default=False)


class _Translated(str):
    source: str


def tr(text: str, /, **values: object) -> str:
    """`text` in the player's language, with its placeholders filled in."""
    return _filled(_catalogue().gettext(text), text, values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which also fills the placeholder {count}."""
    return _filled(_catalogue().ngettext(one, many, count), one if count == 1 else many, {"count": count, **values})


def tr_context(context: str, text: str, /, **values: object) -> str:
    """For English that has two meanings. Only translators see `context`."""
    return _filled(_catalogue().pgettext(context, text), text, values)


@dataclass(frozen=True)
class Phrase:
    """A sentence kept in a constant. Call it, with its values, to translate it when it is shown."""

    english: str

    def __call__(self, **values: object) -> str:
        return tr(self.english, **values)


def source_of(label: str) -> str:
    """The English that `label` was translated from. It names a control, the same in every language."""
    return label.source if isinstance(label, _Translated) else label


@contextmanager
def english() -> Iterator[None]:
    """Translates nothing on this thread meanwhile: for JSON output and command-line errors."""
    token = _english_only.set(True)
    try:
        yield
    finally:
        _english_only.reset(token)


def languages() -> list[str]:
    """The codes of all languages, English first."""
    return [ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po"))]


def language() -> str:
    """The code of the language in use. Whatever caches translated text must have this in its key."""
    return _chosen[0]


def set_language(code: str) -> None:
    """Switches to one of `languages()`."""
    global _chosen
    _chosen = code, _UNTRANSLATED if code == ENGLISH else _compiled(code)


def _compiled(code: str) -> NullTranslations:
    # Imported here, so that a start in English does not wait for Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (FOLDER / f"{code}.po").open(encoding="utf-8-sig") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _catalogue() -> NullTranslations:
    return _UNTRANSLATED if _english_only.get() else _chosen[1]


def _filled(translated: str, original: str, values: dict[str, object]) -> str:
    try:
        filled = _Translated(translated.format_map(values))
    except (LookupError, ValueError, AttributeError, TypeError):  # A translator's slip must not end a match.
        filled = _Translated(original.format_map(values))
    filled.source = original
    return filled
