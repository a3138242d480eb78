"""What this computer tells the room: nothing until its person takes part, and nothing again once they have moved on."""

import math
from dataclasses import replace

from net.evening.company import Company
from net.evening.items import MOST_PLAYERS, day_of
from net.evening.messages import Here, Standing
from net.evening.orders import clean_names
from net.evening.player import NoPlayerKey, player_identity
from net.evening.proofs import prove
from net.evening.today import Today
from net.types.environment import Outside
from net.types.evening import Attend
from net.types.reasons import Reason
from net.wire.identity import Identity
from net.wire.shapes import WIRE_SEATS

SETTLING_TIME = 10.0  # Until then a computer may not have seen the whole room.


class Voice:
    def __init__(self, env: Outside, today: Today, company: Company, link_key: bytes) -> None:
        self.is_on = False
        self.player: Identity | None = None
        self.problem: Reason | None = None
        self._env = env
        self._today = today
        self._company = company
        self._link_key = link_key
        self._attend: Attend | None = None
        self._proof = b""
        self._day = ""
        self._spoke_in = b""
        self._addresses: set[str] = set()
        self._settle_at = math.inf
        self._is_young = False

    @property
    def key(self) -> bytes:
        return self.player.key if self.player else b""

    @property
    def standing(self) -> Standing:
        if self._env.now() >= self._settle_at:
            has_travelled = not set(self._env.own_addresses()) <= set(self._today.ledger.about.addresses)
            return Standing.TRAVELLED if has_travelled else Standing.SETTLED
        return Standing.YOUNG if self._is_young else Standing.FOLLOWING

    def hear(self, attend: Attend) -> None:
        is_new = self._attend is None or attend.occasion != self._attend.occasion
        self._attend = replace(attend, names=clean_names(attend.names)[:WIRE_SEATS])
        if is_new:
            self.take_part()

    def take_part(self) -> None:
        self._speak_up()
        self._attend = self._attend or Attend(occasion=-1)
        self._day, self._addresses = day_of(self._env.date()), set(self._env.own_addresses())
        if self.player is None:
            try:
                self.player, self.problem = player_identity(self._env), None
                self._proof = prove(self.player, self._link_key)
            except NoPlayerKey as error:
                self.problem = error.reason

    def tick(self) -> None:
        """Taking part holds for one day on one network, and wherever this computer's evening is heard of."""
        fellows = self._company.of(self._today.ledger.id).values()
        self._is_young &= all(one.here.standing == Standing.YOUNG for one in fellows)
        if self._attend is None:
            return
        ledger = self._today.ledger
        is_harmless = not (self._attend.names or ledger.items)  # As a projector that was started before the Wi-Fi.
        has_moved = not self._addresses >= set(self._env.own_addresses())
        if has_moved and not (is_harmless or (fellows and ledger.id == self._spoke_in)):
            self.is_on, self._settle_at = False, math.inf
        elif has_moved or not self.is_on:
            self._speak_up()
            self._addresses |= set(self._env.own_addresses()) if fellows else set()
        self._spoke_in = ledger.id if self.is_on else self._spoke_in

    def heartbeat(self) -> Here:
        today, attend = self._today, self._attend
        if not (self.is_on and attend):
            return Here()
        ledger, evening = today.ledger, today.evening
        names = attend.names if self._day == day_of(self._env.date()) else ()
        latest = bytes.fromhex(evening.matches[-1].id) if evening.matches else b""
        here = Here(ledger.id, int(self.standing), len(evening.matches), latest)
        if tournament := today.tournament:
            entry = tournament.parties.get((self.key, ledger.about.party))
            names = entry.names if entry else ()
            seen = {player for one in self._company.of(ledger.id).values() for player in one.players}
            here = replace(
                here,
                charter=tournament.charter.data,
                players=sum(not person.withdrawn for person in evening.people),
                finished=int(evening.stage == "finished"),
                sees=b"".join(sorted(seen)[:MOST_PLAYERS]),
            )
        if not names:
            return here
        return replace(here, proof=self._proof, names=names, doing=attend.doing, table=attend.table, port=attend.port)

    def _speak_up(self) -> None:
        if not self.is_on:
            self._today.refresh()
            self.is_on, self._is_young = True, not self._today.ledger.items
            self._settle_at = self._env.now() + SETTLING_TIME * self._is_young
