"""The stage of the peer that opened the lobby and keeps its draft."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.options import Options
from core.state import HOMES
from net.lan.adverts import PROTOCOL, GameAdvert
from net.links.link import Link
from net.links.station import Station
from net.links.switchboard import least_missed
from net.lobby.lobby import Lobby
from net.lobby.seating import Seating
from net.log.genesis import LONGEST_TIMER, Genesis, clean_game_name
from net.match.match import MOST_SPECTATORS, begin_match
from net.table import LobbyPlan
from net.text import LONGEST_CHAT, LONGEST_NAME, clean_chat
from net.views import Human
from net.wire.frames import frame
from net.wire.identity import lock_from
from net.wire.shapes import as_bytes, as_list, as_text, as_word, expect

_MOST_UNSEATED = MOST_SPECTATORS + len(HOMES)


class Opener(Lobby):
    def __init__(self, station: Station, plan: LobbyPlan, bots: Mapping[str, str]) -> None:
        super().__init__(station)
        self._plan = plan
        self._key = station.credentials.identity.key
        self._options = plan.start.options if plan.start else plan.options
        self._timer = min(max(plan.timer, 0), LONGEST_TIMER)
        self._seating = Seating(plan.start, plan.most_seats)
        self._readied: dict[bytes, bytes | None] = {}  # The draft that each guest is ready for.
        self._removed: set[str] = set()
        self._passwords_set = 0
        self._announced = b""
        self._seating.sit(self._key, plan.humans[: self._seating.most_seats] or [Human("")])
        for home, level in (*bots.items(), *zip(self._seating.free_homes(), plan.bots, strict=False)):
            self._seating.set_bot(home, level)
        self._redraft()

    def sit(self, humans: Sequence[Human]) -> None:
        if self._seating.sit(self._key, humans):
            super().sit(humans)
            self._redraft()

    def set_rules(self, options: Options, timer: int) -> None:
        self._options = self._options if self._plan.start else options
        self._timer = min(max(timer, 0), LONGEST_TIMER)
        self._redraft()

    def set_password(self, password: str) -> None:
        credentials = self._station.credentials
        lock = lock_from(password, credentials.lobby)
        self._passwords_set += lock != credentials.lock
        credentials.lock = lock

    def set_bot(self, home: str, level: str) -> None:
        self._seating.set_bot(home, level)
        self._redraft()

    def remove(self, home: str) -> None:
        key = self._seating.key_at(home)
        if key is None:
            self._seating.remove_bot(home)
            self._redraft()
        elif link := self._board.links.get(key):
            self._removed.add(link.wire.host)
            self._board.close(link, "removed")

    def say(self, text: str) -> None:
        if self._station.may_chat():
            self._pass_on(self._key, text)

    def answers_calls(self) -> bool:
        return True

    def vouches_for(self, key: bytes) -> bool:
        return key in self._seating.people

    def refusal(self, key: bytes, host: str) -> str | None:
        return "removed" if host in self._removed and not self.vouches_for(key) else None

    def linked(self, link: Link) -> None:
        link.send(self._announced)
        unseated = [other for key, other in self._board.links.items() if key not in self._seating.people]
        if len(unseated) > _MOST_UNSEATED:
            self._board.close(least_missed(unseated), "crowded")

    def parted(self, link: Link, bye: str | None) -> None:
        self._readied.pop(link.key, None)
        if self._seating.people.pop(link.key, None):
            self._redraft()

    def heard(self, link: Link, kind: str, fields: list[Any]) -> None:
        seated = link.key in self._seating.people
        if kind == "join":
            humans = [_read_human(item) for item in as_list(as_list(fields, 1)[0], most=len(HOMES))]
            if self._seating.sit(link.key, humans):
                self._redraft()
            elif not seated:
                self._board.close(link, "full")
        elif kind == "ready":
            (draft,) = as_list(fields, 1)
            self._readied[link.key] = None if draft is None else as_bytes(draft, 32)
        elif kind == "say":
            text = as_text(as_list(fields, 2)[1], LONGEST_CHAT)
            if seated and self._station.chat.allows(link.key, self._station.world.now()):
                self._pass_on(link.key, text)
        else:
            expect(kind == "have", "the frame is of an unknown type")

    def tick(self) -> None:
        if not self._station.networked or self._draft is None:
            return
        draft, locked = self._draft, bool(self._station.credentials.lock)
        homes = tuple(chair.home for chair in draft.chairs if not (chair.bot and draft.start))
        seats = (homes, self._seating.most_seats, draft.options.changed())
        advert = GameAdvert(
            PROTOCOL, draft.lobby, self._key, draft.game, *seats, "lobby", 0, locked, (), self._board.port
        )
        self._station.world.advertise(advert)

    def settle(self) -> bool:
        assert self._draft
        draft = self._draft
        self._readied[self._key] = draft.id if self._wants_ready else None
        self._ready_peers = [peer for peer, key in enumerate(draft.roster) if self._readied.get(key) == draft.id]
        wanted = min(max(self._plan.least_seats, 2), self._seating.most_seats)
        if len(self._ready_peers) == len(draft.roster) and len(draft.chairs) >= wanted:
            begin_match(self._station, draft)
            return self._board.stage.settle()
        lock = [self._passwords_set, int(bool(self._station.credentials.lock))]
        announcement = frame("lobby", draft.value, self._ready_peers, lock)
        if announcement != self._announced:
            self._announced = announcement
            self._board.broadcast(announcement)
        return True

    def leave(self) -> None:
        self._board.close_all("closed")

    def _redraft(self) -> None:
        plan, lobby = self._plan, self._station.credentials.lobby
        rules = (self._options, self._timer, plan.spectators, plan.start)
        game = clean_game_name(plan.game) or "Cosmic Conquest"
        self._adopt(Genesis(lobby, game, *rules, tuple(self._seating.people), self._seating.chairs()))

    def _pass_on(self, key: bytes, text: str) -> None:
        speaker = self._seating.people[key][0]
        self._station.chat.add(speaker.name, text, speaker.home)
        self._board.broadcast(frame("say", speaker.name, clean_chat(text)))


def _read_human(value: Any) -> Human:
    name, home = as_list(value, 2)
    return Human(as_text(name, LONGEST_NAME), None if home is None else as_word(home, HOMES))
