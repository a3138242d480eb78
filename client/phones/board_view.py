"""The board, its marks and its beats as JSON. assets/page/protocol.js has the types."""

from collections.abc import Iterable
from functools import lru_cache

from client.phones.pacing import give_way
from client.phones.spoken import position
from client.phones.touch import Json, note_json
from client.table.last_call import announcement
from client.table.log import NAME, summary
from client.table.moments import Kind, line_for
from client.table.notes import hex_note
from client.table.playback import Beat, as_seen_after
from client.table.view import TableView
from client.text.catalogue import tr_plural
from client.text.names import ship_letter
from client.text.people import People
from core.events import Entered, Event, Jumped, Placed
from core.routes import coasting
from core.scoring import stars_of
from core.state import State


@lru_cache(maxsize=16)
def board_json(state: State, people: People, in_language: str) -> Json:
    """The board, and the same in words. All the pages at a table mostly show one position."""
    board = state.board
    occupied = {*board.planet_at, *board.card_at, *(ship.at for ship in state.ships if ship.at is not None)}
    notes = ((cell, hex_note(state, cell, people)) for cell in sorted(occupied))
    drawn = {
        "columns": board.grid.columns,
        "rows": board.grid.rows,
        "planets": [
            {"at": planet.at, "home": planet.home, "owner": owner, "stars": stars_of(state, planet)}
            | {"points": planet.points, "label": (owner and planet.home) or _worth(planet.points)}
            for planet, owner in zip(board.planets, state.owners, strict=True)
        ],
        "cards": [card_json(card.name, card.at, card.heading) for card in board.cards],
        "ships": [ship_json(state, number) for number in range(len(state.ships))],
        "notes": [{"cell": cell, "note": note_json(note)} for cell, note in notes if note],
    }
    return {
        "board": drawn,
        "position": [{"heading": title, "lines": lines} for title, lines in position(state, people)],
    }


def _worth(points: int) -> str:
    return tr_plural("{count} pt", "{count} pts", points)


def card_json(card: str, at: int, heading: int | None) -> Json:
    return {"at": at, "card": card, "heading": heading}


def ship_json(state: State, number: int) -> Json:
    ship = state.ships[number]
    return {"number": number, "letter": ship_letter(state, number), "landed": state.is_landed(ship), **ship._asdict()}


def path_of(events: Iterable[Event]) -> list[Json]:
    return [
        {"from": event.origin, "to": event.at, "heading": getattr(event, "heading", None)}
        for event in events
        if isinstance(event, Entered | Jumped)
    ]


def marks_json(view: TableView) -> Json:
    give_way()
    marks, state = view.marks, view.preview.with_card or view.preview.state
    coasts = ((number, coasting(state, number)) for number in range(len(state.ships)) if not state.over)
    return {
        "trails": [{"owner": one.owner, "fresh": one.fresh, "path": path_of(one.steps)} for one in marks.recent.trails],
        "newCards": [card.at for card in marks.recent.cards],
        "coasts": [{"ship": number, "path": path_of(route.events)} for number, route in coasts if route],
        "orders": [path_of(leg.events) for course in marks.courses if not course.loud for leg in course.legs],
        "planned": [path_of(events) for events in marks.planned],
        "threat": path_of(marks.threat),
        "partners": [{"home": step.home, "path": path_of(step.events)} for step in marks.teamwork.plans],
        "pins": [pin._asdict() for pin in marks.teamwork.pins],
    }


def beat_json(number: int, beat: Beat, view: TableView) -> Json:
    give_way()
    state, event, moment = beat.state, beat.event, beat.moment
    ship, player = getattr(event, "ship", None), getattr(event, "player", state.actor)
    return {
        "id": number,
        "kind": type(event).__name__.lower(),
        "seconds": beat.seconds,
        "player": player,
        "foreign": beat.foreign,
        "at": getattr(event, "at", None),
        "hop": next(iter(path_of([event])), None),
        "ship": None if ship is None else ship_json(as_seen_after(state, event), ship),
        "card": card_json(event.card, event.at, event.heading) if isinstance(event, Placed) else None,
        "line": _line(beat, view),
        "moment": moment
        and {
            "kind": moment.kind.name.lower(),
            "player": moment.player,
            "victim": moment.victim,
            "at": moment.at,
            "great": moment.is_great,
            "paths": [path_of(events) for events in moment.paths],
        },
    }


def _line(beat: Beat, view: TableView) -> str:
    if beat.moment and beat.moment.kind is Kind.LAST_CALL:
        return next(filter(None, (announcement(turn.before, turn.after) for turn in view.told_turns)), "")
    if beat.moment:
        return line_for(beat.moment, view.people, view.viewer, view.told_turns)
    return summary(beat.state, beat.step, view.people).replace(NAME, view.people.who(beat.state.actor))
