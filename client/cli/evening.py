"""`evening start|status|strike|finish`: the organiser's part, without a window."""

import time
from argparse import Namespace
from contextlib import closing

from client.attendance import Attendance
from client.awake import Awake
from client.cli.catching_up import (
    accepted,
    attendance_for,
    catch_up,
    deliver,
    insist_on_whole,
    settled,
    the_rooms_evening,
    wait_for,
)
from client.cli.evening_output import SHORT_ID, NewsPrinter, print_status
from client.cli.peer_setup import check_folder
from client.errors import BadInput, JudgedWrong
from client.storage.settings import SettingsFile
from client.terminal import print_problem
from core.setup import MOST_SEATS, seating_fault
from net.types.evening import LONGEST_EVENING_NAME, Evening, Finish, NextRound, Order, Plan, Strike
from net.types.session import PeerConfig
from net.types.text import clean_chat, clean_name

_LEAST_OF_AN_ID = 4


def run(arguments: Namespace) -> int:
    if arguments.action != "status":
        check_folder(PeerConfig(arguments.data_dir))
    with closing(attendance_for(arguments)) as attendance:
        if arguments.action == "start":
            _start(attendance, arguments)
            return 0
        order = _match_id(arguments) if arguments.action == "strike" else ""
        choose = the_rooms_evening if arguments.action == "status" else lambda _: None
        evening = catch_up(attendance, 0.0 if arguments.no_discovery else arguments.wait, choose)
        if not evening.plan:
            raise JudgedWrong("This computer is in no organised evening today. `evening start NAME` starts one.")
        if arguments.action == "strike":
            _give(attendance, Strike(_find_match(evening, order), struck=not arguments.restore))
        elif arguments.action == "finish" and evening.stage != "finished":
            _give(attendance, Finish())
            if evening.missing:  # The order ends the wait for them, so the podium would look whole.
                print_problem("The evening is finished. Its missing matches still count if they arrive.")
                insist_on_whole(evening)
        print_status(attendance.evening, as_json=arguments.json)
        insist_on_whole(attendance.evening)
    return 0


def _start(attendance: Attendance, arguments: Namespace) -> None:
    """Stays until the first heat is drawn, since until then the others can only find the evening here."""
    plan = _plan(arguments)
    attendance.watch()
    today = settled(attendance)
    attendance.name = clean_name(arguments.name or SettingsFile(arguments.data_dir).settings.name) or "Organiser"
    is_repeat = today.is_organiser and today.stage == "gathering" and today.plan == plan  # After an interruption.
    if not is_repeat:
        if today.is_organiser and today.stage != "finished":
            raise JudgedWrong(f"{today.name} is still under way. `evening finish` ends it.")
        attendance.start(plan, plays=False)
        accepted(attendance)
    printer, present, since = NewsPrinter(as_json=arguments.json), 0, time.monotonic()

    def has_begun(evening: Evening) -> bool:
        nonlocal present, since
        printer.show(evening)
        if present != (present := sum(bool(one.doing) and not one.withdrawn for one in evening.people)):
            since = time.monotonic()
        is_quiet = present >= 2 and time.monotonic() - since >= arguments.wait
        if evening.stage == "gathering" and not plan.players and is_quiet:
            attendance.send(NextRound())
            since = time.monotonic()
        return evening.stage != "gathering"

    with closing(Awake("computer")):
        wait_for(attendance, has_begun)
    deliver(attendance)


def _plan(arguments: Namespace) -> Plan:
    name, options = clean_chat(arguments.title), arguments.options
    if not 0 < len(name) <= LONGEST_EVENING_NAME:
        raise BadInput(f"an evening's name has 1 to {LONGEST_EVENING_NAME} characters, not {len(name)}")
    if all(faults := [seating_fault(seats, options) for seats in range(2, MOST_SEATS + 1)]):
        raise BadInput(f"no table can play these rules: {faults[-1] and faults[-1].value}")
    return Plan(name, options, arguments.timer, arguments.rounds, players=arguments.players)


def _match_id(arguments: Namespace) -> str:
    typed: str = arguments.match.strip().lower()
    if len(typed) < _LEAST_OF_AN_ID or typed.strip("0123456789abcdef"):
        raise BadInput(
            f"expected at least {_LEAST_OF_AN_ID} digits of a match's id, as `evening status` lists them, "
            f"not {arguments.match!r}"
        )
    return typed


def _find_match(evening: Evening, typed: str) -> str:
    found = [match.id for match in evening.matches if match.id.startswith(typed)]
    if not found:
        insist_on_whole(evening)
        raise JudgedWrong(f"{evening.name} has no match {typed}. `evening status` lists its matches.")
    if found[1:]:
        raise BadInput(f"{typed} could be {' or '.join(match[: 2 * SHORT_ID] for match in found)}")
    return found[0]


def _give(attendance: Attendance, order: Order) -> None:
    attendance.send(order)
    accepted(attendance)
    if not deliver(attendance):
        print_problem("Saved here. The other computers learn of it when this one next meets them.")
