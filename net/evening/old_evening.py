"""The `evening` folder of version 1, copied into today's format. The folder itself is left as it is."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from net.evening.inbox import files_of
from net.evening.items import ID_SIZE, About, Claim, ItemKind, Outcome, as_line, day_of, split, time_now
from net.evening.ledger import Ledger, stored_evenings
from net.evening.outcomes import check_replay
from net.storage.blocks import first_line, whole_contents
from net.storage.replay import replay_name
from net.types.environment import Disk
from net.types.evening import LONGEST_EVENING_NAME
from net.wire.codec import Malformed, decode, digest
from net.wire.shapes import as_bytes, as_index, as_list, as_word

_FIRST_LINE = first_line("evening", 1)
_PREFIX_SIZE = 8


class _Marker(NamedTuple):
    name: str = ""
    closed: frozenset[bytes] = frozenset()  # The start of the id of each match that belongs to an earlier evening.


def old_evenings(disk: Disk) -> list[Ledger]:
    """One for each time that the ranking was begun again."""
    old = _OldFolder()
    for path in disk.listing("evening/*"):
        with suppress(OSError, Malformed):
            old.read(disk.read(path))
    old.rebuild_results(disk)
    evenings: dict[int, list[tuple[Outcome, bytes]]] = defaultdict(list)
    markers = old.markers_in_force()
    for outcome, replay in old.results:
        open_in = [serial for serial, one in enumerate(markers) if outcome.match[:_PREFIX_SIZE] not in one.closed]
        evenings[open_in[-1]].append((outcome, replay))
    ledgers, names = [], old.last_names()
    for serial, results in evenings.items():
        matches = {outcome.match for outcome, _ in results}
        if claims := [claim for _, claim in old.claims if claim.match in matches]:
            first = min(claims, key=lambda claim: claim.at)
            evening = digest("old evening", first.match, size=ID_SIZE)
            ledgers.append(Ledger(disk, About(evening, day_of(first.at), b"", markers[serial].name)))
            for claim in claims:
                ledgers[-1].add(claim)
            for outcome, replay in results:
                ledgers[-1].add(old.renamed(outcome, names), replay)
    return ledgers


class _OldFolder:
    def __init__(self) -> None:
        self.claims: list[tuple[int, Claim]] = []  # Each after its step, which rose with each match of that key.
        self.results: list[tuple[Outcome, bytes]] = []
        self._markers: dict[int, list[_Marker]] = defaultdict(list)

    def read(self, data: bytes) -> None:
        """Raises Malformed."""
        header, *replay = whole_contents(data, _FIRST_LINE) or [b""]
        kind, date, value = as_list(decode(header), 3)
        match as_word(kind, ("claim", "result", "marker")):
            case "claim":
                *seat, step, signatures = as_list(value, 6)
                fields = [*seat, time_now(as_index(date, 1 << 40)), *as_list(signatures)]
                self.claims.append((as_index(step, 1 << 32), Claim.from_fields(fields)))
            case "result":
                *ending, listed = as_list(value, 4)
                people = [[*as_list(person), side] for side, person in enumerate(as_list(listed))]
                outcome = Outcome.from_fields([*ending, people, "", b"", b"", 0, 0])
                self.results.append((replace(outcome, layout=outcome.match), b"".join(replay)))
            case _:
                serial, name, closed = as_list(value, 3)
                marker = _Marker(as_line(name, LONGEST_EVENING_NAME), frozenset(split(as_bytes(closed), _PREFIX_SIZE)))
                self._markers[as_index(serial, 1 << 16)].append(marker)

    def rebuild_results(self, disk: Disk) -> None:
        """A crash at the end of a match could leave its claims and its replay, but no result."""
        lacking = {claim.match for _, claim in self.claims} - {outcome.match for outcome, _ in self.results}
        for match in sorted(lacking):
            if not stored_evenings(disk, files_of(ItemKind.RESULT, match)):
                with suppress(OSError):
                    replay = disk.read(disk.folder / replay_name(match))
                    if outcome := check_replay(replay):
                        self.results.append((outcome, replay))

    def markers_in_force(self) -> list[_Marker]:
        chain = [_Marker()]
        while len(chain) in self._markers:
            chain.append(max(self._markers[len(chain)], key=lambda marker: len(marker.closed)))
        return chain

    def last_names(self) -> dict[bytes, str]:
        owners = sorted(owner for outcome, _ in self.results for owner in self._owners(outcome))
        return {key: name for _, key, _, name in owners}

    def renamed(self, outcome: Outcome, names: dict[bytes, str]) -> Outcome:
        """A key's first seat in a match was its owner's, whose results stayed theirs under a new name."""
        new = {home: names[key] for _, key, home, _ in self._owners(outcome)}
        return replace(outcome, people=tuple(one._replace(name=new.get(one.home, one.name)) for one in outcome.people))

    def _owners(self, outcome: Outcome) -> list[tuple[int, bytes, str, str]]:
        """The step, key, home and name of each."""
        claims = {(one.home, one.seat_key): (step, one.key) for step, one in self.claims if one.match == outcome.match}
        seats = [(*claims[one[:2]], one.home, one.name) for one in outcome.people if one[:2] in claims]
        return list({seat[1]: seat for seat in reversed(seats)}.values())
