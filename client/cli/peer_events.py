"""A session's snapshots as a stream of events: JSON lines, or sentences for a terminal."""

from collections.abc import Iterator
from typing import Any

from client.cli.advice import advise
from client.terminal import print_json, print_line
from client.text.catalogue import english
from client.text.reasons import chat_text, detail, headline
from core.notation.actions import write_action
from core.notation.write_position import write_result
from core.scoring import result
from net.types.snapshots import ChatLine, Phase, Snapshot, Spectator, Turn

_Event = tuple[dict[str, Any], str]  # As JSON, and in words.


class EventPrinter:
    """Prints each event once, however often it is shown the same thing."""

    def __init__(self, *, as_json: bool = True, has_window: bool = True) -> None:
        self._as_json = as_json
        self._has_window = has_window
        self._last: Snapshot | None = None
        self._in_lobby = False
        self._match = ""
        self._turns: tuple[Turn, ...] = ()
        self._chat: tuple[ChatLine, ...] = ()
        self._spectators: tuple[Spectator, ...] = ()
        self._ending = ""
        self._trouble: object = None

    def show(self, snapshot: Snapshot) -> None:
        if snapshot is self._last:
            return
        self._last = snapshot
        sources = (self._of_lobby, self._of_match, self._of_spectators, self._of_chat, self._of_trouble)
        with english():
            events = [event for source in sources for event in source(snapshot)]
        for event, words in events:
            if self._as_json:
                print_json(event)
            else:
                print_line(words)

    def _of_lobby(self, snapshot: Snapshot) -> Iterator[_Event]:
        # The lobby can be over between two snapshots.
        passed_through = snapshot.match_id not in ("", self._match) and not snapshot.resumed
        if (snapshot.phase is Phase.LOBBY or passed_through) and not self._in_lobby:
            self._in_lobby = True
            where = f", at {snapshot.addresses[0]}:{snapshot.port}" if snapshot.hosting and snapshot.addresses else ""
            event = {"event": "lobby", "port": snapshot.port, "addresses": snapshot.addresses, "game": snapshot.game}
            lock = " It has a password." if snapshot.locked else ""
            lock = f" Its password is {snapshot.password}." if snapshot.password else lock
            invite = snapshot.invite and snapshot.invite.text
            words = f"In the lobby of {snapshot.game}{where}.{lock}" + f" Invite: {invite}" * snapshot.invited
            yield event | {"password": snapshot.locked, "invite": invite}, words

    def _of_match(self, snapshot: Snapshot) -> Iterator[_Event]:
        if not snapshot.match_id or snapshot.state is None:
            return
        if snapshot.match_id != self._match:
            self._match, self._turns = snapshot.match_id, ()
            home = next((seat.home for seat in snapshot.seats if seat.local), None)
            event = {"event": "start", "match": snapshot.match_id, "home": home, "port": snapshot.port}
            yield (
                event | ({"teams": snapshot.state.teams} if snapshot.state.teams else {}),
                f"Playing as {home}." if home else "Watching.",
            )
        self._in_lobby = False  # It may be back from one that came to nothing.
        yield from self._of_turns(snapshot.turns)
        if snapshot.phase is Phase.OVER and self._ending != snapshot.match_id + snapshot.state_hash:
            self._ending = snapshot.match_id + snapshot.state_hash
            replay = snapshot.replay and str(snapshot.replay)
            over = {"event": "over", "state": snapshot.state_hash, "result": write_result(snapshot.state)}
            words = f"{describe_result(snapshot)} Replay: {replay or 'not saved'}"
            yield over | {"replay": replay, "continued": snapshot.continued}, words

    def _of_turns(self, turns: tuple[Turn, ...]) -> Iterator[_Event]:
        kept = min(len(turns), len(self._turns))
        while kept and turns[kept - 1] != self._turns[kept - 1]:
            kept -= 1
        if kept < len(self._turns):
            seq = self._turns[kept].seq
            yield {"event": "rewind", "seq": seq}, f"The turns from entry {seq} on were undone by a vote."
        self._turns = turns
        for turn in turns[kept:]:
            actions = [write_action(action, turn.before.board.grid) for action in turn.actions]
            event = {"event": "turn", "seq": turn.seq, "home": turn.home, "actions": actions, "state": turn.state_hash}
            yield event, f"Round {turn.before.round}, {turn.home}: {', '.join(action['do'] for action in actions)}"

    def _of_spectators(self, snapshot: Snapshot) -> Iterator[_Event]:
        if snapshot.spectators != self._spectators and snapshot.phase is not Phase.CLOSED:
            self._spectators = snapshot.spectators
            listed = [{"name": one.name or None, "address": one.address} for one in self._spectators]
            names = ", ".join(one.name or one.address for one in self._spectators)
            yield {"event": "spectators", "spectators": listed}, f"Spectators: {names or 'none'}."

    def _of_chat(self, snapshot: Snapshot) -> Iterator[_Event]:
        if snapshot.chat is self._chat:
            return
        printed, self._chat = set(map(id, self._chat)), snapshot.chat
        for line in snapshot.chat:
            if id(line) not in printed:
                text, code = chat_text(line), line.reason and line.reason.code
                event: dict[str, Any] = {"event": "chat", "name": line.name or None, "text": text, "code": code}
                if line.side is None:
                    yield event, f"{line.name}: {text}" if line.name else text
                else:
                    yield event | {"team": True}, f"{line.name}, to the team: {text}"

    def _of_trouble(self, snapshot: Snapshot) -> Iterator[_Event]:
        trouble = snapshot.trouble
        gist = trouble and (trouble.reason, trouble.remedies)  # The advice is no news: it may be a countdown.
        if trouble and gist != self._trouble and snapshot.phase is not Phase.CLOSED:
            text, more = (headline(trouble), detail(trouble)) if self._has_window else advise(trouble)
            yield (
                {"event": "trouble", "text": text, "detail": more, "code": trouble.reason.code},
                f"{text} {more}".strip(),
            )
        self._trouble = gist


def describe_result(snapshot: Snapshot) -> str:
    outcome = result(snapshot.state) if snapshot.state else None
    assert outcome
    scores = ", ".join(f"{seat.name} ({seat.home}) {outcome.scores[seat.home]}" for seat in snapshot.seats)
    winners = " and ".join(seat.name for seat in snapshot.seats if seat.home in outcome.winners)
    return f"{winners} won{' the continued match' if snapshot.continued else ''}. Points: {scores}."
