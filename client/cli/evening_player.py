"""`join --evening`: a bot plays every heat of an organised evening."""

from argparse import Namespace
from contextlib import closing

from client.attendance import Attendance
from client.awake import Awake
from client.cli.bot_peer import BotPeer
from client.cli.catching_up import accepted, deliver, insist_on_whole, likeliest, settled, wait_for
from client.cli.evening_output import NewsPrinter
from client.cli.peer_setup import bot_name, check_folder, config_from
from client.errors import BadInput, JudgedWrong
from client.terminal import print_problem
from client.text.reasons import sentence
from net.connect import interface_problem
from net.types.evening import Evening, Offer
from net.types.session import Session
from net.types.snapshots import Phase, Snapshot

_LEAST_SEARCH = 10.0
_WAIT_FOR_RESULTS = 15.0
_REST_AFTER_FAILURE = 2.0


def run(arguments: Namespace) -> int:
    config = config_from(arguments)
    if problem := interface_problem(config.interface):
        raise BadInput(sentence(problem))
    check_folder(config)
    attendance, news = Attendance(config), NewsPrinter(as_json=arguments.json)

    def is_called(evening: Evening) -> bool:
        news.show(evening)
        return attendance.own_table is not None or evening.stage == "finished" or not evening.plan

    with closing(attendance), closing(BotPeer(arguments)) as peer, closing(Awake("computer")):
        attendance.name = bot_name(arguments)
        entered = _enter(attendance, arguments)
        while wait_for(attendance, is_called) and attendance.evening.stage != "finished":
            if attendance.evening.id != entered:
                raise JudgedWrong("This computer is no longer in that evening.")
            if session := attendance.go_to_table():
                with closing(session):
                    _play(peer, session, attendance, news)
        wait_for(attendance, lambda evening: not evening.busy)
        wait_for(attendance, lambda evening: not evening.missing, _WAIT_FOR_RESULTS)
        deliver(attendance)
        news.show(attendance.evening)
        insist_on_whole(attendance.evening)
    return 0


def _enter(attendance: Attendance, arguments: Namespace) -> str:
    """Gives the evening's id."""
    wanted = " ".join(arguments.evening.split()).casefold()

    def offer_in(evening: Evening) -> Offer | None:
        unfinished = [offer for offer in evening.offers if offer.computers and not offer.finished]
        return likeliest([offer for offer in unfinished if wanted in ("", offer.plan.name.casefold(), offer.id)])

    attendance.open()
    today = settled(attendance)
    is_back = today.plan and today.stage != "finished" and wanted in ("", today.name.casefold(), today.id)
    if is_back and attendance.name in (one.name for one in today.people if one.local):
        return today.id  # Whoever was withdrawn meanwhile stays so.
    if not is_back and not wait_for(attendance, offer_in, max(arguments.patience, _LEAST_SEARCH)):
        others = ", ".join(offer.plan.name for offer in attendance.evening.offers if not offer.finished)
        if others:
            raise JudgedWrong(f"No evening here is called {arguments.evening!r}. Those on this network: {others}.")
        raise JudgedWrong("No organised evening was found on this network. `evening start NAME` starts one.")
    offer = None if is_back else offer_in(attendance.evening)
    attendance.join(entered := offer.id if offer else today.id)
    accepted(attendance)
    wait_for(attendance, lambda evening: evening.plan, _WAIT_FOR_RESULTS)
    return entered


def _play(peer: BotPeer, session: Session, attendance: Attendance, news: NewsPrinter) -> None:
    """A table that comes to nothing is no reason to leave the evening."""

    def stays(snapshot: Snapshot) -> bool:
        attendance.tick(attendance.name, session)
        news.show(evening := attendance.evening)
        if snapshot.phase is Phase.OVER:
            return attendance.own_table is None
        has_counted = any(match.id == snapshot.match_id for match in evening.matches)
        return has_counted or evening.stage != "finished"

    try:
        peer.play(session, stays)
    except JudgedWrong as error:
        trouble = session.snapshot().trouble
        if trouble and trouble.reason.code in ("cannot_write", "cannot_listen", "no_player_key", "bad_player_key"):
            raise
        print_problem(f"cosmic-conquest: {error}")
        session.close()
        wait_for(attendance, lambda _: False, _REST_AFTER_FAILURE)
