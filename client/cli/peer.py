"""`host`, `join`, `resume` and `watch` without a window."""

import time
from argparse import Namespace
from contextlib import ExitStack, closing

from client.awake import Awake
from client.cli.bot_peer import BotPeer
from client.cli.browser_seats import BrowserSeats
from client.cli.peer_setup import config_from, open_session
from net.connect import enter_room
from net.types.evening import RoomSession

_WAIT_FOR_ROOM = 4.0
_FILING_TIME = 1.0  # The room looks into the data folder twice in this time.


def run(arguments: Namespace) -> int:
    with closing(BotPeer(arguments)) as peer, closing(Awake("computer")), ExitStack() as stack:
        session = stack.enter_context(closing(open_session(arguments)))
        room = stack.enter_context(closing(enter_room(config_from(arguments))))
        browsers = stack.enter_context(closing(BrowserSeats(arguments, session, room)))
        peer.play(session, browsers.follow, browsers)
        session.close()
        _pass_on_result(room, session.snapshot().match_id)
    return 0


def _pass_on_result(room: RoomSession, match: str) -> None:
    """Stay a moment, so that the result does not leave the room with this table's computers."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < _WAIT_FOR_ROOM and (evening := room.evening()).computers:
        if evening.delivered and (match in evening.matches or waited > _FILING_TIME):
            return
        time.sleep(0.05)
