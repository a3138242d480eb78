"""What the opener and its guests have in common: a draft, and being ready for it."""

from collections.abc import Sequence
from dataclasses import replace

from net.links.link import Link
from net.links.stage import Stage
from net.links.station import Station
from net.log.genesis import Genesis
from net.match.pictures import seats_of
from net.views import Human, Phase, Snapshot
from net.wire.frames import frame


class Lobby(Stage):
    def __init__(self, station: Station) -> None:
        self._station = station
        self._board = station.board
        self._draft: Genesis | None = None
        self._ready_peers: Sequence[int] = ()
        self._wants_ready = False
        self._unready_reason = ""
        self._moving = False  # This computer has asked for other seats, so a change to them is no surprise.

    def sit(self, humans: Sequence[Human]) -> None:
        self._wants_ready, self._moving = False, True

    def set_ready(self, ready: bool) -> None:
        self._wants_ready, self._unready_reason = ready, ""

    def beat(self, link: Link) -> None:
        link.send(frame("have", None, 0, []))

    def picture(self) -> Snapshot:
        draft = self._draft
        if draft is None:
            return Snapshot(Phase.CONNECTING)
        me = self._me(draft)
        seats = tuple(
            seat
            if seat.bot
            else replace(seat, ready=self._wants_ready if seat.local else chair.peer in self._ready_peers)
            for seat, chair in zip(seats_of(draft, me), draft.chairs, strict=True)
        )
        return Snapshot(
            Phase.LOBBY,
            game=draft.game,
            seats=seats,
            options=draft.options,
            timer=draft.timer,
            hosting=me == 0,
            unready_reason=self._unready_reason,
            continued=draft.start is not None,
            start=draft.start,
        )

    def _me(self, draft: Genesis) -> int | None:
        return draft.peer_of(self._station.credentials.identity.key)

    def _adopt(self, draft: Genesis) -> None:
        """Readiness is renewed unasked, unless what this player agreed to has changed."""
        old, self._draft = self._draft, draft
        if old is None:
            return
        ours = [[chair.home for chair in one.humans_of(self._me(one))] for one in (old, draft)]
        reason = ""
        if (old.options, old.timer) != (draft.options, draft.timer):
            reason = "The house rules changed."
        elif old.start != draft.start:
            reason = "The starting position changed."
        elif all(ours) and ours[0] != ours[1]:
            reason, self._moving = "" if self._moving else "Your seat changed.", False
        if reason and self._wants_ready:
            self._wants_ready, self._unready_reason = False, reason
        for verb, before, after in (("joined", old, draft), ("left", draft, old)):
            for peer, key in enumerate(after.roster):
                if key not in before.roster:
                    self._station.chat.announce(f"{after.name_of(peer)} {verb}.")
