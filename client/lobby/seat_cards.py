"""The card of each of the lobby's planets, with whoever sits there."""

from collections.abc import Callable
from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, TEXT, WHITE, fade, mix
from client.graphics.shapes import ARROW
from client.graphics.text import shortened
from client.lobby.ladder import next_step
from client.lobby.levels import LevelsOverlay
from client.overlays.prompt import PromptOverlay
from client.text.catalogue import source_of, tr, tr_context
from client.text.names import PLAIN_BOTS, bot_words, seat_label, step_of
from client.text.teams import team_name
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.widgets import button
from core.bots.levels import LADDER
from core.state import ALL_HOMES, HOMES
from net.types.requests import PickSide, Remove, SetBot, Sit
from net.types.session import Session
from net.types.snapshots import Human, Seat, Snapshot
from net.types.text import LONGEST_NAME, clean_name

_SHADE = (0.5, 0.5, 0.5, 1.0)
_MIDDLING = "level4"
_SIGN_WIDTH = 28
_Choice = tuple[str, Callable[[], object], str]  # A button's label, act and tip.


class SeatCards:
    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._humans: list[Human] = []

    def follow(self, snapshot: Snapshot) -> None:
        local = [Human(seat.name, seat.home) for seat in snapshot.seats if seat.local]
        self._humans = sorted(local, key=lambda human: human.name != self._app.name)

    @property
    def own_home(self) -> str | None:
        return self._humans[0].home if self._humans else None

    def draw(self, canvas: Canvas, rect: Rect, home: str, snapshot: Snapshot) -> None:
        seat = next((seat for seat in snapshot.seats if seat.home == home), None)
        is_reserved = bool(snapshot.switches.table) and not snapshot.start
        if seat is None and not is_reserved and (snapshot.options.teams or len(snapshot.seats) >= len(HOMES)):
            self._draw_one_more(canvas, rect, home, snapshot)
            return
        _draw_planet(canvas, rect, home, seat)
        row = rect.grown(-6 if _is_narrow(canvas, rect) else -canvas.flex(16, 8))
        row = row._replace(y=row.bottom - 40, height=40)
        if seat is None and is_reserved:
            self._draw_kept_seat(canvas, rect, row, home, kept_homes(snapshot).get(home))
            return
        if seat is None:
            self._draw_open_seat(canvas, rect, row, home, snapshot)
            return
        if seat.side is not None and (snapshot.hosting or seat.local) and not has_fixed_sides(snapshot):
            self._draw_mover(canvas, rect, home, (seat.side + 1) % snapshot.options.teams)
        if seat.bot:
            _draw_names(canvas, rect, seat_label(seat), _note_on_bot(seat, seat.bot, snapshot))
            if not is_reserved:
                self._draw_bot_row(canvas, row, home, seat.bot, snapshot.hosting)
        else:
            you = tr("You") if len(self._humans) == 1 else tr("At this computer")
            note = you if seat.local else tr("Connected")
            if seat.host and snapshot.networked and not is_reserved:
                note = " · ".join((note, tr_context("noun", "host")))
            _draw_names(canvas, rect, seat.name, note)
            self._draw_person_row(canvas, row, seat, snapshot)

    def _draw_mover(self, canvas: Canvas, card: Rect, home: str, side: int) -> None:
        rect, tip = Rect(card.right - 36, card.y + 6, 30, 28), tr("Move to {team}.", team=team_name(side))
        button(canvas, rect, "", partial(self._session.send, PickSide(home, side)), tip=tip, name=f"Other team: {home}")
        for shift, degrees in ((-4.5, 0), (4.5, 180)):
            canvas.shape(ARROW, (rect.centre[0], rect.centre[1] + shift), 0.7, TEXT, degrees=degrees)

    def _draw_open_seat(self, canvas: Canvas, rect: Rect, row: Rect, home: str, snapshot: Snapshot) -> None:
        if snapshot.start and home not in snapshot.start.players:
            _draw_names(canvas, rect, tr("Not in this match"), "", muted=True)
            return
        _draw_names(canvas, rect, tr("Open seat"), tr("If empty, {planet} is a 2-point prize", planet=home), muted=True)
        if self._humans:
            move = partial(self._move, home)
            canvas.controls.append(Control(f"Planet {home}", _planet_in(canvas, rect).grown(-8), move))
            choices: list[_Choice] = [(tr("Sit here"), move, ""), *self._ways_to_fill(home, snapshot)]
            _draw_choices(canvas, row.columns(len(choices), 4), home, choices)

    def _draw_kept_seat(self, canvas: Canvas, rect: Rect, row: Rect, home: str, name: str | None) -> None:
        if name:
            _draw_names(canvas, rect, name, tr("Reserved"), muted=True)
            _draw_status(canvas, row, tr("Not here yet"))
            return
        _draw_names(canvas, rect, tr("Nobody"), tr("If empty, {planet} is a 2-point prize", planet=home), muted=True)
        if self._humans:
            _draw_choices(canvas, [row], home, [(tr("Sit here"), partial(self._move, home), "")])

    def _draw_one_more(self, canvas: Canvas, rect: Rect, home: str, snapshot: Snapshot) -> None:
        """An open seat that keeps out of the way of a table that is complete without it."""
        canvas.box(rect, fade(PANEL, 0.6), fade(EDGE, 0.7), 14)
        (x, y), size = rect.centre, min(0.7 * rect.width, 0.3 * rect.height)
        canvas.picture(home.lower(), (x, (rect.y + y) / 2 - 6), size, _SHADE)
        canvas.text(x, y - 12, tr("Open seat"), 14, MUTED, "SemiBold", "middle", rect.width - 8, 36)
        if self._humans:
            choices = self._ways_to_fill(home, snapshot)
            stack = Rect(rect.x + 6, rect.bottom - 2 - 44 * len(choices), rect.width - 12, 44 * len(choices) - 4)
            _draw_choices(canvas, stack.rows(len(choices), 4), home, choices)

    def _ways_to_fill(self, home: str, snapshot: Snapshot) -> list[_Choice]:
        add_bot = partial(self._session.send, SetBot(home, level_to_add(self._app, snapshot)))
        hot_seat = tr("Hot-seat"), partial(self._ask_guest, home), tr("Seat another person at this computer.")
        return [(tr("Add bot"), add_bot, ""), hot_seat] if snapshot.hosting else [hot_seat]

    def _draw_bot_row(self, canvas: Canvas, row: Rect, home: str, level: str, hosting: bool) -> None:
        def choose(other: str) -> None:
            self._session.send(SetBot(home, other))

        words, blocked = bot_words(level), "" if hosting else tr("Only the host changes bots.")
        show_all = partial(self._app.open, LevelsOverlay(self._app, level, choose))
        spare = _spare_in(row, 80)
        arrow_width = (36 if row.width > 250 else 28) * (spare.x - row.x > 130)
        place = row._replace(x=row.x + arrow_width + 2, width=spare.x - row.x - 2 * arrow_width - canvas.flex(12, 8))
        if not arrow_width:
            place = row._replace(width=spare.x - row.x - 4)
        tip = "\n".join((words.about, tr("Click to see all the levels."))).strip()
        button(canvas, place, words.level, show_all, blocked=blocked, tip=tip, name=f"Level: {home}")
        levels = LADDER if level in LADDER else tuple(PLAIN_BOTS)
        index = levels.index(level) if level in levels else -1
        arrows = (
            ("Easier", "‹", row.x, -1, tr("This is the easiest level.")),
            ("Harder", "›", place.right + 2, 1, tr("This is the hardest level.")),
        )
        for name, arrow, x, step, at_end in arrows if arrow_width else ():
            act = partial(choose, levels[max(0, min(index + step, len(levels) - 1))])
            why_not = blocked or at_end * (not 0 <= index + step < len(levels))
            rect = row._replace(x=x, width=arrow_width)
            button(canvas, rect, arrow, act, blocked=why_not, tip=words.about, name=f"{name}: {home}", repeats=True)
        _draw_spare(canvas, spare, tr("Remove"), "×", partial(self._session.send, Remove(home)), home, blocked=blocked)

    def _draw_person_row(self, canvas: Canvas, row: Rect, seat: Seat, snapshot: Snapshot) -> None:
        spare = _spare_in(row, 88)
        status = row._replace(width=spare.x - row.x - 4)
        if snapshot.switches.table:  # The evening knows its people by these names.
            status = row
        elif seat.home == self.own_home:
            _draw_spare(canvas, spare, tr("Rename"), "…", self.ask_name, seat.home)
        elif seat.local:
            others = tuple(human for human in self._humans if human.home != seat.home)
            _draw_spare(canvas, spare, tr("Remove"), "×", partial(self._session.send, Sit(others)), seat.home)
        elif snapshot.hosting:
            remove, tip = partial(self._session.send, Remove(seat.home)), tr("Turns that computer out of this lobby.")
            _draw_spare(canvas, spare, tr("Remove"), "×", remove, seat.home, tip=tip)
        else:
            status = row
        x, y = status.centre
        if seat.ready:
            canvas.box(status, mix(PANEL, PLAYER[seat.home], 0.18))
            ready = canvas.fit(tr_context("a person", "Ready"), 14, "SemiBold", status.width - 40, 36)
            icons.tick(canvas, (x - ready.width / 2 - 6, y))
            canvas.block(x + 8, y, ready, TEXT, "middle")
        else:
            _draw_status(canvas, status, tr("Not ready yet") if snapshot.networked else tr("Seated"))

    def _move(self, home: str) -> None:
        self._session.send(Sit((Human(self._humans[0].name, home), *self._humans[1:])))

    def ask_name(self) -> bool:
        """Opens the name prompt. False if nobody at this computer has a seat to rename."""

        def rename(typed: str) -> None:
            self._app.rename(typed)
            self._session.send(Sit((Human(self._app.name, self._humans[0].home), *self._humans[1:])))

        if self._humans:
            name = self._humans[0].name
            PromptOverlay(self._app, tr("Your name"), tr("The others see it."), name, LONGEST_NAME, rename).open()
        return bool(self._humans)

    def _ask_guest(self, home: str) -> None:
        standard = tr("Player {number}", number=len(self._humans) + 1)

        def seat(typed: str) -> None:
            self._session.send(Sit((*self._humans, Human(clean_name(typed) or standard, home))))

        hint = tr("You take turns at this computer. Hands are hidden in between.")
        PromptOverlay(self._app, tr("Who plays {player}?", player=home), hint, standard, LONGEST_NAME, seat).open()


