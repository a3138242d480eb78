"""Translation through gettext. A language is one file: assets/languages/CODE.po.

Pass a whole sentence as a literal, so that Babel can extract it, and its values by name:
`tr("{name} goes first", name=home)`.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from assets.files import asset

ENGLISH = "en"
FOLDER = asset("languages")

_UNTRANSLATED = NullTranslations()
_chosen = ENGLISH, _UNTRANSLATED
_for_now: ContextVar[tuple[str, NullTranslations] | None] = ContextVar("for_now", default=None)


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
def speaking(code: str) -> Iterator[None]:
    """Uses one of `languages()` meanwhile, on this thread alone."""
    token = _for_now.set(_loaded(code))
    try:
        yield
    finally:
        _for_now.reset(token)


def english() -> AbstractContextManager[None]:
    """For JSON output and command-line errors."""
    return speaking(ENGLISH)


def languages() -> list[str]:
    """The codes of all languages, English first."""
    return [ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po"))]


def first_spoken(wishes: Iterable[str]) -> str | None:
    """The code for the first wish, such as "de_AT.UTF-8" or "zh-Hans", that the game can meet."""
    codes = {code.lower(): code for code in languages()}
    for wish in wishes:
        spoken, *rest = re.split(r"[-_.@]", wish.strip().lower())
        akin = [code for name, code in codes.items() if name.split("_")[0] == spoken]
        if akin:
            return next((code for code in akin if code.lower().split("_")[-1] in rest), akin[0])
    return None


@lru_cache
def own_name(code: str) -> str:
    """What a language's speakers call it."""
    from babel import Locale

    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]


def language() -> str:
    """The code of the language in use. Whatever caches translated text must have this in its key."""
    return (_for_now.get() or _chosen)[0]


def set_language(code: str) -> None:
    """Switches to one of `languages()`."""
    global _chosen
    _chosen = _loaded(code)


def _loaded(code: str) -> tuple[str, NullTranslations]:
    path = FOLDER / f"{code}.po"
    return code, _UNTRANSLATED if code == ENGLISH else _compiled(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _compiled(path: Path, changed_at: int) -> NullTranslations:
    # Imported here, so that a start in English does not wait for Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with path.open(encoding="utf-8-sig") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _catalogue() -> NullTranslations:
    return (_for_now.get() or _chosen)[1]


def _filled(translated: str, original: str, values: dict[str, object]) -> str:
    try:
        filled = _Translated(translated.format_map(values))
    except (LookupError, ValueError, AttributeError, TypeError):  # A translator's slip must not end a match.
        filled = _Translated(original.format_map(values))
    filled.source = original
    return filled
