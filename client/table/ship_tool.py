"""Moving the selected ship, by pointing at where it ends up or by setting its course with the arrow keys."""

from client.table import notes
from client.table.moves import Move, MoveMap, move_map, move_of
from client.table.notes import Line, Note
from client.table.preview import Pointer, Preview
from client.text import names
from client.text.catalogue import Phrase, tr
from client.text.keys import key_for
from client.text.people import People
from core.actions import Action, Fly, Stop
from core.options import Fleet, Launch
from core.queries import open_speeds
from core.routes import Route
from core.rules.fleet import is_opening_turn
from core.rules.turn import movable_ships
from core.state import MoveQuestion, State


class ShipTool:
    def __init__(self, state: State, ship: int, people: People, *, chosen: bool = False) -> None:
        self._state = state
        self._people = people
        self.ship = ship
        self.chosen = chosen  # By the player, not preselected.
        self.alternative = 0
        self._speed = state.ships[ship].speed or 1
        self._heading = state.ships[ship].heading or 0
        self._answer = self._heading if isinstance(state.pending, MoveQuestion) and state.pending.ask == "steer" else 0
        self._suggested: Move | None = None

    def suggest(self, route: Route) -> None:
        """Sets the keyboard's course to a whole move, until an arrow key changes it."""
        self._suggested = move_of(self._state, self.ship, route)
        opening = self._suggested.opening
        if isinstance(opening, Fly):
            self._speed, self._heading = opening.speed, opening.heading
        elif isinstance(opening, Stop):
            self._speed = 0

    def nudge(self, direction: str) -> None:
        step = 1 if direction in ("right", "up") else -1
        self.alternative, self._suggested = 0, None
        if self._state.pending:
            self._answer += step
        elif direction in ("left", "right"):
            self._heading = (self._heading + step) % 6
        elif self._speed + step in open_speeds(self._state, self._state.ships[self.ship]):
            self._speed += step

    def preview(self, pointer: Pointer, keyboard: bool) -> Preview:
        targets = move_map(self._state, self.ship)
        base = Preview(self._state, *self._prompt(keyboard), ship=self.ship, targets=targets)
        return (
            self._by_keyboard(base, targets, pointer.fly_on) if keyboard else self._by_pointer(base, targets, pointer)
        )

    def _prompt(self, keyboard: bool) -> tuple[str, str]:
        state, letter = self._state, names.ship_letter(self._state, self.ship)
        if isinstance(state.pending, MoveQuestion):
            prompt = (
                tr("Pulsar: pick a new heading.") if state.pending.ask == "steer" else tr("Wormhole: pick the way out.")
            )
            how = tr("{keys} choose, {confirm} confirms", keys=key_for("left", "right"), confirm=key_for("confirm"))
            return prompt, how if keyboard else tr("It costs no fuel")
        if keyboard:
            keys = {"turn": key_for("left", "right"), "speed": key_for("up", "down"), "confirm": key_for("confirm")}
            how = tr("{turn} heading, {speed} velocity, {confirm} moves", **keys)
            return tr("Set the course of ship {letter}.", letter=letter), how
        if state.moved and not state.ships[self.ship].speed:
            return tr("Move ship {letter} too, or end your turn.", letter=letter), tr("It may stay where it is")
        first_costs = 2 if state.options.launch == Launch.FREE else 1
        aside = tr("Each number is the fuel it costs") if state.round == first_costs else ""
        if is_opening_turn(state) and state.options.fleet == Fleet.ALL:
            aside = tr("Opening turn: only one ship moves")
        return tr("Click where ship {letter} should end up.", letter=letter), aside

    def _by_keyboard(self, base: Preview, targets: MoveMap, fly_on: bool) -> Preview:
        opening: Action = Fly(self.ship, self._speed, self._heading) if self._speed else Stop(self.ship)
        if self._state.pending:
            answers = sorted({move.opening for move in targets.moves}, key=self._answer_order)
            opening = answers[self._answer % len(answers)]
        suggested = self._suggested
        moves = targets.beginning_with(suggested.opening if suggested else opening, fly_on)
        if suggested and not fly_on:
            moves = [suggested, *(move for move in moves if move.route.actions != suggested.route.actions)]
        if moves:
            return self._offer(base, moves, None, keyboard=True)
        assert isinstance(opening, Fly | Stop)
        cell = self._state.ships[self.ship].at or 0
        for _ in range(self._speed):
            cell = self._state.board.grid.neighbours[cell][self._heading]
        reason = notes.why_unaffordable(self._state, opening)
        return base._replace(cursor=cell, note=Note(tr("Out of reach"), (Line(reason),)))

    def _answer_order(self, answer: Action) -> int:
        wormholes = self._state.board.wormholes
        return wormholes.index(at) if (at := getattr(answer, "at", None)) is not None else getattr(answer, "heading", 0)

    def _by_pointer(self, base: Preview, targets: MoveMap, pointer: Pointer) -> Preview:
        state, cell = self._state, pointer.cell
        if cell is None:
            return base
        moves = targets.offered_at(cell, pointer.fly_on)
        if (pick := self._ship_to_pick(pointer, moves)) is not None:
            note = Note(names.ship_title(state, pick), (Line(notes.ship_summary(state, pick, self._people)),))
            return base._replace(cursor=cell, pick=pick, note=note.with_lines(Line(tr("Click to select it"), "aside")))
        if moves:
            return self._offer(base, moves, cell, keyboard=False)
        if reason := notes.why_out_of_reach(state, self.ship, cell):
            note = notes.hex_note(state, cell, self._people) or Note(tr("Out of reach"))
            return base._replace(cursor=cell, note=note.with_lines(Line(reason, "caution")))
        return base

    def _ship_to_pick(self, pointer: Pointer, moves: list[Move]) -> int | None:
        state = self._state
        movable = [] if state.pending else movable_ships(state)
        if pointer.ship in movable and pointer.ship != self.ship:
            return pointer.ship
        here = [number for number in movable if state.ships[number].at == pointer.cell]
        if self.ship in here and not self.chosen:
            return self.ship  # A first click on the preselected ship must not stop it.
        if moves or not here:
            return None
        return next((number for number in here if number > self.ship), here[0])

    def _offer(self, base: Preview, moves: list[Move], cell: int | None, keyboard: bool) -> Preview:
        index = self.alternative % len(moves)
        move = moves[index]
        note = notes.move_note(self._state, move, self._people)
        cell = move.end if cell is None else cell
        assert base.targets
        can_land = any(other.lands for other in base.targets.ending.get(cell, ()))
        if (
            cell in self._state.board.planet_at
            and not can_land
            and (why := notes.why_no_landing(self._state, move, cell))
        ):
            note = note.with_lines(Line(why, "caution"))
        others = []
        if move.lands and not move.beyond and not isinstance(move.opening, Stop):
            others.append(tr("{key} flies on", key=key_for("hold")))
        if len(moves) > 1:
            route = Phrase("Route {number} of {total}: scroll")
            route = Phrase("Route {number} of {total}: press {key}") if keyboard else route
            others.append(route(number=index + 1, total=len(moves), key=key_for("other_route")))
        if others:
            note = note.with_lines(Line(" · ".join(others), "aside"))
        return base._replace(move=move, note=note, cursor=cell, actions=move.route.actions)
