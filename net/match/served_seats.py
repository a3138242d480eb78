"""Which seats are played on phones. A phone cannot ring, so a projector calls their players by name."""

from net.links.link import Link
from net.match.parts import MatchContext, MatchPart
from net.types.requests import Request, ServeSeats
from net.wire.messages import Message, Served, served_by


class ServedSeats(MatchPart):
    """Each player tells all its links what it knows. Only a spectator takes one player's word for another's seats."""

    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self.holders: dict[str, str] = {}  # The owner of the serving computer, by home.

    def on_request(self, request: Request) -> None:
        if isinstance(request, ServeSeats) and self._log.me is not None:
            self._take(self._log.me, served_by(request))

    def on_linked(self, link: Link) -> None:
        if self.holders and self._has_seat:
            link.send(Served(tuple(self.holders.items())))

    def on_message(self, link: Link, message: Message) -> None:
        if isinstance(message, Served) and (peer := self._log.genesis.peer_of(link.key)) is not None:
            self._take(peer, message)

    def _take(self, peer: int, served: Served) -> None:
        homes = {seat.home for seat in self._log.genesis.seats if seat.peer == peer or not self._has_seat}
        holders = {home: name for home, name in self.holders.items() if home not in homes}
        holders |= {home: name for home, name in served.holders if home in homes}
        if holders != self.holders and self._has_seat:
            self._links.broadcast(Served(tuple(holders.items())))
        self.holders = holders
