"""The players' rows: score, fuel, cards and how each stands."""

from functools import lru_cache

from client.graphics.painter import Rect, flex
from client.graphics.palette import CAUTION, MUTED, PANEL, PLAYER, TEXT, fade, mix
from client.graphics.shapes import Point
from client.match.panels.places import places_on
from client.match.panels.reactions import moods_after
from client.table.outcome import why_placed
from client.table.view import TableView
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import bot_words, seat_label
from client.text.people import People
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import Mood, draw_face, draw_sign
from client.ui.stars import draw_tie_stars
from client.ui.widgets import panel
from core.queries import is_home_open
from core.scoring import is_ahead, standing
from core.state import State
from net.types.snapshots import Presence, Seat

_STRIP = 40
_LEAST_ROOM = 48
_ABSENCES = {
    Presence.UNREACHABLE: Phrase("out of reach"),
    Presence.DROPPED: Phrase("bot stands in"),
    Presence.LEFT: Phrase("resigned"),
}


@lru_cache(maxsize=4)
def _panel(page: Rect, count: int, brief: bool) -> Rect:
    """A `brief` one shows only the scores, side by side."""
    return places_on(page).side._replace(height=_STRIP if brief else 12 + flex(page, 50, 46) * count)


def score_places(page: Rect, state: State, brief: bool) -> dict[str, Point]:
    cells = _cells(_panel(page, len(state.players), brief), len(state.players), brief)
    return {player: (cell.right - 16, cell.y + 16) for player, cell in zip(state.players, cells, strict=True)}


def draw_players(canvas: Canvas, view: TableView, *, brief: bool) -> float:
    """Returns the y at which the rows end."""
    state, move, seats, gain = view.state, view.preview.move, view.snapshot.seats, 0
    if move and view.preview.state.turn == state.turn:
        gain = standing(move.route.state, state.turn).points - standing(state, state.turn).points
    rect = _panel(canvas.page, len(seats), brief)
    canvas.layer(_draw_rows, rect, as_scored(state), seats, view.people, gain, brief)
    moods = moods_after(view.told_turns, len(seats))
    seated = [player for player in state.players if any(seat.home == player for seat in seats)]
    for row, player in zip(_cells(rect, len(seats), brief), seated, strict=True):
        if not brief and (level := next(seat.bot for seat in seats if seat.home == player)):
            _draw_bot(canvas, (row.x + 20, row.centre[1]), player, level, moods.get(player, "calm"))
    return rect.bottom


@lru_cache(maxsize=1)
def as_scored(state: State) -> State:
    """The state without ships' positions, so that the side panels need no redrawing at each step of a move."""
    ships = tuple(ship._replace(at=0, speed=1, heading=0) if ship.speed else ship for ship in state.ships)
    return state._replace(ships=ships)


def _draw_rows(
    canvas: Canvas, rect: Rect, state: State, seats: tuple[Seat, ...], people: People, gain: int, brief: bool
) -> None:
    """`gain` is what the previewed move would score."""
    panel(canvas, rect)
    alone = sum(seat.local for seat in seats) == 1
    in_order = sorted(seats, key=lambda seat: state.players.index(seat.home))
    for row, seat in zip(_cells(rect, len(seats), brief), in_order, strict=True):
        colour, on_turn = PLAYER[seat.home], seat.home == state.turn and not state.over
        canvas.controls.append(Control(f"Row of {seat.home}", row, tip=_summary(state, seat, people, brief)))
        if on_turn:
            canvas.box(row, mix(PANEL, colour, 0.14), fade(colour, 0.7), 8)
        points, (x, y) = str(standing(state, seat.home).points), row.centre
        if brief:
            icons.emblem(canvas, (x - 14, y), 8, seat.home)
            canvas.text(x, y, points, 18, TEXT, "Bold", room=30)
            if is_ahead(state, seat.home):
                icons.crown(canvas, (x - 14, y - 14), 6)
            continue
        canvas.text(row.right - 10, y - 11, points, 20, TEXT, "Bold", "right", room=30, height=row.height / 2 + 3)
        left = _draw_lead(canvas, (row.right - 16 - canvas.enlarged(13) * len(points), y - 11), state, seat.home)
        if gain and on_turn:
            canvas.text(left, y - 11, f"+{gain}", 14, colour, "Bold", "right")
            left -= 24
        _draw_row(canvas, row, state, seat, people.name_of(seat.home), left, is_you=seat.local and alone)


