"""Who watches a match, at whichever peer, and removing them from all its peers."""

from collections.abc import Iterable

from net.links.link import Link
from net.links.manager import MOST_SPECTATORS, spectators_at
from net.match.parts import MatchContext, MatchPart
from net.storage.resuming import Restored
from net.types.snapshots import Spectator
from net.wire.messages import MOST_REMOVED, Message, Removed, WhoWatches


class SpectatorList(MatchPart):
    """For a player. It takes any player's word, since each of them could show the match to anyone."""

    def __init__(self, match: MatchContext) -> None:
        super().__init__(match)
        self._removed = self._context.removed
        self._roster = self._log.genesis.roster
        self._heard: dict[Link, WhoWatches] = {}  # Has every link to another player.
        self._told = WhoWatches()
        self._journalled: set[str] = set()

    def everyone(self) -> tuple[Spectator, ...]:
        elsewhere = (one for heard in self._heard.values() for one in (*heard.own, *heard.relayed))
        listed = {*spectators_at(self._own_links()), *elsewhere}
        named = {one.address for one in listed if one.name}  # A name arrives a moment after its link.
        return tuple(
            sorted(one for one in listed if one.address not in self._removed and (one.name or one.address not in named))
        )

    def restore(self, restored: Restored) -> None:
        self._note_removed(restored.removed)

    def enter(self) -> None:
        self.remove(self._removed)

    def _note_removed(self, removed: set[str]) -> None:
        self._removed |= removed
        self._journalled |= removed

    def remove(self, addresses: Iterable[str]) -> None:
        if news := sorted(set(addresses) - self._journalled)[: MOST_REMOVED - len(self._journalled)]:
            self._note_removed(set(news))
            for address in news:
                self._store.remember(["removed", address])
            for link in self._heard:
                link.send(Removed(tuple(news)))
            for link in self._own_links():
                if link.wire.host in self._removed:
                    self._links.close(link, "removed")

    def on_linked(self, link: Link) -> None:
        if not self._has_seat or link.key not in self._roster:
            return
        self._heard[link] = WhoWatches()
        link.send(self._told)
        if self._journalled:
            link.send(Removed(tuple(sorted(self._journalled))))

    def on_message(self, link: Link, message: Message) -> None:
        if link not in self._heard:
            return
        if isinstance(message, Removed):
            self.remove(message.addresses)
        elif isinstance(message, WhoWatches):
            self._heard[link] = message

    def tick(self) -> None:
        self._heard = {link: heard for link, heard in self._heard.items() if not link.closed}
        relayed = sorted({one for heard in self._heard.values() for one in heard.own[:MOST_SPECTATORS]})
        if (message := WhoWatches(spectators_at(self._own_links()), tuple(relayed))) != self._told:
            self._told = message
            for link in self._heard:
                link.send(message)

    def _own_links(self) -> list[Link]:
        return [link for key, link in self._links.by_key.items() if key not in self._roster]
