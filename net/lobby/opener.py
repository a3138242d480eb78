"""The state of the peer that opened the lobby and keeps its draft."""

import math
from dataclasses import replace

from core.options import Options, preset_of
from net.context import BeginMatch, CarriedOver, PeerContext
from net.links.link import Link
from net.links.manager import MOST_SPECTATORS, first_to_close, spectators_at
from net.links.state import Failure
from net.lobby.lobby import Lobby
from net.lobby.rivals import RivalLobbies
from net.lobby.seating import Seating
from net.lobby.sides import Sides, sides_in
from net.log.genesis import LONGEST_TIMER, Genesis, clean_game_name
from net.types.addresses import Address
from net.types.adverts import GameAdvert
from net.types.reasons import Reason
from net.types.requests import (
    InviteFriend,
    LobbyPlan,
    NameGame,
    PeopleAgainstBots,
    PickSide,
    Remove,
    RemoveSpectator,
    Request,
    Say,
    ServeSeats,
    SetBot,
    SetPassword,
    SetRules,
    SetSwitches,
    ShuffleSides,
    Sit,
)
from net.types.snapshots import Human
from net.types.text import clean_chat
from net.wire.identity import lock_from, made_up_password
from net.wire.messages import (
    LobbyChat,
    LobbyUpdate,
    Message,
    NoSeat,
    Ready,
    SeatWishes,
    Served,
    SideWish,
    TakeSeat,
    WhoWatches,
    served_by,
)
from net.wire.versions import LINK_VERSION

_MOST_UNSEATED = MOST_SPECTATORS + 4  # Room for guests who have not sat down yet.
_WAIT_FOR_FOLLOWERS = 20.0
_TIME_TO_SIT_DOWN = 1.0  # A link that has said nothing by then is listed as a spectator.


