"""One file for each guest in an unfinished match or evening, so that their page outlasts a crash.

It is one for each guest and not for each match, so that there is only one count of how much of a pad is used.
"""

from functools import partial
from pathlib import Path
from typing import Any

from client.phones.codes import ALPHABET, Seal, Ticket
from client.phones.guest import BrowserGuest, KeptDraft, Sitting
from client.storage.stored_file import StoredFile
from core.notation.values import (
    read_flag,
    read_integer,
    read_list,
    read_mapping,
    read_name,
    read_object,
    read_text,
    require,
)
from core.state import ALL_HOMES
from net.types.text import clean_name

_VERSION = 1
_OWNER_ONLY = 0o600
_read_home = partial(read_name, names=ALL_HOMES)


class GuestFiles:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "phones"

    def guests_in(self, event_id: str) -> tuple[list[BrowserGuest], str]:
        """Those of a match or an evening, and a notice if a file cannot be used."""
        files = [self._file(path.stem) for path in sorted(self._folder.glob("*.json")) if "." not in path.stem]
        guests = [guest for file in files if (guest := file.load()) and event_id in (*guest.matches, guest.evening)]
        return guests, next((file.problem for file in files if file.problem), "")

    def save(self, guest: BrowserGuest) -> str:
        """Returns a notice if it could not."""
        if not guest.outlasts_the_game:
            return self.remove(guest)
        return self._file(guest.id).update(lambda _: _written(guest))

    def remove(self, guest: BrowserGuest) -> str:
        return self._file(guest.id).remove()

    def _file(self, guest_id: str) -> StoredFile[BrowserGuest]:
        path = self._folder / f"{guest_id}.json"
        return StoredFile(path, "phones", _VERSION, partial(_read, guest_id), _OWNER_ONLY)


def _written(guest: BrowserGuest) -> dict[str, object]:
    matches = {
        match_id: {
            "home": home,
            "seals": {holder: seal._asdict() for holder, seal in seals.items()},
            "draft": draft and draft._asdict(),
        }
        for match_id, (home, seals, draft) in guest.matches.items()
    }
    plain = ("name", "lent", "code", "token", "address", "key", "used", "port", "evening")
    tickets = [ticket._asdict() for ticket in guest.tickets]
    return {name: getattr(guest, name) for name in plain} | {"tickets": tickets, "matches": matches}


def _read(guest_id: str, given: dict[str, Any]) -> BrowserGuest:
    return BrowserGuest(
        guest_id,
        clean_name(read_text(given.get("name"), "name")),
        lent=read_flag(given.get("lent"), "lent"),
        tickets=read_list(given.get("tickets"), "tickets", _read_ticket),
        code=_read_secret(given.get("code"), "code"),
        token=_read_secret(given.get("token"), "token"),
        address=read_text(given.get("address"), "address"),
        key=_read_secret(given.get("key"), "key"),
        used=read_integer(given.get("used"), "used", 0),
        port=read_integer(given.get("port"), "port", 0, 65535),
        evening=read_text(given.get("evening", ""), "evening"),
        matches=read_mapping(given.get("matches"), "matches", read_text, _read_sitting),
    )


def _read_secret(value: object, where: str) -> str:
    require(set(text := read_text(value, where)) <= set(ALPHABET), where, "must be in base 32")
    return text


def _read_ticket(value: object, where: str) -> Ticket:
    given = read_object(value, where, Ticket._fields)
    return Ticket(*(_read_secret(given.get(name), f"{where}.{name}") for name in Ticket._fields))


def _read_sitting(value: object, where: str) -> Sitting:
    home, seals, draft = map(read_object(value, where, Sitting._fields).get, Sitting._fields)
    return Sitting(
        _read_home(home, f"{where}.home"),
        read_mapping(seals, f"{where}.seals", _read_home, _read_seal),
        None if draft is None else _read_draft(draft, f"{where}.draft"),
    )


def _read_seal(value: object, where: str) -> Seal:
    offset, digits = map(read_object(value, where, Seal._fields).get, Seal._fields)
    read_digit = partial(read_integer, least=0, most=7)
    return Seal(read_integer(offset, f"{where}.offset", 0), read_list(digits, f"{where}.digits", read_digit))


def _read_draft(value: object, where: str) -> KeptDraft:
    state_hash, steps, refuelling = map(read_object(value, where, KeptDraft._fields).get, KeptDraft._fields)
    return KeptDraft(
        read_text(state_hash, f"{where}.state_hash"),
        read_list(steps, f"{where}.steps", partial(read_list, read_item=lambda action, _: action)),
        None if refuelling is None else read_integer(refuelling, f"{where}.refuelling"),
    )
