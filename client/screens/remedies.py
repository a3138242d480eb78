"""The buttons that go with a trouble."""

from client.hud.top_bar import TopButton
from net.table import Table
from net.views import Remedy, Trouble


def remedy_buttons(table: Table, trouble: Trouble) -> tuple[TopButton, ...]:
    buttons = {
        Remedy.DROP: TopButton(
            "Vote to drop",
            table.vote_to_drop,
            "v",
            "primary",
            "If all the others agree, a bot plays until they return.",
        ),
        Remedy.CONTINUE: TopButton(
            "Continue",
            table.play_again,
            "k",
            tip="Opens a new lobby that plays on from this position, with a new deal.",
        ),
        Remedy.FOLLOW: TopButton("Follow", table.follow, "f", "primary", "Take a seat in the new lobby."),
        Remedy.RETURN: TopButton("Take my seat back", table.take_seats_back, "b", "primary"),
    }
    return tuple(buttons[remedy] for remedy in trouble.remedies if remedy in buttons)
