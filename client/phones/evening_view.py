"""The evening as JSON. assets/page/protocol.js has the types."""

from client.phones.touch import Json
from net.types.evening import Evening


def evening_json(evening: Evening | None, name: str) -> Json | None:
    """`name` is that of a guest at this computer, or empty."""
    if not evening or not evening.standings:
        return None
    ranking = [
        {field: getattr(row, field) for field in ("rank", "name", "played", "wins", "points")}
        | {"you": row.name == name}
        for row in evening.standings
    ]
    return {"name": evening.name, "next": "", "ranking": ranking, "tables": []}
