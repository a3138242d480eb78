"""A player who only ever clicks on the nearest planet worth having, and flies the route that is offered."""

from core.actions import End, Refuel
from core.bots.levels import plan_turn
from core.engine import apply_all, choices
from core.navigation.tradeoff import prizes
from core.queries import home_cell


def targets(state):
    """By ship: the free planets, nearest first; then the way home for one ship, and raids for the other."""
    player, found = state.turn, {}
    ships = [number for number in state.fleet(player) if state.ships[number].at is not None]
    wanted = prizes(state, player)
    free = [at for at in wanted if state.owners[state.board.planet_at[at]] is None]
    home = [home_cell(state, player)] * (player not in state.returned)
    for planets in (free, home, wanted):
        pairs = [(state.board.grid.distances_from(state.ships[n].at)[at], n, at) for n in ships for at in planets]
        for _, number, at in sorted(pairs):
            if number not in found and at not in found.values():
                found[number] = at
    return found


class Clicker:
    def __init__(self, planner):
        self.planner, self.goals = planner, {}

    def turn(self, state):
        if state.pending:
            return plan_turn("normal", state, b"")
        worth = {*prizes(state, state.turn), *[home_cell(state, state.turn)] * (state.turn not in state.returned)}
        kept = {number: at for number, at in self.goals.items() if at in worth}
        self.goals = {number: at for number, at in targets(state).items() if at not in kept.values()} | kept
        actions, refuels, now = [], [], state
        for number, at in self.goals.items():
            voyage = self.planner(now, number, at)
            step = voyage.legs[0].actions if voyage else ()
            if step and isinstance(step[0], Refuel):
                refuels.append(step)
            elif step:
                actions += step
                now = voyage.legs[0].state
        if refuels and not actions:
            return refuels[0]
        if End() in choices(now).actions:
            return (*actions, End())
        return (*actions, *plan_turn("easy", now, b"", cards=False))


def play(state, players):
    """`players` holds a Clicker or a bot's level for each seat. Yields each turn's state before, actions and after."""
    while not state.over:
        player = players[state.players.index(state.actor)]
        actions = plan_turn(player, state, b"test") if isinstance(player, str) else player.turn(state)
        before, (state, _) = state, apply_all(state, actions)
        yield before, actions, state
