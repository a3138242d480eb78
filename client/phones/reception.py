"""Answers the browsers, on the web server's thread: who is asking, and what they may have."""

import json
import logging
import re
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from client.phones.codes import Ticket, is_same
from client.phones.files import page_file
from client.phones.guest import BrowserGuest
from client.phones.pacing import give_way
from client.phones.page_commands import PageCommand, read_command
from client.phones.page_words import page_words
from client.phones.roster import Roster
from client.phones.seated import Seated
from client.phones.status import Surroundings
from client.phones.watchers import Gallery, open_tables
from client.text.catalogue import Phrase, first_spoken, language, speaking
from net.types.web import Answer, Ask, Refused

_MOST_WATCHERS = 200
_TOKEN = re.compile("[0-9a-f]{32}")
_REFUSALS = {
    "unknown": (404, "unknown", Phrase("This code is not in use. Ask for a new one at the computer that showed it.")),
    "claimed": (409, "claimed", Phrase("Another browser has this seat. Ask for a new code at the computer.")),
    "moved": (403, "moved", Phrase("This phone has a new network address. Ask for a new code at the computer.")),
    "foreign": (403, "forbidden", Phrase("Open the address exactly as the computer shows it.")),
    "too fast": (429, "busy", Phrase("Too many requests. Wait a moment.")),
    "too long": (413, "bad", Phrase("The request was too long, or took too long to arrive.")),
    "bad": (400, "bad", Phrase("The game did not understand that request. Reload the page.")),
    "failed": (503, "busy", Phrase("Something went wrong at the computer. Trying again…")),
}
_first_spoken = lru_cache(maxsize=32)(first_spoken)  # It lists a folder.
_log = logging.getLogger(__name__)


@dataclass
class _Watcher:
    ticket: Ticket
    table: str = ""


