"""Which solo games count as duels on the ladder, which step comes next, and the record in words."""

from client.storage.progress import Duel, Progress, Record
from client.table.outcome import has_resigned
from client.text.catalogue import tr, tr_plural
from core.bots.levels import LADDER
from core.scoring import place_of
from net.types.snapshots import Snapshot


def finished_duel(snapshot: Snapshot) -> Duel | None:
    """None unless one person has played one of the ladder's bots alone, from the start to the end."""
    state = snapshot.state
    if snapshot.networked or snapshot.continued or not (state and state.over) or len(snapshot.seats) != 2:
        return None
    if snapshot.switches.daily:  # Its hands are no secret, and it can be played again and again.
        return None
    person, bot = sorted(snapshot.seats, key=lambda seat: bool(seat.bot))
    if person.bot or bot.bot not in LADDER:
        return None
    if has_resigned(person):
        return Duel(bot.bot, "resigned")
    if place_of(state, person.home) > 1:
        return Duel(bot.bot, "lost")
    return Duel(bot.bot, "won" if place_of(state, bot.home) > 1 else "tied")


def next_step(progress: Progress) -> str:
    """The one above the highest that has been beaten, or the top one."""
    beaten = max((LADDER.index(level) for level in LADDER if progress.record(level).won), default=-1)
    return LADDER[min(beaten + 1, len(LADDER) - 1)]


def record_text(record: Record) -> str:
    parts = (
        tr_plural("{count} win", "{count} wins", record.won),
        tr_plural("{count} loss", "{count} losses", record.lost),
        tr_plural("{count} tie", "{count} ties", record.tied),
    )
    return " · ".join(part for part, count in zip(parts, record, strict=True) if count) or tr("Not played yet")
