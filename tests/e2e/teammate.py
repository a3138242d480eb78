"""A partygoer in a real window, who also prints what that window shows of their team."""

from client.match.screen import TableScreen
from tests.e2e import partygoer
from tests.e2e.robot import report


def attend(app):
    last = sides = None
    for step in partygoer.attend(app):
        yield step
        if app.session and sides != (sides := _sides(app.session.snapshot())):
            report("sides", teams=sides)
        if isinstance(app.screens[-1], TableScreen) and last != (last := _seen(app.screens[-1].table.view())):
            report("team", **last)


def _sides(snapshot):
    return [
        sorted("bot" if seat.bot else seat.name for seat in snapshot.seats if seat.side == side)
        for side in range(snapshot.options.teams)
    ]


def _seen(view):
    return {
        "home": view.viewer,
        "hands": sorted(home for home, shown in view.snapshot.shared.items() if shown.hand is not None),
        "marks": [pin.home for pin in view.marks.teamwork.pins],
        "plans": sorted({step.home for step in view.marks.teamwork.plans}),
        "chat": [line.text for line in view.snapshot.chat if line.side is not None],
    }
