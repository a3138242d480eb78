"""A Table whose peer runs on a thread of its own. Requests go in by a queue, and snapshots come out."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from core.actions import Action
from core.options import Options
from net.table import Computer
from net.views import Human, Phase, Snapshot, Trouble

if TYPE_CHECKING:
    from net.node import Node

_CLOSING_TIME = 2.0


class LiveTable:
    def __init__(self, computer: Computer, first_request: "Callable[[Node], None]", picture: Snapshot) -> None:
        self._snapshot = picture
        self._changed = threading.Condition()
        self._early: list[Callable[[Node], None]] = []
        self._post: Callable[[Callable[[Node], None]], None] = self._early.append
        self._ask(first_request)
        self._thread = threading.Thread(target=self._run, args=(computer,), name="table", daemon=True)
        self._thread.start()

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def next_snapshot(self, seen: Snapshot | None, timeout: float) -> Snapshot:
        """Blocks until there is a snapshot other than `seen`, or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self._snapshot is not seen, timeout)
            return self._snapshot

    def sit(self, humans: Sequence[Human]) -> None:
        people = tuple(humans)
        self._ask(lambda node: node.sit(people))

    def set_ready(self, ready: bool) -> None:
        self._ask(lambda node: node.set_ready(ready))

    def set_rules(self, options: Options, timer: int) -> None:
        self._ask(lambda node: node.set_rules(options, timer))

    def set_password(self, password: str) -> None:
        self._ask(lambda node: node.set_password(password))

    def set_bot(self, home: str, level: str) -> None:
        self._ask(lambda node: node.set_bot(home, level))

    def remove(self, home: str) -> None:
        self._ask(lambda node: node.remove(home))

    def say(self, text: str) -> None:
        self._ask(lambda node: node.say(text))

    def play(self, actions: Sequence[Action], *, finish: bool = False) -> None:
        plan = tuple(actions)
        self._ask_about_this_turn(lambda node: node.play(plan, finish=finish))

    def vote_to_drop(self) -> None:
        self._ask_about_this_turn(lambda node: node.vote_to_drop())

    def take_seats_back(self) -> None:
        self._ask(lambda node: node.take_seats_back())

    def resign(self) -> None:
        self._ask(lambda node: node.resign())

    def add_address(self, typed: str) -> None:
        self._ask(lambda node: node.add_address(typed))

    def play_again(self) -> None:
        self._ask(lambda node: node.play_again())

    def follow(self) -> None:
        self._ask(lambda node: node.follow())

    def close(self) -> None:
        self._ask(lambda node: node.close())
        self._thread.join(_CLOSING_TIME)

    def _ask(self, request: "Callable[[Node], None]") -> None:
        with self._changed:
            self._post(request)

    def _ask_about_this_turn(self, request: "Callable[[Node], None]") -> None:
        """A second click must not play the next seat, nor a late one vote against the next player."""
        seen = self._snapshot.state
        self._ask(lambda node: request(node) if node.match and node.match.log.now.state == seen else None)

    def _show(self, snapshot: Snapshot) -> None:
        if snapshot != self._snapshot:
            with self._changed:
                self._snapshot = snapshot
                self._changed.notify_all()

    def _run(self, computer: Computer) -> None:
        try:
            # Here, so that the window never waits for asyncio and libsodium to load.
            from net.runtime.host import Host

            host = Host(computer, self._show)
            with self._changed:
                self._post = host.post
                for request in self._early:
                    host.post(request)
            host.run()
        except Exception as error:
            self._show(Snapshot(Phase.CLOSED, trouble=Trouble("The game's network part failed.", detail=repr(error))))
