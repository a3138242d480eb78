"""A page's table as JSON. assets/page/protocol.js has the types."""

from collections.abc import Mapping
from functools import lru_cache

from client.phones.board_view import beat_json, board_json, card_json, marks_json, path_of, ship_json
from client.phones.codes import Seal
from client.phones.pacing import give_way
from client.phones.page_table import PageTable, Target
from client.phones.spoken import card_title, move_in_words, turn_in_words
from client.phones.touch import Json, button_json, headline_for_touch, levels_for_touch, note_json
from client.table.commands import Do
from client.table.last_call import clock_reminder, countdown
from client.table.moves import Move
from client.table.notes import Line, Note, move_note, why_no_landing
from client.table.preview import Preview
from client.table.route_notes import route_lines
from client.table.view import Button, RefuelLevels, TableView
from client.text.catalogue import language, tr
from client.text.names import card_words, ship_title
from client.text.people import People
from core.actions import Place, Steer
from core.cards import CARD_NAMES, GRAVITY
from core.hexes import cells_in
from core.rules.placing import open_cells_by_card
from core.state import FULL_TANK, State
from net.types.snapshots import Turn

_TURNS_TOLD = 12


def match_json(page: PageTable, seals: Mapping[str, Seal]) -> Json:
    view = page.table.view()
    preview, dock, line, turns = view.preview, view.dock, headline_for_touch(view), view.told_turns
    state, moves = preview.state, []
    for number, target in enumerate(page.targets):
        give_way()
        moves.append(_move_json(number, target, preview, view.people))
    give_way()
    board = board_json(state, view.people, language())
    give_way()
    return {
        "id": page.match_id,
        "step": page.step,
        "mode": view.mode.name.lower(),
        "round": tr("Round {round}", round=view.state.round),
        "countdown": countdown(view.state) or clock_reminder(view.state),
        "paused": page.table.match.paused,
        "headline": {field: getattr(line, field) for field in ("badge", "text", "aside", "home", "ours")}
        | {"alarm": line.alarm or line.caution, "buttons": [button_json(button) for button in line.buttons]},
        **board,
        "beats": [beat_json(number, beat, view) for number, beat in page.beats],
        "fleet": [
            {"title": ship_title(state, row.number)}
            | {field: getattr(row, field) for field in ("number", "status", "urgent", "blocked")}
            for row in dock.ships
        ],
        "ship": turn.preview().ship if (turn := page.table.match.drafting) else None,
        "moves": moves,
        "preview": _preview_json(page, view),
        "hand": _hand_json(page, view, seals) if page.home else None,
        "partners": [
            {"home": home, **_cards_json(page, home, seals)}
            for home in (state.side(page.home) if page.home else ())
            if home != page.home
        ],
        "levels": _levels_json(dock.levels, preview) if dock.levels else None,
        "buttons": [button_json(button) for button in (*dock.buttons, *dock.orders)],
        "endTurn": button_json(dock.end_turn) if page.home else None,
        "marks": marks_json(view),
        "told": [
            {"id": turn.seq, "home": turn.home, "text": _told(turn, view.people, language())}
            for turn in turns[-_TURNS_TOLD:]
        ],
    }


def table_buttons(page: PageTable) -> list[Button]:
    """All that can be pressed now."""
    view = page.table.view()
    dock = view.dock
    return [*view.headline.buttons, *dock.buttons, *dock.orders, dock.end_turn, *_preview_buttons(page, view)]


def _move_json(number: int, target: Target, preview: Preview, people: People) -> Json:
    cell, move = target
    # With a card in place, the moves are only shown.
    note, text = (Note(""), "") if preview.card else _words(preview.state, move, people, language())
    return {
        "id": number,
        "cell": cell,
        "end": move.end,
        "arrow": move.opening.heading if isinstance(move.opening, Steer) else None,
        "cost": move.paid,
        "lands": move.lands,
        "lost": move.lost,
        "path": path_of(move.route.events),
        "after": ship_json(move.route.state, move.ship),
        "note": note_json(note),
        "text": text,
    }


@lru_cache(maxsize=1024)
def _words(state: State, move: Move, people: People, in_language: str) -> tuple[Note, str]:
    note = move_note(state, move, people)
    if move.end in state.board.planet_at and not move.lands and (why := why_no_landing(state, move, move.end)):
        note = note.with_lines(Line(why, "caution"))
    return note, move_in_words(state, move, note)


@lru_cache(maxsize=64)
def _told(turn: Turn, people: People, in_language: str) -> str:
    return turn_in_words(turn, people)


def _preview_json(page: PageTable, view: TableView) -> Json | None:
    if view.pointer.cell is None:
        return None
    preview, finder = view.preview, page.table.inspector.finder
    place = next((action for action in preview.actions if isinstance(action, Place)), None)
    note = preview.note
    if note and preview.move:  # The page has the move's own words, so only the way to its planet is news.
        lines = route_lines(finder, view.people, is_the_move=False, clickable=False) if finder.question else []
        note = Note(note.title, tuple(lines)) if lines else None
    return {
        "cell": view.pointer.cell,
        "note": note and note_json(note),
        "card": place and card_json(place.card, place.at, place.heading),
        "route": [path_of(leg.events) for leg in finder.way.legs] if finder.way else [],
        "thinking": bool(finder.question and not finder.answer),
        "buttons": [button_json(button) for button in _preview_buttons(page, view)],
    }


def _preview_buttons(page: PageTable, view: TableView) -> list[Button]:
    preview, finder = view.preview, page.table.inspector.finder
    if preview.card:
        return [Button(tr("Place"), Do.CHOOSE, style="primary")] if preview.actions else []
    buttons = [Button(tr("Fly route"), Do.FLY_ROUTE, style="primary")] if finder.way else []
    buttons += [Button(tr("Other way"), Do.OTHER_WAY)] if finder.next_way else []
    if view.pointer.cell is not None and (shown := view.snapshot.shared.get(page.home or "")):
        label = tr("Remove mark") if shown.mark == view.pointer.cell else tr("Mark for the team")
        buttons.append(Button(label, Do.MARK, name="Mark"))
    return buttons


def _hand_json(page: PageTable, view: TableView, seals: Mapping[str, Seal]) -> Json:
    assert page.home
    give_way()
    turn, state = page.table.match.drafting, view.preview.state
    open_cells, everywhere = open_cells_by_card(state, CARD_NAMES), state.board.grid.all_mask
    kinds = [
        {
            "card": card,
            **dict(zip(("short", "effect", "prompt"), card_words(card)[1:], strict=True)),
            "title": card_title(card),
            "aimed": card in GRAVITY,
            "blocked": turn.why_not_card(card) if turn else view.dock.end_turn.blocked,
            "closed": list(cells_in(everywhere & ~open_cells.get(card, 0))) if turn else [],
        }
        for card in CARD_NAMES
    ]
    return _cards_json(page, page.home, seals) | {"kinds": kinds}


def _cards_json(page: PageTable, home: str, seals: Mapping[str, Seal]) -> Json:
    return {"sealed": seals[home]._asdict() if home in seals else None, "spent": page.spent_by(home)}


def _levels_json(levels: RefuelLevels, preview: Preview) -> Json:
    bounds = {"least": levels.ship.fuel + 1, "most": FULL_TANK}
    return {"ship": preview.ship, "level": levels.level, "about": levels_for_touch(levels.about), **bounds}
