"""The lobby's row of seats, grouped by team, and the controls that make teams."""

from collections.abc import Callable
from functools import partial

from client.graphics import shapes
from client.graphics.painter import Rect
from client.graphics.palette import ACTION, EDGE, MUTED, RAISED, TEXT, fade
from client.lobby.seat_cards import SeatCards, has_fixed_sides, kept_homes
from client.text.catalogue import tr, tr_context
from client.text.teams import side_of, team_name
from client.ui.canvas import Canvas
from client.ui.team_signs import draw_team_sign
from client.ui.widgets import button
from core.state import ALL_HOMES, HOMES
from net.types.requests import PickSide, Request, ShuffleSides
from net.types.snapshots import Snapshot

_SLIM = 0.6  # An open seat's width beside teams or a full table, where a taken one has 1.
_GUTTER = 40
_HEADER = 34
_INSET = 5


def draw_seats(
    canvas: Canvas, rect: Rect, snapshot: Snapshot, cards: SeatCards, send: Callable[[Request], object]
) -> None:
    cards.follow(snapshot)
    if snapshot.options.teams:
        _draw_teams(canvas, rect, snapshot, cards, send)
        return
    homes, taken = snapshot.homes or HOMES, {seat.home for seat in snapshot.seats}
    if snapshot.switches.table and not snapshot.start:
        taken |= kept_homes(snapshot).keys()
        spare = [home for home in HOMES if home not in taken][: max(0, len(HOMES) - len(taken))]
        homes = tuple(home for home in ALL_HOMES if home in taken or home in spare)
    if len(homes) <= len(HOMES):
        places = rect.columns(len(homes), canvas.flex(16, 8))
    else:
        places = _shared_out(rect, [1 if home in taken else _SLIM for home in homes], canvas.flex(10, 6))
    for home, place in zip(homes, places, strict=True):
        cards.draw(canvas, place, home, snapshot)


def _draw_teams(
    canvas: Canvas, rect: Rect, snapshot: Snapshot, cards: SeatCards, send: Callable[[Request], object]
) -> None:
    seats, count = snapshot.seats, snapshot.options.teams
    teams = [[seat.home for seat in seats if seat.side == side] for side in range(count)]
    free = [home for home in snapshot.homes if side_of(home, seats) is None and not has_fixed_sides(snapshot)][:1]
    shares = [max(1.0, len(team)) for team in teams] + [_SLIM] * len(free)
    places = _shared_out(rect._replace(width=rect.width - _GUTTER), shares, canvas.flex(10, 6))
    places[1:] = [place._replace(x=place.x + _GUTTER) for place in places[1:]]
    for side, (team, place) in enumerate(zip(teams, places, strict=False)):
        _draw_frame(canvas, place, side, snapshot, cards.own_home, send)
        inside = Rect(place.x + _INSET, place.y + _HEADER, place.width - 2 * _INSET, place.height - _HEADER - _INSET)
        for home, card in zip(team, inside.columns(len(team) or 1, _INSET), strict=False):
            cards.draw(canvas, card, home, snapshot)
    _draw_gutter(canvas, ((places[0].right + places[1].x) / 2, rect.centre[1]), snapshot, send)
    for home in free:
        cards.draw(canvas, places[-1], home, snapshot)


def _draw_frame(
    canvas: Canvas, rect: Rect, side: int, snapshot: Snapshot, own: str | None, send: Callable[[Request], object]
) -> None:
    ours, y = own is not None and side_of(own, snapshot.seats) == side, rect.y + _HEADER / 2 + 1
    canvas.box(rect, fade(RAISED, 0.85), ACTION if ours else EDGE, 16, 1.5 if ours else 1)
    is_empty = not any(seat.side == side for seat in snapshot.seats)
    title = Rect(rect.x + 34, rect.y, rect.width - 40, _HEADER)
    if own and not ours and not has_fixed_sides(snapshot):
        join = Rect(rect.right - _INSET - 96, rect.y + 4, 96, _HEADER - 7)
        if rect.width < 240:  # The sign alone names a team of one, or the button lies in the empty frame.
            join = join._replace(x=rect.x + 34, width=rect.width - 34 - _INSET)
        if is_empty:
            join = Rect(rect.x + 8, rect.centre[1] - 20, rect.width - 16, 40)
        else:
            title = title._replace(width=join.x - title.x - 4)
        button(canvas, join, tr_context("a team", "Join"), partial(send, PickSide(own, side)), name=f"Join team {side}")
    draw_team_sign(canvas, (rect.x + 18, y), 11, side)
    if title.width > 0:  # In an empty frame, it may hang below the header.
        fit = canvas.fit(team_name(side), 15, "Bold", title.width, _HEADER + (8 if is_empty else -2))
        canvas.block(title.x, max(y, rect.y + 2 + fit.height / 2), fit, TEXT)


def _draw_gutter(canvas: Canvas, at: shapes.Point, snapshot: Snapshot, send: Callable[[Request], object]) -> None:
    x, y = at
    canvas.text(x, y - 16, tr_context("between teams", "vs"), 17, MUTED, "Bold", "middle", _GUTTER + 2, 30)
    if snapshot.hosting and not has_fixed_sides(snapshot):
        die, shuffle = Rect(x - 18, y + 6, 36, 36), partial(send, ShuffleSides())
        button(canvas, die, "", shuffle, tip=tr("Shuffle the teams."), name="Shuffle", repeats=True)
        for across, down in ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)):
            canvas.disc((x + 8 * across, die.centre[1] + 8 * down), 2.8, TEXT)


def _shared_out(rect: Rect, shares: list[float], gap: float) -> list[Rect]:
    unit, places, x = (rect.width - gap * (len(shares) - 1)) / sum(shares), [], rect.x
    for share in shares:
        places.append(rect._replace(x=round(x), width=round(unit * share)))
        x += unit * share + gap
    return places
