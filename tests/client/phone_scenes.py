"""The gallery's scenes of a computer that serves phones."""

from contextlib import nullcontext
from dataclasses import replace

from client.phones.codes import LONG_KEY, SHORT_KEY, Ticket
from client.phones.status import GuestStatus, PhonesStatus
from core.state import ALL_HOMES
from net.types.snapshots import Seat
from tests.client.staging import LONGEST_NAMES, PLAIN_NAMES, seats_named, sit_at_game, sit_in_lobby

SITE = "http://192.168.100.200:24880"
URL = Ticket("7hq2m9xw", ("w4k8z1n6d" * 15)[:LONG_KEY]).url(SITE)
WATCHERS_URL = Ticket("p8x3k6dq").url(SITE)
_OFFER = GuestStatus("new", url=URL, short_url=Ticket("c3v9r5tm", "wm4k8z1n6dq2h7p"[:SHORT_KEY]).to_type(SITE))


class PuppetPhones:
    """Shows the guests that it is given, and opens no port."""

    frame = nullcontext

    def __init__(self, *guests, **status):
        self._status = PhonesStatus(guests, **status)

    def status(self):
        return self._status

    def homes(self, snapshot):
        return frozenset(guest.home for guest in self._status.guests if guest.home)

    guests_homes = homes

    def add(self, home):
        return _OFFER.id

    lend = add

    def __getattr__(self, name):
        return lambda *_: None


def _on_phone(seat):
    return GuestStatus(seat.home, seat.name, seat.home, claimed=True)


def lobby_phones(desk):
    own, served, other, _ = seats_named(PLAIN_NAMES, ("Zarv", "Cyra"))
    desk.app.phones = PuppetPhones(_on_phone(served))
    sit_in_lobby(desk, (own, replace(served, holder=own.name), replace(other, holder=LONGEST_NAMES[0])))


def lobby_television(desk):
    seats = tuple(Seat(home, f"Phone {n}", local=True, holder="Ann") for n, home in enumerate(ALL_HOMES[:5], 1))
    desk.app.phones = PuppetPhones(*map(_on_phone, seats))
    sit_in_lobby(desk, seats, homes=ALL_HOMES, game="Ann's game")


def adding_a_phone(desk):
    desk.app.phones = PuppetPhones(_OFFER, unreached=True)
    sit_in_lobby(desk, seats_named(PLAIN_NAMES)[:1])
    desk.use("Add a phone: Cyra")


def television(desk):
    desk.app.phones = PuppetPhones(*map(_on_phone, seats_named(PLAIN_NAMES)[:3]))
    sit_at_game(desk, names=PLAIN_NAMES, people=("Zarv", "Cyra", "Nexar"))


def phones_in_a_match(desk):
    desk.app.phones = PuppetPhones(*map(_on_phone, seats_named(LONGEST_NAMES)[1:3]))
    sit_at_game(desk, people=("Zarv", "Cyra", "Nexar"))
    desk.use("Menu")
    desk.use("Phones")


SCENES = lobby_phones, lobby_television, adding_a_phone, television, phones_in_a_match
