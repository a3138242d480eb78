"""An evening as JSON, and in words for a terminal."""

from typing import Any

from client.terminal import print_json, print_line
from client.text.evening import (
    act_text,
    match_text,
    names_of,
    organiser_says,
    partial_text,
    stage_text,
    table_state,
    tagged,
    winners_text,
)
from core.notation.options import write_options
from net.types.evening import Evening, EveningMatch, Person, RankedPlayer, Table

SHORT_ID = 8  # So much of a match's id is shown.


def label(evening: Evening) -> str:
    return f"{evening.name} ({evening.date})" if evening.name else evening.date or evening.id


def row_as_json(row: RankedPlayer) -> dict[str, object]:
    counts = {"played": row.played, "wins": row.wins, "rating": row.points, "points": row.points}
    return {"rank": row.rank, "name": row.name, **counts}


def print_ranking(evening: Evening) -> None:
    print_line(f"{label(evening)}: {partial_text(evening) or stage_text(evening)}")
    if evening.standings:
        print_line("Rank  Played  Wins  Points  Name")
    for row in evening.standings:
        final = f" (place {row.final_place} in the final)" if row.final_place else ""
        print_line(f"{row.rank:>4}  {row.played:>6}  {row.wins:>4}  {row.points:>6}  {tagged(row)}{final}")
    if evening.podium:
        print_line(f"{winners_text(evening.podium)}.")


def print_status(evening: Evening, *, as_json: bool) -> None:
    if as_json:
        print_json(_as_json(evening))
        return
    print_ranking(evening)
    people = list(map(_person_in_words, evening.people))
    sections = {
        "Players": [", ".join(people)] if people else [],
        "Tables": [_table_in_words(table) for table in _tables(evening)],
        "Matches": [_match_in_words(evening, match) for match in evening.matches],
        "Signed": [act_text(evening, act) for act in evening.acts],
    }
    for title, lines in sections.items():
        for line in (["", f"{title}:", *(f"  {line}" for line in lines)]) if lines else ():
            print_line(line)


class NewsPrinter:
    """Prints an evening that is being followed, whenever its players, its heat or the organiser's word change."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._gist: object = None

    def show(self, evening: Evening) -> None:
        entered = [one for one in evening.people if not one.withdrawn]
        says, is_gathering = organiser_says(evening), evening.stage == "gathering"
        gist = (evening.stage, len(evening.rounds), evening.podium, says, is_gathering and len(entered))
        if gist == self._gist or not evening.plan:
            return
        self._gist = gist
        if self._as_json:
            print_json(_as_json(evening))
        elif evening.stage == "finished":
            print_ranking(evening)
        else:
            print_line(f"{evening.name}: {stage_text(evening)}. {says}".strip())
            for table in _tables(evening):
                print_line(f"  Table {table.number}: {names_of(table.people)}")
            if is_gathering:
                print_line(f"  Entered so far: {names_of(entered) if entered else 'nobody'}")


def _tables(evening: Evening) -> tuple[Table, ...]:
    return evening.round.tables if evening.round else ()


def _person_in_words(person: Person) -> str:
    if person.withdrawn:
        return f"{tagged(person)} (withdrawn)"
    return tagged(person) if person.doing else f"{tagged(person)} (away)"


def _table_in_words(table: Table) -> str:
    return f"Table {table.number}: {names_of(table.people)}. {table_state(table)}."


def _match_in_words(evening: Evening, match: EveningMatch) -> str:
    points = ", ".join(f"{tagged(placing)} {placing.points}" for placing in match.placings)
    struck = f" Struck by {match.struck_by}." if match.struck_by else ""
    return f"{match.id[:SHORT_ID]}  {match_text(evening, match)}: {points}.{struck}"


def _as_json(evening: Evening) -> dict[str, Any]:
    plan, line = evening.plan, evening.announcement
    return {
        "event": "evening",
        **{key: getattr(evening, key) for key in ("id", "name", "date", "stage", "missing")},
        **{key: getattr(evening, key) or None for key in ("organiser", "deputy", "paused_by")},
        "announcement": line and {"author": line.author, "text": line.subject},
        "round": len(evening.rounds),
        "rounds": plan and plan.rounds,
        "options": plan and write_options(plan.options),
        "timer": plan and plan.timer,
        "players": [{"name": one.name, "here": bool(one.doing), "withdrawn": one.withdrawn} for one in evening.people],
        "tables": [
            {"table": table.number, "state": table.state, "players": [one.name for one in table.people]}
            for table in _tables(evening)
        ],
        "matches": [_match_as_json(match) for match in evening.matches],
        "standings": [row_as_json(row) for row in evening.standings],
        "podium": [row_as_json(row) for row in evening.podium],
    }


def _match_as_json(match: EveningMatch) -> dict[str, object]:
    return {
        "match": match.id,
        **{key: getattr(match, key) for key in ("round", "table", "final")},
        "struck_by": match.struck_by or None,
        "replay": match.replay and str(match.replay),
        "places": [{"name": one.name, "place": one.place, "points": one.points} for one in match.placings],
    }
