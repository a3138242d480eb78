"""The evening as JSON. assets/page/protocol.js has the types."""

from client.phones.touch import Json
from client.text import evening as words
from client.text.catalogue import tr
from net.connect import player_at
from net.types.evening import Evening, Person, Table


def evening_json(evening: Evening | None, name: str) -> Json | None:
    """`name` is that of a guest at this computer, or empty."""
    if not evening or not (evening.standings or evening.plan):
        return None
    own = _player(evening, name)
    ranking = [
        {field: getattr(row, field) for field in ("played", "wins", "points")}
        | {"rank": None if evening.missing else row.rank, "name": words.tagged(row), "you": row.player == own}
        for row in evening.standings
    ]
    tables = [
        {"title": words.table_title(evening, table.id), "names": [words.tagged(person) for person in table.people]}
        for table in _open_tables(evening)
    ]
    news = list(filter(None, (words.organiser_says(evening), words.partial_text(evening))))
    title, next_step = words.evening_title(evening), _next_step(evening, name)
    return {"name": title, "next": next_step, "news": news, "ranking": ranking, "tables": tables}


def own_table(evening: Evening, name: str) -> Table | None:
    return next((one for one in _open_tables(evening) if any(_is_guest(person, name) for person in one.people)), None)


def _player(evening: Evening, name: str) -> bytes | None:
    if evening.plan:
        return next((person.player for person in evening.people if _is_guest(person, name)), None)
    # A casual evening lists only each computer's owner as here.
    return next((player_at(person.computer, name) for person in evening.people if person.local), None)


def _open_tables(evening: Evening) -> list[Table]:
    return [table for table in (evening.round.tables if evening.round else ()) if table.state != "done"]


def _is_guest(person: Person, name: str) -> bool:
    return person.local and person.name == name


def _next_step(evening: Evening, name: str) -> str:
    if not evening.plan or evening.stage == "finished":
        return words.winners_text(evening.podium)
    if not (table := own_table(evening, name)):
        return words.awaited_text(evening)
    others = words.names_of(person for person in table.people if not _is_guest(person, name))
    if evening.stage == "final":
        return tr("You are in the final, with {names}.", names=others)
    return tr("Your next table is number {number}, with {names}.", number=table.number, names=others)
