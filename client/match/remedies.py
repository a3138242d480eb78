"""The buttons that go with a trouble."""

from functools import partial

from client.match.panels.top_bar import TopButton
from client.text.catalogue import tr
from net.types.reasons import Remedy, Trouble
from net.types.requests import AnswerLatecomer, Follow, PlayAgain, SetPaused, TakeSeatsBack, VoteToDrop
from net.types.session import Session


def remedy_buttons(session: Session, trouble: Trouble) -> tuple[TopButton, ...]:
    drop = tr("If all the others agree, a bot plays until they return.")
    play_on = tr("Opens a new lobby that plays on from this position, with a new deal.")
    admit = tr("If all agree, the match goes on from here, with the cards dealt afresh.")
    buttons = {
        Remedy.DROP: TopButton(tr("Vote to drop"), partial(session.send, VoteToDrop()), "v", "primary", drop),
        Remedy.CONTINUE: TopButton(tr("Continue"), partial(session.send, PlayAgain()), "k", tip=play_on),
        Remedy.FOLLOW: TopButton(
            tr("Follow"), partial(session.send, Follow()), "f", "primary", tr("Take a seat in the new lobby.")
        ),
        Remedy.RETURN: TopButton(tr("Take my seat back"), partial(session.send, TakeSeatsBack()), "b", "primary"),
        Remedy.UNPAUSE: TopButton(tr("Resume"), partial(session.send, SetPaused(False)), "u", "primary"),
        Remedy.ADMIT: TopButton(tr("Let them in"), partial(session.send, AnswerLatecomer(True)), "y", "primary", admit),
        Remedy.REFUSE: TopButton(tr("No"), partial(session.send, AnswerLatecomer(False)), "n"),
    }
    return tuple(buttons[remedy] for remedy in trouble.remedies if remedy in buttons)
