"""One guest's page: their table, their sealed cards, and what their commands do."""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from client.phones.codes import sealed
from client.phones.evening_view import evening_json, own_table
from client.phones.guest import BrowserGuest, Sitting, new_tickets, seats_of
from client.phones.match_view import match_json, table_buttons
from client.phones.page_commands import PageCommand
from client.phones.page_table import PageTable, cards_in
from client.phones.roster import Roster
from client.phones.screens import BLANK, screen_json
from client.phones.status import Surroundings
from client.phones.touch import Json, button_json, name_of
from client.phones.viewer import Versions
from client.table.commands import Do, RefuelTo, SelectShip
from client.table.follower import may_pause
from client.table.kept_plans import PlanFiles
from client.table.view import Button
from client.text.catalogue import ENGLISH, language, tr
from client.text.evening import join_text
from client.text.teams import team_name
from core.setup import most_seats
from net.types.evening import Table
from net.types.reasons import Remedy
from net.types.requests import Follow, PickSide, PlayAgain, Request, SetReady
from net.types.snapshots import Phase, Seat, Snapshot
from net.types.text import clean_name

_NOWHERE = Snapshot(Phase.CLOSED)


class Seated:
    def __init__(self, guest: BrowserGuest, roster: Roster, data_dir: Path, *, unattended: bool) -> None:
        """An `unattended` computer decides by itself when a match starts, and cannot offer a seat again."""
        self.guest = guest
        self.language = ENGLISH
        self.seen_result = ""  # The match's id.
        self.versions = Versions()
        self.page: PageTable | None = None
        self._roster = roster
        self._data_dir = data_dir
        self._unattended = unattended
        self._around = Surroundings()
        self._snapshot = _NOWHERE
        self._seat: Seat | None = None
        self._notice = ""
        self._seen: object = None
        self._reported: object = None

    def follow(self, around: Surroundings, now: float) -> None:
        guests = self._roster.guests
        snapshot = around.session.snapshot() if around.session else _NOWHERE
        self.guest = guests.get(self.guest.id, self.guest)
        if snapshot is not self._snapshot or guests is not self._seen:
            self._forget_ended(snapshot, is_same_session=around.session is self._around.session)
            seat = seats_of(guests.values(), snapshot).get(self.guest.id)
            self._around, self._snapshot, self._seen = around, snapshot, guests
            self._seat = None if snapshot.phase is Phase.CLOSED else seat
            self._take_part(now)
        self._around = around
        if self.page:
            self.page.update(snapshot, now)
            self._keep_draft()

    def has_news(self) -> bool:
        """Whether the view may have changed since this was last asked, whoever has followed meanwhile."""
        before, self._reported = self._reported, self._sources()
        return before != self._reported

    def refresh(self) -> None:
        self.versions.refresh(self._sources(), self._view)
        if self._snapshot.phase is Phase.OVER:
            self.seen_result = self._snapshot.match_id

    def obey(self, command: PageCommand) -> None:
        self._notice, page = "", self.page
        is_current = page is not None and command.step == page.step
        if command.do == "name":
            self._rename(clean_name(command.text))
        elif command.do == "press":
            self._press(command.text, self._buttons() + (table_buttons(page) if page and is_current else []))
        elif page and is_current:
            self._play(command, page)
        self._keep_draft()

    def forget_ended(self) -> None:
        self._forget_ended(_NOWHERE, is_same_session=False)

    def _play(self, command: PageCommand, page: PageTable) -> None:
        match command.do:
            case "ship":
                page.put_down()
                page.use(SelectShip(command.number))
            case "move":
                page.take(command.number)
            case "level":
                page.use(RefuelTo(command.number))
            case "cancel":
                page.put_down()
            case "point" if command.card and not self._holds(command.card, page):
                # The guest's own page knows the hand. Someone else has the token, and is guessing.
                self._change(token="", tickets=new_tickets())
                page.put_down()
            case "point" if command.number in page.table.match.start.board.grid.cells:
                page.point(command.number, command.card, command.heading)

    def _holds(self, card: str, page: PageTable) -> bool:
        return card in Counter(self._snapshot.hands.get(page.home or "", ())) - Counter(cards_in(page.drafted))

    def _press(self, name: str, buttons: list[Button]) -> None:
        act = next((button.act for button in buttons if name_of(button) == name and not button.blocked), None)
        if callable(act):
            act()
        elif isinstance(act, Request) and self._around.session:
            self._around.session.send(act)
        elif act and self.page:
            self.page.use(act)

    def _rename(self, name: str) -> None:
        if self.guest.lent or (self._seat and self._snapshot.phase is not Phase.LOBBY):
            return
        others = [seat.name for seat in self._snapshot.seats if seat != self._seat or not self.guest.name]
        others += [other.name for other in self._roster.guests.values() if other.id != self.guest.id]
        # A seat is found by its name. So a guest may be someone who is in the evening already, but never the owner.
        others.append(self._around.owner)
        if name and name == self.guest.name:
            return
        if not name:
            self._notice = tr("Type a name first.")
        elif name.casefold() in map(str.casefold, others):
            self._notice = tr("Somebody here is called {name} already. Pick another name.", name=name)
        else:
            self._change(name=name, seat_name=self._seat.name if self._seat else self.guest.seat_name)

    def _take_part(self, now: float) -> None:
        snapshot, seat = self._snapshot, self._seat
        if not (seat and snapshot.match_id):
            self.page = None
            return
        if snapshot.match_id not in self.guest.matches:
            self._change(
                seat_name="", home=seat.home, matches={**self.guest.matches, snapshot.match_id: Sitting(seat.home)}
            )
        if not snapshot.start:
            self.page = None
            return
        if not (self.page and self.page.match_id == snapshot.match_id):
            files = PlanFiles(self._data_dir, snapshot, self._tell)
            self.page = PageTable(snapshot, now, seat.home, self._send, files, self._sitting.draft)
        self._seal(seat.home)

    def _seal(self, home: str) -> None:
        """Each hand takes its part of the pad once. The page gets it only when the disk knows that the part is used."""
        snapshot, state = self._snapshot, self._snapshot.state
        assert state
        for holder in sorted(state.side(home), key=lambda holder: holder != home):
            hand = snapshot.hands.get(holder) or (snapshot.shared[holder].hand if holder in snapshot.shared else None)
            is_known = len(hand or ()) == len(state.hand(holder))
            if holder in self._sitting.seals or not is_known or not self.guest.token or state.over:
                continue
            played = cards_in(action for turn in snapshot.turns if turn.home == holder for action in turn.actions)
            if not (seal := sealed([*(hand or ()), *played], self.guest.key, self.guest.used)):
                self._change(tickets=self.guest.tickets or new_tickets())
                return
            before = self.guest.matches
            matches = {**before, snapshot.match_id: self._sitting._replace(seals={**self._sitting.seals, holder: seal})}
            if not self._change(matches=matches, used=self.guest.used + len(seal.digits)):
                self._change(matches=before, used=seal.offset)
                return

    def _keep_draft(self) -> None:
        if self.page and self.page.match_id in self.guest.matches and self.page.draft != self._sitting.draft:
            self._change(
                matches={**self.guest.matches, self.page.match_id: self._sitting._replace(draft=self.page.draft)}
            )

    def _forget_ended(self, new: Snapshot, *, is_same_session: bool) -> None:
        """A match that was left unfinished may yet be resumed."""
        old = self._snapshot
        is_replaced = is_same_session and new.match_id not in ("", old.match_id)
        is_left = old.match_id != new.match_id or new.phase is Phase.CLOSED  # A closed session still names its match.
        if is_replaced or (is_left and old.phase in (Phase.OVER, Phase.VOID)):
            self._change(matches={one: kept for one, kept in self.guest.matches.items() if one != old.match_id})

    @property
    def _sitting(self) -> Sitting:
        return self.guest.matches[self._snapshot.match_id]

    def _change(self, **changes: Any) -> bool:
        """True if it is saved."""
        self._roster.change(self.guest.id, **changes)
        self.guest = self._roster.guests.get(self.guest.id) or replace(self.guest, **changes)
        return self._roster.save(self.guest.id)

    def _send(self, request: Request) -> None:
        if self._around.session:
            self._around.session.send(request)

    def _tell(self, problem: str) -> None:
        """Its words name a folder, which is no business of the Wi-Fi's."""
        self._roster.problem, self._notice = problem, tr("The computer could not keep your plans in its files.")

    def _sources(self) -> tuple[object, ...]:
        guest, page = self.guest, self.page
        sitting = guest.matches.get(self._snapshot.match_id)
        own = guest.name, bool(guest.tickets), sitting and sitting.seals, self._notice, self._roster.cannot_save
        in_lobby = self._snapshot.phase is Phase.LOBBY and self._roster.guests
        room = self._around.evening, self._table_to_join()
        return self._snapshot, room, self._seat, own, in_lobby, page, page and page.changes, language()

    def _view(self) -> Json:
        guest, seat = self.guest, self._seat
        view = BLANK | {"name": guest.name, "notice": self._notice or self._problem(), "title": self._snapshot.game}
        if not guest.name:
            return view | {"screen": "name"}
        view["buttons"] = [button_json(button) for button in self._buttons()]
        if not (self.page and self._snapshot.phase is Phase.PLAYING):
            view["evening"] = evening_json(self._around.evening, guest.name)
        if not seat:
            is_anothers = self._snapshot.switches.table  # An evening's table, at which this guest has no place.
            return view | {"text": self._why_unseated(), "title": "" if is_anothers else view["title"]}
        view |= screen_json(self._snapshot, seat.home, self.page.table.view().state if self.page else None)
        return view | {"match": match_json(self.page, self._sitting.seals)} if self.page else view

    def _problem(self) -> str:
        side = self.page.table.match.start.side(self.page.home or "") if self.page else ()
        is_unsealed = any(home not in self._sitting.seals for home in side)
        if is_unsealed and self.guest.tickets and self._snapshot.phase is Phase.PLAYING:
            return tr("To see the cards, scan the new code on the computer that gave you this seat.")
        return tr("The computer cannot save this seat. Its disk may be full.") if self._roster.cannot_save else ""

    def _why_unseated(self) -> str:
        if self._snapshot.phase is Phase.LOBBY and not self._snapshot.switches.table:
            return tr("Waiting for a free seat…")
        if (evening := self._around.evening) and evening.plan:
            if self._table_to_join():
                return tr("Your table is ready")
            if own_table(evening, self.guest.name):
                return tr("Waiting for {names}", names=self._around.owner)
            here = [person.name for person in evening.people if person.local and not person.withdrawn]
            if self.guest.name not in here and len(here) >= most_seats(evening.plan.options):
                return tr("A table has no more seats.")
            if evening.stage != "finished":
                return tr("Your tables appear here. Keep this page open.")
        return tr("You get a seat in this computer's next lobby. Keep this page open.")

    def _buttons(self) -> list[Button]:
        snapshot, seat = self._snapshot, self._seat
        if table := self._table_to_join():
            go = partial(setattr, self._roster, "wanted_table", table.id)
            assert self._around.evening
            return [Button(join_text(self._around.evening, table), go, style="primary", name="Join table")]
        if seat and snapshot.phase is Phase.OVER:
            if snapshot.trouble and Remedy.FOLLOW in snapshot.trouble.remedies:
                return [Button(tr("Join the rematch"), Follow(), style="primary", name="Play again")]
            # At an evening's table, one guest must not lead the whole computer away from the next.
            return (
                []
                if snapshot.switches.table
                else [Button(tr("Rematch"), PlayAgain(), style="primary", name="Play again")]
            )
        if self.page:
            return [Button(tr("Pause"), Do.PAUSE)] if may_pause(snapshot) and snapshot.paused_at is None else []
        buttons = self._lobby_buttons(seat) if seat and snapshot.phase is Phase.LOBBY else []
        if not (self._unattended or self.guest.lent or (seat and snapshot.match_id)):
            buttons.append(Button(tr("Leave"), partial(self._roster.remove, self.guest.id)))
        return buttons

    def _table_to_join(self) -> Table | None:
        """A page may lead the computer there only if nobody at the computer itself plays at it."""
        if not (table := self._around.due_at):
            return None
        names = {person.name for person in table.people if person.local}
        on_pages = {guest.name for guest in self._roster.guests.values()}
        return table if self.guest.name in names and names <= on_pages else None

    def _lobby_buttons(self, seat: Seat) -> list[Button]:
        snapshot, guests, buttons = self._snapshot, self._roster.guests.values(), []
        # With nobody at the computer itself, and nobody about to join, a page may say that it is ready.
        nobody_else = len(seats_of(guests, snapshot)) == sum(other.local for other in snapshot.seats)
        if not self._unattended and (self.guest.lent or (nobody_else and all(guest.name for guest in guests))):
            label = tr("Cancel ready") if seat.ready else tr("Ready")
            buttons.append(Button(label, SetReady(not seat.ready), style="plain" if seat.ready else "primary"))
        if seat.side is not None and not snapshot.continued:
            side = (seat.side + 1) % snapshot.options.teams
            label = tr("Move to {team}", team=team_name(side))
            buttons.append(Button(label, PickSide(seat.home, side), name="Change team"))
        return buttons
