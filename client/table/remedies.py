"""The buttons that go with a trouble."""

from client.table.view import Button
from client.text.catalogue import tr
from net.types.reasons import Remedy, Trouble
from net.types.requests import AnswerLatecomer, Follow, PlayAgain, SetPaused, TakeSeatsBack, VoteToDrop


def remedy_buttons(trouble: Trouble) -> tuple[Button, ...]:
    drop = tr("If all the others agree, a bot plays until they return.")
    play_on = tr("Opens a new lobby that plays on from this position, with a new deal.")
    admit = tr("If all agree, the match goes on from here, with the cards dealt afresh.")
    buttons = {
        Remedy.DROP: Button(tr("Vote to drop"), VoteToDrop(), "vote_drop", "primary", drop),
        Remedy.CONTINUE: Button(tr("Continue"), PlayAgain(), "continue", tip=play_on),
        Remedy.FOLLOW: Button(tr("Follow"), Follow(), "follow", "primary", tr("Take a seat in the new lobby.")),
        Remedy.RETURN: Button(tr("Take my seat back"), TakeSeatsBack(), "seat_back", "primary"),
        Remedy.UNPAUSE: Button(tr("Resume"), SetPaused(False), "pause", "primary"),
        Remedy.ADMIT: Button(tr("Let them in"), AnswerLatecomer(True), "accept", "primary", admit),
        Remedy.REFUSE: Button(tr("No"), AnswerLatecomer(False), "decline"),
    }
    return tuple(buttons[remedy] for remedy in trouble.remedies if remedy in buttons)
