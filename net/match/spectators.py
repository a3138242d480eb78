"""Spreading spectators over the peers. Each peer takes a few, and each spectator keeps no more links than it needs."""

from net.links.link import Link
from net.links.manager import MOST_SPECTATORS
from net.links.refusals import REFUSALS
from net.match.parts import MatchContext, MatchPart
from net.wire.messages import Begin

_SETTLING_TIME = 2.0
_CROWDED_TIME = 8.0  # Long enough to ask every peer four times.


class Spectators(MatchPart):
    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self._genesis = self._log.genesis
        self._crowded_since: float | None = None

    def enter(self) -> None:
        self._send_on_the_excess()

    def on_linked(self, link: Link) -> None:
        if link.key not in self._genesis.roster:
            self._send_on_the_excess()

    def tick(self) -> None:
        if not self._has_seat:
            self._keep_a_place()

    def _send_on_the_excess(self) -> None:
        """Those that this peer has no room for are first told the match, and where its other peers are."""
        spectators = [link for key, link in self._links.by_key.items() if key not in self._genesis.roster]
        for link in spectators[MOST_SPECTATORS if self._genesis.spectators else 0 :]:
            if self._genesis.spectators:
                link.send_now(Begin(self._genesis.value), self._match.heartbeat())
            self._links.close(link, "crowded" if self._genesis.spectators else "no spectators")

    def on_sent_on(self) -> None:
        if self._crowded_since is None:
            self._crowded_since = self._env.now()

    def _keep_a_place(self) -> None:
        """For a spectator: free each place that it does not need, and give up if no peer has one."""
        now = self._env.now()
        for link in reversed(list(self._links.by_key.values())):
            if self._is_spare(link):
                self._links.close(link)
        if any(now - link.opened_at > _SETTLING_TIME for link in self._links.by_key.values()):
            self._crowded_since = None
        elif self._crowded_since is not None and now - self._crowded_since > _CROWDED_TIME and not self._links.by_key:
            self._context.close(REFUSALS["crowded"])

    def _is_spare(self, link: Link) -> bool:
        peer = self._genesis.peer_of(link.key)
        return peer is not None and self._contacts.is_relayed(peer)
