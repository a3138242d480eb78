"""What a change of course costs (rules 13-17)."""

from core.hexes import opposite
from core.options import Launch, Options
from core.state import Ship


def course_costs(ship: Ship, landed: bool, speed: int, heading: int, options: Options) -> dict[str, int]:
    """The fuel for flying on at this speed and heading, item by item."""
    if landed:
        return {"launch": 1} if options.launch == Launch.PAID else {}
    if ship.heading is None:
        return {"start": speed}
    if heading == opposite(ship.heading):
        return {"stop": ship.speed, "restart": speed}
    costs = {"turn": 1} if heading != ship.heading else {}
    if speed != ship.speed:
        costs["speed up" if speed > ship.speed else "slow down"] = abs(speed - ship.speed)
    return costs


def course_cost(ship: Ship, landed: bool, speed: int, heading: int, options: Options) -> int:
    """The sum of `course_costs`, without the cost of listing them."""
    if landed:
        return int(options.launch == Launch.PAID)
    if ship.heading is None:
        return speed
    if heading == ship.heading:
        return abs(speed - ship.speed)
    return ship.speed + speed if heading == opposite(ship.heading) else 1 + abs(speed - ship.speed)
