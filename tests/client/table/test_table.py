"""A table by itself: commands in and a view out, with no screen."""

import dataclasses
from collections.abc import Mapping
from enum import Enum
from types import MappingProxyType

import pytest

from client.storage.settings import Settings
from client.table import hints, route_finder
from client.table.commands import Confirm, Do, Nudge, PickCard, PointAt, Scroll, SelectShip
from client.table.mode import TRANSITIONS, Cue, Mode
from client.table.moves import MoveMap
from client.table.preview import Pointer
from client.table.table import Table
from core.actions import Accept, Decline, End, Fly, Offer, Place, Refuel, Stop
from core.bots.levels import plan_turn
from core.options import Options
from core.setup import deal_openly, new_game
from core.state import State
from net.types.snapshots import Seat
from tests.client.desk import PuppetSession
from tests.client.duels import CYRA_WAITS, FAR, cell, duel
from tests.client.hands import steps_of

SECRETS = {"Zarv": "gravity+3", "Cyra": "blackhole"}


class Silent:
    settings = Settings()

    def sound(self, name):
        pass

    def call_player(self, reason):
        pass


class Sitting:
    """A table at a session, on a clock of its own."""

    def __init__(self, session, homes=None):
        self.session, self.now = session, 0.0
        self.table = Table(session.now, 0, Silent(), session.send, homes=homes, thinks_ahead=True, hints=hints.Hints())
        self.views = []

    def do(self, *commands):
        for command in commands:
            self.table.handle(command)
            self.views.append(self.table.view())
        return self.table.view()

    def wait(self, seconds):
        for _ in range(round(seconds / 0.1)):
            self.now += 0.1
            self.table.update(self.session.now, self.now)
            self.views.append(self.table.view())
        return self.table.view()

    def play(self, actions):
        for step in steps_of(actions):
            self._step(step)

    def _step(self, step):
        match step[0]:
            case Place(card, at, heading):
                if self.do(Do.SKIP).preview.card != card:
                    self.do(PickCard(card))
                self.do(PointAt(Pointer(at)), Do.CHOOSE)
                if heading is not None:
                    self.do(PointAt(Pointer(at, heading=heading)), Do.CHOOSE)
            case Refuel(ship):
                self.do(Do.REFUEL, SelectShip(ship))
                self._close(Do.END_TURN)
            case End() | Offer() | Accept() | Decline() as action:
                closings = {End: Do.END_TURN, Offer: Do.OFFER_SWAP, Accept: Do.ACCEPT, Decline: Do.DECLINE}
                self._close(closings[type(action)])
            case action:
                ship = action.ship if isinstance(action, Fly | Stop) else self.do(Do.SKIP).preview.ship
                moves = self.do(Do.SKIP, SelectShip(ship)).preview.targets.moves
                wanted = next(move for move in moves if move.route.actions == step)
                self.do(PointAt(Pointer(wanted.end, fly_on=not wanted.lands)))
                assert any(self.do(Scroll(1)).preview.actions == step for _ in moves)
                self.do(Do.CHOOSE)

    def _close(self, command):
        if self.do(command).mode is Mode.DRAFTING:  # It asks whether that is really meant.
            self.do(command)


