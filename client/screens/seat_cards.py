"""The lobby's four planets, and who sits at each."""

from functools import partial

from client.app import App
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, TEXT, WHITE, fade, mix
from client.graphics.text import shortened
from client.overlays.levels import LevelsOverlay
from client.overlays.prompt import PromptOverlay
from client.play.ladder import next_step, record_text
from client.text.catalogue import source_of, tr, tr_context
from client.text.names import PLAIN_BOTS, bot_words, seat_label
from client.ui import icons
from client.ui.canvas import Canvas, Control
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

    def draw(self, canvas: Canvas, snapshot: Snapshot) -> None:
        local = [Human(seat.name, seat.home) for seat in snapshot.seats if seat.local]
        self._humans = sorted(local, key=lambda human: human.name != self._app.name)
        for index, home in enumerate(HOMES):
            rect = Rect(32 + 308 * index, 96, 292, 324)
            seat = next((seat for seat in snapshot.seats if seat.home == home), None)
            _draw_planet(canvas, rect, home, seat)
            row = Rect(rect.x + 16, 364, 260, 40)
            if seat is None:
                self._draw_open_seat(canvas, rect, row, home, snapshot)
            elif seat.bot:
                _draw_names(canvas, rect, seat_label(seat), self._note_on_bot(seat, seat.bot, snapshot))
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
        add_bot = partial(self._session.send, SetBot(home, level))
        choices += [(tr("Add bot"), add_bot, "")] * snapshot.hosting
        choices.append((tr("Hot-seat"), partial(self._ask_guest, home), tr("Seat another person at this computer.")))
        width = (row.width + 4) / len(choices) - 4
        canvas.controls.append(Control(f"Planet {home}", Rect(rect.centre[0] - 76, 142, 152, 152), choices[0][1]))
        for index, (label, act, tip) in enumerate(choices):
            place = row._replace(x=row.x + (width + 4) * index, width=width)
            button(canvas, place, label, act, tip=tip, name=f"{source_of(label)}: {home}")

    def _note_on_bot(self, seat: Seat, level: str, snapshot: Snapshot) -> str:
        if snapshot.networked and seat.holder:
            return tr("{name}'s computer sees its cards", name=shortened(seat.holder, 95, 13))
        return record_text(self._app.progress.record(level)) if level in LADDER and not snapshot.networked else ""

    def _draw_bot_row(self, canvas: Canvas, row: Rect, home: str, level: str, hosting: bool) -> None:
        def choose(other: str) -> None:
            self._session.send(SetBot(home, other))

        words, blocked = bot_words(level), "" if hosting else tr("Only the host changes bots.")
        show_all, middle = partial(self._app.open, LevelsOverlay(self._app, level, choose)), row.x + 38
        place, tip = (
            row._replace(x=middle, width=96),
            "\n".join((words.about, tr("Click to see all the levels."))).strip(),
        )
        button(canvas, place, words.level, show_all, blocked=blocked, tip=tip, name=f"Level: {home}")
        levels = LADDER if level in LADDER else tuple(PLAIN_BOTS)
        index = levels.index(level) if level in levels else -1
        for name, arrow, x, step, at_end in (
            ("Easier", "‹", row.x, -1, tr("This is the easiest level.")),
            ("Harder", "›", row.x + 136, 1, tr("This is the hardest level.")),
        ):
            act = partial(choose, levels[max(0, min(index + step, len(levels) - 1))])
            why_not = blocked or at_end * (not 0 <= index + step < len(levels))
            rect = row._replace(x=x, width=36)
            button(canvas, rect, arrow, act, blocked=why_not, tip=words.about, name=f"{name}: {home}", repeats=True)
        remove, spare = partial(self._session.send, Remove(home)), row._replace(x=row.x + 180, width=80)
        button(canvas, spare, tr("Remove"), remove, blocked=blocked, name=f"Remove: {home}")

    def _draw_person_row(self, canvas: Canvas, row: Rect, seat: Seat, snapshot: Snapshot) -> None:
        status, spare = row._replace(width=164), row._replace(x=row.x + 172, width=88)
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
            ready = canvas.fit(tr("Ready"), 14, "SemiBold", status.width - 40, 36)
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


def _draw_planet(canvas: Canvas, rect: Rect, home: str, seat: Seat | None) -> None:
    colour, ours, at = PLAYER[home], bool(seat and seat.local), (rect.centre[0], 218)
    canvas.box(rect, PANEL, colour if ours else EDGE, 14, 2 if ours else 1)
    icons.glow(canvas, at, 236, fade(colour, 0.4 if seat else 0.1))
    canvas.picture(home.lower(), at, 168, WHITE if seat else _SHADE)
    icons.emblem(canvas, (rect.x + 28, 124), 9, home)
    canvas.text(rect.x + 48, 124, home, 18, colour, "Bold", room=150, height=32)
    for index in range(2 if seat else 0):
        icons.ship(canvas, (rect.x + 240 + 26 * index, 126), home, icons.UPWARDS, 0.66)


def _draw_names(canvas: Canvas, rect: Rect, name: str, note: str, *, muted: bool = False) -> None:
    canvas.text(rect.centre[0], 314, name, 20, MUTED if muted else TEXT, "Bold", "middle", room=268, height=28)
    canvas.text(rect.centre[0], 344, note, 13, MUTED, align="middle", room=272, height=32)