def kept_homes(snapshot: Snapshot) -> dict[str, str]:
    """Where a reserved table shows those whom it waits for: their names, by the homes that they would get."""
    taken = {seat.home for seat in snapshot.seats}
    return dict(zip((home for home in ALL_HOMES if home not in taken), snapshot.awaited, strict=False))


def has_fixed_sides(snapshot: Snapshot) -> bool:
    return bool(snapshot.start or snapshot.switches.table)


def level_to_add(app: App, snapshot: Snapshot) -> str:
    """The step nearest to what suits the players that is not at the table yet, the easier of two."""
    level = _MIDDLING if snapshot.networked else next_step(app.progress)
    seated = {seat.bot for seat in snapshot.seats}
    return min(LADDER, key=lambda other: (other in seated, abs(step_of(other) - step_of(level))))


def _note_on_bot(seat: Seat, level: str, snapshot: Snapshot) -> str:
    if snapshot.networked and seat.holder:
        return tr("{name}'s computer sees its cards", name=shortened(seat.holder, 95, 13))
    return bot_words(level).about


def _draw_status(canvas: Canvas, rect: Rect, text: str) -> None:
    canvas.box(rect, edge=EDGE)
    canvas.text(*rect.centre, text, 14, MUTED, align="middle", room=rect.width - 12, height=36)


