"""The state of a peer that will take any game, after the one that it picked had no room for it."""

from dataclasses import replace

from net.context import PeerContext
from net.links.state import PeerState
from net.types.adverts import GameAdvert
from net.types.reasons import Trouble
from net.types.requests import Join
from net.types.snapshots import Phase, Snapshot
from net.wire.versions import LINK_VERSION

_SEARCH_TIME = 4.0
# What a list that is a moment out of date leads to.
_WORTH_ANOTHER_TRY = (
    "full",
    "reserved",
    "begun",
    "crowded",
    "no_spectators",
    "lobby_closed",
    "other_game",
    "refused",
    "no_password",
)


def may_look_elsewhere(join: Join, seen: Snapshot, trouble: Trouble) -> bool:
    return join.or_any and seen.phase is Phase.CONNECTING and trouble.reason.code in _WORTH_ANOTHER_TRY


class Searching(PeerState):
    def __init__(self, context: PeerContext, refused: Join, trouble: Trouble) -> None:
        assert isinstance(refused.where, GameAdvert)
        self._context = context
        self._join = replace(refused, tried=(*refused.tried, refused.where.lobby))
        self._trouble = trouble
        self._give_up_at = context.env.now() + _SEARCH_TIME

    def enter(self) -> None:
        self._context.links.close_all()
        self._context.links.dialler.start_afresh()
        self._context.chat.clear()

    def tick(self) -> None:
        env = self._context.env
        if games := [game for game in env.adverts() if self._suits(game)]:
            # At random, or all who were turned away together would meet again at the next door.
            self._context.request(replace(self._join, where=games[env.random(1)[0] % len(games)]))
        elif env.now() >= self._give_up_at:
            self._context.close(self._trouble)

    def snapshot(self) -> Snapshot:
        return Snapshot(Phase.CONNECTING, spectating=not self._join.humans)

    def _suits(self, game: GameAdvert) -> bool:
        join = self._join
        is_open = game.free_seats >= len(join.humans) if join.humans else game.phase != "over"
        may_enter = game.protocol == LINK_VERSION and game.fits(join.password)
        return is_open and may_enter and game.lobby not in join.tried
