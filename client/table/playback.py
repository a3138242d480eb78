"""Plays the engine's events one after another, in time, with their sounds."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from client.storage.settings import Settings
from core import events as on
from core.board import Card
from core.events import Event
from core.rules.clock import deadline_on_colonizing
from core.state import State, with_item

_SECONDS: dict[type, float] = {
    on.CourseSet: 0.12,
    on.Entered: 0.14,
    on.Assisted: 0.18,
    on.Steered: 0.18,
    on.Jumped: 0.4,
    on.Rested: 0.2,
    on.Landed: 0.3,
    on.Lost: 0.7,
    on.Claimed: 0.6,
    on.Returned: 0.45,
    on.Placed: 0.25,
    on.Refuelled: 0.45,
    on.Answered: 0.6,
}
_SOUNDS: dict[type, str] = {
    on.Steered: "ping",
    on.Jumped: "whoosh",
    on.Landed: "thump",
    on.Lost: "fall",
    on.Placed: "thud",
    on.Refuelled: "glug",
    on.Answered: "pop",
}
_FADE = 0.1


class Beat(NamedTuple):
    """One event's animation. `state` is the board as it begins; for a fade, as the whole move leaves it."""

    state: State
    event: Event
    seconds: float
    fade: bool = False


class Playback:
    def __init__(
        self, state: State, settings: Callable[[], Settings], sound: Callable[[str], None], listeners: tuple[str, ...]
    ) -> None:
        """`listeners` are the players whose losses sound sad."""
        self._listeners = listeners
        self.progress = 0.0
        self._settings = settings
        self._sound = sound
        self._final = state
        self._beats: deque[Beat] = deque()
        self._began: float | None = None

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def state(self) -> State:
        return self._beats[0].state if self._beats else self._final

    def add(self, before: State, events: Sequence[Event], after: State, pace: float = 1) -> None:
        shown = [event for event in events if type(event) in _SECONDS]
        self._final = after
        if self._settings().reduced_motion:
            weightiest = sorted(shown, key=lambda event: _SECONDS[type(event)])[-1:]
            self._beats.extend(Beat(after, event, _FADE, fade=True) for event in weightiest)
            return
        pace *= self._settings().animation_speed / 100
        for event in shown:
            self._beats.append(Beat(before, event, _SECONDS[type(event)] / pace))
            before = _as_seen_after(before, event)

    def jump_to(self, state: State) -> None:
        self._final = state
        self.finish()

    def finish(self) -> None:
        self._beats.clear()
        self._began, self.progress = None, 0.0

    def tick(self, now: float) -> None:
        while self._beats:
            if self._began is None:
                self._begin(now)
            assert self._began is not None
            ends = self._began + self._beats[0].seconds
            if now < ends:
                self.progress = (now - self._began) / self._beats[0].seconds
                break
            self._beats.popleft()
            self._began, self.progress = None, 0.0
            if self._beats:
                self._begin(max(ends, now - _FADE))  # After a stall, go on from here and skip nothing.

    def _begin(self, now: float) -> None:
        self._began = now
        if sound := self._sound_of(self._beats[0]):
            self._sound(sound)

    def _sound_of(self, beat: Beat) -> str:
        match beat.event:
            case on.CourseSet(paid=paid) | on.Rested(paid=paid):
                return "thrust" if paid else ""
            case on.Entered(ship=ship):
                return f"step-{max(1, beat.state.ships[ship].speed)}"
            case on.Assisted(boost=boost):
                return "boost" if boost > 0 else "brake"
            case on.Claimed(player=player, loser=loser):
                return f"claim-{player.lower()}{'-minor' if loser in self._listeners else ''}"
        return _SOUNDS.get(type(beat.event), "")


def _as_seen_after(state: State, event: Event) -> State:
    """The picture between two events. It only copies what the event and the engine say."""
    match event:
        case on.Claimed(player, at, loser):
            deadline = state.deadline if loser else deadline_on_colonizing(state)
            return state._replace(owners=with_item(state.owners, state.board.planet_at[at], player), deadline=deadline)
        case on.Returned(player):
            return state._replace(returned=(*state.returned, player))
        case on.Placed(_, card, at, heading):
            return state._replace(board=state.board.with_card(Card(at, card, heading)))
        case on.Offered() | on.Answered() | on.TurnEnded():
            return state
    ship = state.ships[event.ship]
    match event:
        case on.CourseSet(speed=speed, heading=heading, paid=paid):
            ship = ship._replace(speed=speed, heading=heading, fuel=ship.fuel - paid)
        case on.Entered(at=at) | on.Jumped(at=at):
            ship = ship._replace(at=at)
        case on.Assisted(speed=speed, heading=heading) if speed > 0:
            ship = ship._replace(speed=speed, heading=heading)
        case on.Steered(heading=heading):
            ship = ship._replace(heading=heading)
        case on.Landed(paid=paid) | on.Rested(paid=paid):
            ship = ship._replace(speed=0, heading=None, fuel=ship.fuel - paid)
        case on.Lost():
            ship = ship._replace(at=None, speed=0, heading=None, fuel=0)
        case on.Refuelled(gained=gained):
            ship = ship._replace(fuel=ship.fuel + gained)
    return state._replace(ships=with_item(state.ships, event.ship, ship))
