"""Tables of five and six, teams in the lobby, and what partners alone are told."""

from dataclasses import replace

import pytest

from core.actions import Refuel
from core.options import Options
from core.scoring import place_of
from core.state import ALL_HOMES
from net.evening.outcomes import outcome_of
from net.links.link import Link
from net.log.genesis import read_genesis
from net.log.notices import Sealed, TeamChat, TeamNews
from net.log.records import is_notice, read_record, sign_notice
from net.storage.replay import read_replay
from net.types.requests import (
    AnswerLatecomer,
    Follow,
    MarkHex,
    PeopleAgainstBots,
    PickSide,
    PlayAgain,
    SayToTeam,
    SetRules,
    SharePlan,
    ShuffleSides,
    Sit,
)
from net.types.snapshots import Human, Phase, Presence, Shared
from net.wire.codec import Malformed, encode
from net.wire.messages import LARGEST_FRAME, SignedNotice, take_message
from net.wire.sealing import seal, unseal
from tests.net.simulator import cheat
from tests.net.simulator.party import finish, get_ready, guest, lobby, match, play_until_turn_of, writer_first
from tests.net.simulator.shortcuts import shortcuts

LARGE = Options(clock=2, deck="double")
PAIRS = LARGE._replace(teams=2)


@pytest.fixture(autouse=True)
def _quickly():
    with shortcuts():
        yield


def sides(machine):
    return [seat.side for seat in machine.seen.seats]


def home_of(machine):
    return next(seat.home for seat in machine.seen.seats if seat.local)


def code_of(reason):
    return reason and reason.code


def identity_of(machine):
    return machine.peer.links.credentials.identity


def test_three_against_three_survive_a_crash_and_a_drop_and_leave_a_replay_that_verifies():
    network, players = match(6, options=PAIRS, most_seats=6, patience=3)
    assert {frozenset(team) for team in players[0].seen.state.teams} == {
        frozenset(ALL_HOMES[:3]),
        frozenset(ALL_HOMES[3:]),
    }
    gone, crashed, *_ = writer_first(players)
    stayers, home, shared = [one for one in players if one is not gone], home_of(gone), crashed.seen.shared
    gone.crash()
    crashed.crash(power=True)
    crashed.resume()
    network.run(5)
    assert crashed.seen.shared == shared
    for machine in stayers:
        machine.votes = True
    finish(stayers)
    assert next(seat for seat in crashed.seen.seats if seat.home == home).presence is Presence.DROPPED
    log = read_replay(crashed.disk.read(crashed.seen.replay))
    places = {person.home: person.place for person in outcome_of(log).people}
    assert places.pop(home) > max(places.values())
    assert places == {other: place_of(log.now.state, other) for other in places}


def test_a_seventh_is_refused_and_a_single_deck_seats_four():
    network, players = lobby(6, options=LARGE, most_seats=6)
    assert guest(players[0], "Seventh").trouble == "That game has no room for you."
    players[0].ask(SetRules(Options(), 0))
    get_ready(players)
    network.run(2)
    get_ready(players)
    network.run(2)
    assert [code_of(machine.seen.obstacle) for machine in players] == ["needs_two_decks"] * 6
    for machine in players[3:]:
        machine.quit()
    players[0].ask(SetRules(Options(clock=3), 0))
    assert [guest(players[0], name).is_in(Phase.LOBBY) for name in ("Fourth", "Fifth")] == [True, False]


def test_a_further_home_is_on_offer_only_when_all_are_taken():
    offered = [len(lobby(1, options=LARGE, most_seats=6, bots=("easy",) * bots)[1][0].seen.homes) for bots in range(6)]
    assert offered == [4, 4, 4, 5, 6, 6]


def test_sides_are_picked_and_taken_along_and_uneven_teams_do_not_start():
    network, players = lobby(4, options=PAIRS, most_seats=6)
    assert sides(players[3]) == [0, 0, 1, 1] and not players[3].seen.obstacle
    get_ready(players[:1])
    players[1].ask(PickSide("Cyra", 1))
    players[1].ask(PickSide("Zarv", 1))
    players[2].ask(PickSide("Nexar", 2))
    network.run(1)
    assert sides(players[3]) == [0, 1, 1, 1] and code_of(players[0].seen.unready_reason) == "teams_changed"
    get_ready(players)
    network.run(3)
    assert [code_of(machine.seen.obstacle) for machine in players] == ["uneven_teams"] * 4
    players[0].ask(PickSide("Vora", 0))
    players[1].ask(Sit((Human("Player 2", "Ombra"),)))
    network.run(1)
    get_ready(players)
    finish(players)
    teams = {frozenset(("Zarv", "Vora")), frozenset(("Ombra", "Nexar"))}
    assert set(map(frozenset, players[0].seen.state.teams)) == teams
    players[2].ask(PlayAgain())
    network.run(2)
    for machine in players:
        machine.ask(Follow())
    network.run(2)
    seats = players[0].seen.seats
    assert {frozenset(seat.home for seat in seats if seat.side == side) for side in (0, 1)} == teams


