"""The evening in words. Its rounds are called heats, since a match has rounds of its own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Protocol

from client.text.catalogue import Phrase, tr, tr_context, tr_plural
from client.text.names import day_and_month, listed
from client.text.reasons import sentence
from net.types.evening import POINTS, Act, ActKind, Evening, EveningMatch, RankedPlayer, Refusal, Round, Table

_MOST_TERMS = 5
REFUSALS: dict[Refusal, Phrase] = {
    "no_evening": Phrase("That evening is no longer on this network."),
    "not_organiser": Phrase("Only the organiser or the deputy can do that."),
    "finished": Phrase("The evening has finished."),
    "no_player": Phrase("That player is not in this evening."),
    "no_match": Phrase("That match is not part of this evening."),
    "no_table": Phrase("This heat has no such table."),
    "table_begun": Phrase("That table has begun."),
    "table_full": Phrase("That table is full."),
    "too_few": Phrase("A heat needs at least two players who are here."),
    "bad_plan": Phrase("An evening cannot be played with that name or those rules."),
    "no_key": Phrase("This computer cannot take part, since its player.key cannot be used."),
    "evening_full": Phrase("This evening has no room for more."),
}
_ACTS: dict[ActKind, Phrase] = {
    "start": Phrase("{author} opened the evening"),
    "round": Phrase("{author} drew the tables: {heat}"),
    "move": Phrase("{author} moved {subject} to table {number}"),
    "withdraw": Phrase("{author} withdrew {subject}"),
    "readmit": Phrase("{author} let {subject} back in"),
    "strike": Phrase("{author} struck a result: {subject}"),
    "restore": Phrase("{author} restored a result: {subject}"),
    "pause": Phrase("{author} paused all tables"),
    "resume": Phrase("{author} ended the pause"),
    "announce": Phrase("{author}: {subject}"),
    "deputy": Phrase("{author} made {subject} deputy"),
    "finish": Phrase("{author} finished the evening"),
}


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def tag(self) -> str: ...


def tagged(one: _Named) -> str:
    return f"{one.name} #{one.tag}" if one.tag else one.name


def names_of(people: Iterable[_Named]) -> str:
    return listed([tagged(one) for one in people])


def day_of(evening: Evening) -> str:
    try:
        day = date.fromisoformat(evening.date)
    except ValueError:
        return tr("Undated")
    return tr_context("a date", "{day} {year}", day=day_and_month(day), year=day.year)


def evening_title(evening: Evening) -> str:
    return evening.name or tr("The evening")


def heat_text(evening: Evening, number: int) -> str:
    is_final = evening.plan and number > evening.plan.rounds
    return tr("The final") if is_final else tr("Heat {number}", number=number)


def stage_text(evening: Evening, heat: Round | None = None) -> str:
    """How far the evening has come, or had come at `heat`."""
    heat = heat or evening.round
    if evening.stage == "finished" and not heat:
        return tr("Finished")
    if not evening.plan:
        return tr_plural("{count} match", "{count} matches", len(evening.matches))
    if not heat:
        return heats_and_final(evening.plan.rounds)
    if heat.final:
        return tr("The final")
    return tr("Heat {number} of {total}", number=heat.number, total=evening.plan.rounds)


def heats_and_final(count: int) -> str:
    return tr_plural("{count} heat and a final", "{count} heats and a final", count)


def player_count(count: int) -> str:
    return tr_plural("{count} player", "{count} players", count)


def points_text(count: int) -> str:
    return tr_plural("{count} point", "{count} points", count)


def points_rule() -> str:
    first, second, third = POINTS
    return tr(
        "A win gives {first} points, second place {second} and third {third}. Last place gives none.",
        first=first,
        second=second,
        third=third,
    )


def table_text(number: int) -> str:
    return tr("Table {number}", number=number)


def join_text(evening: Evening, table: Table) -> str:
    return tr("Join the final") if evening.stage == "final" else tr("Join table {number}", number=table.number)


def match_text(evening: Evening, match: EveningMatch) -> str:
    if match.final:
        return tr("The final")
    if match.round:
        return tr("Heat {heat}, table {table}", heat=match.round, table=match.table)
    return tr("Match {number}", number=evening.matches.index(match) + 1)


def table_title(evening: Evening, table_id: str) -> str:
    """Empty if the evening has no such table."""
    for heat in evening.rounds:
        for table in heat.tables:
            if table.id == table_id:
                numbers = {"heat": heat.number, "table": table.number}
                return tr("The final") if heat.final else tr("Heat {heat}, table {table}", **numbers)
    return ""


def table_state(table: Table) -> str:
    if table.state != "waiting":
        return tr_context("a table", "Playing") if table.state == "playing" else tr("Finished")
    awaited = [person for person in table.people if person.player not in table.arrived]
    if not awaited:
        return tr("The players are getting ready")
    if len(awaited) == 1:
        return tr("Waiting for {names}", names=names_of(awaited))
    return tr_plural("Waiting for {count} player", "Waiting for {count} players", len(awaited))


def sum_of(evening: Evening, player: bytes) -> str:
    """A player's points match by match, or as multiples once they are many."""
    counted = (match for match in evening.matches if not match.struck_by)
    points = [placing.points for match in counted for placing in match.placings if placing.player == player]
    if len(points) <= _MOST_TERMS:
        return " + ".join(map(str, points))
    return " + ".join(f"{times}×{each}" for each, times in sorted(Counter(points).items(), reverse=True))


