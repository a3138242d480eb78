"""Trading captured homes back. No points change hands, but each home is open to its last captor again."""

from core.bots.styles import Style
from core.navigation.chart import HORIZON, chart_of
from core.rules.landing import is_guarded
from core.scoring import place_of
from core.state import State


def trade_appeal(state: State, style: Style, player: str, other: str) -> int:
    """Above 0 if the trade is worth asking for, and below 0 if it should be refused."""
    if not style.guard:
        return 0
    we_could, they_could = _could_retake(state, player, other), _could_retake(state, other, player)
    if we_could == they_could:
        return -1 if we_could and place_of(state, player) == 1 else 0
    return 1 if we_could else -1


def _could_retake(state: State, raider: str, victim: str) -> bool:
    """Whether the raider would reach the victim's home before the victim could guard it."""
    home = state.board.planets[state.board.homes[victim]].at
    if any(ship.at == home and ship.owner != raider and not ship.speed for ship in state.ships):
        return False
    chart = chart_of(state.board, state.options, (home,))

    def soonest(player: str) -> int:
        return min(
            (
                turns + max(0, fuel - ship.fuel)
                for ship in state.ships
                for turns, fuel in chart.legs(ship, home)
                if ship.owner == player and (fuel <= ship.fuel or state.is_landed(ship))
            ),
            default=2 * HORIZON,
        )

    return soonest(raider) + is_guarded(state, home) < soonest(victim)
