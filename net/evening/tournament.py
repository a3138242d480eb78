"""An organised evening as its items make it: who entered, what was ordered, the rounds, and the matches that count."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from core.setup import most_seats
from net.evening.items import MOST_PLAYERS, Charter, Item, SignedAct, acts_of, player_id, terms_of
from net.evening.ranking import Entrant, Played, matches_of, once_each
from net.wire.codec import digest
from net.wire.shapes import WIRE_SEATS

_MOST_FINALS = 8  # One is drawn again if its players have gone.


class Entry(NamedTuple):
    key: bytes
    name: str
    party: bytes  # The same for all at one computer.
    left: bool


class Seating(NamedTuple):
    """One table of a draw."""

    round: int
    number: int
    players: list[bytes]  # After all moves.
    admitted: set[bytes]  # All who were ever seated there, since a match may have begun before a move was heard of.


class Tournament:
    def __init__(self, charter: Charter, items: Collection[Item]) -> None:
        self.charter, self.plan = charter, charter.plan
        self.entries: dict[bytes, Entry] = {}
        self.parties: dict[tuple[bytes, bytes], SignedAct] = {}  # The last entry, by key and party.
        self.orders: list[tuple[SignedAct, str]] = []  # Those that are valid, each with its author's name.
        self.deputy: Entry | None = None
        self.tables: dict[str, Seating] = {}  # By id, also those of a draw that lost to another.
        self.rounds: list[list[str]] = []  # The ids of the tables in force.
        self.matches: list[Played] = []
        self._first_names: dict[bytes, str] = {}  # By the id that a later name would give.
        acts = acts_of(charter.id, items)
        self._enter([act for act in acts if act.deed == "enter" and not act.is_rename])
        self._rename([act for act in acts if act.is_rename])
        self._take_orders([act for act in acts if act.deed != "enter"])
        self.withdrawn = self._in_force("withdraw", "readmit")
        self.paused_by = self._in_force("pause", "resume").get(b"", "")
        self._struck = self._in_force("strike", "restore")
        matches = matches_of(items)
        # A table has one result, so a match counts whole unless all its people went on to a continuation.
        standing = {match.outcome.match for match in once_each(matches)}
        matches = [match for match in matches if match.outcome.match in standing]
        self._play([act for act in acts if act.deed == "round"], matches)

    @property
    def has_champion(self) -> bool:
        return any(match.final and not match.struck_by for match in self.matches)

    @property
    def is_finished(self) -> bool:
        return self.has_champion or self.last_order("finish") is not None

    @property
    def can_draw(self) -> bool:
        return not self.is_finished and len(self.rounds) < self.plan.rounds + _MOST_FINALS

    def last_order(self, deed: str) -> SignedAct | None:
        return next((act for act, _ in reversed(self.orders) if act.deed == deed), None)

    def is_in(self, player: bytes) -> bool:
        return player in self.entries and not self.entries[player].left and player not in self.withdrawn

    def author(self, key: bytes) -> str:
        """Empty unless that computer may give orders."""
        if key == self.charter.key:
            return self.charter.organiser
        return self.deputy.name if self.deputy and key == self.deputy.key else ""

    def entered_as(self, key: bytes, name: str) -> str:
        """A player keeps the id of the name that they entered under."""
        return self._first_names.get(player_id(key, name), name)

    def table_id(self, number: int, players: Collection[bytes]) -> str:
        """Two computers that draw the same table give it the same id."""
        return digest("table", self.charter.id, number, sorted(players), size=8).hex()

    def _enter(self, acts: list[SignedAct]) -> None:
        self.parties = {(act.key, act.subject): act for act in acts}
        for act in (*acts, *self.parties.values()):
            left = self.parties[act.key, act.subject] is not act
            for name in act.names:
                self.entries[player_id(act.key, name)] = Entry(act.key, name, act.key + act.subject, left)

    def _rename(self, acts: list[SignedAct]) -> None:
        for act in acts:
            first, [new] = self.entered_as(act.key, act.text), act.names
            player, namesake = player_id(act.key, first), player_id(act.key, self.entered_as(act.key, new))
            if player in self.entries and (namesake == player or namesake not in self.entries):
                self._first_names[player_id(act.key, new)] = first
                self.entries[player] = self.entries[player]._replace(name=new)

    def _take_orders(self, acts: list[SignedAct]) -> None:
        for act in acts:
            if (author := self.author(act.key)) and (act.deed != "deputy" or act.key == self.charter.key):
                self.orders.append((act, author))
                if act.deed == "deputy":
                    self.deputy = self.entries.get(act.subject)

    def _in_force(self, deed: str, undoing: str) -> dict[bytes, str]:
        """The author for each subject of that deed, unless it was undone later."""
        last = {act.subject: (act, author) for act, author in self.orders if act.deed in (deed, undoing)}
        return {subject: author for subject, (act, author) in last.items() if act.deed == deed}

    def _play(self, draws: list[SignedAct], matches: list[Played]) -> None:
        terms = terms_of(self.plan.options, self.plan.timer, self.plan.switches)
        ordered = {act.id for act, _ in self.orders}
        for number in range(1, self.plan.rounds + _MOST_FINALS + 1):
            rivals = [act for act in draws if act.number == number and self._is_sound(act, act.id in ordered)]
            if not rivals or self.has_champion:
                return
            tables = {act.id: self._seat(act) for act in rivals}
            self._count(number, [match for match in matches if match.outcome.terms == terms])
            played = Counter(match.outcome.table for match in self.matches if not match.struck_by)
            merits = [
                (sum(played[one] for one in tables[act.id]), act.id in ordered, sum(map(len, act.tables)), act.id)
                for act in rivals
            ]
            best = max(merits)[-1]
            self.rounds.append(self._seat(next(act for act in rivals if act.id == best)))

    def _is_sound(self, draw: SignedAct, is_ordered: bool) -> bool:
        """Any player's computer may draw a round, so that none depends on the organiser's. It cannot run ahead."""
        players = [player for table in draw.tables for player in table]
        fits = all(2 <= len(table) <= most_seats(self.plan.options) for table in draw.tables)
        is_final = draw.number > self.plan.rounds
        if not (fits and 0 < len(set(players)) == len(players) <= MOST_PLAYERS) or (is_final and draw.tables[1:]):
            return False
        if not self.entries.keys() >= set(players):
            return False
        if is_ordered:
            return True
        if draw.number == 1:
            is_due = 0 < self.plan.players <= len(players) + 1  # One may have found no table.
        else:
            is_due = max((match.round for match in self.matches), default=0) >= draw.number - 2
        return is_due and (draw.key == self.charter.key or any(one.key == draw.key for one in self.entries.values()))

    def _seat(self, draw: SignedAct) -> list[str]:
        tables = {
            self.table_id(draw.number, players): Seating(draw.number, number, list(players), set(players))
            for number, players in enumerate(draw.tables, 1)
        }
        for move in (act for act, _ in self.orders if act.deed == "move" and act.text in tables):
            for player in (player for party in move.tables for player in party if player in self.entries):
                for seating in tables.values():
                    seating.players[:] = [other for other in seating.players if other != player]
                tables[move.text].players.append(player)
                tables[move.text].admitted.add(player)
        self.tables |= tables
        return list(tables)

    def _count(self, number: int, matches: list[Played]) -> None:
        """Each player's first match of the round counts, and only the first final."""
        scored: set[bytes] = set()
        for match in matches:
            seating = self.tables.get(match.outcome.table)
            if seating is None or seating.round != number or self.has_champion:
                continue
            found = (self._as_admitted(one, match, seating.admitted - scored) for one in match.entrants)
            entrants = tuple({one.player: one for one in found if one}.values())
            if len(entrants) > 1:
                struck_by = self._struck.get(match.outcome.match, "")
                scored.update(one.player for one in entrants if not struck_by)
                final = number > self.plan.rounds
                self.matches.append(match._replace(entrants=entrants, round=number, final=final, struck_by=struck_by))

    def _as_admitted(self, entrant: Entrant, match: Played, admitted: set[bytes]) -> Entrant | None:
        """Someone who really is called Sam 2 looks like a second Sam, at a table with a Sam."""
        has_namesake = sum(other.name == entrant.name for other in match.entrants) > 1
        numbered = [f"{entrant.name} {number}" for number in range(2, WIRE_SEATS + 1) if has_namesake]
        for name in (entrant.name, *numbered):
            if (player := player_id(entrant.key, self.entered_as(entrant.key, name))) in admitted:
                return entrant._replace(player=player, name=self.entries[player].name)
        return None
