"""The gallery's scenes of a private table, and of who watches it."""

from net.types.invite import Invite
from net.types.reasons import Reason, Remedy, Trouble
from net.types.snapshots import Phase, Snapshot, Spectator
from tests.client.desk import PuppetSession
from tests.client.staging import LONGEST_NAMES, PLAIN_NAMES, seats_named, sit_at_game, sit_in_lobby

PAIR = Spectator("Ada", "192.168.1.23"), Spectator("", "192.168.1.40")
CROWD = tuple(Spectator(name, f"192.168.100.{200 + number}") for number, name in enumerate((*LONGEST_NAMES, "") * 3))


def private_lobby(desk):
    sit_in_lobby(desk, seats_named(PLAIN_NAMES, ("Cyra",)), hosting=False, locked=True, spectators=PAIR)


def private_game(desk):
    sit_at_game(desk, locked=True, spectators=CROWD, timer=60, turn_began=desk.time)


def spectators(desk):
    sit_at_game(desk, locked=True, spectators=CROWD, may_remove=True)
    desk.use("Spectators")


def naming_the_game(desk):
    sit_in_lobby(desk, seats_named(LONGEST_NAMES), locked=True, spectators=CROWD)
    desk.use("Name of the game")


def inviting(desk):
    invite = Invite((("203.0.113.7", 24816), ("192.168.100.200", 24816)), bytes(32), bytes(32))
    terms = {"invite": invite, "invited": True, "public": ("203.0.113.7", 0), "password": "k7mqx3fd"}
    sit_in_lobby(desk, seats_named(PLAIN_NAMES)[:1], locked=True, **terms)
    desk.use("Copy invite")


def new_password(desk):
    trouble = Trouble(Reason("password_set"), (Remedy.PASSWORD,), address="127.0.0.1:9")
    desk.sit(PuppetSession(Snapshot(Phase.CLOSED, trouble=trouble, spectating=True)))


def no_password(desk):
    desk.sit(PuppetSession(Snapshot(Phase.CLOSED, trouble=Trouble(Reason("no_password")))))


SCENES = private_lobby, private_game, spectators, naming_the_game, inviting, new_password, no_password
