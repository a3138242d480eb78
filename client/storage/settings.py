"""A player's preferences, kept in settings.json."""

import getpass
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from client.storage.json_file import UnreadableFile
from client.storage.stored_file import StoredFile
from client.text.catalogue import Phrase, first_spoken, tr, tr_context
from client.text.key_actions import ACTIONS
from client.text.keys import BINDABLE, RETIRED, Bindings, can_have, changed, conflicts
from core.bots.levels import LEVELS
from core.errors import InvalidNotation
from core.notation.options import read_options, write_options
from core.notation.values import quoted, read_flag, read_integer, read_list, read_mapping, read_name, read_text, require
from core.options import PRESETS, PRESETS_OF_VERSION_1, Options
from net.types.text import clean_name

_VERSION = 2
_IMPERSONAL_ACCOUNT = re.compile(
    r"(root|admin(istr\w+)?|админ\w*|(default)?user|usu[aá]rio|utilisateur|benutzer|пользователь|owner|guest|"
    r"pc|hp|dell|lenovo|asus|acer|pi|ubuntu|deck)\d*",
    re.IGNORECASE,
)


class Settings(NamedTuple):
    name: str = ""
    volume: int = 60  # Percent.
    muted: bool = False
    animation_speed: int = 100  # Percent.
    reduced_motion: bool = False
    full_screen: bool = False
    lessons_done: tuple[str, ...] = ()
    # What the player last chose in a lobby, which the next one opens with.
    rules: Options = PRESETS["party"]
    timer: int = 0
    routes: bool = True
    solo_bots: tuple[str, ...] = ("level1",)
    lan_bots: tuple[str, ...] = ()
    keys: Bindings = ()
    language: str = ""  # Such as "de" or "pt_BR". Empty for the system's.
    text_size: int = 100  # Percent.


class SettingsFile:
    """The settings and their file. `problem` is a notice for the player if the file could not be used."""

    def __init__(self, data_dir: Path) -> None:
        kind = tr_context("a kind of file", "settings")
        self._file = StoredFile(data_dir / "settings.json", kind, _VERSION, _read_settings)
        self.settings = self._last_saved = self._file.load() or Settings()
        self._unsaved: set[str] = set()
        self.problem = self._file.problem and " ".join((self._file.problem, tr("The standard settings are in use.")))
        if self.settings.language and not first_spoken([self.settings.language]):
            unknown = quoted(self.settings.language)
            self.problem = tr("The settings ask for the language {code}, which the game lacks.", code=unknown)

    def change(self, **changes: Any) -> str:
        """Apply and save. Returns a notice if they could not be saved."""
        self.settings = self.settings._replace(**changes)
        self._unsaved.update(changes)
        if not (problem := self._file.update(self._merged)):
            self._last_saved, self._unsaved = self.settings, set()
        return problem

    def _merged(self, saved: Settings | None) -> dict[str, object]:
        """Only what was changed here replaces what another copy of the game may have saved."""
        ours, before, saved = self.settings, dict(self._last_saved.keys), saved or self.settings
        keys = {action: key for action, key in saved.keys if action not in before or action in dict(ours.keys)}
        keys |= {action: key for action, key in ours.keys if before.get(action) != key}
        clash = any(conflicts(action, key, tuple(keys.items())) for action, key in keys.items())
        merged = saved._asdict() | {field: getattr(ours, field) for field in self._unsaved}
        return merged | {
            "rules": write_options(merged["rules"]),
            "keys": dict(ours.keys) if clash else keys,
            "lessons_done": list(dict.fromkeys(saved.lessons_done + ours.lessons_done)),
        }


def account_name() -> str:
    """The name of the user's account, or "" if it is not a person's."""
    try:
        account = getpass.getuser()
    except (OSError, KeyError, ImportError):
        return ""
    return "" if _IMPERSONAL_ACCOUNT.fullmatch(account) else clean_name(account.capitalize())


def _read_settings(given: dict[str, Any]) -> Settings:
    if given.keys().isdisjoint(Settings._fields) and given.keys() - {"version"}:
        raise UnreadableFile(Phrase("{file} is not a settings file"))
    settings = Settings(**{field: read(given[field], field) for field, read in _READERS.items() if field in given})
    if given.get("version", 1) == 1:  # A preset that was chosen then stays chosen.
        renewed = {old: PRESETS[name] for name, old in PRESETS_OF_VERSION_1.items()}
        return settings._replace(rules=renewed.get(settings.rules, settings.rules))
    return settings


def _read_keys(value: object, where: str) -> Bindings:
    named = read_mapping(value, where, read_text, read_text)
    given = {action: key.lower() for action, key in named.items()}
    for action, key in given.items():
        require(action in ACTIONS or action in RETIRED, where, f"has an unknown action, {quoted(action)}")
        require(can_have(action, key), where, f'needs the name of a key for "{action}", not {quoted(key)}')
    bindings = changed(given)
    for newer in ("mark", "browser"):  # Their keys were free in 1.1.0.
        if newer not in given and conflicts(newer, ACTIONS[newer].standard, bindings):
            free = [key for key in BINDABLE if not conflicts(newer, key, bindings)]
            bindings = tuple(sorted((*bindings, *((newer, key) for key in free[:1]))))
    for action, key in bindings:
        for other in conflicts(action, key, bindings):
            raise InvalidNotation(f'{where} gives the key "{key}" to both "{action}" and "{other.name}"')
    return bindings


_READERS: dict[str, Callable[[Any, str], Any]] = {
    **dict.fromkeys(("name", "language"), read_text),
    **dict.fromkeys(("muted", "reduced_motion", "full_screen", "routes"), read_flag),
    **dict.fromkeys(("solo_bots", "lan_bots"), partial(read_list, read_item=partial(read_name, names=LEVELS))),
    "volume": partial(read_integer, least=0, most=100),
    "animation_speed": partial(read_integer, least=25, most=400),
    "timer": partial(read_integer, least=0, most=86400),
    "text_size": partial(read_integer, least=100, most=150),
    "lessons_done": partial(read_list, read_item=read_text),
    "rules": read_options,
    "keys": _read_keys,
}
