"""Desync reports: each peer's state around the disputed entry, and the first field in which they differ."""

import json
from contextlib import suppress
from itertools import combinations
from typing import Any

from net.log.log import Log
from net.log.notices import DesyncReport
from net.log.state import Desync, LogState, Rejected
from net.wire.codec import Malformed, decode, encode

_PARTS = ("position", "active", "played")
_MOMENTS = ("before", "after")


def own_report(log: Log, head: bytes) -> DesyncReport:
    before = log.state_at(head)
    after = _outcome(log, before)
    return DesyncReport(head, encode(before.public), encode(after.public) if after else b"")


def describe_desync(log: Log, head: bytes, log_file: str | None) -> tuple[str | None, bytes]:
    """The first differing field, if there is one yet, and the report as JSON."""
    genesis, log_state = log.genesis, log.state_at(head)
    reports = {"this computer": own_report(log, head)} if log.me is None else {}
    reports |= {genesis.name_of(notice.author): notice.says for notice in log.notices(DesyncReport, head)}
    states = {
        name: dict(zip(_MOMENTS, map(_read_state, (one.before, one.after)), strict=True))
        for name, one in reports.items()
    }
    differences = (
        _first_difference(one[moment], other[moment], "")
        for moment in _MOMENTS
        for one, other in combinations(states.values(), 2)
        if one[moment] and other[moment]
    )
    field = next(filter(None, differences), None)
    report = {
        "match": genesis.id.hex(),
        "entry": log_state.length,
        "writer": None if log_state.writer is None else genesis.name_of(log_state.writer),
        "rejected_here": str(log.rejections[head]) if head in log.rejections else None,
        "first_difference": field,
        "states": states,
        "log": log_file,
    }
    return field, json.dumps(report, indent=1, default=bytes.hex).encode()


def _outcome(log: Log, before: LogState) -> LogState | None:
    if (rejection := log.rejections.get(before.head)) is not None:
        return rejection.computed if isinstance(rejection, Desync) else None
    entry = log.written.get(before.head)
    for following in log.states[before.length + 1 : before.length + 2]:
        if following.dropped is None:
            return following
    with suppress(Rejected):
        return before.after(entry.kind, entry.payload) if entry else None
    return None


def _read_state(data: bytes) -> dict[str, Any] | None:
    with suppress(Malformed):
        value = decode(data)
        if type(value) is list and len(value) == len(_PARTS):
            return dict(zip(_PARTS, value, strict=True))
    return None


def _first_difference(ours: Any, theirs: Any, path: str) -> str | None:
    if ours == theirs:
        return None
    if type(ours) is type(theirs) is dict and ours.keys() == theirs.keys():
        inner = (_first_difference(ours[key], theirs[key], f"{path}.{key}") for key in ours)
    elif type(ours) is type(theirs) is list and len(ours) == len(theirs):
        inner = (_first_difference(item, theirs[index], f"{path}[{index}]") for index, item in enumerate(ours))
    else:
        return path.removeprefix(".")
    return next(filter(None, inner), None)