class Opener(Lobby):
    def __init__(self, context: PeerContext, plan: LobbyPlan, carried: CarriedOver) -> None:
        super().__init__(context)
        self._plan = plan
        self._key = context.credentials.identity.key
        self._options = plan.start.options if plan.start else plan.options
        self._timer = min(max(plan.timer, 0), LONGEST_TIMER)
        self._switches = plan.switches
        self._sides = Sides(self._options.teams, plan.least_seats, carried.sides or sides_in(plan.start))
        self._seating = Seating(plan.start, plan.most_seats, self._sides, carried.homes)
        self._seating.fit_to(self._options)
        self._regulars = set(carried.regulars)
        self._followers = dict(carried.followers)
        self._followers_due_at = context.env.now() + _WAIT_FOR_FOLLOWERS
        self._rivals = RivalLobbies(context, carried)
        self._wants_ready = carried.ready or bool(plan.switches.daily)  # A daily board leaves nothing to choose.
        self._readied: dict[bytes, bytes | None] = {}  # The draft that each guest is ready for.
        self._serving: dict[bytes, Served] = {}  # What each seated computer has said.
        self._passwords_set = 0
        self._announced: LobbyUpdate | None = None
        self._seating.sit(self._key, plan.humans[: self._seating.most_seats] or [Human("")])
        for home, level in (*carried.bots.items(), *zip(self._seating.free_homes(), plan.bots, strict=False)):
            self._seating.set_bot(home, level)
        if plan.invite:
            self._invite(plan.invite)
        self._redraft()

    @property
    def humans(self) -> tuple[Human, ...]:
        assert self._draft
        return tuple(Human(self._draft.own_name(seat), seat.home) for seat in self._draft.humans_of(0))

    def come_back(self, why: Reason) -> None:
        self._wants_ready = False
        self._rivals.shun(for_good=why.code in ("begun", "full"))

    def on_request(self, request: Request) -> None:
        match request:
            case SetRules() | SetSwitches() | SetPassword() | NameGame() | InviteFriend() if self._switches.table:
                pass  # An evening's table keeps its terms, also when its match is continued.
            case Sit(humans) if self._seating.sit(self._key, humans):
                self._note_move()
            case ServeSeats():
                self._serving[self._key] = served_by(request)
            case SetRules(options, timer):
                self._set_options(options)
                self._timer = min(max(timer, 0), LONGEST_TIMER)
            case SetSwitches(switches):
                self._switches = switches._replace(table="")
            case SetPassword(password):
                self._context.made_password = ""
                self._set_lock(lock_from(password, self._context.credentials.lobby))
            case InviteFriend():
                self._invite(request)
            case NameGame(game) if clean_game_name(game):
                self._plan = replace(self._plan, game=game, named=True)
            case SetBot(home, level):
                self._seating.set_bot(home, level)
            case PickSide(home, side):
                self._pick_side(home, side)
            case ShuffleSides() if self._options.teams and not self._plan.start:
                homes = sorted(self._homes, key=lambda _: self._context.env.random(8))
                self._sides.deal(homes, math.ceil(len(homes) / self._options.teams))
            case PeopleAgainstBots(level) if not self._plan.start:
                self._set_people_against_bots(level)
            case Remove(home):
                if (key := self._seating.key_at(home)) is None:
                    self._seating.remove_bot(home)
                elif link := self._links.by_key.get(key):
                    self._remove(link)
            case RemoveSpectator(address):
                for link in self._unseated():
                    if link.wire.host == address:
                        self._remove(link)
            case Say(text) if self._context.may_chat(text):
                self._pass_on(self._key, text)
            case _:
                super().on_request(request)
        self._redraft()

    def accepts_connections(self) -> bool:
        return True

    def knows_key(self, key: bytes) -> bool:
        return key in self._seating.people or key in self._regulars

    def refusal_for(self, key: bytes, host: str) -> str | None:
        return "removed" if host in self._context.removed and not self.knows_key(key) else None

    def on_linked(self, link: Link) -> None:
        if self._announced:
            link.send(self._announced)
        link.send(WhoWatches(self._spectators))
        link.send(self._served)
        if len(unseated := self._unseated()) > _MOST_UNSEATED:
            self._links.close(first_to_close(unseated), "crowded")

    def on_unlinked(self, link: Link, bye: str | None) -> None:
        self._readied.pop(link.key, None)
        self._serving.pop(link.key, None)
        if people := self._seating.people.pop(link.key, None):
            if (
                self._wants_ready
                and bye is None
                and link.wire.host not in self._context.removed
                and not self._reservation
            ):
                # Or a closed lid would start the match without its owner.
                self._wants_ready, self._unready_reason = False, Reason("left", name=people[0].name)
            self._redraft()

    def on_dial_failed(self, address: Address, failure: Failure) -> None:
        # A host who has changed the password wants a table of their own.
        if failure.hello and not self._passwords_set:
            self._rivals.on_hello(failure.hello, address, sum(map(len, self._seating.people.values())))

    def on_message(self, link: Link, message: Message) -> None:
        seated = link.key in self._seating.people
        match message:
            case SeatWishes(wishes):
                if not self._seat(link, wishes) and not seated:
                    self._links.close(link, "full")
            case TakeSeat(wishes, port) if not seated:
                link.port = port
                if not self._seat(link, wishes):
                    link.send(NoSeat())
            case SideWish(home, side) if self._seating.key_at(home) == link.key:
                self._pick_side(home, side)
                self._redraft()
            case Served() if seated:
                self._serving[link.key] = message
            case Ready(draft_id):
                self._readied[link.key] = draft_id
            case LobbyChat(text=text) if seated and self._context.chat.allows(link.key, self._context.env.now()):
                self._pass_on(link.key, text)

    def tick(self) -> None:
        if not self._context.networked or self._draft is None:
            return
        self._rivals.look(here=self._links.by_key)
        draft, locked = self._draft, self._context.credentials.is_locked
        game = draft.advertised_name(locked=locked)
        homes = tuple(seat.home for seat in draft.seats if not (seat.bot and draft.start))
        seats = (homes, self._seats_on_offer, draft.options.changed())
        advert = GameAdvert(
            LINK_VERSION, draft.lobby, self._key, game, *seats, "lobby", 0, locked, (), self._links.port
        )
        self._context.env.advertise(replace(advert, preset=preset_of(draft.options), continued=draft.start is not None))

    def do_due_work(self) -> bool:
        if self._rivals.found:
            self._context.request(self._rivals.found)
            return False
        assert self._draft
        draft = self._draft
        awaits_followers = self._awaits_followers()
        self._readied[self._key] = draft.id if self._wants_ready else None
        self._ready_peers = [peer for peer, key in enumerate(draft.roster) if self._readied.get(key) == draft.id]
        wanted = min(max(self._plan.least_seats, 2), self._seating.most_seats)
        if (
            len(self._ready_peers) == len(draft.roster)
            and len(draft.seats) >= wanted
            and not (awaits_followers or draft.fault)
            and self._keeps_reservation(draft)
        ):
            self._context.request(BeginMatch(draft))
            return False
        password = (self._passwords_set, int(self._context.credentials.is_locked))
        announcement = LobbyUpdate(draft.value, tuple(self._ready_peers), password)
        if announcement != self._announced:
            self._announced = announcement
            self._links.broadcast(announcement)
        self._list_spectators()
        self._list_served()
        return True

    def leave(self) -> None:
        self._links.close_all("closed")

    @property
    def _seats_on_offer(self) -> int:
        return self._seating.most_seats

    @property
    def _homes(self) -> list[str]:
        return [seat.home for seat in self._seating.seats()]

    def _set_options(self, options: Options) -> None:
        if not self._plan.start:
            self._options = options
            self._seating.fit_to(options)
            self._sides.set_teams(options.teams)

    def _pick_side(self, home: str, side: int) -> None:
        if not self._plan.start:
            self._sides.pick(self._homes, home, side)

    def _set_people_against_bots(self, level: str) -> None:
        people = sum(map(len, self._seating.people.values()))
        if 2 * people > self._seating.most_seats:
            self._context.chat.announce(Reason("no_room_for_bots", count=self._seating.most_seats))
        else:
            self._set_options(self._options._replace(teams=2))
            self._seating.set_people_against_bots(level)

    def _unseated(self) -> list[Link]:
        return [link for key, link in self._links.by_key.items() if key not in self._seating.people]

    def _list_spectators(self) -> None:
        settled = self._context.env.now() - _TIME_TO_SIT_DOWN
        spectators = spectators_at(one for one in self._unseated() if one.name is not None or one.opened_at < settled)
        if spectators != self._spectators:
            self._spectators = spectators
            self._links.broadcast(WhoWatches(spectators))

    def _list_served(self) -> None:
        """A computer speaks only for its own seats."""
        said = ((key, *holder) for key, served in self._serving.items() for holder in served.holders)
        served = Served(tuple({home: name for key, home, name in said if self._seating.key_at(home) == key}.items()))
        if served != self._served:
            self._served = served
            self._links.broadcast(served)

    def _invite(self, request: InviteFriend) -> None:
        """This password is against the internet and not the room, so the result counts as it would have."""
        context = self._context
        if request.wants_password and not (context.invited or context.credentials.is_locked):
            context.made_password = made_up_password(context.env.random)
            self._set_lock(lock_from(context.made_password, context.credentials.lobby))
            self._switches = self._switches._replace(share_result=True)
        context.invited = request

    def _set_lock(self, lock: bytes) -> None:
        """Those who are seated or awaited stay, also over a broken link. Everyone else must give the new password."""
        credentials = self._context.credentials
        if lock == credentials.lock:
            return
        credentials.lock = lock
        self._passwords_set += 1
        self._context.chat.announce(Reason("password_set") if lock else Reason("password_removed"))
        self._links.close_unproved()  # They were asked for the old one.
        if lock:
            self._regulars = {*self._seating.people, *self._followers}
            for link in self._unseated():
                if not self.knows_key(link.key):
                    self._links.close(link, "new password")

    def _remove(self, link: Link) -> None:
        self._context.removed.add(link.wire.host)
        self._regulars.discard(link.key)
        self._followers.pop(link.key, None)
        self._links.close(link, "removed")

    def _awaits_followers(self) -> bool:
        """If they do not come in time, it is for the player here to start without them."""
        missing = tuple(name for key, name in self._followers.items() if key not in self._seating.people)
        if missing and self._context.env.now() >= self._followers_due_at:
            self._followers.clear()
            self._wants_ready, self._unready_reason = False, Reason("not_followed", names=missing)
            self._context.chat.announce(self._unready_reason)
        return bool(missing)

    def _seat(self, link: Link, wishes: tuple[tuple[str, str | None], ...]) -> bool:
        """While a continued match waits for its players, nobody else can take a seat."""
        is_barred = self._plan.start and not self.knows_key(link.key) and self._awaits_followers()
        if is_barred or not self._seating.sit(link.key, [Human(*wish) for wish in wishes]):
            return False
        self._redraft()
        return True

    def _redraft(self) -> None:
        plan, lobby = self._plan, self._context.credentials.lobby
        rules = (self._options, self._timer, plan.spectators, plan.start)
        game = clean_game_name(plan.game) or "Cosmic Conquest"
        people = tuple(self._seating.people), self._seating.seats()
        self._adopt(Genesis(lobby, game, *rules, *people, switches=self._switches, named=plan.named))

    def _pass_on(self, key: bytes, text: str) -> None:
        assert self._draft
        speaker = self._draft.speaker(self._draft.roster.index(key))
        self._context.chat.add(speaker.name, text, speaker.home)
        self._links.broadcast(LobbyChat(speaker.name, clean_chat(text)))
