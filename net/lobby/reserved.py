"""The lobby of an evening's table: whom its seats are kept for, and on what terms it may start."""

from collections import Counter
from collections.abc import Collection, Sequence

from net.evening.tables import bots_for
from net.log.genesis import Genesis
from net.types.requests import Place, Reservation
from net.types.snapshots import Human


def people_at(reservation: Reservation, computer: bytes | None, wishes: Sequence[Human] = ()) -> list[Human]:
    """The table names them. All that a computer can wish for is their homes."""
    homes = {wish.name: wish.home for wish in wishes}
    return [Human(place.name, homes.get(place.name)) for place in reservation.places if place.computer == computer]


def missing_from(reservation: Reservation, draft: Genesis) -> list[Place]:
    """By name, which is all that a draft shows. The opener has checked their keys."""
    seated = Counter(draft.own_name(seat) for seat in draft.seats if not seat.bot)
    missing = []
    for place in sorted(reservation.places, key=lambda place: place.excused):
        seated[place.name] -= 1
        if seated[place.name] < 0:
            missing.append(place)
    return missing


def may_start(reservation: Reservation, draft: Genesis) -> bool:
    """Every peer asks this before it is ready, so an opener cannot start on other terms."""
    missing, people = missing_from(reservation, draft), sum(not seat.bot for seat in draft.seats)
    terms = (reservation.options, reservation.timer, reservation.switches)
    return (
        (draft.options, draft.timer, draft.switches) == terms
        and all(place.excused for place in missing)
        and 2 <= people == len(reservation.places) - len(missing)
        and len(draft.seats) == people + bots_for(people, reservation.options)
    )


def even_sides(homes: Collection[str], teams: int) -> list[str]:
    """`homes` come best first. Picked there and back again, and then listed team by team."""
    picks = [*range(teams), *reversed(range(teams))]
    return [home for _, home in sorted(enumerate(homes), key=lambda pick: picks[pick[0] % len(picks)])]