def _draw_lead(canvas: Canvas, right: Point, state: State, player: str) -> float:
    """A crown for whoever is ahead, and the stars of those who are level on points. Returns their left edge."""
    (x, y), ours = right, standing(state, player)
    if is_ahead(state, player):
        icons.crown(canvas, (x - 7, y))
        x -= 18
    if ours.stars and any(standing(state, other).points == ours.points for other in state.players if other != player):
        width = 12 * ours.stars + 2
        draw_tie_stars(canvas, (x - width / 2, y), ours.stars, 7)
        x -= width + 2
    return x


@lru_cache(maxsize=4)
def _cells(rect: Rect, count: int, brief: bool) -> list[Rect]:
    return rect.grown(-4).columns(count, 0) if brief else rect.grown(-6).rows(count, 0)


def _draw_row(canvas: Canvas, row: Rect, state: State, seat: Seat, name: str, right: float, *, is_you: bool) -> None:
    """The names end before `right`."""
    player, y, height = seat.home, row.centre[1], row.height / 2 - 1
    if not seat.bot:
        icons.emblem(canvas, (row.x + 21, y), 9, player)
    end = canvas.text(
        row.x + 42, y - 11, name, 15, PLAYER[player], "Bold", room=min(96, right - row.x - 44), height=height
    )
    beside = seat_label(seat) if name == player else player
    beside = tr("You") if is_you else beside
    if (room := right - end - 9) >= _LEAST_ROOM:
        canvas.text(end + 7, y - 11, beside, 14, TEXT if is_you else MUTED, room=room, height=height)
    x = row.x + 41
    for number in state.fleet(player)[:2]:
        ship = state.ships[number]
        x = icons.fuel(canvas, x, y + 12, "×" if ship.at is None else ship.fuel, MUTED, canvas.enlarged(13)) + 5
    icons.hand(canvas, x + 6, y + 12, len(state.hand(player)))
    status, worrying = _status(state, seat)
    fit = canvas.fit(status, 13, "Medium", row.right - x - 42 - 16 * bool(seat.voted))
    canvas.block(row.right - 6, y + 12, fit, CAUTION if worrying else MUTED, "right")
    if seat.voted:
        icons.tick(canvas, (row.right - 16 - fit.width, y + 12))


def _draw_bot(canvas: Canvas, at: Point, player: str, level: str, mood: Mood) -> None:
    x, y = at
    draw_face(canvas, at, 38, level, mood)
    canvas.disc((x + 12, y + 13), 8, PANEL)
    icons.emblem(canvas, (x + 12, y + 13), 5.5, player)
    draw_sign(canvas, (x - 15, y - 15), mood)


def _status(state: State, seat: Seat) -> tuple[str, bool]:
    if seat.voted is not None:
        return (tr("has voted"), False) if seat.voted else (tr("yet to vote"), True)
    if seat.presence in _ABSENCES:
        return _ABSENCES[seat.presence](), True
    if state.holder_of_home(seat.home) not in (seat.home, None):
        return tr("home lost"), seat.local
    if is_home_open(state, seat.home) and not state.over:
        return tr("home unguarded"), seat.local
    return hints_taken(seat) or (tr("has returned") if seat.home in state.returned else ""), False


def hints_taken(seat: Seat) -> str:
    return tr_plural("{count} hint", "{count} hints", seat.hints) if seat.hints else ""


def _summary(state: State, seat: Seat, people: People, brief: bool) -> str:
    holder = state.holder_of_home(seat.home)
    home = tr("Home is unguarded: no ship is landed there.") if is_home_open(state, seat.home) else tr("Home is safe.")
    if holder not in (seat.home, None):
        home = tr("{player} holds this player's home.", player=people.who(holder))
    plays = tr("{name} plays {player}.", name=seat_label(seat), player=seat.home)
    row = [] if brief else [tr("The row shows each ship's fuel, the cards in hand and the score.")]
    manner = bot_words(seat.bot).about if seat.bot else ""
    lead = tr("The crown marks who is ahead.") if is_ahead(state, seat.home) else ""
    return " ".join(filter(None, (plays, manner, *row, home, lead, why_placed(state, seat.home, people))))
