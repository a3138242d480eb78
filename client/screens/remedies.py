"""The buttons that go with a trouble."""

from functools import partial

from client.hud.top_bar import TopButton
from client.text.catalogue import tr
from net.types.reasons import Remedy, Trouble
from net.types.requests import Follow, PlayAgain, TakeSeatsBack, VoteToDrop
from net.types.session import Session


def remedy_buttons(session: Session, trouble: Trouble) -> tuple[TopButton, ...]:
    drop = tr("If all the others agree, a bot plays until they return.")
    play_on = tr("Opens a new lobby that plays on from this position, with a new deal.")
    buttons = {
        Remedy.DROP: TopButton(tr("Vote to drop"), partial(session.send, VoteToDrop()), "v", "primary", drop),
        Remedy.CONTINUE: TopButton(tr("Continue"), partial(session.send, PlayAgain()), "k", tip=play_on),
        Remedy.FOLLOW: TopButton(
            tr("Follow"), partial(session.send, Follow()), "f", "primary", tr("Take a seat in the new lobby.")
        ),
        Remedy.RETURN: TopButton(tr("Take my seat back"), partial(session.send, TakeSeatsBack()), "b", "primary"),
    }
    return tuple(buttons[remedy] for remedy in trouble.remedies if remedy in buttons)
