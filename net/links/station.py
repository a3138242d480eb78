"""What all the stages of one peer share."""

from contextlib import suppress
from dataclasses import dataclass, field

from net.chat import Chat
from net.links.stage import Closed
from net.links.switchboard import Switchboard
from net.table import Computer
from net.views import Phase, Snapshot, Trouble
from net.wire.handshake import Credentials
from net.world import JournalFile, World


@dataclass
class Station:
    world: World
    computer: Computer
    board: Switchboard
    networked: bool = True
    chat: Chat = field(default_factory=Chat)
    superseded: JournalFile | None = None  # Of the match being continued; deleted once the new one is on disk.

    @property
    def credentials(self) -> Credentials:
        assert self.board.credentials
        return self.board.credentials

    def listen(self, last_port: int = 0) -> bool:
        """False, with the table closed, if that is impossible."""
        try:
            self.board.port = self.world.listen(last_port)
        except OSError as error:
            where = self.computer.interface or "this computer"
            self.shut(Trouble(f"Cannot listen for other players on {where}.", detail=error.strerror or ""))
        return bool(self.board.port)

    def may_chat(self) -> bool:
        allowed = self.chat.allows(self.credentials.identity.key, self.world.now())
        if not allowed:
            self.chat.announce("That was not sent: one line a second, please.")
        return allowed

    def shut(self, trouble: Trouble) -> None:
        stage, last = self.board.stage, Snapshot(Phase.CLOSED)
        with suppress(Exception):  # This may be the very fault that closes the table.
            last = stage.picture()
        self.board.stage = Closed(last, trouble)
        stage.leave()
        self.board.close_all()
        self.world.advertise(None)
        self.release_superseded(delete=False)

    def release_superseded(self, *, delete: bool) -> None:
        if self.superseded:
            self.superseded.close(delete=delete)
            self.superseded = None
