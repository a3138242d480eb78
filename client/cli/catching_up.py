"""Waiting for the room, for the commands that read or run an evening."""

import math
import time
from argparse import Namespace
from collections.abc import Callable

from client.attendance import Attendance
from client.errors import BadInput, JudgedWrong
from client.terminal import print_problem
from client.text.evening import REFUSALS, partial_text
from client.text.reasons import sentence
from net.connect import interface_problem
from net.types.evening import Evening, LookAtEvening, Offer
from net.types.session import PeerConfig

_POLL = 0.05
_LONGEST_STALL = 60.0
_PROGRESS_EVERY = 1.0
_DELIVERY_TIME = 10.0


def attendance_for(arguments: Namespace) -> Attendance:
    if problem := interface_problem(arguments.interface):
        raise BadInput(sentence(problem))
    network = {"interface": arguments.interface, "discovery": not arguments.no_discovery}
    return Attendance(PeerConfig(arguments.data_dir, **network, patience=getattr(arguments, "patience", 60.0)))


def wait_for(attendance: Attendance, condition: Callable[[Evening], object], seconds: float = math.inf) -> bool:
    """Whether it came true in time. It is asked only once the room has dealt with every request."""
    give_up_at = math.inf
    while True:
        attendance.tick(attendance.name, None)
        evening = attendance.evening
        if evening.problem and evening.problem.code == "room_failed":
            raise JudgedWrong(sentence(evening.problem))
        if attendance.is_settled:
            give_up_at = min(give_up_at, time.monotonic() + seconds)  # A slow start must not use up the wait.
            if condition(evening):
                return True
            if time.monotonic() >= give_up_at:
                return False
        time.sleep(_POLL)


def settled(attendance: Attendance) -> Evening:
    wait_for(attendance, lambda _: True)
    return attendance.evening


def accepted(attendance: Attendance) -> Evening:
    """Raises JudgedWrong if the room refused the last request."""
    evening = settled(attendance)
    if evening.refusal:
        raise JudgedWrong(sentence(evening.problem) or REFUSALS[evening.refusal]())
    return evening


def likeliest(offers: list[Offer]) -> Offer | None:
    return max(offers, key=lambda offer: (not offer.finished, offer.computers, offer.id), default=None)


def catch_up(attendance: Attendance, seconds: float, choose: Callable[[Evening], Offer | None]) -> Evening:
    """Takes what is offered within so many seconds, however long checking it takes. `choose` may pick an evening."""
    shown, shown_at, chosen = "", -math.inf, False

    def look(evening: Evening) -> bool:
        nonlocal shown, shown_at, chosen
        if not chosen and (offer := choose(evening)):
            chosen = True
            attendance.send(LookAtEvening(offer.id))
        progress = partial_text(evening) if evening.busy else ""
        if progress not in ("", shown) and time.monotonic() - shown_at >= _PROGRESS_EVERY:
            shown, shown_at = progress, time.monotonic()
            print_problem(progress)
        return False

    def makes_progress(count: int) -> bool:
        return wait_for(attendance, lambda now: look(now) or not now.busy or len(now.matches) > count, _LONGEST_STALL)

    attendance.watch()
    wait_for(attendance, look, seconds)
    if chosen:  # Perhaps in the last moment, before its computers have said what they hold.
        wait_for(attendance, lambda evening: look(evening) or (evening.plan and evening.delivered), seconds)
    while attendance.evening.busy and makes_progress(len(attendance.evening.matches)):
        pass
    return attendance.evening


def the_rooms_evening(evening: Evening) -> Offer | None:
    """The organised evening that is on here, unless this computer is in one that is as good."""
    offers = [offer for offer in evening.offers if offer.computers and offer.id != evening.id]
    is_over = evening.stage == "finished"
    return likeliest([offer for offer in offers if not evening.plan or (is_over and not offer.finished)])


def deliver(attendance: Attendance) -> bool:
    """Whether other computers now hold all that this one does."""
    wait_for(attendance, lambda evening: evening.delivered or not evening.computers, _DELIVERY_TIME)
    return attendance.evening.delivered and attendance.evening.computers > 0


def insist_on_whole(evening: Evening) -> None:
    if evening.missing:
        have = len(evening.matches)
        raise JudgedWrong(
            f"The ranking is incomplete: only {have} of {have + evening.missing} matches have reached this computer. "
            "Try again while a computer that has the others is on."
        )
