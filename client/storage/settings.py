"""A player's preferences, kept in settings.json."""

import getpass
import re
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from client.storage.json_file import UnreadableFile
from client.storage.stored_file import StoredFile
from client.text.catalogue import Phrase, first_spoken, tr, tr_context
from client.text.key_actions import ACTIONS
from client.text.keys import Bindings, can_have, conflicts
from core.bots.levels import LEVELS
from core.errors import InvalidNotation
from core.notation.options import read_options, write_options
from core.notation.values import quoted, read_list, read_name
from core.options import PRESETS, Options
from net.types.text import clean_name

_VERSION = 1
_RANGES = {"volume": (0, 100), "animation_speed": (25, 400), "timer": (0, 86400), "text_size": (100, 150)}
_EXPECTED = {
    str: Phrase('{file} needs text for "{key}", not {value}'),
    int: Phrase('{file} needs a whole number for "{key}", not {value}'),
    bool: Phrase('{file} needs true or false for "{key}", not {value}'),
    tuple: Phrase('{file} needs a list of names for "{key}", not {value}'),
}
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
        self._file = StoredFile(data_dir / "settings.json", _VERSION)
        self.settings = self._file.load(tr_context("a kind of file", "settings"), _settings_from) or Settings()
        self.problem = self._file.problem and " ".join((self._file.problem, tr("The standard settings are in use.")))
        if self.settings.language and not first_spoken([self.settings.language]):
            unknown = quoted(self.settings.language)
            self.problem = tr("The settings ask for the language {code}, which the game lacks.", code=unknown)

    def change(self, **changes: Any) -> str:
        """Apply and save. Returns a notice if they could not be saved."""
        self.settings = self.settings._replace(**changes)
        written = {"rules": write_options(self.settings.rules), "keys": dict(self.settings.keys)}
        return self._file.save(self.settings._asdict() | written)


def account_name() -> str:
    """The name of the user's account, or "" if it is not a person's."""
    try:
        account = getpass.getuser()
    except (OSError, KeyError, ImportError):
        return ""
    return "" if _IMPERSONAL_ACCOUNT.fullmatch(account) else clean_name(account.capitalize())


def _settings_from(given: dict[str, Any]) -> Settings:
    if given.keys().isdisjoint(Settings._fields) and given.keys() - {"version"}:
        raise UnreadableFile(Phrase("{file} is not a settings file"))
    try:
        given = given | _lobby_choices(given) | {"keys": _bindings_from(given.get("keys", {}))}
    except InvalidNotation as error:
        raise UnreadableFile(Phrase("{file} cannot be used: {cause}"), cause=error) from None
    chosen: dict[str, Any] = {}
    for key, standard in Settings()._asdict().items():
        value: Any = given.get(key, standard)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = tuple(value)
        if type(value) is not type(standard):
            raise UnreadableFile(_EXPECTED[type(standard)], key=key, value=quoted(value))
        if key in _RANGES and not _RANGES[key][0] <= value <= _RANGES[key][1]:
            cause = Phrase('{file} needs "{key}" from {low} to {high}, not {value}')
            raise UnreadableFile(cause, key=key, low=_RANGES[key][0], high=_RANGES[key][1], value=quoted(value))
        chosen[key] = value
    return Settings(**chosen)


def _bindings_from(given: object) -> Bindings:
    if not isinstance(given, dict):
        cause = Phrase('{file} needs actions with their keys for "keys", not {value}')
        raise UnreadableFile(cause, value=quoted(given))
    for action, key in given.items():
        if action not in ACTIONS:
            raise UnreadableFile(Phrase("{file} has a key for an unknown action, {value}"), value=quoted(action))
        if not isinstance(key, str) or not can_have(action, key.lower()):
            cause = Phrase('{file} needs the name of a key for "{action}", not {value}')
            raise UnreadableFile(cause, action=action, value=quoted(key))
    pairs = ((action, key.lower()) for action, key in given.items())
    bindings = tuple(sorted(pair for pair in pairs if pair[1] != ACTIONS[pair[0]].standard))
    for action, key in bindings:
        for other in conflicts(action, key, bindings):
            cause = Phrase('{file} gives the key "{key}" to both "{action}" and "{other}"')
            raise UnreadableFile(cause, key=key, action=action, other=other.name)
    return bindings


def _lobby_choices(given: dict[str, Any]) -> dict[str, Any]:
    read_level = partial(read_name, names=LEVELS)
    bots: dict[str, Any] = {
        key: read_list(given[key], key, read_level) for key in ("solo_bots", "lan_bots") if key in given
    }
    return {**bots, "rules": read_options(given["rules"], "rules")} if "rules" in given else bots
