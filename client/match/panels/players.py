"""The players' rows: score, cards and how each stands."""

from typing import NamedTuple

from client.graphics.painter import Rect, flex
from client.graphics.palette import CAUTION, DANGER, EDGE, MUTED, PANEL, PLAYER, RAISED, TEXT, fade, mix
from client.graphics.shapes import Point
from client.match.panels.places import places_on
from client.match.panels.reactions import moods_after
from client.table.memory import remembered
from client.table.outcome import why_placed
from client.table.view import TableView
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import bot_words, card_words, seat_label, signed
from client.text.people import People
from client.text.teams import team_name
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import Mood, draw_face, draw_sign
from client.ui.stars import draw_tie_stars
from client.ui.team_signs import draw_team_sign
from client.ui.widgets import panel
from core.cards import CARD_NAMES, GRAVITY
from core.queries import is_home_open
from core.scoring import is_ahead, side_standing, standing
from core.state import State
from net.types.snapshots import Presence, Seat

_Hands = tuple[tuple[str, tuple[str, ...]], ...]  # Each with its holder.
_Sides = tuple[tuple[str, ...], ...]
_STRIP, _SECOND_LINE, _HAND_LINE, _TOTAL = 38, 17, 26, 44
_ABSENCES = {
    Presence.UNREACHABLE: Phrase("out of reach"),
    Presence.DROPPED: Phrase("bot stands in"),
    Presence.LEFT: Phrase("resigned"),
}


class PlayerRow(NamedTuple):
    seat: Seat
    rect: Rect
    height: float  # Of its first line.
    hand: tuple[str, ...] = ()  # A partner's, on a line of its own.


class Rows(NamedTuple):
    panel: Rect
    seats: tuple[PlayerRow, ...]  # In the order of play, team by team.
    brief: bool  # Only the scores, side by side.
    teams: tuple[tuple[Seat, Rect], ...] = ()  # The first seat of each, and the place of its total.

    @property
    def scores(self) -> dict[str, Point]:
        return {row.seat.home: (row.rect.right - 16, row.rect.y + 16) for row in self.seats}


def rows_of(page: Rect, view: TableView, brief: bool, bottom: float) -> Rows:
    """To end above `bottom`, they give up the partners' hands, then their second lines, and then all but scores."""
    return _fitting_rows(page, view.snapshot.seats, view.state.sides, _partners_hands(view), brief, bottom)


@remembered
def _fitting_rows(
    page: Rect, seats: tuple[Seat, ...], sides: _Sides, hands: _Hands, brief: bool, bottom: float
) -> Rows:
    if brief:
        return _strip(page, seats, sides)
    layouts = (_rows(page, seats, sides, *shown) for shown in ((hands, True), ((), True), ((), False)))
    return next((rows for rows in layouts if rows.panel.bottom <= bottom), _strip(page, seats, sides))


def gain_in(view: TableView) -> int:
    """What the previewed move would score."""
    state, move = view.state, view.preview.move
    if not move or not move.lands or view.preview.state.turn != state.turn:
        return 0
    return standing(move.route.state, state.turn).points - standing(state, state.turn).points


def draw_players(canvas: Canvas, view: TableView, rows: Rows, gain: int) -> None:
    state, moods = as_scored(view.state), moods_after(view.told_turns, len(rows.seats))
    canvas.layer(_draw_rows, rows, state, view.people, moods, _partners_hands(view))
    for row in () if rows.brief else rows.seats:
        if row.seat.home == state.turn:
            canvas.layer(_draw_row, row, state, view.people, gain * (not state.over), moods.get(state.turn, "calm"))


def with_reach(view: TableView, rows: Rows, point: Point | None) -> TableView:
    """Pointing at a rival's row shows where their ships can go."""
    if not point or not rows.panel.holds(point):
        return view
    rival = next((row.seat.home for row in rows.seats if row.rect.holds(point)), None)
    if rival not in view.state.rivals(view.viewer or "") or view.beat or view.state.over or rows.brief:
        return view
    return view._replace(marks=view.marks._replace(rival=rival), preview=view.preview._replace(targets=None))


def _partners_hands(view: TableView) -> _Hands:
    shared = view.snapshot.shared.items()
    return tuple((home, shown.hand) for home, shown in shared if home != view.viewer and shown.hand)


def _strip(page: Rect, seats: tuple[Seat, ...], sides: _Sides) -> Rows:
    """Partners share a cell."""
    strip, teams = places_on(page).side._replace(height=_STRIP), _seated(seats, sides)
    cells = zip(teams, strip.grown(-3).columns(len(teams), 0), strict=True)
    return Rows(strip, tuple(PlayerRow(seat, cell, cell.height) for team, cell in cells for seat in team), True)


