"""Replaces PyInstaller's hook, which adds 35 MB of data on every locale. Compiling a .po file needs only its own."""

from babel import Locale
from PyInstaller.utils.hooks import collect_data_files

from client.text.catalogue import languages

_PARTS = [str(Locale.parse(code)).split("_") for code in languages()]  # zh_Hans_CN builds on zh_Hans, and that on zh.
_LOCALES = {"root", *("_".join(parts[: count + 1]) for parts in _PARTS for count in range(len(parts)))}

hiddenimports = ["babel.dates", "babel.localedata", "babel.numbers", "babel.plural"]  # The data is pickled.
_FILES = ["global.dat", "locale-data/LICENSE.unicode", *(f"locale-data/{code}.dat" for code in _LOCALES)]
datas = collect_data_files("babel", includes=_FILES)
