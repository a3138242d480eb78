"""What a seat is doing, and what makes it do something else."""

from enum import Enum, auto


class Mode(Enum):
    WATCHING = auto()
    PLANNING = auto()  # The next turn, while others play.
    PASSING = auto()  # The computer, to someone who shares it. No hand is shown.
    DRAFTING = auto()
    SENT = auto()  # The session has yet to take the turn.
    REPLAYING = auto()  # The last round.
    PAUSED = auto()
    OVER = auto()


class Cue(Enum):
    MOVED_ON = auto()  # A turn was played or taken back, or the seat was taken away.
    OWN_TURN = auto()
    NEIGHBOURS_TURN = auto()
    MAY_PLAN = auto()
    NOTHING_TO_DO = auto()
    SENT = auto()
    NOT_TAKEN = auto()
    REPLAY_ASKED = auto()
    ANIMATION_OVER = auto()
    PAUSED = auto()
    RUNNING = auto()
    ENDED = auto()


_USUAL = {Cue.MOVED_ON: Mode.WATCHING, Cue.REPLAY_ASKED: Mode.REPLAYING}
_WAITING = _USUAL | {
    Cue.OWN_TURN: Mode.DRAFTING,
    Cue.NEIGHBOURS_TURN: Mode.PASSING,
    Cue.MAY_PLAN: Mode.PLANNING,
    Cue.NOTHING_TO_DO: Mode.WATCHING,
    Cue.SENT: Mode.SENT,
    Cue.ENDED: Mode.OVER,
}
# A cue that is not in a mode's row changes nothing. One may still plan, or pass the computer, during a pause.
TRANSITIONS: dict[Mode, dict[Cue, Mode]] = {
    Mode.WATCHING: _WAITING | {Cue.PAUSED: Mode.PAUSED},
    Mode.PLANNING: _WAITING,
    Mode.PASSING: _WAITING,
    Mode.DRAFTING: _USUAL | {Cue.SENT: Mode.SENT, Cue.PAUSED: Mode.PAUSED},
    Mode.SENT: {Cue.MOVED_ON: Mode.WATCHING, Cue.NOT_TAKEN: Mode.WATCHING},
    Mode.REPLAYING: {Cue.MOVED_ON: Mode.WATCHING, Cue.ANIMATION_OVER: Mode.WATCHING},
    Mode.PAUSED: _USUAL | {Cue.RUNNING: Mode.WATCHING, Cue.MAY_PLAN: Mode.PLANNING, Cue.NEIGHBOURS_TURN: Mode.PASSING},
    Mode.OVER: _USUAL,
}
