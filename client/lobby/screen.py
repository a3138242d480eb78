"""The lobby: seats, house rules, chat and Ready."""

from collections.abc import Sequence
from functools import partial

from client.app import App
from client.board.sky import draw_sky
from client.graphics.fitting import fitted
from client.graphics.painter import Rect
from client.graphics.palette import CAUTION, EDGE, MUTED, RAISED, TEXT
from client.graphics.text import width_of
from client.lobby.connecting import LONGEST_PASSWORD
from client.lobby.house_rules import RulesPanel, why_rules_are_fixed
from client.lobby.invite import InviteOverlay
from client.lobby.seat_cards import SeatCards, level_to_add
from client.lobby.sides import draw_seats
from client.lobby.single_rules import SingleRulesOverlay
from client.lobby.starting import remember_choices
from client.match.panels.log_panel import chat_panel
from client.overlays.confirm import ConfirmOverlay
from client.overlays.phone_code import show_code
from client.overlays.prompt import PromptOverlay, with_name
from client.overlays.rules import RulesOverlay
from client.overlays.spectators import draw_padlock, draw_spectators
from client.table.log import log_lines
from client.text.catalogue import tr
from client.text.evening import organiser_says, table_title
from client.text.names import listed
from client.text.reasons import headline, sentence
from client.text.rule_pages import how_to_win
from client.ui.canvas import Canvas, Control
from client.ui.screen import Key, Screen
from client.ui.widgets import Style, button, heading, panel
from core.options import Options
from core.state import HOMES
from net.types.requests import NameGame, PeopleAgainstBots, SetPassword, SetReady, SetRules, Sit
from net.types.session import Session
from net.types.snapshots import Human, Snapshot
from net.types.text import LONGEST_GAME_NAME


