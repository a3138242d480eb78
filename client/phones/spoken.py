"""The position and the moves in words, for those who do not see the board."""

from collections.abc import Iterator

from client.table.last_call import announcement
from client.table.log import log_lines
from client.table.moves import Move
from client.table.notes import Note, ship_summary
from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import card_words, signed
from client.text.people import People
from core.cards import GRAVITY
from core.hexes import Grid
from core.state import State
from net.types.snapshots import Turn

_HEADINGS = (
    *(Phrase("heading east"), Phrase("heading south-east"), Phrase("heading south-west")),
    *(Phrase("heading west"), Phrase("heading north-west"), Phrase("heading north-east")),
)


def hex_name(grid: Grid, cell: int) -> str:
    column, row = grid.column_row(cell)
    return f"{chr(ord('A') + column % 26) * (1 + column // 26)}{row + 1}"


def card_title(card: str) -> str:
    return f"{card_words(card).title} {signed(GRAVITY[card])}" if card in GRAVITY else card_words(card).title


def position(state: State, people: People) -> list[tuple[str, list[str]]]:
    """Lists of lines, each under its heading."""
    sections = [
        (tr("Ships"), list(_ships(state, people))),
        (tr("Planets"), list(_planets(state, people))),
        (tr("Cards on the board"), list(_cards(state))),
    ]
    return [section for section in sections if section[1]]


def move_in_words(state: State, move: Move, note: Note) -> str:
    heading = move.route.state.ships[move.ship].heading
    course = "" if heading is None else _HEADINGS[heading]()
    cost = tr_plural("costs {count} fuel", "costs {count} fuel", move.paid) if move.paid else tr("costs no fuel")
    what = _joined(note.title, note.gain, course, cost, *(line.text for line in note.lines))
    return f"{hex_name(state.board.grid, move.end)}: {what}"


def turn_in_words(turn: Turn, people: People) -> str:
    grid, parts = turn.before.board.grid, []
    for line in log_lines((turn,), (), people):
        cells = [at for event in line.events if (at := getattr(event, "at", None)) is not None]
        parts.append(f"{line.text} ({hex_name(grid, cells[-1])})." if cells else f"{line.text}.")
    return " ".join((*parts, announcement(turn.before, turn.after))).strip()


def _ships(state: State, people: People) -> Iterator[str]:
    for number, ship in enumerate(state.ships):
        if ship.at is not None:
            course = "" if ship.heading is None else _HEADINGS[ship.heading]()
            yield _joined(ship_summary(state, number, people), course, hex_name(state.board.grid, ship.at))


def _planets(state: State, people: People) -> Iterator[str]:
    for planet, owner in zip(state.board.planets, state.owners, strict=True):
        is_home = planet.home is not None and planet.home in state.players
        title = tr("{player}'s home", player=people.who(planet.home or "")) if is_home else planet.home or tr("Planet")
        holder = tr("held by {player}", player=people.who(owner)) if owner else tr("unclaimed")
        points = tr_plural("{count} point", "{count} points", planet.points)
        yield f"{hex_name(state.board.grid, planet.at)}: {_joined(title, holder, points)}"


def _cards(state: State) -> Iterator[str]:
    for at, card, heading in state.board.cards:
        course = "" if heading is None else _HEADINGS[heading]()
        yield f"{hex_name(state.board.grid, at)}: {_joined(card_title(card), course)}"


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
