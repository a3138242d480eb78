"""The evening as JSON. assets/page/protocol.js has the types."""

from client.phones.touch import Json
from client.text.catalogue import tr
from client.text.evening import evening_title, heat_text, names_of, table_text, tagged
from net.types.evening import Evening


def evening_json(evening: Evening | None, name: str) -> Json | None:
    """`name` is that of a guest at this computer, or empty."""
    if not evening or not (evening.standings or evening.plan):
        return None
    own = next((person.player for person in evening.people if person.local and person.name == name), None)
    ranking = [
        {field: getattr(row, field) for field in ("rank", "played", "wins", "points")}
        | {"name": tagged(row), "you": row.player == own}
        for row in evening.standings
    ]
    heat, tables, next_table = evening.round, [], ""
    for table in (table for table in (heat.tables if heat else ()) if table.state != "done"):
        assert heat
        title = f"{heat_text(evening, heat.number)} · {table_text(table.number)}"
        tables.append({"title": title, "names": [tagged(person) for person in table.people]})
        if len(others := [person for person in table.people if person.player != own]) < len(table.people):
            next_table = tr(
                "Your next table is number {number}, with {names}.", number=table.number, names=names_of(others)
            )
    return {"name": evening_title(evening), "next": next_table, "ranking": ranking, "tables": tables}
