"""The pages of those who only watch. All who watch one table in one language share one view."""

from functools import partial

from client.phones.evening_view import evening_json
from client.phones.match_view import match_json
from client.phones.page_table import PageTable
from client.phones.screens import BLANK, screen_json
from client.phones.status import Surroundings
from client.phones.touch import Json, button_json
from client.phones.viewer import Versions
from client.table.view import Button
from client.text.catalogue import tr
from client.text.names import listed, seat_label
from net.types.snapshots import Phase, Snapshot

_SHOWN = (Phase.DEAL, Phase.PLAYING, Phase.OVER)


def open_tables(around: Surroundings) -> dict[str, Snapshot]:
    """By the name of the button for each. A table with a password is not among them."""
    snapshots = (session.snapshot() for session in (around.session, *around.watched) if session)
    return {f"Watch {one.match_id[:16]}": one for one in snapshots if one.phase in _SHOWN and not one.locked}


class Gallery:
    def __init__(self, table: str) -> None:
        self.versions = Versions()
        self.page: PageTable | None = None
        self._table = table

    def refresh(self, around: Surroundings, now: float) -> None:
        tables = open_tables(around)
        snapshot = tables.get(self._table)
        if snapshot and snapshot.start:
            self.page = self.page or PageTable(snapshot, now)
            self.page.update(snapshot, now)
        sources = snapshot, list(tables), around.evening, self.page and self.page.changes
        self.versions.refresh(sources, partial(self._view, around, tables))

    def _view(self, around: Surroundings, tables: dict[str, Snapshot]) -> Json:
        buttons = [
            Button(other.game, _nothing, name=name, note=listed([seat_label(seat) for seat in other.seats]))
            for name, other in tables.items()
            if name != self._table
        ]
        view = BLANK | {"watcher": True, "evening": evening_json(around.evening, "")}
        view["buttons"] = [button_json(button) for button in buttons]
        if not (snapshot := tables.get(self._table)):
            return view | {"text": tr("No table can be watched just now. The next one appears here.")}
        return view | screen_json(snapshot, None) | {"match": self.page and match_json(self.page, {})}


def _nothing() -> None:
    """The reception changes a watcher's table."""
