"""`host`, `join`, `resume` and `watch` without a window."""

import time
from argparse import Namespace
from contextlib import ExitStack, closing

from client.attendance import Attendance
from client.awake import Awake
from client.cli.bot_peer import BotPeer
from client.cli.browser_seats import BrowserSeats
from client.cli.peer_setup import bot_name, config_from, open_session
from net.types.snapshots import Snapshot

_WAIT_FOR_ROOM = 4.0
_FILING_TIME = 1.0  # The room looks into the data folder twice in this time.


def run(arguments: Namespace) -> int:
    name = bot_name(arguments) if arguments.command in ("host", "join") else ""
    with closing(BotPeer(arguments)) as peer, closing(Awake("computer")), ExitStack() as stack:
        session = stack.enter_context(closing(open_session(arguments)))
        attendance = stack.enter_context(closing(Attendance(config_from(arguments))))
        browsers = stack.enter_context(closing(BrowserSeats(arguments, session, attendance)))

        def meanwhile(snapshot: Snapshot) -> bool:
            attendance.tick(name, session)
            return browsers.follow(snapshot)

        peer.play(session, meanwhile, browsers)
        session.close()
        _pass_on_result(attendance, session.snapshot().match_id)
    return 0


def _pass_on_result(attendance: Attendance, match: str) -> None:
    """Stay a moment, so that the result does not leave the room with this table's computers."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < _WAIT_FOR_ROOM:
        attendance.tick(attendance.name, None)
        evening = attendance.evening
        is_filed = any(one.id == match for one in evening.matches) or waited > _FILING_TIME
        if not evening.computers or (evening.delivered and is_filed):
            return
        time.sleep(0.05)
