"""Plays the engine's events one after another, in time, with their sounds."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from client.storage.settings import Settings
from client.table.moments import BigMoment, Kind, change_of_leader, moment_of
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
    on.Lost: 0.9,
    on.Claimed: 0.75,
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
# Another's move or card is longer in coming, so that the eye can find it.
_OTHERS_SECONDS: dict[type, float] = {on.CourseSet: 0.3, on.Placed: 0.55}
_MOMENT_SECONDS = {Kind.BENT: 1.3, Kind.CAPTURE: 1.0, Kind.HOME: 1.5, Kind.LEAD: 0.7, Kind.LAST_CALL: 1.2}
_MOMENT_SOUNDS = {Kind.BENT: "bend", Kind.HOME: "boom", Kind.LEAD: "crown"}
_FADE, _MOMENT_FADE = 0.1, 0.5
_READING = 1.2
_LINGERING = 2.0  # For so long after a moment its line stays, and twice as long after a great one.


class Beat(NamedTuple):
    """One event's animation. `state` is the board as it begins; for a fade, as the whole move leaves it."""

    state: State
    event: Event
    seconds: float
    fade: bool = False
    moment: BigMoment | None = None
    step: tuple[Event, ...] = ()  # Of this move or card so far, this event included.
    foreign: bool = False  # Nobody at this computer did it.


class Playback:
    def __init__(
        self,
        state: State,
        settings: Callable[[], Settings],
        sound: Callable[[str], None],
        listeners: tuple[str, ...],
        *,
        is_match: bool,
    ) -> None:
        """`listeners` are the players whose losses sound sad. Only a match has a leader."""
        self._listeners = listeners
        self.progress = 0.0
        self.news: BigMoment | None = None  # The one whose line is shown.
        self.on_queued: Callable[[Beat], object] = lambda _: None  # For a page, which plays the beats itself.
        self._is_match = is_match
        self._settings = settings
        self._sound = sound
        self._final = state
        self._beats: deque[Beat] = deque()
        self._began: float | None = None
        self._now = self._news_since = self._news_until = 0.0

    @property
    def beat(self) -> Beat | None:
        return self._beats[0] if self._beats else None

    @property
    def state(self) -> State:
        return self._beats[0].state if self._beats else self._final

    @property
    def has_moment(self) -> bool:
        return any(beat.moment for beat in self._beats)

    def add(self, before: State, events: Sequence[Event], after: State, pace: float = 1) -> None:
        """`pace` hurries all but the moments."""
        beats, self._final = list(self._beats_of(before, events, after)), after
        if self._settings().reduced_motion:
            moments = [beat for beat in beats if beat.moment]
            beats = moments or sorted(beats, key=lambda beat: _SECONDS[type(beat.event)])[-1:]
        for beat in beats:
            self._queue(beat, pace)

    def add_last_call(self, moment: BigMoment) -> None:
        self._queue(Beat(self._final, on.TurnEnded(moment.player), 0, moment=moment), 1)

    def jump_to(self, state: State) -> None:
        self._final, self.news = state, None
        self._drop_beats()

    def finish(self) -> None:
        """The greatest moment that this skips still has its sound and its line."""
        skipped = {beat.moment.weight: beat for beat in self._beats if beat.moment}
        told = [weight for weight in skipped if Kind.LAST_CALL not in weight]
        if told and not (self.news and self.news.weight >= max(told)):
            self._announce(skipped[max(told)], self._now)
        self._drop_beats()

    def dismiss_news(self) -> None:
        """Input that ends a moment leaves its line. The next input ends that, once it could have been read."""
        if not self._beats:
            self._news_until = min(self._news_until, self._news_since + _READING)

    def tick(self, now: float) -> None:
        self._now = now
        if now >= self._news_until:
            self.news = None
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

    def _beats_of(self, state: State, events: Sequence[Event], final: State) -> Iterator[Beat]:
        foreign = state.actor not in self._listeners
        seconds = _SECONDS | _OTHERS_SECONDS if foreign else _SECONDS
        step: tuple[Event, ...] = ()
        for event in (event for event in events if type(event) in _SECONDS):
            step = (event,) if isinstance(event, on.CourseSet | on.Placed) else (*step, event)
            after = as_seen_after(state, event)
            after = after._replace(owners=final.owners) if isinstance(event, on.Answered) else after
            moment = moment_of(state, event, after, self._listeners)
            yield Beat(state, event, seconds[type(event)], False, moment, step, foreign)
            scores = self._is_match and isinstance(event, on.Claimed | on.Returned | on.Answered)
            if scores and (lead := change_of_leader(state, after, moment)):
                yield Beat(after, on.TurnEnded(lead.player), 0, moment=lead)
            state = after

    def _queue(self, beat: Beat, pace: float) -> None:
        settings = self._settings()
        if settings.reduced_motion:
            beat = beat._replace(state=self._final, seconds=_MOMENT_FADE if beat.moment else _FADE, fade=True)
        else:
            seconds = _MOMENT_SECONDS.get(beat.moment.kind, beat.seconds) if beat.moment else beat.seconds / pace
            beat = beat._replace(seconds=seconds * 100 / settings.animation_speed)
        self._beats.append(beat)
        self.on_queued(beat)

    def _drop_beats(self) -> None:
        self._beats.clear()
        self._began, self.progress = None, 0.0

    def _begin(self, now: float) -> None:
        self._began = now
        self._announce(self._beats[0], now)

    def _announce(self, beat: Beat, now: float) -> None:
        moment = beat.moment
        for sound in filter(None, (self._sound_of(beat), _MOMENT_SOUNDS.get(moment.kind) if moment else "")):
            self._sound(sound)
        if moment:
            self.news = None if moment.kind is Kind.LAST_CALL else moment
            self._news_since = now
            self._news_until = now + beat.seconds + _LINGERING * (1 + moment.is_great)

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


def as_seen_after(state: State, event: Event) -> State:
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
