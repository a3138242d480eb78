"""The three ways to get a Table. None blocks or raises: a failure shows as Phase.CLOSED, with a Trouble."""

from collections.abc import Sequence
from pathlib import Path

from net.lan.adverts import GameAdvert
from net.runtime.live_table import LiveTable
from net.table import Computer, LobbyPlan
from net.views import Human, Phase, Snapshot


def open_lobby(computer: Computer, plan: LobbyPlan) -> LiveTable:
    picture = Snapshot(Phase.CONNECTING, networked=plan.networked, hosting=True)
    return LiveTable(computer, lambda node: node.open_lobby(plan), picture)


def join(computer: Computer, where: str | GameAdvert, humans: Sequence[Human], password: str = "") -> LiveTable:
    """`where` may be an address as typed. Without humans, watch. A match that is saved here is rejoined."""
    people = tuple(humans)
    picture = Snapshot(Phase.CONNECTING, networked=True, spectating=not people)
    return LiveTable(computer, lambda node: node.join(where, people, password), picture)


def resume(computer: Computer, path: Path) -> LiveTable:
    return LiveTable(computer, lambda node: node.resume(path), Snapshot(Phase.CONNECTING, resumed=True))
