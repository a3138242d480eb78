"""The buttons that go with a trouble."""

from client.hud.top_bar import TopButton
from client.text.catalogue import tr
from net.table import Table
from net.views import Remedy, Trouble


def remedy_buttons(table: Table, trouble: Trouble) -> tuple[TopButton, ...]:
    drop = tr("If all the others agree, a bot plays until they return.")
    play_on = tr("Opens a new lobby that plays on from this position, with a new deal.")
    buttons = {
        Remedy.DROP: TopButton(tr("Vote to drop"), table.vote_to_drop, "v", "primary", drop),
        Remedy.CONTINUE: TopButton(tr("Continue"), table.play_again, "k", tip=play_on),
        Remedy.FOLLOW: TopButton(tr("Follow"), table.follow, "f", "primary", tr("Take a seat in the new lobby.")),
        Remedy.RETURN: TopButton(tr("Take my seat back"), table.take_seats_back, "b", "primary"),
    }
    return tuple(buttons[remedy] for remedy in trouble.remedies if remedy in buttons)