def _spare_in(row: Rect, width: float) -> Rect:
    width = width if row.width > 200 else _SIGN_WIDTH
    return row._replace(x=row.right - width, width=width)


def _draw_spare(
    canvas: Canvas,
    rect: Rect,
    label: str,
    sign: str,
    act: Callable[[], object],
    home: str,
    blocked: str = "",
    tip: str = "",
) -> None:
    """On a narrow card, the sign stands for the label."""
    name = f"{source_of(label)}: {home}"
    if rect.width == _SIGN_WIDTH:
        label, tip = sign, tip or label
    button(canvas, rect, label, act, blocked=blocked, tip=tip, name=name)


def _draw_choices(canvas: Canvas, places: list[Rect], home: str, choices: list[_Choice]) -> None:
    for place, (label, act, tip) in zip(places, choices, strict=True):
        button(canvas, place, label, act, tip=tip, name=f"{source_of(label)}: {home}")


def _is_narrow(canvas: Canvas, card: Rect) -> bool:
    return card.width < canvas.flex(240, 200)


def _planet_in(canvas: Canvas, card: Rect) -> Rect:
    """What the title, the names and the buttons leave."""
    top = canvas.flex(38, 30 if _is_narrow(canvas, card) else 14)
    bottom = card.height - (80 if _is_narrow(canvas, card) else canvas.flex(118, 108))
    size = min(bottom - top, 0.72 * card.width)
    return Rect(card.centre[0] - size / 2, card.y + (top + bottom - size) / 2, size, size)