def winners_text(rows: Sequence[RankedPlayer]) -> str:
    winners = [row for row in rows if row.rank == 1]
    if len(winners) == 1:
        return tr("{name} wins", name=tagged(winners[0]))
    return tr("{names} share the win", names=names_of(winners)) if winners else ""


def partial_text(evening: Evening) -> str:
    """Empty if the ranking is whole."""
    counts = {"have": len(evening.matches), "total": len(evening.matches) + evening.missing}
    if evening.missing and evening.busy:
        return tr("Catching up: {have} of {total} matches", **counts)
    return tr("Incomplete: only {have} of {total} matches", **counts) if evening.missing else ""


def act_text(evening: Evening, act: Act) -> str:
    subject = act.subject
    if act.kind in ("strike", "restore"):
        subject = next((match_text(evening, match) for match in evening.matches if match.id == subject), "…")
    elif act.kind == "announce" and not subject:
        return tr("{author} took the announcement down", author=act.author)
    elif act.kind == "deputy" and not subject:
        return tr("{author} now has no deputy", author=act.author)
    return _ACTS[act.kind](author=act.author, subject=subject, number=act.number, heat=heat_text(evening, act.number))


def organiser_says(evening: Evening) -> str:
    """The pause or the announcement that is in force, with its author."""
    if evening.paused_by:
        return _ACTS["pause"](author=evening.paused_by)
    return act_text(evening, evening.announcement) if evening.announcement else ""


def problem_text(evening: Evening) -> str:
    if evening.problem:
        return sentence(evening.problem)
    return REFUSALS[evening.refusal]() if evening.refusal else ""


def withdrawal(evening: Evening) -> Act | None:
    """The act by which someone at this computer is withdrawn."""
    out = {one.name for one in evening.people if one.local and one.withdrawn}
    last = {act.subject: act for act in evening.acts if act.kind in ("withdraw", "readmit") and act.subject in out}
    return next((act for act in last.values() if act.kind == "withdraw"), None)


def awaited_text(evening: Evening) -> str:
    """For someone who has no table to go to."""
    if act := withdrawal(evening):
        return act_text(evening, act)
    if not evening.round:
        return tr("Waiting for {name} to start", name=evening.organiser)
    if evening.round.final:
        return tr("The final is being played")
    left = sum(table.state != "done" for table in evening.round.tables)
    if not left:
        return tr("The next tables are being drawn")
    return tr_plural("Waiting for {count} table to finish", "Waiting for {count} tables to finish", left)