class LobbyScreen(Screen):
    place = "lobby"

    def __init__(self, app: App, session: Session) -> None:
        self._app = app
        self._session = session
        self._snapshot = session.snapshot()
        self._chat = chat_panel(app, session)
        self._seats = SeatCards(app, session)
        self._rules = RulesPanel(session, self._open_single_rules, self._face_bots)
        self._asked_name = app.has_name

    def tick(self) -> bool:
        before, self._snapshot = self._snapshot, self._session.snapshot()
        if self._snapshot.chat != before.chat:
            self._app.sound("pop")
        if self._snapshot.spectating != before.spectating:
            self._chat = chat_panel(self._app, self._session)
        if self._snapshot is not before:
            remember_choices(self._app, before, self._snapshot)
        if not self._asked_name and self._snapshot.networked and self._app.screens[-1] is self:
            self._asked_name = self._seats.ask_name()  # The command line leads here without asking.
        return self._rules.tick(self._snapshot, self._app.now) or before is not self._snapshot

    def on_key(self, key: Key) -> bool:
        if key.action == "browser" and (home := self._seats.own_home):
            show_code(self._app, home, in_own_browser=True)
        return key.action == "browser"

    def on_wheel(self, steps: int) -> None:
        self._chat.scroll(self._app.pointer, steps)

    def draw(self, canvas: Canvas) -> None:
        snapshot = self._snapshot
        draw_sky(canvas)
        margin, gap = canvas.flex(32, 12), canvas.flex(16, 8)
        header = Rect(margin, canvas.flex(28, 12), canvas.page.width - 2 * margin, 40)
        seats = header._replace(y=canvas.flex(96, 76), height=canvas.flex(324, 206))
        below = header._replace(y=seats.bottom + gap, height=canvas.page.height - margin - seats.bottom - gap)
        rules = below._replace(width=canvas.flex(600, 548))
        last_row = Rect(rules.right + gap, below.bottom - 68, below.width - rules.width - gap, 68)
        chat = last_row._replace(y=below.y, height=last_row.y - gap - below.y)
        self._draw_header(canvas, header)
        draw_seats(canvas, seats, snapshot, self._seats, self._session.send)
        self._rules.draw(canvas, rules, snapshot, self._app.now)
        if snapshot.networked:
            self._chat.draw(canvas, chat, tr("Chat"), log_lines((), snapshot.chat))
            beside = chat.width - 104 - width_of(tr("Chat").upper(), canvas.enlarged(13), "SemiBold")
            draw_spectators(canvas, self._app, snapshot, chat.right - 24, chat.y + 19, beside)
        else:
            _draw_how_to_win(canvas, chat, how_to_win(snapshot.options))
        how = last_row._replace(width=canvas.flex(292, 132))
        note = "" if how.width < 200 else tr("The rules in pictures")
        button(canvas, how, tr("How to play"), self._open_rules, "rules", note=note)
        self._draw_ready(canvas, last_row._replace(x=how.right + gap, width=last_row.width - how.width - gap))

    def _draw_header(self, canvas: Canvas, row: Rect) -> None:
        snapshot, left = self._snapshot, row.x + 136
        button(canvas, row._replace(width=116), tr("Leave"), self._leave, "back")
        self._draw_title(canvas, row._replace(x=left, width=canvas.flex(540, 350) - 150 * self._is_in_charge))
        if note := headline(snapshot.trouble) if snapshot.trouble else self._note():
            y, colour = row.bottom + canvas.flex(13, 11), CAUTION if snapshot.trouble else MUTED
            canvas.text(left, y, note, 13, colour, room=row.right - left, height=20)
        if snapshot.switches.table:
            place = row._replace(x=row.right - 180, width=180)
            button(canvas, place, tr("The evening"), self._app.open_evening)
        elif self._is_in_charge:
            self._draw_address(canvas, row)

    def _note(self) -> str:
        """With many seats, their cards have no room to say who holds a phone's hand."""
        seats, notes = self._snapshot.seats, [self._what_it_counts_for()]
        is_crowded = len(seats) >= len(HOMES) or self._snapshot.options.teams
        for owner in dict.fromkeys(seat.holder for seat in seats if seat.holder and not seat.bot and is_crowded):
            names = listed([seat.name for seat in seats if seat.holder == owner and not seat.bot])
            notes.append(tr("{name}'s computer sees the cards of {names}.", name=owner, names=names))
        return " · ".join(filter(None, notes))

    def _what_it_counts_for(self) -> str:
        evening = self._app.attendance.evening
        if not (evening.plan and self._snapshot.networked) or evening.stage == "finished":
            return ""
        if self._snapshot.switches.table:
            return " · ".join(filter(None, (evening.name, organiser_says(evening))))
        return tr("A friendly: it does not count for {evening}.", evening=evening.name)

    def _draw_title(self, canvas: Canvas, rect: Rect) -> None:
        snapshot = self._snapshot
        if snapshot.locked:
            draw_padlock(canvas, rect.x + 10, rect.centre[1])
            rect = rect._replace(x=rect.x + 34, width=rect.width - 34)
        name = table_title(self._app.attendance.evening, snapshot.switches.table) or snapshot.game
        end = canvas.text(rect.x, rect.centre[1], name, 26, TEXT, "Bold", room=rect.width, height=44)
        if self._is_in_charge:
            title, tip = rect._replace(width=end - rect.x), tr("Click to name the game.")
            canvas.controls.append(Control("Name of the game", title, self._ask_game_name, tip=tip))

    def _draw_address(self, canvas: Canvas, row: Rect) -> None:
        snapshot = self._snapshot
        label = tr("Locked") if snapshot.locked else tr("Password")
        button(
            canvas, row._replace(x=row.right - 132, width=132), label, self._ask_password, "password", name="Password"
        )
        addresses = [f"{address}:{snapshot.port}" for address in snapshot.addresses]
        width = canvas.flex(184, 196)
        rect, also = row._replace(x=row.right - 140 - width, width=width), tr("Friends can also join at")
        if self._is_in_charge:
            invite, rect = row._replace(x=row.right - 282, width=142), rect._replace(x=rect.x - 150)
            tip = tr("For a friend who is not on this network.")
            button(canvas, invite, tr("Copy invite"), self._invite, tip=tip)
        canvas.text(rect.x - 8, rect.centre[1], also, 14, MUTED, align="right", room=canvas.flex(196, 126), height=44)
        canvas.box(rect, RAISED, EDGE)
        canvas.text(
            *rect.centre,
            addresses[0] if addresses else tr("No network"),
            14,
            TEXT,
            "SemiBold",
            "middle",
            room=rect.width - 10,
        )
        tips = [tr("They type it under Play together if this game is not listed there.")]
        tips += [tr("Or: {address}", address=address) for address in addresses[1:6]]
        canvas.controls.append(Control("Address", rect, tip="\n".join(tips)))

    def _draw_ready(self, canvas: Canvas, rect: Rect) -> None:
        snapshot = self._snapshot
        if snapshot.spectating and _has_free_seat(snapshot):
            button(
                canvas,
                rect,
                tr("Take a seat"),
                self._sit_down,
                "take_seat",
                style="primary",
                note=tr("Or stay, and watch"),
            )
            return
        ready = any(seat.local and seat.ready for seat in snapshot.seats)
        awaited = [seat.name for seat in snapshot.seats if not (seat.local or seat.bot or seat.ready)]
        label, blocked = tr("Ready and start") if snapshot.networked else tr("Start"), ""
        note = tr("Everyone else is ready") if snapshot.networked else tr("Saved after every turn")
        if snapshot.spectating:
            label, note = tr("Watching"), tr("The players are getting ready")
            blocked = tr("Spectators need not be ready.")
        elif snapshot.awaited:
            label, note = tr("Ready"), tr("Waiting for {names}", names=listed([*snapshot.awaited, *awaited]))
        elif snapshot.switches.table and sum(not seat.bot for seat in snapshot.seats) < 2:
            label, note = tr("Ready"), tr("Waiting for more players")
        elif len(snapshot.seats) < 2:
            label = tr("Ready")
            note = tr("Wait for a friend, or add a bot") if snapshot.networked else tr("Add a bot or a player")
            blocked = "" if snapshot.networked else tr("A game needs at least two seats.")
        elif snapshot.obstacle:
            label, note = tr("Ready"), sentence(snapshot.obstacle)
            blocked = "" if ready else note
        elif awaited:
            label, note = tr("Ready"), tr("Waiting for {names}", names=listed(awaited))
        elif ready:
            note = tr("Waiting for more players")
        if snapshot.unready_reason and not (ready or snapshot.obstacle):
            note = sentence(snapshot.unready_reason)
        act = partial(self._session.send, SetReady(not ready))
        tip = sentence(snapshot.unready_reason) if not ready else ""
        style: Style = "plain" if ready else "primary"
        label = tr("Cancel ready") if ready else label
        button(canvas, rect, label, act, "end_turn", style=style, note=note, blocked=blocked, tip=tip, name="Ready")

    @property
    def _is_in_charge(self) -> bool:
        """An evening's table is nobody's, whoever happens to have opened it."""
        return self._snapshot.networked and self._snapshot.hosting and not self._snapshot.switches.table

    def _invite(self) -> None:
        self._app.open(InviteOverlay(self._app, self._session))

    def _face_bots(self) -> None:
        self._session.send(PeopleAgainstBots(level_to_add(self._app, self._snapshot)))

    def _sit_down(self) -> None:
        with_name(self._app, lambda: self._session.send(Sit((Human(self._app.name),))))

    def _leave(self) -> None:
        app = self._app
        if self._is_in_charge:
            consequence = tr("You are the host, so it closes for everyone in it.")
            app.open(ConfirmOverlay(app, tr("Close the lobby?"), consequence, tr("Close the lobby"), app.go_home))
        else:
            app.go_home()

    def _open_single_rules(self) -> None:
        session = self._session

        def change(options: Options) -> None:
            session.send(SetRules(options, session.snapshot().timer))

        blocked = why_rules_are_fixed(self._snapshot)
        self._app.open(SingleRulesOverlay(self._app, lambda: session.snapshot().options, change, blocked))

    def _open_rules(self) -> None:
        self._app.open(RulesOverlay(self._app, self._snapshot.options))

    def _ask_game_name(self) -> None:
        def name(typed: str) -> None:
            self._session.send(NameGame(typed))

        hint = tr("Everyone on this network sees it, even if the game has a password.")
        PromptOverlay(self._app, tr("Name of the game"), hint, "", LONGEST_GAME_NAME, name).open()

    def _ask_password(self) -> None:
        hint = tr("Newcomers and spectators must type it. Leave it empty for none.")
        PromptOverlay(
            self._app, tr("Password"), hint, "", LONGEST_PASSWORD, (lambda text: self._session.send(SetPassword(text)))
        ).open()


def _draw_how_to_win(canvas: Canvas, rect: Rect, lines: Sequence[str]) -> None:
    """The sentences have one size, and share out the height that is left over."""
    panel(canvas, rect)
    heading(canvas, rect.x + 20, rect.y + 23, tr("How to win"))
    y, room, height = rect.y + 36, rect.width - 36, (rect.height - 40) / len(lines)
    size = min(canvas.fit(line, 14, "Medium", room, height).size for line in lines)
    fits = [fitted(line, 13, size, "Medium", room, height)._replace(whole=line) for line in lines]
    gap = height - sum(fit.height for fit in fits) / len(fits)
    for fit in fits:
        canvas.block(rect.x + 20, y + (fit.height + gap) / 2, fit, TEXT)
        y += fit.height + gap


def _has_free_seat(snapshot: Snapshot) -> bool:
    """In a continued match, bots only fill the seats that nobody takes."""
    if snapshot.switches.table:
        return False
    return any(seat.bot for seat in snapshot.seats) if snapshot.continued else len(snapshot.seats) < len(snapshot.homes)
