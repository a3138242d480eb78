"""A position and its result as JSON, with the defaults of version 1 filled in."""

from typing import Any

from core.notation.options import write_options
from core.notation.values import write_cell, write_heading
from core.scoring import result
from core.state import State, SwapQuestion


def write_position(state: State) -> dict[str, Any]:
    board, grid = state.board, state.board.grid
    return {
        "size": [grid.columns, grid.rows],
        "options": write_options(state.options),
        "players": list(state.players),
        **({"teams": [list(team) for team in state.teams]} if state.teams else {}),
        "planets": [
            {"at": write_cell(planet.at, grid), "home": planet.home, "owner": owner}
            | ({"stars": planet.stars} if planet.stars else {})
            for planet, owner in zip(board.planets, state.owners, strict=True)
        ],
        "ships": [
            {"owner": owner, "at": write_cell(at, grid), "speed": speed, "dir": write_heading(heading), "fuel": fuel}
            for owner, at, speed, heading, fuel in state.ships
        ],
        "cards": [
            {"at": write_cell(at, grid), "card": name, "dir": write_heading(heading)}
            for at, name, heading in board.cards
        ],
        "hands": {player: list(state.hand(player)) for player in state.players},
        "turn": state.turn,
        "round": state.round,
        "deadline": state.deadline,
        "returned": list(state.returned),
        "moved": list(state.moved),
        "placed": list(state.placed),
        "offered": list(state.offered),
        "pending": _write_pending(state),
        "over": state.over,
    }


def write_result(state: State) -> dict[str, Any] | None:
    outcome = result(state)
    return None if outcome is None else {"scores": outcome.scores, "winners": list(outcome.winners)}


def _write_pending(state: State) -> dict[str, Any] | None:
    if isinstance(state.pending, SwapQuestion):
        return {"ask": "swap", "to": state.pending.to}
    return state.pending._asdict() if state.pending else None
