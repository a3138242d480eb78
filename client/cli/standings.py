"""`standings`: an evening's ranking, from the data folder and the other computers."""

from argparse import Namespace
from contextlib import closing

from client.attendance import Attendance
from client.cli.catching_up import attendance_for, catch_up, insist_on_whole, likeliest, settled, the_rooms_evening
from client.cli.evening_output import label, print_ranking, row_as_json
from client.errors import BadInput, JudgedWrong
from client.terminal import print_json, print_problem
from net.connect import past_evenings
from net.types.evening import Evening, Offer

_MOST_LISTED = 8


def run(arguments: Namespace) -> int:
    wanted = arguments.evening
    if wanted is not None and not wanted.strip():
        raise BadInput("--evening takes an evening's name, or a date such as 2026-03-14")
    with closing(attendance_for(arguments)) as attendance:
        evening = _latest(attendance, arguments) if wanted is None else _named(attendance, arguments)
    if not (evening.standings or evening.missing):
        print_problem("No match between two or more people has finished this evening.")
    elif arguments.json:
        for row in evening.standings:
            print_json(row_as_json(row) | ({"partial": True} if evening.missing else {}))
    else:
        print_ranking(evening)
    insist_on_whole(evening)
    return 0


def _latest(attendance: Attendance, arguments: Namespace) -> Evening:
    today = catch_up(attendance, _wait(arguments), the_rooms_evening)
    if today.matches or today.missing or today.plan:
        return today
    return next(iter(past_evenings(arguments.data_dir)), today)


def _named(attendance: Attendance, arguments: Namespace) -> Evening:
    wanted = " ".join(arguments.evening.split()).casefold()

    def fitting(evenings: list[Evening]) -> list[Evening]:
        """An organised evening comes before the friendlies of the same day."""
        found = [one for one in evenings if wanted in (one.name.casefold(), one.date, one.id)]
        return sorted(found, key=lambda one: (one.date, one.plan is not None), reverse=True)

    def choose(evening: Evening) -> Offer | None:
        if evening.plan and evening.stage != "finished" and fitting([evening]):
            return None
        named = [offer for offer in evening.offers if wanted in (offer.plan.name.casefold(), offer.id, evening.date)]
        return likeliest([offer for offer in named if offer.id != evening.id])

    today, stored = settled(attendance), past_evenings(arguments.data_dir)
    if not fitting(stored) or fitting(stored)[0].id == today.id:  # Only today's can have news.
        today = catch_up(attendance, _wait(arguments), choose)
        others = [one for one in past_evenings(arguments.data_dir) if one.id != today.id]
        stored = [today, *others] if today.matches or today.missing or today.plan else others
    if not (found := fitting(stored)):
        known = ", ".join(map(label, stored[:_MOST_LISTED])) + ", ..." * (len(stored) > _MOST_LISTED)
        raise JudgedWrong(f"No evening has the name or date {arguments.evening!r}. Those here: {known or 'none'}.")
    for other in found[1:_MOST_LISTED]:
        print_problem(f"Another evening fits too: {label(other)}. For that one, give --evening {other.id}")
    return found[0]


def _wait(arguments: Namespace) -> float:
    return 0.0 if arguments.no_discovery else float(arguments.wait)
