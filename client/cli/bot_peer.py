"""A bot that plays this computer's seats through a Session, for one match."""

import logging
import math
import secrets
import time
from argparse import Namespace
from collections.abc import Callable

from client.cli.advice import advise
from client.cli.browser_seats import BrowserSeats
from client.cli.peer_events import EventPrinter
from client.errors import JudgedWrong
from client.storage.kept_hands import HandKeeper
from client.terminal import print_problem
from client.text.reasons import sentence
from client.tournament.process import BotFailure
from client.tournament.program import Player, make_player
from core.actions import Action
from net.types.reasons import Reason, Remedy
from net.types.requests import AnswerLatecomer, Follow, Play, PlayAgain, SetReady, TakeSeatsBack, VoteToDrop
from net.types.session import Session
from net.types.snapshots import Phase, Presence, Snapshot

_STAND_IN = "normal"
_POLL = 0.25
_WAIT_FOR_SPECTATORS = 10.0
_LEAST_WAIT_FOR_PLAYERS = 15.0


class BotPeer:
    _session: Session

    def __init__(self, arguments: Namespace) -> None:
        self._seed = secrets.token_bytes(32)
        self._player: Player = make_player(arguments.bot or _STAND_IN, self._seed)
        self._pace: float = arguments.pace
        self._patience: float = arguments.patience
        self._wants_privacy = arguments.command == "join" and bool(arguments.password)
        self._printer = EventPrinter(as_json=arguments.json, has_window=False)
        self._hands = HandKeeper(arguments.data_dir)
        self._played: object = None
        self._over_at: float | None = None
        self._trouble, self._troubled_at = "", 0.0  # Its code, and since when.

    def close(self) -> None:
        self._player.close()

    def play(
        self, session: Session, meanwhile: Callable[[Snapshot], bool], browsers: BrowserSeats | None = None
    ) -> None:
        """`meanwhile` is called a few times a second, and says whether to stay."""
        self._session, self._over_at, self._trouble, snapshot = session, None, "", None
        while True:
            snapshot = self._session.next_snapshot(snapshot, _POLL)
            self._printer.show(snapshot)
            if problem := self._hands.follow(snapshot):
                print_problem(problem)
            trouble = snapshot.trouble
            reason = trouble.reason if trouble else snapshot.unready_reason
            if (code := reason.code if reason else "") != self._trouble:
                self._trouble, self._troubled_at = code, time.monotonic()
            if snapshot.phase in (Phase.CLOSED, Phase.VOID) or self._has_waited_in_vain(snapshot):
                raise JudgedWrong(" ".join(advise(trouble)).strip() if trouble else "The match has stopped.")
            if not meanwhile(snapshot) or (self._may_leave(snapshot) and not (browsers and browsers.want_more_time)):
                return
            if self._wants_privacy and snapshot.phase is Phase.LOBBY and not snapshot.locked:
                raise JudgedWrong(sentence(Reason("no_password")))
            is_unready = snapshot.phase is Phase.LOBBY and any(seat.local and not seat.ready for seat in snapshot.seats)
            if is_unready and not self._awaits_followers(snapshot) and (not browsers or browsers.are_taken(snapshot)):
                self._session.send(SetReady(True))
            if trouble and snapshot.phase is not Phase.OVER:
                self._take_remedy(trouble.remedies, snapshot)
            if (
                snapshot.acting
                and not (browsers and browsers.plays(snapshot.acting, snapshot))
                and snapshot.paused_at is None
                and self._played != (snapshot.state_hash, snapshot.turn_began)
            ):
                self._take_turn(snapshot, snapshot.acting)

    def _has_waited_in_vain(self, snapshot: Snapshot) -> bool:
        """For any other player of a resumed match, or for its replay."""
        if self._trouble not in ("nobody_found", "went_on") or snapshot.phase is Phase.OVER:
            return False
        return time.monotonic() - self._troubled_at > max(self._patience, _LEAST_WAIT_FOR_PLAYERS)

    def _may_leave(self, snapshot: Snapshot) -> bool:
        """Not before the others have had their chance to get the last entry."""
        if snapshot.phase is not Phase.OVER:
            self._over_at = None
            return False
        self._over_at = self._over_at or time.monotonic()
        invited = snapshot.trouble is not None and Remedy.FOLLOW in snapshot.trouble.remedies
        only_watchers_left = snapshot.confirmed or snapshot.spectating or invited
        longest = _WAIT_FOR_SPECTATORS if only_watchers_left else max(self._patience, _LEAST_WAIT_FOR_PLAYERS)
        return snapshot.delivered or time.monotonic() - self._over_at > longest

    def _take_remedy(self, remedies: tuple[Remedy, ...], snapshot: Snapshot) -> None:
        if Remedy.DROP in remedies:
            self._session.send(VoteToDrop())
        elif Remedy.FOLLOW in remedies:
            self._session.send(Follow())
        elif Remedy.RETURN in remedies:
            self._session.send(TakeSeatsBack())
        elif Remedy.ADMIT in remedies:
            self._session.send(AnswerLatecomer(admit=True))
        elif Remedy.CONTINUE in remedies and time.monotonic() - self._troubled_at > self._wait_to_continue(snapshot):
            self._troubled_at = math.inf  # A second request could reach the next match.
            self._session.send(PlayAgain())

    def _wait_to_continue(self, snapshot: Snapshot) -> float:
        """A match that waited for ever for those who have gone would hold up the whole evening."""
        if self._trouble == "vote_blocked":
            return self._patience
        may_yet_vote = any(seat.voted is False and seat.presence is Presence.HERE for seat in snapshot.seats)
        is_hopeless = not may_yet_vote and self._trouble not in ("nobody_found", "went_on")
        return 2 * self._patience if snapshot.switches.table and is_hopeless else math.inf

    def _awaits_followers(self, lobby: Snapshot) -> bool:
        """A person who is left out of the continuation of an evening's match loses its points."""
        is_early = time.monotonic() - self._troubled_at < 2 * self._patience
        return self._trouble == "not_followed" and bool(lobby.switches.table) and is_early

    def _take_turn(self, snapshot: Snapshot, home: str) -> None:
        assert snapshot.state
        view = snapshot.state.with_hand(home, snapshot.hands[home])
        for partner in view.side(home):
            if partner in snapshot.shared and (hand := snapshot.shared[partner].hand):
                view = view.with_hand(partner, hand)
        try:
            plan: tuple[Action, ...] = self._player.plan_turn(view)
        except BotFailure as failure:
            logging.getLogger(__name__).warning("the exec: bot failed")  # Its output could name a card.
            print_problem(f"cosmic-conquest: the bot {failure}. The built-in bot {_STAND_IN} takes over.")
            self._player.close()
            self._player = make_player(_STAND_IN, self._seed)
            plan = self._player.plan_turn(view)
        time.sleep(max(0.0, snapshot.turn_began + self._pace - time.monotonic()))
        if self._session.snapshot().turn_began == snapshot.turn_began:
            self._played = (snapshot.state_hash, snapshot.turn_began)
            self._session.send(Play(plan))