def _rows(page: Rect, seats: tuple[Seat, ...], sides: _Sides, hands: _Hands, statuses: bool) -> Rows:
    column, teams = places_on(page).side, _seated(seats, sides)
    pitch = flex(page, 40, 32) if len(seats) <= 4 else flex(page, 34, 25)
    indent = _TOTAL * (len(teams) < len(seats))
    y, rows, totals = column.y + 4, [], []
    for team in teams:
        top = y
        for seat in team:
            hand = dict(hands).get(seat.home, ())
            height = pitch + _SECOND_LINE * bool(statuses and _status(seat)[0]) + _HAND_LINE * bool(hand)
            rows.append(PlayerRow(seat, Rect(column.x + 4 + indent, y, column.width - 8 - indent, height), pitch, hand))
            y += height
        if indent:
            totals.append((team[0], Rect(column.x + 4, top, indent - 2, y - top)))
            y += 4 * (team is not teams[-1])
    return Rows(column._replace(height=y + 4 - column.y), tuple(rows), False, tuple(totals))


def _seated(seats: tuple[Seat, ...], sides: _Sides) -> list[list[Seat]]:
    by_home = {seat.home: seat for seat in seats}
    return list(filter(None, ([by_home[home] for home in side if home in by_home] for side in sides)))


@remembered
def as_scored(state: State) -> State:
    """The state without ships' positions, so that the side panels need no redrawing at each step of a move."""
    ships = tuple(ship._replace(at=0, speed=1, heading=0) if ship.speed else ship for ship in state.ships)
    return state._replace(ships=ships)


def _draw_rows(canvas: Canvas, rows: Rows, state: State, people: People, moods: dict[str, Mood], hands: _Hands) -> None:
    """Without the row of the player on turn, which changes with the previewed move."""
    panel(canvas, rows.panel)
    for seat, rect in rows.teams:
        _draw_total(canvas, rect, state, seat)
    for row in rows.seats:
        seat, rect, player = row.seat, row.rect, row.seat.home
        side = state.side(player) if rows.brief else (player,)
        if player != side[0]:
            continue
        canvas.controls.append(
            Control(f"Row of {player}", rect, tip=_summary(state, seat, people, dict(hands).get(player, ())))
        )
        if state.turn in side and not state.over:
            canvas.box(rect, mix(PANEL, PLAYER[state.turn], 0.14), fade(PLAYER[state.turn], 0.7), 8)
        if rows.brief:
            _draw_cell(canvas, rect, state, seat)
        elif player != state.turn:
            _draw_row(canvas, row, state, people, 0, moods.get(player, "calm"))


def _draw_cell(canvas: Canvas, rect: Rect, state: State, seat: Seat) -> None:
    (x, y), points = rect.centre, str(side_standing(state, seat.home).points)
    if seat.side is None:
        icons.emblem(canvas, (x - 10, y), 6, seat.home)
    else:
        draw_team_sign(canvas, (x - 12, y + 2), 9, seat.side)
    canvas.text(x, y, points, 15, TEXT, "Bold", room=rect.width / 2, height=rect.height)
    if is_ahead(state, seat.home):
        icons.crown(canvas, (x - 10, y - 12), 5)


def _draw_total(canvas: Canvas, rect: Rect, state: State, seat: Seat) -> None:
    """A team's sign over its points, beside its rows."""
    (x, y), ahead, points = rect.centre, is_ahead(state, seat.home), side_standing(state, seat.home).points
    canvas.box(rect, RAISED, CAUTION if ahead else EDGE, 8)
    if ahead:
        icons.crown(canvas, (x + 10, y - 12), 6.5)
    draw_team_sign(canvas, (x - 9 * ahead, y - 12), 9, seat.side or 0)
    canvas.text(x, y + 12, str(points), 22, CAUTION if ahead else TEXT, "Bold", "middle", rect.width - 4, 26)
    tip = "\n".join(filter(None, (team_name(seat.side or 0), tr("The crown marks who is ahead.") * ahead)))
    canvas.controls.append(Control(f"Team of {seat.home}", rect, tip=tip))


def _draw_hand(canvas: Canvas, line: Rect, hand: tuple[str, ...]) -> None:
    pitch = min(29, (line.width - 12) / len(hand))
    for index, card in enumerate(sorted(hand, key=CARD_NAMES.index)):
        icons.card_face(canvas, (line.x + 6 + pitch * (index + 0.5), line.centre[1] - 2), card, None, 0.62)


