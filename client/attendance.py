"""The window's part in the room: what it tells the other computers, and what it has learnt from them."""

from net.connect import enter_room
from net.types.evening import Attend, Doing, Evening, EveningTable, RoomSession
from net.types.requests import Request
from net.types.session import PeerConfig
from net.types.snapshots import Phase, Snapshot

_DOINGS: dict[Phase, Doing] = {Phase.LOBBY: "waiting", Phase.DEAL: "playing", Phase.PLAYING: "playing"}


class Attendance:
    def __init__(self, config: PeerConfig) -> None:
        self.evening = Evening()
        self.room: RoomSession | None = None
        self.sits_out = False
        self.chosen: tuple[bytes, ...] = ()  # The players of the suggested table that this one has gone to.
        self._config = config
        self._told: Attend | None = None

    @property
    def own_table(self) -> EveningTable | None:
        return next((table for table in self.evening.tables if self.evening.me in table.players), None)

    def send(self, request: Request) -> None:
        self._entered().send(request)

    def tick(self, name: str, snapshot: Snapshot | None) -> bool:
        """True if the picture may have changed. Without a name, no table is suggested."""
        before, self.evening = self.evening, self._entered().evening()
        attend = Attend() if self.sits_out or not name else self._attending(name, snapshot)
        if attend != self._told and (self._config.discovery or self.evening.standings):
            self._told = attend
            self.send(attend)
        return before is not self.evening

    def close(self) -> None:
        if self.room:
            self.room.close()

    def _entered(self) -> RoomSession:
        self.room = self.room or enter_room(self._config)
        return self.room

    def _attending(self, name: str, snapshot: Snapshot | None) -> Attend:
        if snapshot is None or not snapshot.networked or snapshot.spectating or snapshot.phase is Phase.CLOSED:
            return Attend(name)
        if snapshot.phase in (Phase.OVER, Phase.VOID):
            self.chosen = ()
        if snapshot.locked and not (snapshot.switches.share_result or self.chosen):
            return Attend()  # A name from this address would tell the room whose the private table is.
        port = snapshot.port if self.chosen and snapshot.hosting and snapshot.phase is Phase.LOBBY else 0
        return Attend(name, _DOINGS.get(snapshot.phase, "free"), self.chosen, port)
