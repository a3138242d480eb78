"""What guests and watchers share: a view that is numbered anew whenever it changes."""

import json
import secrets
from collections.abc import Callable
from itertools import count

from client.phones.page_table import PageTable
from client.phones.touch import Json

_RUN = secrets.token_hex(4)
_serials = count(1)


class Versions:
    def __init__(self) -> None:
        self._sources: tuple[object, ...] = ()
        self._view: Json = {}
        self._serial = 0

    def refresh(self, sources: tuple[object, ...], make: Callable[[], Json]) -> None:
        """A change that the page would not show, such as a line of chat, makes no new version."""
        if sources != self._sources:
            self._sources, view = sources, make()
            if view != self._view:
                self._view, self._serial = view, next(_serials)

    @property
    def version(self) -> str:
        return f"{_RUN}-{self._serial}"

    def written(self, page: PageTable | None) -> bytes:
        view = self._view | {"version": self.version, "serial": self._serial, "run": _RUN}
        if page and isinstance(match := view["match"], dict):
            view["match"] = match | {"secondsLeft": page.table.match.seconds_left}
        return json.dumps(view, separators=(",", ":")).encode()
