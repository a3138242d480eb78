"""What the guided match says. Each rule is told in the first round in which it matters, and then never again."""

from collections.abc import Iterator
from typing import NamedTuple

from client.lessons.guided import RIVAL
from client.lessons.lessons import PUPIL
from client.table.moves import move_map
from client.table.preview import Preview
from client.text.catalogue import Phrase
from core.events import Claimed, Entered
from core.queries import home_cell, is_dry, is_home_open
from core.rules.clock import is_last_call
from core.state import State

_WORDS = {
    "goal": Phrase("Planets are points. Pick one to race for, and click a blue hex towards it."),
    "guard": Phrase("Fly your other ship too, or press End turn: a ship at home guards it."),
    "end": Phrase("Press End turn. Until then, Undo takes back any step."),
    "momentum": Phrase("Ships keep their velocity, and any change burns fuel. Click where to fly."),
    "landing": Phrase("Click the planet to land and claim it. Landing burns your velocity in fuel."),
    "colony": Phrase("Your colony gave the ship fuel. Click a far planet, and it finds the way."),
    "cards": Phrase("Cards bend any ship's path, for free. You may place one each turn."),
    "edge": Phrase("A ship that flies off one edge comes in at the opposite one."),
    "refuel": Phrase("A landed ship is low on fuel. Refuelling adds 1, and takes the whole turn."),
    "raid": Phrase("{rival} has left home unguarded. Land there to capture its 2 points."),
    "threat": Phrase("{rival} can capture your empty home. Land on it, or block the way with a card."),
    "captured": Phrase("{rival} holds your home. Capture theirs, and you can offer to swap back."),
    "last call": Phrase("No planet is left. Land a ship at home before the end, for 1 more point."),
}


class Tip(NamedTuple):
    topic: str
    ringed: tuple[int, ...] = ()

    def words(self, rival: str) -> str:
        return _WORDS[self.topic](rival=rival)


class Coach:
    def __init__(self) -> None:
        self.told: dict[str, int] = {}  # The round of each topic.

    def is_news(self, topic: str, this_round: int) -> bool:
        return self.told.get(topic, this_round) >= this_round

    def tip(self, preview: Preview, *, threatened: bool) -> Tip | None:
        """For the turn as it is drafted. `threatened` if the rival can take the pupil's home."""
        now = preview.state.round
        tip = next((tip for tip in _tips(preview, threatened) if self.is_news(tip.topic, now)), None)
        if tip:
            self.told[tip.topic] = now
        return tip


def _tips(preview: Preview, threatened: bool) -> Iterator[Tip]:
    """All that bears on the position, the most pressing first."""
    state, home, theirs = preview.state, home_cell(preview.state, PUPIL), home_cell(preview.state, RIVAL)
    fleet = [number for number in state.fleet(PUPIL) if state.ships[number].at is not None]
    ready = [number for number in fleet if number not in state.moved]
    landed = [state.ships[number] for number in ready if state.is_landed(state.ships[number])]
    moves = [move for number in ready for move in move_map(state, number).moves]
    prizes = {move.end for move in moves if any(isinstance(event, Claimed) for event in move.route.events)}
    free = tuple(planet.at for planet, owner in zip(state.board.planets, state.owners, strict=True) if not owner)
    if state.round == 1:
        if not state.moved:
            yield Tip("goal", free)
        yield Tip("guard", (home,)) if ready else Tip("end")
        return
    if threatened:
        yield Tip("threat", (home,))
    if state.holder_of_home(PUPIL) != PUPIL:
        yield Tip("captured", (theirs,))
    if ready and is_last_call(state) and PUPIL not in state.returned:
        yield Tip("last call", (home,))
    if preview.move and _crosses_edge(state, preview):
        yield Tip("edge")
    if len(landed) < len(ready) and not (preview.move and preview.move.lands):
        yield Tip("momentum")
    if prizes:
        yield Tip("landing", tuple(prizes))
    if not state.moved and (dry := tuple(ship.at for ship in landed if ship.at is not None and is_dry(state, ship))):
        yield Tip("refuel", dry)
    if free and any(ship.at not in (home, theirs) and _is_ours(state, ship.at) for ship in landed):
        yield Tip("colony", free)
    if state.hand(PUPIL) and not state.placed:
        yield Tip("cards")
    if ready and is_home_open(state, RIVAL):
        yield Tip("raid", (theirs,))


def _is_ours(state: State, cell: int | None) -> bool:
    return cell is not None and state.owners[state.board.planet_at[cell]] == PUPIL


def _crosses_edge(state: State, preview: Preview) -> bool:
    """The view is centred on home, so its edges lie half a board away from there."""
    assert preview.move
    grid = state.board.grid
    middle = grid.column_row(home_cell(state, PUPIL))

    def on_view(cell: int) -> tuple[int, int]:
        column, row = grid.column_row(cell)
        return (column - middle[0] + grid.columns // 2) % grid.columns, (row - middle[1] + grid.rows // 2) % grid.rows

    steps = (event for event in preview.move.route.events if isinstance(event, Entered))
    return any(abs(a - b) > 1 for step in steps for a, b in zip(on_view(step.origin), on_view(step.at), strict=True))
