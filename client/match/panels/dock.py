"""The bottom strip of a player: ships, hand, and the buttons of a turn."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from client.graphics.fitting import fitted
from client.graphics.painter import Rect
from client.graphics.palette import EDGE, MUTED, PANEL, PLAYER, RAISED, REACH_EDGE, TEXT, WARP, Colour, fade
from client.graphics.text import width_of
from client.match.panels.places import places_on
from client.table.turn_input import EndTurnStatus, TurnInput
from client.text import names
from client.text.catalogue import tr, tr_context
from client.text.people import who
from client.ui import icons
from client.ui.canvas import Canvas, Control
from client.ui.widgets import Style, button, key_cap_from, panel
from core.cards import CARD_NAMES, WORMHOLE
from core.queries import must_move
from core.state import State

_UNSTACKED = 5
_ROOMY, _NAMED = 96, 64  # A card this wide has its full title, or a short one.


class Selection(NamedTuple):
    ship: int | None = None
    card: str | None = None
    refuelling: bool = False


def hand_stacks(hand: tuple[str, ...]) -> list[tuple[str, int]]:
    ordered = sorted(hand, key=CARD_NAMES.index)
    return list(Counter(ordered).items()) if len(hand) > _UNSTACKED else [(card, 1) for card in ordered]


def draw_fleet(
    canvas: Canvas,
    state: State,
    player: str,
    turn: TurnInput | None,
    chosen: Selection,
    idle: str,
    statuses: tuple[tuple[int, str], ...],
) -> None:
    """Draws the player's ships. With no `turn`, `idle` is the reason why nothing can be used.

    `statuses` holds words for some ships, in place of the usual ones.
    """
    for rect, number in zip(places_on(canvas.page).fleet.rows(2, 4), state.fleet(player), strict=False):
        ship, selected = state.ships[number], number == chosen.ship
        middle, name, ink = rect.centre[1], names.ship_title(state, number), MUTED if ship.at is None else TEXT
        canvas.box(rect, RAISED if selected else PANEL, TEXT if selected else EDGE, 9, 1.3)
        if ship.at is not None:
            degrees = icons.UPWARDS if ship.heading is None else 60 * ship.heading
            icons.ship(canvas, (canvas.flex(33, 28), middle), player, degrees, 0.66)
            size = min(17, canvas.enlarged(14))
            icons.fuel(
                canvas, rect.right - 19 - width_of(str(ship.fuel), size, "SemiBold"), middle, ship.fuel, size=size
            )
        end = canvas.text(canvas.flex(52, 43), middle, name, 14, ink, "Bold", room=canvas.flex(74, 60))
        status, urgent = _ship_status(state, number, turn is not None, chosen)
        if ordered := dict(statuses).get(number):
            status, urgent = ordered, True
        canvas.text(
            end + 6,
            middle,
            status,
            13,
            PLAYER[player] if urgent else MUTED,
            room=rect.right - 40 - end - 8 * (ship.fuel > 9),
            height=rect.height - 4,
        )
        blocked = idle if not turn else "" if chosen.refuelling and state.is_landed(ship) else turn.why_not_ship(number)
        select = partial(turn.select_ship, number) if turn else _nothing
        canvas.controls.append(Control(f"Ship {names.ship_letter(state, number)}", rect, select, "", blocked))


def draw_hand(canvas: Canvas, hand: tuple[str, ...], state: State, turn: TurnInput | None, chosen: str | None) -> None:
    """Draws the player's cards. `state` only marks when the cards' availability may have changed."""
    stacks, room = hand_stacks(hand), places_on(canvas.page).hand
    if not stacks:
        canvas.box(room, edge=fade(EDGE, 0.7))
        canvas.text(*room.centre, tr("No cards in hand"), 14, MUTED, align="middle", room=room.width - 32, height=40)
        return
    gap = canvas.flex(8, 4) if len(stacks) <= 6 else 4
    width = min(104, (room.width + gap) / len(stacks) - gap)
    left = room.centre[0] - (len(stacks) * (width + gap) - gap) / 2
    # One size for all the titles.
    size = min(canvas.fit(_title(card, width), 13, "SemiBold", width - 6, 24).size for card, _ in stacks)
    lit = next((index for index, (card, _) in enumerate(stacks) if card == chosen), None)
    for index, (card, count) in enumerate(stacks):
        rect = Rect(left + index * (width + gap), room.y - 6 * (index == lit), width, room.height)
        blocked = turn.why_not_card(card) if turn else ""
        _draw_card(canvas, rect, card, count, size, index == lit, dim=bool(blocked))
        key_cap_from(canvas, rect.x + (5 if width > _NAMED else 3), rect.y + 15, str(index + 1))
        words = names.card_words(card)
        tip = words.effect if width > _NAMED else "\n".join((words.title, words.effect))
        act = partial(turn.select_card, card) if turn else None
        canvas.controls.append(Control(f"Card {index + 1}", rect, act, "", blocked, tip))


def draw_turn_buttons(
    canvas: Canvas,
    turn: TurnInput | None,
    ending: EndTurnStatus,
    state: State,
    chosen: Selection,
    undo: Callable[[], object] | None,
) -> None:
    """Draws Refuel, Undo and End turn. With no `turn`, `ending.blocked` says who is awaited."""
    why_not = turn.why_not_refuel() if turn else ending.blocked
    label = tr("Cancel refuel") if chosen.refuelling else tr("Refuel turn")
    if turn and turn.must_undo_to_refuel():
        label = tr("Undo to refuel")
    tip = tr("One landed ship gains 1 fuel, and your flying ships pause.") if not why_not else ""
    act = turn.toggle_refuel if turn else _nothing
    upper, lower = places_on(canvas.page).turn_buttons.rows(2, 4)
    button(canvas, upper, label, act, "r", blocked=why_not, tip=tip, name="Refuel")
    no_undo = "" if undo else tr("Nothing to undo.") if turn else ending.blocked
    button(canvas, lower, tr("Undo"), undo or _nothing, "z", blocked=no_undo, repeats=True)
    _draw_end_turn(canvas, turn, ending)


def draw_handover(canvas: Canvas, home: str, name: str, take: Callable[[], object]) -> None:
    """Stands in for the dock while a shared computer changes hands."""
    places = places_on(canvas.page)
    right, y = places.dock.right, places.dock.centre[1]
    about = tr("Every hand stays hidden until {player} takes it.", player=who(home))
    draw_notice(canvas, 104, right - 200, tr("Pass the computer to {name}", name=name), about)
    icons.emblem(canvas, (60, y), 20, home)
    for index in range(5):
        icons.card_back(canvas, (right - 164 + 28 * index, y + abs(index - 2) ** 2 * 1.5), 9 * (index - 2), 42, 58)
    note = tr("I am playing {player}", player=home)
    button(canvas, places.main_button, tr("Show my cards"), take, "enter", style="primary", note=note)


def draw_notice(canvas: Canvas, left: float, right: float, title: str, about: str, ink: Colour = TEXT) -> None:
    """Two lines that stand in for the dock."""
    dock = places_on(canvas.page).dock
    panel(canvas, dock)
    canvas.text(left, dock.centre[1] - 20, title, 22, ink, "Bold", room=right - left, height=34)
    canvas.text(left, dock.centre[1] + 18, about, 17, MUTED, room=right - left, height=38)


def _draw_end_turn(canvas: Canvas, turn: TurnInput | None, ending: EndTurnStatus) -> None:
    grave = [danger for danger in ending.dangers if danger.grave]
    style: Style = "danger" if ending.confirming else "plain" if ending.queued else "primary"
    label = tr("Really end?") if ending.confirming else ending.label or tr("End turn")
    blocked = ending.blocked
    note = blocked or (grave[0].brief or grave[0].text if grave else ending.note)
    tip = "\n".join(names.with_full_stop(danger.text) for danger in ending.dangers)
    act = turn.end_turn if turn else _nothing
    place = places_on(canvas.page).main_button
    button(canvas, place, label, act, "space", style=style, note=note, blocked=blocked, tip=tip, name="End turn")


def _draw_card(canvas: Canvas, rect: Rect, card: str, count: int, size: float, selected: bool, dim: bool) -> None:
    canvas.box(rect, PANEL if dim else RAISED, TEXT if selected else EDGE, width=1.8 if selected else 1)
    roomy, x = rect.width > _ROOMY, rect.centre[0]
    face = x, rect.bottom - (56 if roomy else 48 if rect.width > _NAMED else 34)
    icons.glow(canvas, face, 66, fade(WARP if card == WORMHOLE else REACH_EDGE, 0.1 if dim else 0.25))
    icons.card_face(
        canvas, face, card, zoom=1 if roomy else 0.82 if rect.width > _NAMED else 0.74, opacity=0.45 if dim else 1
    )
    title = _title(card, rect.width)
    fit = fitted(title, 13, size, "SemiBold" if roomy else "Medium", rect.width - 4, 32)._replace(whole=title)
    canvas.block(x, rect.bottom - 17, fit, MUTED if dim else TEXT, "middle")
    if count > 1:
        canvas.text(rect.right - (6 if rect.width > _NAMED else 2), rect.y + 15, f"×{count}", 13, TEXT, "Bold", "right")


def _title(card: str, width: float) -> str:
    words = names.card_words(card)
    return words.title if width > _ROOMY else words.short_title if width > _NAMED else ""


def _ship_status(state: State, number: int, on_turn: bool, chosen: Selection) -> tuple[str, bool]:
    ship = state.ships[number]
    if ship.at is None:
        return tr_context("ship", "lost"), False
    if chosen.refuelling and (ship.speed or number == chosen.ship):
        return (tr("paused"), False) if ship.speed else (tr("refuels"), True)
    if on_turn and number in state.moved:
        return tr("moving") if state.pending else tr("has moved"), False
    if on_turn and must_move(state, ship):
        return tr("must move"), True
    if ship.speed:
        return tr("velocity {speed}", speed=ship.speed), False
    if state.is_landed(ship):
        home = state.board.planets[state.board.planet_at[ship.at]].home
        return tr("on {planet}", planet=home) if home else tr("landed"), False
    return tr("at rest") if ship.fuel else tr("stranded"), False


def _nothing() -> None:
    pass
