"""The lobby's four planets, and who sits at each."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, TEXT, WHITE, fade, mix
from client.graphics.text import shortened
from client.lobby.ladder import next_step
from client.lobby.levels import LevelsOverlay
from client.overlays.prompt import PromptOverlay
from client.text.catalogue import source_of, tr, tr_context
from client.text.names import PLAIN_BOTS, bot_words, seat_label, step_of
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.faces import draw_face
from client.ui.widgets import button
from core.bots.levels import LADDER
from core.state import HOMES
from net.types.requests import Remove, SetBot, Sit
from net.types.session import Session
from net.types.snapshots import Human, Seat, Snapshot
from net.types.text import LONGEST_NAME, clean_name

_SHADE = (0.5, 0.5, 0.5, 1.0)
_MIDDLING = "level4"


class SeatCards:
    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._humans: list[Human] = []

    def draw(self, canvas: Canvas, places: list[Rect], snapshot: Snapshot) -> None:
        local = [Human(seat.name, seat.home) for seat in snapshot.seats if seat.local]
        self._humans = sorted(local, key=lambda human: human.name != self._app.name)
        for rect, home in zip(places, HOMES, strict=True):
            seat = next((seat for seat in snapshot.seats if seat.home == home), None)
            _draw_planet(canvas, rect, home, seat)
            row = rect.grown(-canvas.flex(16, 8))
            row = row._replace(y=row.bottom - 40, height=40)
            if seat is None:
                self._draw_open_seat(canvas, rect, row, home, snapshot)
            elif seat.bot:
                _draw_names(canvas, rect, seat_label(seat), _note_on_bot(seat, seat.bot, snapshot))
                self._draw_bot_row(canvas, row, home, seat.bot, snapshot.hosting)
            else:
                you = tr("You") if len(self._humans) == 1 else tr("At this computer")
                note = you if seat.local else tr("Connected")
                if seat.host and snapshot.networked:
                    note = " · ".join((note, tr_context("noun", "host")))
                _draw_names(canvas, rect, seat.name, note)
                self._draw_person_row(canvas, row, seat, snapshot)

    def _draw_open_seat(self, canvas: Canvas, rect: Rect, row: Rect, home: str, snapshot: Snapshot) -> None:
        if snapshot.start and home not in snapshot.start.players:
            _draw_names(canvas, rect, tr("Not in this match"), "", muted=True)
            return
        _draw_names(canvas, rect, tr("Open seat"), tr("If empty, {planet} is a 2-point prize", planet=home), muted=True)
        if not self._humans:
            return
        choices = [(tr("Sit here"), partial(self._move, home), "")]
        level = _MIDDLING if snapshot.networked else next_step(self._app.progress)
        add_bot = partial(self._session.send, SetBot(home, _newcomer_near(level, snapshot)))
        choices += [(tr("Add bot"), add_bot, "")] * snapshot.hosting
        choices.append((tr("Hot-seat"), partial(self._ask_guest, home), tr("Seat another person at this computer.")))
        canvas.controls.append(Control(f"Planet {home}", _planet_in(canvas, rect).grown(-8), choices[0][1]))
        for place, (label, act, tip) in zip(row.columns(len(choices), 4), choices, strict=True):
            button(canvas, place, label, act, tip=tip, name=f"{source_of(label)}: {home}")

    def _draw_bot_row(self, canvas: Canvas, row: Rect, home: str, level: str, hosting: bool) -> None:
        def choose(other: str) -> None:
            self._session.send(SetBot(home, other))

        words, blocked = bot_words(level), "" if hosting else tr("Only the host changes bots.")
        show_all = partial(self._app.open, LevelsOverlay(self._app, level, choose))
        arrow_width, spare = canvas.flex(36, 28), _spare_in(row, 80)
        place = row._replace(x=row.x + arrow_width + 2, width=spare.x - row.x - 2 * arrow_width - canvas.flex(12, 8))
        tip = "\n".join((words.about, tr("Click to see all the levels."))).strip()
        button(canvas, place, words.level, show_all, blocked=blocked, tip=tip, name=f"Level: {home}")
        levels = LADDER if level in LADDER else tuple(PLAIN_BOTS)
        index = levels.index(level) if level in levels else -1
        for name, arrow, x, step, at_end in (
            ("Easier", "‹", row.x, -1, tr("This is the easiest level.")),
            ("Harder", "›", place.right + 2, 1, tr("This is the hardest level.")),
        ):
            act = partial(choose, levels[max(0, min(index + step, len(levels) - 1))])
            why_not = blocked or at_end * (not 0 <= index + step < len(levels))
            rect = row._replace(x=x, width=arrow_width)
            button(canvas, rect, arrow, act, blocked=why_not, tip=words.about, name=f"{name}: {home}", repeats=True)
        remove = partial(self._session.send, Remove(home))
        button(canvas, spare, tr("Remove"), remove, blocked=blocked, name=f"Remove: {home}")

    def _draw_person_row(self, canvas: Canvas, row: Rect, seat: Seat, snapshot: Snapshot) -> None:
        status, spare = row._replace(width=row.width - 96), _spare_in(row, 88)
        if seat.local and seat.home == self._humans[0].home:
            button(canvas, spare, tr("Rename"), self.ask_name, name=f"Rename: {seat.home}")
        elif seat.local:
            others = [human for human in self._humans if human.home != seat.home]
            button(
                canvas,
                spare,
                tr("Remove"),
                partial(self._session.send, Sit(tuple(others))),
                name=f"Remove: {seat.home}",
            )
        elif snapshot.hosting:
            remove, tip = partial(self._session.send, Remove(seat.home)), tr("Turns that computer out of this lobby.")
            button(canvas, spare, tr("Remove"), remove, tip=tip, name=f"Remove: {seat.home}")
        else:
            status = row
        x, y = status.centre
        if seat.ready:
            canvas.box(status, mix(PANEL, PLAYER[seat.home], 0.18))
            ready = canvas.fit(tr_context("a person", "Ready"), 14, "SemiBold", status.width - 40, 36)
            icons.tick(canvas, (x - ready.width / 2 - 6, y))
            canvas.block(x + 8, y, ready, TEXT, "middle")
        else:
            canvas.box(status, edge=EDGE)
            canvas.text(
                x,
                y,
                tr("Not ready yet") if snapshot.networked else tr("Seated"),
                14,
                MUTED,
                align="middle",
                room=status.width - 12,
                height=36,
            )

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


def _newcomer_near(level: str, snapshot: Snapshot) -> str:
    """The nearest step that is not at the table yet, the easier of two."""
    seated = {seat.bot for seat in snapshot.seats}
    return min(LADDER, key=lambda other: (other in seated, abs(step_of(other) - step_of(level))))


def _note_on_bot(seat: Seat, level: str, snapshot: Snapshot) -> str:
    if snapshot.networked and seat.holder:
        return tr("{name}'s computer sees its cards", name=shortened(seat.holder, 95, 13))
    return bot_words(level).about


def _spare_in(row: Rect, width: float) -> Rect:
    return row._replace(x=row.right - width, width=width)


def _planet_in(canvas: Canvas, card: Rect) -> Rect:
    size = canvas.flex(168, 84)
    return Rect(card.centre[0] - size / 2, card.y + canvas.flex(38, 14), size, size)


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
    inset, y = canvas.flex(28, 17), rect.y + canvas.flex(28, 20)
    icons.emblem(canvas, (rect.x + inset, y), canvas.flex(9, 7), home)
    canvas.text(rect.x + inset + canvas.flex(20, 14), y, home, 18, colour, "Bold", room=canvas.flex(150, 54), height=32)
    for index in range(2 if seat else 0):
        icons.ship(canvas, (rect.right - inset + 2 - 26 * index, y + 2), home, icons.UPWARDS, 0.66)


def _draw_names(canvas: Canvas, rect: Rect, name: str, note: str, *, muted: bool = False) -> None:
    x, y, room = rect.centre[0], _planet_in(canvas, rect).bottom + 12, rect.width - canvas.flex(20, 10)
    canvas.text(x, y, name, 20, MUTED if muted else TEXT, "Bold", "middle", room=room - 4, height=28)
    canvas.text(x, y + 30, note, 13, MUTED, align="middle", room=room, height=32)
