"""The lines that players and the game have said, from the lobby on."""

from collections import defaultdict
from functools import partial

from net.text import clean_chat
from net.views import ChatLine
from net.wire.allowance import Allowance

_KEPT_LINES = 300


class Chat:
    def __init__(self) -> None:
        self.lines: tuple[ChatLine, ...] = ()
        self.turns = 0
        self._allowances: dict[bytes, Allowance] = defaultdict(partial(Allowance, per_second=1, burst=5))

    def allows(self, author: bytes, now: float) -> bool:
        allowance = self._allowances[author]
        allowed = allowance.has(now)
        if allowed:
            allowance.spend()
        return allowed

    def add(self, name: str, text: str, home: str | None = None) -> None:
        if text := clean_chat(text):
            self.lines = (*self.lines[1 - _KEPT_LINES :], ChatLine(name, text, home, self.turns))

    def announce(self, text: str) -> None:
        self.add("", text)

    def restart(self) -> None:
        """For a new lobby."""
        self.turns = 0
        self.lines = ()
