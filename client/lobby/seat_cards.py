"""The card of each of the lobby's planets, with whoever sits there."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, TEXT, fade, mix
from client.graphics.shapes import ARROW
from client.graphics.text import shortened
from client.lobby.ladder import next_step
from client.lobby.levels import LevelsOverlay
from client.lobby.seat_parts import (
    SHADE,
    Choice,
    draw_choices,
    draw_names,
    draw_phone,
    draw_planet,
    draw_spare,
    draw_status,
    is_narrow,
    planet_in,
    spare_in,
)
from client.overlays.phone_code import add_phone, show_code
from client.overlays.prompt import PromptOverlay, change_name
from client.phones.status import GuestStatus
from client.text.catalogue import tr, tr_context
from client.text.names import PLAIN_BOTS, bot_words, seat_label, step_of
from client.text.teams import team_name
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import button
from core.bots.levels import LADDER
from core.state import ALL_HOMES, HOMES
from net.types.requests import PickSide, Remove, SetBot, Sit
from net.types.session import Session
from net.types.snapshots import Human, Seat, Snapshot
from net.types.text import LONGEST_NAME, clean_name

_MIDDLING = "level4"
_PITCH = 44  # Of a card's rows of buttons.


class SeatCards:
    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._humans: list[Human] = []  # The window's own people.
        self._on_phones: list[Human] = []
        self._guests: dict[str | None, GuestStatus] = {}  # By the home that they have, or are on their way to.

    def follow(self, snapshot: Snapshot) -> None:
        local = [Human(seat.name, seat.home) for seat in snapshot.seats if seat.local]
        served, guests = self._app.phones.guests_homes(snapshot), self._app.phones.status().guests
        self._on_phones = [human for human in local if human.home in served]
        own = (human for human in local if human.home not in served)
        self._humans = sorted(own, key=lambda human: human.name != self._app.name)
        self._guests = {guest.wish: guest for guest in guests if guest.claimed and not (guest.home or guest.name)}
        self._guests |= {guest.home: guest for guest in guests if guest.home}

    @property
    def own_home(self) -> str | None:
        return self._humans[0].home if self._humans else None

    def draw(self, canvas: Canvas, rect: Rect, home: str, snapshot: Snapshot) -> None:
        seat = next((seat for seat in snapshot.seats if seat.home == home), None)
        is_reserved = bool(snapshot.switches.table) and not snapshot.start
        if seat is None and not is_reserved and (snapshot.options.teams or len(snapshot.seats) >= len(HOMES)):
            self._draw_one_more(canvas, rect, home, snapshot)
            return
        is_open = seat is None and not is_reserved and bool(self._humans or self._on_phones)
        upper = rect._replace(height=rect.height - _PITCH * is_open)  # An open seat has two rows of buttons.
        draw_planet(canvas, rect, upper, home, seat)
        row = rect.grown(-6 if is_narrow(canvas, rect) else -canvas.flex(16, 8))
        row = row._replace(y=row.bottom - 40, height=40)
        if seat is None and is_reserved:
            self._draw_kept_seat(canvas, rect, row, home, kept_homes(snapshot).get(home))
            return
        if seat is None:
            self._draw_open_seat(canvas, upper, row, home, snapshot)
            return
        if seat.side is not None and (snapshot.hosting or seat.local) and not has_fixed_sides(snapshot):
            self._draw_mover(canvas, rect, home, (seat.side + 1) % snapshot.options.teams)
            if home == self.own_home:
                self._draw_planet_changer(canvas, rect, home, snapshot)
        if seat.bot:
            draw_names(canvas, rect, seat_label(seat), _note_on_bot(seat, seat.bot, snapshot))
            if not is_reserved:
                self._draw_bot_row(canvas, row, home, seat.bot, snapshot.hosting)
        else:
            you = tr("You") if len(self._humans) == 1 else tr("At this computer")
            note = you if seat.local else tr("Connected")
            if seat.host and snapshot.networked and not is_reserved:
                note = " · ".join((note, tr_context("noun", "host")))
            if seat.holder or (seat.local and home in self._guests):
                note = _note_on_phone(seat)
                draw_phone(canvas, rect, home)
            draw_names(canvas, rect, seat.name, note)
            self._draw_person_row(canvas, row, seat, snapshot)

    def _draw_mover(self, canvas: Canvas, card: Rect, home: str, side: int) -> None:
        rect, tip = Rect(card.right - 36, card.y + 6, 30, 28), tr("Move to {team}.", team=team_name(side))
        button(canvas, rect, "", partial(self._session.send, PickSide(home, side)), tip=tip, name=f"Other team: {home}")
        for shift, degrees in ((-4.5, 0), (4.5, 180)):
            canvas.shape(ARROW, (rect.centre[0], rect.centre[1] + shift), 0.7, TEXT, degrees=degrees)

    def _draw_planet_changer(self, canvas: Canvas, card: Rect, home: str, snapshot: Snapshot) -> None:
        """Beside teams there is no room to show every free planet."""
        taken, place = {seat.home for seat in snapshot.seats} | self._guests.keys(), snapshot.homes.index(home)
        if free := [other for other in (*snapshot.homes[place:], *snapshot.homes[:place]) if other not in taken]:
            planet, tip = planet_in(canvas, card), tr("Play {planet} instead.", planet=free[0])
            rect = Rect(min(planet.right + 6, card.right - 36), planet.bottom - 30, 30, 28)
            button(canvas, rect, "›", partial(self._move, free[0]), tip=tip, name="Another planet", repeats=True)

    def _draw_open_seat(self, canvas: Canvas, rect: Rect, row: Rect, home: str, snapshot: Snapshot) -> None:
        if snapshot.start and home not in snapshot.start.players:
            draw_names(canvas, rect, tr("Not in this match"), "", muted=True)
            return
        prize = tr("If empty, {planet} is a 2-point prize", planet=home)
        draw_names(canvas, rect, tr("Open seat"), prize, muted=True)
        if home in self._guests:
            draw_status(canvas, row._replace(y=row.y - _PITCH), tr("A phone is joining…"))
            draw_choices(canvas, [row], home, [self._withdrawal(home)])
        elif self._humans or self._on_phones:
            move = partial(self._move, home)
            canvas.controls.append(Control(f"Planet {home}", planet_in(canvas, rect).grown(-8), move))
            choices: list[Choice] = [(tr("Sit here"), move, ""), *self._ways_to_fill(home, snapshot)]
            places = [*row._replace(y=row.y - _PITCH).columns(2, 4), *row.columns(max(1, len(choices) - 2), 4)]
            draw_choices(canvas, places[: len(choices)], home, choices)

    def _draw_kept_seat(self, canvas: Canvas, rect: Rect, row: Rect, home: str, name: str | None) -> None:
        if name:
            draw_names(canvas, rect, name, tr("Reserved"), muted=True)
            draw_status(canvas, row, tr("Not here yet"))
            return
        draw_names(canvas, rect, tr("Nobody"), tr("If empty, {planet} is a 2-point prize", planet=home), muted=True)
        if self._humans:
            draw_choices(canvas, [row], home, [(tr("Sit here"), partial(self._move, home), "")])

    def _draw_one_more(self, canvas: Canvas, rect: Rect, home: str, snapshot: Snapshot) -> None:
        """An open seat that keeps out of the way of a table that is complete without it."""
        canvas.box(rect, fade(PANEL, 0.6), fade(EDGE, 0.7), 14)
        choices = self._ways_to_fill(home, snapshot) if self._humans or self._on_phones else []
        if self._on_phones and not self._humans:
            choices.insert(0, (tr("Sit here"), partial(self._move, home), ""))
        title = tr("A phone is joining…") if home in self._guests else tr("Open seat")
        choices = [self._withdrawal(home)] if home in self._guests else choices
        stack = Rect(rect.x + 3, rect.bottom - 2 - _PITCH * len(choices), rect.width - 6, _PITCH * len(choices) - 4)
        x, y = rect.centre[0], min(rect.centre[1] - 12, stack.y - 20)
        size = min(0.7 * rect.width, 0.3 * rect.height, y - rect.y - 24)
        canvas.picture(home.lower(), (x, (rect.y + y - 14) / 2), size, SHADE)
        canvas.text(x, y, title, 14, MUTED, "SemiBold", "middle", rect.width - 8, 36)
        if choices:
            draw_choices(canvas, stack.rows(len(choices), 4), home, choices)

    def _ways_to_fill(self, home: str, snapshot: Snapshot) -> list[Choice]:
        add_bot = partial(self._session.send, SetBot(home, level_to_add(self._app, snapshot)))
        hot_seat = tr("Hot-seat"), partial(self._ask_guest, home), tr("Seat another person at this computer.")
        phone = tr("Add a phone"), partial(add_phone, self._app, home), tr("A guest plays in their phone's browser.")
        return [*[(tr("Add bot"), add_bot, "")] * snapshot.hosting, *[hot_seat] * bool(self._humans), phone]

    def _withdrawal(self, home: str) -> Choice:
        return tr("Withdraw the code"), partial(self._app.phones.withdraw, self._guests[home].id), ""

    def _draw_bot_row(self, canvas: Canvas, row: Rect, home: str, level: str, hosting: bool) -> None:
        def choose(other: str) -> None:
            self._session.send(SetBot(home, other))

        words, blocked = bot_words(level), "" if hosting else tr("Only the host changes bots.")
        show_all = partial(self._app.open, LevelsOverlay(self._app, level, choose))
        spare = spare_in(row, 80)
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
        draw_spare(canvas, spare, tr("Remove"), "×", partial(self._session.send, Remove(home)), home, blocked=blocked)

    def _draw_person_row(self, canvas: Canvas, row: Rect, seat: Seat, snapshot: Snapshot) -> None:
        spare = spare_in(row, 88)
        status = row._replace(width=spare.x - row.x - 4)
        guest = self._guests.get(seat.home) if seat.local else None
        if guest and guest.lent:
            draw_spare(canvas, spare, tr("Play it here"), "×", partial(self._app.phones.withdraw, guest.id), seat.home)
        elif snapshot.switches.table and seat.local and not guest:
            draw_spare(canvas, spare, tr("Phone"), "…", partial(show_code, self._app, seat.home), seat.home)
        elif snapshot.switches.table:  # The evening knows its people by these names.
            status = row
        elif guest:
            draw_spare(canvas, spare, tr("Remove"), "×", partial(self._remove_guest, guest), seat.home)
        elif seat.home == self.own_home:
            draw_spare(canvas, spare, tr("Rename"), "…", self.ask_name, seat.home)
        elif seat.local:
            draw_spare(canvas, spare, tr("Remove"), "×", partial(self._stand_up, seat.home), seat.home)
        elif snapshot.hosting:
            remove, tip = partial(self._session.send, Remove(seat.home)), tr("Turns that computer out of this lobby.")
            draw_spare(canvas, spare, tr("Remove"), "×", remove, seat.home, tip=tip)
        else:
            status = row
        x, y = status.centre
        if seat.ready:
            canvas.box(status, mix(PANEL, PLAYER[seat.home], 0.18))
            ready = canvas.fit(tr_context("a person", "Ready"), 14, "SemiBold", status.width - 28, 36)
            icons.tick(canvas, (x - ready.width / 2 - 6, y))
            canvas.block(x + 8, y, ready, TEXT, "middle")
        elif seat.home == self.own_home and self._on_phones and not snapshot.switches.table:
            tip = tr("Only the phones play, and this screen shows the board to everyone.")
            draw_choices(canvas, [status], seat.home, [(tr("Stand up"), partial(self._stand_up, seat.home), tip)])
        elif guest:
            tip = tr("For another phone, or if the page was closed.")
            draw_choices(canvas, [status], seat.home, [(tr("New code"), partial(show_code, self._app, seat.home), tip)])
        else:
            draw_status(canvas, status, tr("Not ready yet") if snapshot.networked else tr("Seated"))

    def _move(self, home: str) -> None:
        self._sit(Human(self._humans[0].name if self._humans else self._app.name, home), *self._humans[1:])

    def _stand_up(self, home: str) -> None:
        self._sit(*(human for human in self._humans if human.home != home))

    def _remove_guest(self, guest: GuestStatus) -> None:
        if not self._humans and len(self._on_phones) == 1:  # A computer at a table needs someone seated.
            self._session.send(Sit((Human(self._app.name, guest.home),)))
        self._app.phones.withdraw(guest.id)

    def _sit(self, *own: Human) -> None:
        self._session.send(Sit((*own, *self._on_phones)))

    def ask_name(self) -> bool:
        """Opens the name prompt. False if nobody at this computer has a seat to rename."""

        def rename(typed: str) -> None:
            change_name(self._app, typed)
            self._sit(Human(self._app.name, self._humans[0].home), *self._humans[1:])

        if self._humans:
            name = self._humans[0].name
            PromptOverlay(self._app, tr("Your name"), tr("The others see it."), name, LONGEST_NAME, rename).open()
        return bool(self._humans)

    def _ask_guest(self, home: str) -> None:
        standard = tr("Player {number}", number=len(self._humans) + 1)

        def seat(typed: str) -> None:
            self._sit(*self._humans, Human(clean_name(typed) or standard, home))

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


def _note_on_phone(seat: Seat) -> str:
    if seat.local:
        return tr("This computer sees its cards")
    return tr("{name}'s computer sees its cards", name=shortened(seat.holder, 95, 13))
