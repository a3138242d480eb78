"""The gallery's scenes of a LAN table: a pause, a latecomer, a ballot, the chat's tab and the lobby's doors."""

from dataclasses import replace

from net.types.reasons import Reason, Remedy, Trouble
from net.types.snapshots import ChatLine
from tests.client import staging

NAMES = ("Ana", "Maximiliane", "Sam", "Jo")


def _table(desk, names=NAMES, votes=(None,) * 4, people=("Zarv",), **more):
    seats = tuple(
        replace(seat, voted=vote) for seat, vote in zip(staging.seats_named(names, people), votes, strict=True)
    )
    return staging.sit_at_game(desk, names=names, people=people, **{"seats": seats, "chat": ()} | more)


def _news(code, home, **values):
    return ChatLine("", "", home, reason=Reason(code, **values))


def paused(desk):
    trouble = Trouble(Reason("paused", names=(NAMES[1],)), (Remedy.UNPAUSE,))
    clock = {"timer": 60, "turn_began": desk.time - 100, "paused_at": desk.time - 82}
    session = _table(desk, trouble=trouble, **clock)
    said = (ChatLine(NAMES[1], "pizza is here", "Cyra"), ChatLine(NAMES[2], "five minutes", "Nexar"))
    session.change(chat=(_news("took_hint", "Nexar", name="Sam"), *said, _news("has_paused", "Cyra", name=NAMES[1])))


def chat_tab(desk):
    _table(desk, staging.LONGEST_NAMES).change(chat=staging.chat_of(staging.LONGEST_NAMES))
    desk.wait(0.1)
    desk.press("t")


def latecomer_asks(desk, names=NAMES, guest="Player 5"):
    trouble = Trouble(
        Reason("seat_asked", guest=guest, planet="Vora"), (Remedy.ADMIT, Remedy.REFUSE), Reason("dealt_again")
    )
    _table(desk, names, (False, True, False, None), trouble=trouble, timer=60, turn_began=desk.time)


def latecomer_asks_crowded(desk):
    latecomer_asks(desk, staging.LONGEST_NAMES, staging.LONGEST_NAMES[0])


def spectator_may_ask(desk):
    _table(desk, people=(), spectating=True, free_homes=("Vora",))


def ballot(desk):
    trouble = Trouble(Reason("has_left", name="Jo"), (Remedy.DROP,), Reason("can_vote"))
    chat = _news("stepped_out", "Vora", name="Jo"), _news("has_voted", "Nexar", name="Sam", absent="Jo")
    position = staging.MIDGAME | {"turn": "Vora"}
    _table(desk, votes=(False, False, True, None), position=position, trouble=trouble, chat=chat)


def vote_blocked(desk):
    blocked, causes = Reason("vote_blocked", names=("Jo",)), (Reason("may_continue"),)
    trouble = Trouble(blocked, (Remedy.CONTINUE,), Reason("wait_or_continue"), causes)
    position = staging.MIDGAME | {"turn": "Vora"}
    _table(desk, position=position, trouble=trouble, chat=(_news("back_in_match", None),))


def went_on(desk):
    points = Reason("final_points", points=("Maximiliane 7", "Sam 5", "Jo 4", "Pip 2"))
    trouble = Trouble(Reason("went_on"), advice=Reason("won", names=(NAMES[1],)), causes=(points,))
    _table(desk, position=staging.MIDGAME | {"turn": "Vora"}, trouble=trouble)


def lobby_closing(desk):
    staging.sit_in_lobby(desk, staging.seats_named(NAMES), locked=True)
    desk.press("escape")


def lobby_spectator(desk):
    staging.sit_in_lobby(desk, staging.seats_named(NAMES, ())[:2], hosting=False, spectating=True, locked=True)


SCENES = (
    *(paused, chat_tab, latecomer_asks, latecomer_asks_crowded, spectator_may_ask, ballot),
    *(vote_blocked, went_on, lobby_closing, lobby_spectator),
)