def _draw_row(canvas: Canvas, lines: PlayerRow, state: State, people: People, gain: int, mood: Mood) -> None:
    seat, row, height, hand = lines
    player, (status, worrying) = seat.home, _status(seat)
    y, size, points = (
        row.y + height / 2,
        canvas.enlarged(15 if state.teams else 20),
        str(standing(state, player).points),
    )
    if hand:
        _draw_hand(canvas, row._replace(y=row.bottom - _HAND_LINE, height=_HAND_LINE), hand)
    if seat.bot:
        _draw_bot(canvas, (row.x + 19, y), min(36, height), player, seat.bot, mood)
    else:
        icons.emblem(canvas, (row.x + 19, y), 8, player)
    canvas.text(row.right - 8, y, points, size, TEXT, "Bold", "right")
    right = _draw_lead(canvas, (row.right - 14 - 0.65 * size * len(points), y), state, player)
    if gain:
        canvas.text(right, y, f"+{gain}", canvas.enlarged(14), PLAYER[player], "Bold", "right")
        right -= 26
    if state.holder_of_home(player) not in (player, None) or (is_home_open(state, player) and not state.over):
        icons.house(canvas, (right - 9, y), CAUTION if state.holder_of_home(player) == player else DANGER)
        right -= 22
    name, left = people.name_of(player), row.x + 40
    ink, has_second_line = CAUTION if worrying else MUTED, row.height - _HAND_LINE * bool(hand) > height
    if worrying and not has_second_line:
        canvas.text(left, y, status, 13, ink, room=right - left - 2, height=height)
        return
    canvas.text(left, y, name, 15, PLAYER[player], "Bold", room=right - left - 2, height=min(22, height))
    if has_second_line:
        canvas.text(left, row.y + height + 5, status, 13, ink, room=row.right - 6 - left, height=18)


def _draw_lead(canvas: Canvas, right: Point, state: State, player: str) -> float:
    """A crown for whoever is ahead, and the stars of those who are level on points. Returns their left edge."""
    (x, y), ours = right, side_standing(state, player)
    if is_ahead(state, player) and not state.teams:
        icons.crown(canvas, (x - 7, y))
        x -= 18
    level = any(side_standing(state, other).points == ours.points for other in state.rivals(player))
    if level and ours.stars == standing(state, player).stars > 0:
        width = 12 * ours.stars + 2
        draw_tie_stars(canvas, (x - width / 2, y), ours.stars, 7)
        x -= width + 2
    return x


def _draw_bot(canvas: Canvas, at: Point, size: float, player: str, level: str, mood: Mood) -> None:
    x, y = at
    draw_face(canvas, at, size, level, mood)
    canvas.disc((x + 0.32 * size, y + 0.3 * size), 7, PANEL)
    icons.emblem(canvas, (x + 0.32 * size, y + 0.3 * size), 5, player)
    draw_sign(canvas, (x - 0.38 * size, y - 0.38 * size), mood)


def _status(seat: Seat) -> tuple[str, bool]:
    """And whether it is worrying."""
    if seat.voted is not None:
        return (tr("has voted"), False) if seat.voted else (tr("yet to vote"), True)
    return (_ABSENCES[seat.presence](), True) if seat.presence in _ABSENCES else (hints_taken(seat), False)


def hints_taken(seat: Seat) -> str:
    return tr_plural("{count} hint", "{count} hints", seat.hints) if seat.hints else ""


def _summary(state: State, seat: Seat, people: People, hand: tuple[str, ...]) -> str:
    holder = state.holder_of_home(seat.home)
    home = tr("Home is unguarded: no ship is landed there.") if is_home_open(state, seat.home) else tr("Home is safe.")
    if holder not in (seat.home, None):
        home = tr("{player} holds this player's home.", player=people.who(holder))
    plays = tr("{name} plays {player}.", name=seat_label(seat), player=seat.home)
    cards = tr_plural("{count} card in hand.", "{count} cards in hand.", len(state.hand(seat.home)))
    if hand:
        titles = (
            signed(GRAVITY[card]) if card in GRAVITY else card_words(card).title
            for card in sorted(hand, key=CARD_NAMES.index)
        )
        cards = tr("In hand: {cards}.", cards=", ".join(titles))
    manner = bot_words(seat.bot).about if seat.bot else ""
    lead = tr("The crown marks who is ahead.") if is_ahead(state, seat.home) and not state.teams else ""
    return " ".join(filter(None, (plays, manner, cards, home, lead, why_placed(state, seat.home, people))))