def _draw_planet(canvas: Canvas, rect: Rect, home: str, seat: Seat | None) -> None:
    colour, ours, planet = PLAYER[home], bool(seat and seat.local), _planet_in(canvas, rect)
    canvas.box(rect, PANEL, colour if ours else EDGE, 14, 2 if ours else 1)
    icons.glow(canvas, planet.centre, 1.4 * planet.width, fade(colour, 0.4 if seat else 0.1))
    if seat and seat.bot:
        (x, y), size = planet.centre, planet.width
        canvas.picture(home.lower(), (x + 0.42 * size, y + 0.2 * size), 0.5 * size)
        draw_face(canvas, planet.centre, 0.82 * size, seat.bot)
    else:
        canvas.picture(home.lower(), planet.centre, planet.width, WHITE if seat else _SHADE)
    inset, y = (17, rect.y + 20) if _is_narrow(canvas, rect) else (canvas.flex(28, 17), rect.y + canvas.flex(28, 20))
    icons.emblem(canvas, (rect.x + inset, y), canvas.flex(9, 7), home)
    left = rect.x + inset + canvas.flex(20, 14)
    room = min(canvas.flex(150, 54), rect.right - 38 - left)
    canvas.text(left, y, home, 18, colour, "Bold", room=room, height=32)
    for index in range(2 if seat and seat.side is None and not _is_narrow(canvas, rect) else 0):
        icons.ship(canvas, (rect.right - inset + 2 - 26 * index, y + 2), home, icons.UPWARDS, 0.66)


def _draw_names(canvas: Canvas, rect: Rect, name: str, note: str, *, muted: bool = False) -> None:
    """On a narrow card the note is a tip."""
    narrow = _is_narrow(canvas, rect)
    x, y = rect.centre[0], rect.bottom - (66 if narrow else canvas.flex(106, 96))
    room = rect.width - canvas.flex(20, 10)
    canvas.text(x, y, name, 20, MUTED if muted else TEXT, "Bold", "middle", room=room - 4, height=28)
    if narrow:
        canvas.controls.append(Control(f"About {name}", Rect(rect.x, y - 14, rect.width, 28), tip=note))
    else:
        canvas.text(x, y + 30, note, 13, MUTED, align="middle", room=room, height=32)
