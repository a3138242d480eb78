"""What the player is looking at: the hex that is pointed at, the way to a planet, or a rival's reach."""

from client.table import route_notes
from client.table.follower import Follower
from client.table.notes import Line, hex_note, why_no_landing
from client.table.preview import Pointer, Preview, nudged
from client.table.route_finder import RouteFinder, RouteQuestion
from client.text.catalogue import tr
from client.text.keys import direction_keys, key_for
from core.rules.turn import awaited_home


class Inspector:
    def __init__(self, match: Follower) -> None:
        self.pointer = Pointer()
        self.cursor: int | None = None  # The keyboard's, which takes the pointer's place.
        self.rival: str | None = None  # Whose reach is shown.
        self.chosen: int | None = None  # The hex under the pointer, if it has stayed there since it was chosen.
        self.finder = RouteFinder()
        self.awaited: RouteQuestion | None = None  # Its planet was chosen before the way there was known.
        self.preview = Preview(match.playback.state)
        self._match = match

    @property
    def why_no_routes(self) -> str:
        if not self._match.snapshot.switches.routes:
            return tr("Routes were switched off in the lobby.")
        return "" if self._match.viewer else tr("Routes are for whoever is playing at this computer.")

    @property
    def wants_route(self) -> bool:
        """Whether choosing the planet means the way there, and no move of this turn.

        A move that only ends above it could strand the ship, so that one takes the key for flying on.
        """
        question, turn = self.finder.question, self._match.drafting
        if not question or not turn:
            return False
        if self.cursor is not None or self.finder.shows_other_way:
            return True
        held, state = turn.preview(), turn.state
        can_land = held.targets and any(move.lands for move in held.targets.ending.get(question.target, ()))
        is_meant = held.move and (can_land or self.pointer.fly_on or state.pending)
        own_ship_there = any(ship.at == question.target and ship.owner == state.turn for ship in state.ships)
        return not is_meant and not own_ship_there

    @property
    def route_leads(self) -> bool:
        """Whether the route is all that is on show, so that choosing the planet flies it."""
        return self.finder.way is not None and self.wants_route

    def point_at(self, pointer: Pointer, moved: bool) -> bool:
        """False if that changes nothing, as when the pointer only moves within its hex."""
        turn = self._match.drafting
        is_news = pointer != self.pointer or self.cursor is not None or bool(turn and turn.by_keyboard)
        self.pointer = pointer
        if moved:
            self.cursor = None
        if pointer.cell != self.chosen:
            self.chosen = None
        if turn:
            turn.point_at(pointer, moved=moved)
        return is_news

    def toggle_cursor(self) -> None:
        state = self._match.playback.state
        places = (state.ships[number].at for number in state.fleet(self._match.viewer or state.turn))
        first = next((cell for cell in places if cell is not None), 0)
        self.cursor, self.rival = first if self.cursor is None else None, None

    def move_cursor(self, direction: str) -> None:
        assert self.cursor is not None
        self.cursor = nudged(self._match.start.board.grid, self.cursor, direction)

    def next_planet(self) -> None:
        """Those that are not the side's come first."""
        state, self.rival = self._match.playback.state, None
        ours = state.side(self._match.viewer) if self._match.viewer else (None,)
        planets = sorted(state.board.planet_at.items(), key=lambda at: (state.owners[at[1]] in ours, at))
        cells = [cell for cell, _ in planets]
        self.cursor = cells[(cells.index(self.cursor) + 1) % len(cells) if self.cursor in cells else 0]

    def next_rival(self) -> None:
        rivals = [None, *self._match.start.rivals(self._match.viewer or ""), None]
        self.rival, self.cursor = rivals[rivals.index(self.rival) + 1 if self.rival in rivals else 1], None

    def look(self) -> None:
        """Brings `preview` up to date, and asks for the way to the planet in it."""
        preview, finder, people = self._without_route(), self.finder, self._match.people
        finder.ask(self._question(preview))
        if self.awaited != finder.question:
            self.awaited = None
        if finder.question and (note := preview.note):
            if leads := self.route_leads:
                note = hex_note(preview.state, finder.question.target, people) or note
                if preview.move and (why := why_no_landing(preview.state, preview.move, finder.question.target)):
                    note = note.with_lines(Line(why, "aside"))
                preview = preview._replace(move=None, ship=finder.way and finder.way.ship)
            is_the_move, clickable = bool(preview.move and preview.move.lands), leads and self.cursor is None
            lines = route_notes.route_lines(finder, people, is_the_move=is_the_move, clickable=clickable)
            first = lines[:1] if leads else []  # What the way costs belongs in the tooltip.
            preview = preview._replace(note=note._replace(lines=(*first, *note.lines, *lines[len(first) :])))
        self.preview = preview._replace(targets=None) if self.rival else preview

    def _without_route(self) -> Preview:
        turn, playback = self._match.drafting, self._match.playback
        if turn:
            turn.point_at(self.pointer)
        preview = turn.preview() if turn else Preview(playback.state)
        if playback.beat:
            return Preview(playback.state, preview.prompt, preview.aside)
        if self.cursor is not None:
            aside = tr("{keys} move the cursor, {back} stops", keys=direction_keys(), back=key_for("back"))
            note = hex_note(preview.state, self.cursor, self._match.people)
            return Preview(preview.state, tr("Inspecting the board."), aside, note=note, cursor=self.cursor)
        cell = self.pointer.cell
        is_bare = not (preview.note or preview.card)
        if is_bare and cell is not None and (note := hex_note(preview.state, cell, self._match.people)):
            preview = preview._replace(note=note, cursor=cell)
        # A note on what was just chosen would only hide the next choices.
        stale = preview.cursor == self.chosen and not (preview.move or preview.card or (turn and turn.by_keyboard))
        return preview._replace(note=None) if stale else preview

    def _question(self, preview: Preview) -> RouteQuestion | None:
        """About the planet under the pointer or the cursor, for the selected ship or else for either."""
        turn, cell = self._match.drafting, preview.cursor
        if not turn or cell is None or not preview.note or self.rival or self.why_no_routes:
            return None
        state, held = turn.state, turn.preview()
        steering = turn.by_keyboard and self.cursor is None
        if cell not in state.board.planet_at or held.card or steering or state.actor != state.turn:
            return None
        ships = state.fleet(state.turn) if held.ship is None else [held.ship]
        home = state.board.planets[state.board.planet_at[cell]].home
        if home != state.turn or home not in awaited_home(state):  # Only a return needs a hop out and back.
            ships = [number for number in ships if state.ships[number].at != cell or state.ships[number].speed]
        return RouteQuestion(state, tuple(ships), cell, bool(preview.move and preview.move.lands))
