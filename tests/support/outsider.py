"""Playing a copy of the game that a test cannot look into, such as an installed or standalone one."""

import time

_PATIENCE = 180


def play_to_the_end(screen, process):
    """Take the window of `host --json` or `join --json` from its lobby to the result, and return the `over` event."""
    screen.wait_for_window(process)
    process.wait_event("lobby")
    # Space also takes Ready back, so the match gets time to start before the next try.
    _press_until(screen, process, "start", ["space"], pause=5)
    return _press_until(screen, process, "over", ["Return", "Return", "space", "space"], pause=0.3)


def _press_until(screen, process, event, keys, pause):
    next_try = 0

    def has_happened():
        nonlocal next_try
        if not (events := process.events(event)) and time.monotonic() > next_try:
            screen.xdotool("key", *keys)
            next_try = time.monotonic() + pause
        return events

    return process.wait_for(has_happened, f"the event {event!r}", _PATIENCE)[0]
