"""Starts or updates the file of a language: `python -m scripts.languages CODE`, such as de or pt_BR.

With no code it updates every language. Translations are kept, and new sentences are added empty.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import PoFileError, read_po, write_po

from scripts.checkout.common import ROOT

_FUNCTIONS: dict[str, Any] = {"tr": None, "Phrase": None, "tr_plural": (1, 2), "tr_context": ((1, "c"), 2)}
# In a JSON file under assets/, the text of these fields is shown to players.
_WORDY_FIELDS = {"title", "moral", "advice", "say", "why"}


def extract() -> Catalog:
    """Every sentence of the window, untranslated."""
    template = Catalog(project="Cosmic Conquest")
    for file, _, message, _, context in extract_from_dir(ROOT / "client", keywords=_FUNCTIONS):
        template.add(message, locations=[(f"client/{Path(file).as_posix()}", 0)], context=context)
    for path in sorted((ROOT / "assets").rglob("*.json")):
        for text in _wordy_fields(json.loads(path.read_bytes())):
            template.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return template


def update(path: Path, template: Catalog) -> Catalog:
    """Writes the language's file anew, with the sentences of `template`."""
    catalog = Catalog(Locale.parse(path.stem), project=template.project, header_comment="", fuzzy=False)
    if path.exists():
        with path.open(encoding="utf-8-sig") as file:
            catalog = read_po(file, abort_invalid=True)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as output:
        write_po(output, catalog, width=120, include_lineno=False)
    return catalog


def _wordy_fields(value: object) -> Iterator[str]:
    fields = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in fields:
        yield from [inner] if key in _WORDY_FIELDS and isinstance(inner, str) else _wordy_fields(inner)


def _main(codes: list[str]) -> None:
    folder, template = ROOT / "assets" / "languages", extract()
    for code in codes or sorted(path.stem for path in folder.glob("*.po")):
        path = folder / f"{code}.po"
        try:
            catalog = update(path, template)
        except (ValueError, UnknownLocaleError, PoFileError) as error:
            sys.exit(f"{path.name} must be a UTF-8 .po file, named like de.po or pt_BR.po: {error}")
        left = sum(message.fuzzy or not all(message.string or [""]) for message in catalog if message.id)
        print(f"{path.relative_to(ROOT)}: {left} of {len(catalog)} sentences to translate")


if __name__ == "__main__":
    _main(sys.argv[1:])
