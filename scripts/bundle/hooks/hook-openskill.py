"""Its compiled wheels import from C, where PyInstaller cannot see it, and keep their code in a module beside it."""

from importlib.metadata import files

from PyInstaller.utils.hooks import collect_submodules

_BESIDE = [file.name.partition(".")[0] for file in files("openskill") or () if "__mypyc" in file.name]

hiddenimports = [*collect_submodules("openskill"), *_BESIDE]