class Reception:
    def __init__(self, roster: Roster, data_dir: Path, clock: Callable[[], float], unattended: bool) -> None:
        self.around = Surroundings()  # The owner sets this and the next.
        self.watch_ticket: Ticket | None = None
        self.reached = False
        self.seated: dict[str, Seated] = {}  # A new one for each change, since the owner reads it.
        self._roster = roster
        self._data_dir = data_dir
        self._clock = clock
        self._unattended = unattended
        self._watchers: dict[str, _Watcher] = {}  # By token, the longest silent first.
        self._galleries: dict[tuple[str, str], Gallery] = {}  # By table and language.
        self._seen: object = None
        self._failed: set[str] = set()
        self._working = threading.Lock()
        self._is_closed = False

    def close(self) -> None:
        """For the owner's thread. The server's runs on for a moment, and must not save a guest again."""
        with self._working:
            self._is_closed = True
            for seated in self.seated.values():
                seated.forget_ended()

    def tick(self) -> bool:
        give_way()
        with self._working:
            return not self._is_closed and self._tick()

    def refusal(self, why: Refused, languages: tuple[str, ...]) -> Answer:
        with speaking(_language_for(languages)):
            return _refusal(why)

    def answer(self, ask: Ask) -> Answer | None:
        give_way()
        self.reached |= not ask.from_here
        if not ask.path.startswith("/api/") and (file := page_file(ask.path)):
            return file
        with speaking(_language_for(ask.languages)), self._working:
            try:
                return _refusal("failed") if self._is_closed else self._answer(ask)
            except Exception:
                self._report(ask.path)
                return _refusal("failed")

    def _tick(self) -> bool:
        around, guests = self.around, self._roster.guests
        self._seat(guests)
        tables = open_tables(around) if self._watchers else {}
        self._galleries = {key: one for key, one in self._galleries.items() if not key[0] or key[0] in tables}
        before, self._seen = self._seen, (tables, around.evening, self.watch_ticket, guests)
        return any([before != self._seen, *map(self._follow, self.seated.values())])

    def _seat(self, guests: Mapping[str, BrowserGuest]) -> None:
        if guests.keys() != self.seated.keys():
            self.seated = {
                one: self.seated.get(one) or Seated(guest, self._roster, self._data_dir, unattended=self._unattended)
                for one, guest in guests.items()
            }

    def _follow(self, seated: Seated) -> bool:
        give_way()
        with speaking(seated.language):
            try:
                seated.follow(self.around, self._clock())
                return seated.has_news()
            except Exception:  # One seat's fault must not stop the others.
                self._report(seated.guest.id)
                return False

    def _report(self, what: str) -> None:
        if what not in self._failed:
            self._failed.add(what)
            _log.exception("a browser's seat failed")

    def _answer(self, ask: Ask) -> Answer | None:
        match ask.method, ask.path:
            case "GET" | "HEAD", "/api/words":
                return _json({"language": language().replace("_", "-"), "direction": "ltr", "words": page_words()})
            case "POST", "/api/claim" if _TOKEN.fullmatch(ask.token) and (claim := read_command(ask.body, "claim")):
                return self._claim(ask, claim.text)
            case "GET", "/api/view":
                return self._view(ask, None)
            case "POST", "/api/do" if command := read_command(ask.body):
                return self._view(ask, command)
        return _refusal("bad" if ask.method == "POST" else "unknown")

    def _claim(self, ask: Ask, code: str) -> Answer:
        if (ticket := self.watch_ticket) and is_same(code, ticket.code):
            self._watchers.setdefault(ask.token, _Watcher(ticket)).ticket = ticket
            if len(self._watchers) > _MOST_WATCHERS:
                del self._watchers[next(iter(self._watchers))]
            return _json({})
        for guest in self._roster.guests.values():
            if is_same(code, guest.code) and guest.token:
                return _json({}) if is_same(ask.token, guest.token) else _refusal("claimed")
            if ticket := next((ticket for ticket in guest.tickets if is_same(code, ticket.code)), None):
                matches = {one: sitting._replace(seals={}) for one, sitting in guest.matches.items()}
                browser = {"code": code, "token": ask.token, "address": ask.address, "key": ticket.key, "used": 0}
                self._roster.change(guest.id, tickets=(), matches=matches, **browser)
                self._roster.save(guest.id)
                self.reached |= not guest.lent
                return _json({})
        return _refusal("unknown")

    def _view(self, ask: Ask, command: PageCommand | None) -> Answer | None:
        guests = self._roster.guests
        guest = next((guest for guest in guests.values() if is_same(ask.token, guest.token)), None)
        if not guest:
            return self._watchers_view(ask, command)
        if ask.address != guest.address:  # A token crosses the Wi-Fi in the clear.
            return _refusal("moved")
        self._seat(guests)
        seated, now = self.seated[guest.id], self._clock()
        seated.language, self.reached = language(), self.reached or not guest.lent
        seated.follow(self.around, now)
        if command:
            seated.obey(command)
            if not (seated.guest.token and guest.id in self._roster.guests):
                return _refusal("unknown")
        give_way()
        seated.refresh()
        give_way()
        is_news = command or ask.version != seated.versions.version
        return Answer(200, seated.versions.written(seated.page)) if is_news else None

    def _watchers_view(self, ask: Ask, command: PageCommand | None) -> Answer | None:
        watcher = self._watchers.pop(ask.token, None)
        if not watcher or watcher.ticket != self.watch_ticket:
            return _refusal("unknown")
        self._watchers[ask.token], tables = watcher, open_tables(self.around)
        wishes = (command.text if command else "", watcher.table, *tables)
        watcher.table = next((table for table in wishes if table in tables), "")
        gallery = self._galleries.setdefault((watcher.table, language()), Gallery(watcher.table))
        gallery.refresh(self.around, self._clock())
        is_news = command or ask.version != gallery.versions.version
        return Answer(200, gallery.versions.written(gallery.page)) if is_news else None


def _language_for(wishes: tuple[str, ...]) -> str:
    return _first_spoken(wishes) or language()


def _json(body: object, status: int = 200) -> Answer:
    return Answer(status, json.dumps(body).encode())


def _refusal(why: str) -> Answer:
    status, error, text = _REFUSALS[why]
    return _json({"error": error, "text": text()}, status)
