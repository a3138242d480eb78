"""Going to one's suggested table with one click. Whoever comes first opens its lobby."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.lobby import starting
from client.text.catalogue import tr
from client.text.names import listed
from client.ui.canvas import Canvas
from client.ui.widgets import Style, button
from net.types.addresses import Address
from net.types.evening import EveningTable
from net.types.snapshots import Phase


def draw_join_button(
    canvas: Canvas, rect: Rect, app: App, table: EveningTable, action: str = "join_table", style: Style = "primary"
) -> None:
    evening = app.attendance.evening
    number, others = evening.tables.index(table) + 1, [one for one in table.members if one.player != evening.me]
    begun = any(one.seated and one.doing == "playing" for one in others)
    blocked = tr("This table has begun. You can watch it from the first screen.") if begun else ""
    label, tip = (
        tr("Join table {number}", number=number),
        tr("With {names}", names=listed([one.name for one in others])),
    )
    act = partial(_go_to, app, table, number)
    button(canvas, rect, label, act, action, style=style, blocked=blocked, tip=tip, name="Join table")


def _go_to(app: App, table: EveningTable, number: int) -> None:
    if table.lobby:
        starting.join(app, "{}:{}".format(*table.lobby))
    else:
        starting.host_table(app, tr("Table {number}", number=number), len(table.members))
    app.attendance.chosen, app.on_tick = table.players, partial(_stay_with_table, app, table.lobby)


def _stay_with_table(app: App, joined: Address | None) -> None:
    """If two opened a lobby at the same moment, one of them moves over, and so do its guests."""
    table, me = app.attendance.own_table, app.attendance.evening.me
    if not (app.session and table and table.lobby not in (None, joined) and app.attendance.chosen):
        return
    snapshot = app.session.snapshot()
    # Until the room knows of the lobby here, it cannot tell which of the two is to stay.
    known = any(one.player == me and one.seated and one.doing == "waiting" for one in table.members)
    if snapshot.phase is Phase.CLOSED or (snapshot.phase is Phase.LOBBY and snapshot.hosting and known):
        _go_to(app, table, 0)
