"""The ways into an evening and to one's table, for whichever screen offers them."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.lobby import starting
from client.overlays.prompt import with_name
from client.text.catalogue import tr
from client.text.evening import heats_and_final, join_text, names_of, player_count, stage_text
from client.ui.canvas import Canvas
from client.ui.rows import Row
from client.ui.widgets import button
from net.types.evening import Evening, Offer, Table
from net.types.snapshots import Phase

_MOST_OFFERS = 3


def is_running(evening: Evening) -> bool:
    return evening.stage not in ("casual", "finished")


def open_offers(evening: Evening) -> list[Offer]:
    """The largest first. Whoever is in a running evening is offered no other."""
    offers = [] if is_running(evening) else [offer for offer in evening.offers if not offer.finished]
    return sorted(offers, key=lambda offer: (-offer.computers, offer.id))[:_MOST_OFFERS]


def join_evening(app: App, offer: Offer) -> None:
    with_name(app, lambda: app.attendance.join(offer.id))


def evening_rows(app: App) -> list[Row]:
    """For the first screen's list of games."""
    evening, table = app.attendance.evening, app.attendance.own_table

    def enter(offer: Offer) -> None:
        app.attendance.join(offer.id)
        app.open_evening()

    if is_running(evening) and table:
        row = _row(
            evening.name,
            f"{stage_text(evening)} · {tr('Your table is ready')}",
            tr("Join"),
            partial(starting.go_to_table, app),
        )
        return [row._replace(spare_action=tr("Ranking"), spare_act=app.open_evening)]
    rows = []
    for offer in open_offers(evening):
        by = tr("Organised by {name}", name=offer.organiser)
        note = f"{by} · {heats_and_final(offer.plan.rounds)} · {player_count(offer.players)}"
        rows.append(_row(offer.plan.name, note, tr("Join"), partial(with_name, app, partial(enter, offer))))
    if evening.plan:
        rows.append(_row(evening.name, stage_text(evening), tr("Open"), app.open_evening))
    return rows


def _row(name: str, note: str, action: str, act: Callable[[], object]) -> Row:
    return Row(name, note, "zarv", (), action, act, crowned=True)


def is_at_a_table(app: App) -> bool:
    return bool(app.session and app.session.snapshot().phase in (Phase.LOBBY, Phase.DEAL, Phase.PLAYING))


def draw_join_button(canvas: Canvas, rect: Rect, app: App, table: Table) -> None:
    label = join_text(app.attendance.evening, table)
    others = [person for person in table.people if not person.local]
    tip = tr("With {names}", names=names_of(others)) if others else ""
    blocked = tr("Leave this game first.") if is_at_a_table(app) else ""
    go = partial(starting.go_to_table, app)
    button(canvas, rect, label, go, "end_turn", style="primary", blocked=blocked, tip=tip, name="Join table")
