"""A greedy route planner, and variants of it that each lean on one tactic."""

from typing import NamedTuple

from core.actions import Accept, End, Place, Refuel
from core.cards import BLACK_HOLE, GRAVITY, HOLES
from core.engine import apply_all
from core.events import Entered
from core.hexes import opposite
from core.routes import coasting, routes
from core.rules.landing import Claim, claim_on_landing
from core.rules.placing import open_masks, placeable_cards
from core.rules.turn import may_end, movable_ships
from tests.sparring.route_search import best_route, hexes_ahead

TURNS_A_POINT = 2.5
LAST_RESORT = 25


class Opponent(NamedTuple):
    raid: float = 3  # What a capture is worth, in points.
    blocks: bool = False
    goes_home: bool = True
    spare_fuel: int = 0

    def __call__(self, state):
        """A whole turn, from its start."""
        if state.pending:
            return (Accept(),)
        block = self.block(state) if self.blocks else None
        plan, taken, thirsty = [], set(), []
        now = state
        for number in sorted(state.fleet(state.turn), key=lambda number: -state.ships[number].speed):
            ship = now.ships[number]
            if ship.at is None:
                continue
            route = best_route(now, number, self.targets(now, ship, taken), assists=not block)
            if route:
                taken.add(route.target)
            if now.is_landed(ship) and route and min(10, route.fuel + self.spare_fuel) > ship.fuel:
                thirsty.append((route.fuel - ship.fuel, number))
            elif number in movable_ships(now) and (route or ship.speed):
                actions = route.actions if route else self.drift(now, number)
                plan.append((actions, bool(route)))
                now, _ = apply_all(now, actions)
        landed = [(11 + ship.fuel, n) for n in state.fleet(state.turn) if state.is_landed(ship := state.ships[n])]
        if landed and not any(useful for _, useful in plan):
            return (Refuel(min(thirsty + landed)[1]),)
        actions = [action for step, _ in plan for action in step]
        if not may_end(now, movable_ships(now)):
            actions += self.drift(now, movable_ships(now)[0])
        if block and (block := self.block(now if now.moved else apply_all(state, actions)[0])):
            actions.append(block)
        return (*actions, End())

    def targets(self, state, ship, taken):
        me, found = state.turn, {}
        for planet in state.board.planets:
            claim = claim_on_landing(state, me, planet.at)
            if planet.at in taken:
                continue
            if claim is Claim.COLONIZE:
                found[planet.at] = TURNS_A_POINT * (1.5 * self.is_lost_race(state, ship, planet.at) - planet.points)
            elif claim is Claim.CAPTURE:
                found[planet.at] = -TURNS_A_POINT * self.raid
        home = state.board.planets[state.board.homes[me]].at
        if not found and self.goes_home and me not in state.returned and home not in taken:
            found[home] = 0
        if not state.is_landed(ship):
            return {planet.at: LAST_RESORT for planet in state.board.planets} | found
        return found

    @staticmethod
    def is_lost_race(state, ship, at):
        grid = state.board.grid
        steps = grid.distances_from(at)
        return any(
            other.owner != ship.owner
            and other.speed
            and at in hexes_ahead(grid, other.at, other.heading)
            and steps[other.at] / other.speed < steps[ship.at] / max(2, ship.speed)
            for other in state.ships
        )

    @staticmethod
    def drift(state, number):
        def merit(route):
            ship = route.state.ships[number]
            return ship.at is not None, route.state.is_landed(ship), ship.fuel

        return max(routes(state, number), key=merit).actions

    @staticmethod
    def block(state):
        """Turns back the poorest ship that is lined up on a planet worth having."""
        hand = placeable_cards(state)
        cards = [card for card in (*reversed(list(GRAVITY)[:3]), *list(GRAVITY)[3:], BLACK_HOLE) if card in hand]
        empty, clear = open_masks(state)
        for number, ship in sorted(enumerate(state.ships), key=lambda pair: pair[1].fuel - pair[1].speed):
            if ship.owner == state.turn or not 0 < ship.speed <= ship.fuel:
                continue
            ahead = hexes_ahead(state.board.grid, ship.at, ship.heading)
            steps = state.board.grid.distances_from(ship.at)
            if any(
                at in ahead
                and steps[at] <= ship.speed + 1
                and claim_on_landing(state, ship.owner, at) in (Claim.COLONIZE, Claim.CAPTURE)
                for at in state.board.planet_at
            ):
                for event in coasting(state, number).events:
                    if isinstance(event, Entered):
                        if event.at in state.board.planet_at:
                            break
                        for card in cards:
                            if (clear if card in HOLES else empty) >> event.at & 1:
                                return Place(card, event.at, opposite(event.heading) if card in GRAVITY else None)
        return None


OPPONENTS = {
    "planner": Opponent(),
    "raider": Opponent(raid=8),
    "blocker": Opponent(blocks=True, spare_fuel=1),
    "wanderer": Opponent(raid=1, goes_home=False),
}
