"""Replaces PyInstaller's hook, which adds 35 MB of data on every locale. Compiling a .po file needs only its own."""

from babel import Locale
from PyInstaller.utils.hooks import collect_data_files

from client.text.catalogue import languages

_LOCALES = {"root", *(name for locale in map(Locale.parse, languages()) for name in (str(locale), locale.language))}

hiddenimports = ["babel.dates", "babel.localedata", "babel.numbers", "babel.plural"]  # The data is pickled.
_FILES = ["global.dat", "locale-data/LICENSE.unicode", *(f"locale-data/{code}.dat" for code in _LOCALES)]
datas = collect_data_files("babel", includes=_FILES)