def parts_of(value, seen):
    """The value and all that can be reached from it."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    yield value
    if isinstance(value, Mapping):
        inner = [*value.keys(), *value.values()]
    elif isinstance(value, tuple | list | set | frozenset):
        inner = value
    elif dataclasses.is_dataclass(value):
        inner = [getattr(value, field.name) for field in dataclasses.fields(value)]
    else:
        inner = () if isinstance(value, Enum) else getattr(value, "__dict__", {}).values()
    for part in inner:
        yield from parts_of(part, seen)


def test_two_tables_in_one_process_play_a_whole_match_by_commands():
    start = deal_openly(new_game(b"two tables", ("Zarv", "Cyra"), Options(clock=2)), b"deal")
    seats = Seat("Zarv", "Ann", local=True), Seat("Cyra", "Bo", local=True)
    session = PuppetSession.playing(start, seats=seats)
    sittings, wanted = {home: Sitting(session, [home]) for home in start.players}, []
    while not session.state.over:
        views = {home: sitting.wait(0.1) and sitting.do(Do.SKIP) for home, sitting in sittings.items()}
        actor = session.state.actor
        assert [home for home, view in views.items() if view.mode is Mode.DRAFTING] == [actor]
        for home, view in views.items():
            assert view.viewer == home and {held.card for held in view.dock.hand if held.copies} == set(
                session.state.hand(home)
            )
            assert home == actor or view.people.name_of(actor) in view.headline.text + view.headline.aside
        wanted.append(plan_turn("normal", session.state.seen_by(actor), b"turn"))
        sittings[actor].play(wanted[-1])
    assert [turn.actions for turn in session.now.turns] == wanted and len(wanted) > 10
    assert any(isinstance(action, Place) for turn in wanted for action in turn)
    assert {sitting.wait(9).mode for sitting in sittings.values()} == {Mode.OVER}


def test_each_table_has_the_names_of_its_own_match():
    matches = [(Seat("Zarv", "Ann", local=True), Seat("Cyra", name)) for name in ("Bo", "Cy")]
    sittings = [Sitting(PuppetSession.playing(duel(turn="Cyra"), seats=seats)) for seats in matches]
    assert [sitting.wait(0.1).headline.badge for sitting in sittings] == ["Bo's turn", "Cy's turn"]


def tour():
    """The views of a shared table, of each seat's own and of a spectator's, as a match goes through every mode."""
    hands = {home: [card] * 2 for home, card in SECRETS.items()}
    session = PuppetSession.playing(duel(hands=hands, deadline=3), people=SECRETS, networked=True)
    shared, *own = sittings = [Sitting(session, homes) for homes in (None, ["Zarv"], ["Cyra"], [])]

    def wait(seconds):
        for sitting in sittings:
            sitting.wait(seconds)

    while not session.state.over:
        wait(0.2)
        shared.do(Do.TAKE_COMPUTER)
        for sitting in sittings:
            card = SECRETS.get(sitting.table.view().viewer, "pulsar")
            sitting.do(PickCard(card), PointAt(Pointer(cell(7, 6))), Do.CANCEL, PointAt(Pointer(cell(*FAR))))
            sitting.do(Do.NEXT_RIVAL, Do.CANCEL, Do.REPLAY_ROUND)
        wait(2)
        session.change(paused_at=1.0)
        wait(0.2)
        session.change(paused_at=None)
        wait(0.2)
        shared.do(Nudge("left"), Confirm(), Do.UNDO, Do.REFUEL, Do.END_TURN, Do.END_TURN)
        wait(2)
    return shared, *own


def test_in_every_mode_a_view_holds_no_card_of_anyone_else():
    modes = set()
    for sitting, may_see in zip(tour(), ({"Zarv", "Cyra", None}, {"Zarv"}, {"Cyra"}, {None}), strict=True):
        assert {view.viewer for view in sitting.views} == may_see
        for view in {id(view): view for view in sitting.views}.values():
            found = {part for part in parts_of(view, {}) if isinstance(part, str)} & set(SECRETS.values())
            assert found == ({SECRETS[view.viewer]} if view.viewer else set()), view.mode
            assert view.mode is not Mode.PASSING or view.viewer is None
            modes.add(view.mode)
    assert modes == set(Mode)


def test_a_view_cannot_be_changed():
    sitting = Sitting(PuppetSession.playing(duel()))
    view = sitting.do(PointAt(Pointer(cell(3, 2))))
    before = repr(view)
    assert view.preview.move and isinstance(view.preview.targets.ending, MappingProxyType)
    # These are shared with the engine and the session, which never change them.
    shared = {id(part): part for part in parts_of(view, {}) if isinstance(part, State | MoveMap)}
    shared |= {id(view.snapshot.hands): None, id(view.snapshot.shared): None}
    for part in parts_of(view, shared):
        is_frozen = dataclasses.is_dataclass(part) and part.__dataclass_params__.frozen
        assert is_frozen or isinstance(part, tuple | str | int | float | Enum | None), part
    sitting.do(Do.CHOOSE, Do.END_TURN)
    sitting.session.play(CYRA_WAITS)
    sitting.wait(5)
    assert repr(view) == before


def test_asking_for_a_view_starts_nothing(monkeypatch):
    sitting = Sitting(PuppetSession.playing(duel()))
    table, asked, think = sitting.table, [], route_finder.think
    monkeypatch.setattr(route_finder, "think", lambda *job: asked.append(job) or think(*job))
    table.handle(PointAt(Pointer(cell(*FAR))))
    assert len(asked) == 1
    assert table.view().marks.courses and table.view() is table.view()
    assert len(asked) == 1 and sitting.session.requests == []


@pytest.mark.parametrize("command", [SelectShip(2), SelectShip(99), PickCard("blackhole"), PickCard("?"), Do.ACCEPT])
def test_a_command_for_what_the_seat_does_not_have_is_ignored(command):
    sitting = Sitting(PuppetSession.playing(duel()))
    assert sitting.do(Do.SKIP) == sitting.do(command) and sitting.session.requests == []


def test_every_mode_can_be_reached_and_left_and_every_cue_has_a_use():
    assert set(TRANSITIONS) == set(Mode) == {mode for row in TRANSITIONS.values() for mode in row.values()}
    assert {cue for row in TRANSITIONS.values() for cue in row} == set(Cue)
    assert all(row[Cue.MOVED_ON] is Mode.WATCHING for row in TRANSITIONS.values())