def test_only_the_host_shuffles_and_the_teams_stay_even():
    network, (opener, player) = lobby(2, options=LARGE._replace(teams=3), most_seats=6, bots=("easy",) * 4)
    player.ask(ShuffleSides())
    network.run(1)
    dealt = [sides(player)]
    for _ in range(5):
        opener.ask(ShuffleSides())
        dealt.append(sides(opener))
    assert dealt[0] == [0, 0, 1, 1, 2, 2] and all(sorted(one) == dealt[0] for one in dealt)
    assert len(set(map(tuple, dealt))) > 3


@pytest.mark.parametrize(
    ("people", "bots", "expected"),
    [(1, 0, [0, 0, 1, 1]), (2, 4, [0, 0, 1, 1]), (3, 1, [0, 0, 0, 1, 1, 1]), (4, 0, None)],
)
def test_people_against_bots_is_one_request(people, bots, expected):
    _, (opener, *_) = lobby(people, options=LARGE, most_seats=6, bots=("hard",) * bots)
    opener.ask(PeopleAgainstBots("easy"))
    assert sides(opener) == (expected or [None] * 4) and not opener.seen.obstacle
    assert expected or "too few for a bot" in opener.heard[-1]


def test_people_against_bots_is_not_ranked():
    _, players = match(2, options=PAIRS, bots=("easy", "easy"))
    finish(players)
    assert not players[0].disk.listing("evenings/*")


def test_a_bots_cards_are_held_by_its_partner_and_a_latecomer_takes_its_side():
    network, players = lobby(3, options=PAIRS, bots=("easy",))
    assert players[0].seen.seats[3].holder == "Player 3"
    get_ready(players)
    network.run_until(lambda: all(machine.is_in(Phase.PLAYING) for machine in players))
    assert len(players[2].seen.shared["Vora"].hand) == 6
    late = guest(players[0], "Late")
    network.run(1)
    for machine in players:
        machine.ask(AnswerLatecomer(admit=True))
    network.run_until(lambda: late.is_in(Phase.PLAYING) and late.seen.hands, 30)
    network.run(1)
    assert {home: one.hand for home, one in late.seen.shared.items()} == {**players[2].seen.hands, **late.seen.hands}


@pytest.mark.parametrize("side", [0, 1])
def test_a_continued_match_keeps_the_names_of_its_teams_whichever_moved_first(side):
    network, (opener,) = lobby(1, options=PAIRS, bots=("easy",) * 3)
    for place, home in enumerate(ALL_HOMES[:4]):
        opener.ask(PickSide(home, place // 2 ^ side))
    get_ready([opener])
    network.run_until(lambda: opener.is_in(Phase.PLAYING))
    before = sides(opener)
    opener.ask(PlayAgain())
    network.run(1)
    draft = opener.peer.links.state._draft
    assert draft.start and sides(opener) == before and read_genesis(draft.value) == draft


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (lambda seats: [seats[0]._replace(side=1), *seats[1:]], "equal size"),
        (lambda seats: [seats[0]._replace(side=None), *seats[1:]], "no team"),
        (lambda seats: [seats[0]._replace(side=2), *seats[1:]], "no team"),
        (lambda seats: [seats[0]._replace(home="Earth"), *seats[1:]], "unknown"),
        (lambda seats: seats + seats[:3], "wrong length"),
    ],
)
def test_a_genesis_with_false_seats_is_refused(forge, reason):
    draft = lobby(1, options=PAIRS, bots=("easy",) * 3)[1][0].peer.links.state._draft
    assert read_genesis(draft.value) == draft
    with pytest.raises(Malformed, match=reason):
        read_genesis(replace(draft, seats=tuple(forge(list(draft.seats)))).value)


def test_a_continuation_cannot_change_the_teams():
    opener = match(1, options=PAIRS, bots=("easy",) * 3)[1][0]
    opener.ask(PlayAgain())
    opener.network.run(1)
    opener.ask(ShuffleSides())
    opener.ask(Sit((Human("Player 1", "Vora"),)))
    assert home_of(opener) == "Vora"
    draft = opener.peer.links.state._draft
    assert draft.start and read_genesis(draft.value) == draft
    with pytest.raises(Malformed, match="teams are not those"):
        read_genesis(replace(draft, seats=tuple(seat._replace(side=0) for seat in draft.seats)).value)


