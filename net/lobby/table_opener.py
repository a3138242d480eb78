"""The state of the peer that keeps the lobby of an evening's table. It decides nothing: the reservation does."""

from net.context import CarriedOver, PeerContext
from net.evening.proofs import proved_key
from net.evening.tables import bots_for
from net.links.link import Link
from net.lobby import reserved
from net.lobby.opener import Opener
from net.log.genesis import STAND_IN, Genesis
from net.types.requests import LobbyPlan, Request, Reservation, Say, ServeSeats, SetReady, Sit
from net.types.snapshots import Human
from net.wire.messages import Message, NoSeat, SeatWishes, SideWish, TakeSeat, Ticket


class TableOpener(Opener):
    def __init__(self, context: PeerContext, plan: LobbyPlan, carried: CarriedOver, computer: bytes) -> None:
        """`computer` is this one's player key."""
        self._computers = {context.credentials.identity.key: computer}  # By link key.
        super().__init__(context, plan, carried)

    def on_request(self, request: Request) -> None:
        match request:
            case Sit(humans):
                super().on_request(Sit(tuple(self._people_of(self._key, humans))))
            case Reservation():
                self._seat_again()
                self._redraft()
            case SetReady() | Say() | ServeSeats():
                super().on_request(request)

    def on_unlinked(self, link: Link, bye: str | None) -> None:
        self._computers.pop(link.key, None)
        super().on_unlinked(link, bye)

    def on_message(self, link: Link, message: Message) -> None:
        match message:
            case Ticket(proof):
                computer = proved_key(proof, link.key)
                if computer and computer not in self._computers.values():  # Two copies may share one key.
                    self._computers.setdefault(link.key, computer)
            case SeatWishes(wishes):
                people = self._people_of(link.key, tuple(Human(*wish) for wish in wishes))
                if not self._seat(link, tuple((one.name, one.home) for one in people)):
                    self._links.close(link, "reserved")
            case TakeSeat():
                link.send(NoSeat())
            case SideWish():
                pass
            case _:
                super().on_message(link, message)

    @property
    def _seats_on_offer(self) -> int:
        """None, so that nobody who looks for a game comes here."""
        return len(self._homes)

    def _keeps_reservation(self, draft: Genesis) -> bool:
        """Those who must be there are counted by key here, since a draft shows only names."""
        if self._reservation is None:
            return False
        seated = {self._computers[key] for key in self._seating.people}
        is_complete = all(place.excused or place.computer in seated for place in self._reservation.places)
        return is_complete and super()._keeps_reservation(draft)

    def _people_of(self, key: bytes, wishes: tuple[Human, ...]) -> list[Human]:
        """Whoever changes seats asks under the name that they are shown, which may have a number."""
        if self._reservation is None or self._draft is None:
            return []
        own = {seat.name: self._draft.own_name(seat) for seat in self._draft.humans_of(self._draft.peer_of(key))}
        wished = [Human(own.get(wish.name, wish.name), wish.home) for wish in wishes]
        return reserved.people_at(self._reservation, self._computers.get(key), wished)

    def _seat(self, link: Link, wishes: tuple[tuple[str, str | None], ...]) -> bool:
        self._seating.remove_bots()  # They only fill up the teams.
        is_seated = super()._seat(link, wishes)
        self._redraft()
        return is_seated

    def _seat_again(self) -> None:
        """Someone has been moved or withdrawn."""
        self._seating.remove_bots()
        for key, seated in list(self._seating.people.items()):
            if people := self._people_of(key, tuple(seated)):
                self._seating.sit(key, people)
            elif link := self._links.by_key.get(key):
                self._links.close(link, "reserved")

    def _redraft(self) -> None:
        if (reservation := self._reservation) and (teams := self._options.teams):
            ranks = {(place.computer, place.name): rank for rank, place in enumerate(reservation.places)}
            people = sorted(
                (ranks.get((self._computers[key], one.name), 0), str(one.home))
                for key, seated in self._seating.people.items()
                for one in seated
            )
            self._seating.remove_bots()
            bots = self._seating.free_homes()[: bots_for(len(people), reservation.options)]
            for home in bots:
                self._seating.set_bot(home, STAND_IN)
            homes = [*(home for _, home in people), *bots]
            self._sides.deal(reserved.even_sides(homes, teams), max(1, len(homes) // teams))
        super()._redraft()