def test_partners_alone_get_hands_plans_marks_and_chat_even_when_a_rival_relays_them(monkeypatch):
    """It searches every frame that anyone sends, before the link encrypts it, and every file."""
    sent, write = [], Link.write
    monkeypatch.setattr(Link, "write", lambda link, frames: sent.append(frames) or write(link, frames))
    network, players = match(4, options=PAIRS)
    ann, partner, *rivals = players
    watcher = guest(rivals[0], "Watcher", watching=True)
    network.cut([ann], [partner])
    network.run(12)
    assert not cheat.link_between(ann, partner)
    plan, cell = (Refuel(ann.seen.state.fleet("Zarv")[1]),), ann.seen.state.board.grid.cell(5, 7)
    began = len(sent)
    for request in (SharePlan("Zarv", plan), MarkHex("Zarv", cell), SayToTeam("Zarv", "take the pulsar")):
        ann.ask(request)
    network.run(2)
    assert partner.seen.shared["Zarv"] == ann.seen.shared["Zarv"] == Shared(ann.seen.hands["Zarv"], plan, cell)
    assert [(one.seen.chat[-1].text, one.seen.chat[-1].side) for one in (ann, partner)] == [("take the pulsar", 0)] * 2
    assert [set(one.seen.shared) for one in (*rivals, watcher)] == [{"Nexar", "Vora"}] * 2 + [set()]
    assert b"refuel" not in b"".join(sent[began:])

    stream = bytearray(b"".join(sent))
    notices = [one for one in iter(lambda: take_message(stream, LARGEST_FRAME), None) if isinstance(one, SignedNotice)]
    records = [read_record(ann.log.genesis, "notice", [one.body, one.signature]) for one in set(notices)]
    boxes = [box for one in records if is_notice(one, Sealed) and one.author == 0 for _, box in one.says.boxes]
    secrets = [unseal(identity_of(partner), identity_of(ann).key, box) for box in boxes]
    assert len(boxes) >= 3 and len(set(map(len, boxes))) == 1 and b"pulsar" in b"".join(secrets)
    for outsider in (*rivals, watcher):
        assert "take the pulsar" not in outsider.heard
        for box in boxes:
            with pytest.raises(Malformed):
                unseal(identity_of(outsider), identity_of(ann).key, box)
    journals = b"".join(data for machine in players for data in machine.disk.files.values())
    finish([*players, watcher])
    replays = b"".join(machine.disk.read(machine.seen.replay) for machine in (*players, watcher))
    hand = secrets and encode(list(ann.peer.match._team._seats[0].cards))
    assert any(hand in secret for secret in secrets)
    assert not [one for one in (*secrets, hand, b"take the") if one in b"".join(sent) + journals + replays]
    assert not [box for box in boxes if box in journals + replays]


def test_a_plan_lasts_until_its_turn_and_a_mark_outlasts_either_partners_crash():
    network, players = match(4, options=PAIRS._replace(clock=9))
    ann, partner = players[:2]
    play_until_turn_of(players[2], players)
    plan, cell = (Refuel(ann.seen.state.fleet("Zarv")[0]),), ann.seen.state.board.grid.cell(5, 7)
    for other in range(40):
        ann.ask(MarkHex("Zarv", ann.seen.state.board.grid.cell(other % 9, 1)))
    ann.ask(MarkHex("Zarv", cell))
    network.run(1)
    for machine in (partner, ann):
        machine.crash()
        machine.resume()
        network.run(4)
        assert ann.seen.shared == partner.seen.shared and partner.seen.shared["Zarv"].mark == cell
    ann.ask(SharePlan("Zarv", plan))
    network.run(1)
    play_until_turn_of(ann, players)
    assert partner.seen.shared["Zarv"].plan == plan
    for _ in range(6):
        play_until_turn_of(ann, players)
        ann.take_turn()
        network.run(1)
        assert partner.seen.shared["Zarv"] == Shared(ann.seen.hands["Zarv"], (), cell)


@pytest.mark.parametrize("kind", [TeamNews, TeamChat])
@pytest.mark.parametrize("lie", ["a rival's own seat", "the partner's seat", "nonsense", "no box"])
def test_a_rival_cannot_speak_to_a_team_and_a_relay_is_not_blamed_for_it(kind, lie):
    network, (ann, _, rival, relay) = match(4, options=PAIRS)
    seat, before = 2 if lie == "a rival's own seat" else 1, (ann.seen.shared, ann.heard)
    content = [[seat, [0] * 6, [], 0, None]] if kind is TeamNews else [seat, "trust me"]
    box = seal(identity_of(rival), identity_of(ann).key, b"\xc1" if lie == "nonsense" else encode(content), bytes(24))
    says = kind(((0, b"x" if lie == "no box" else box),), *[99] * (kind is TeamNews))
    link = cheat.link_between(ann, relay)
    cheat.send(rival, sign_notice(rival.log.genesis, identity_of(rival), says).message.frame, relay)
    network.run(1)
    assert (ann.seen.shared, ann.heard) == before and not link.closed
