"""Following a match: animation, hidden hands, the timer, rewinds and troubles."""

import random
from dataclasses import replace
from functools import reduce
from typing import get_args

import pytest

from assets.files import asset
from client.table.outcome import why_it_ended
from client.table.playback import as_seen_after
from client.text.people import NOBODY
from core.actions import Accept, End, Fly, Refuel
from core.engine import apply
from core.events import Event, Offered, TurnEnded
from core.notation.read_position import read_position
from core.options import Options
from core.setup import deal_openly, new_game
from core.state import HOMES
from net.types.reasons import Reason, Remedy, Trouble
from net.types.requests import Follow, Play, PlayAgain, TakeSeatsBack, VoteToDrop
from tests.client.staging import ASKED, MIDGAME, SWAPPED
from tests.core.playouts import playout

CYRA_TO_MOVE = MIDGAME | {"players": ["Cyra", "Zarv", "Vora", "Nexar"], "turn": "Cyra"}
CYRA_COASTS = Fly(2, 1, 0), Fly(3, 1, 1), End()


def test_another_players_turn_is_played_out_before_ours_begins(desk):
    session = desk.sit(CYRA_TO_MOVE)
    assert "Player 1 is thinking" in desk.text and desk.calls == []
    session.play(CYRA_COASTS)
    desk.wait(0.1)
    assert desk.turn is None and "flew ship A at velocity 1" in desk.text
    desk.wait(2)
    assert desk.turn and desk.calls == ["Your turn"]
    assert desk.sounds == ["step-1", "step-1", "chime"]


def test_a_click_that_skips_another_players_turn_moves_no_ship(desk):
    session = desk.sit(CYRA_TO_MOVE)
    session.play(CYRA_COASTS)
    desk.wait(0.1)
    desk.click_hex(6, 10)
    assert desk.turn.draft.steps == []


def test_our_own_turn_is_not_shown_twice_but_the_last_round_can_be(desk):
    desk.sit(MIDGAME)
    desk.click_hex(6, 10)
    desk.press("space")
    desk.wait(2)
    assert desk.sounds.count("step-1") == 1
    desk.press("l")
    assert "The last round again" in desk.text
    desk.wait(2)
    assert desk.sounds.count("step-1") == 2


def test_every_kind_of_event_is_drawn_and_leads_to_the_engines_state(desk):
    undrawn = set(get_args(Event)) - {Offered, TurnEnded}
    steps = [(read_position(SWAPPED | ASKED), Accept())]
    for seed in range(12):
        steps += playout(deal_openly(new_game(bytes([seed]), HOMES, Options()), b"deal"), random.Random(seed))[0]
    desk.sit(MIDGAME, people=())
    for before, action in steps:
        after, events = apply(before, action)
        seen = reduce(as_seen_after, events, before)
        assert (seen.ships, seen.board) == (after.ships, after.board)
        if undrawn & set(map(type, events)):
            playback = desk.screen.table.match.playback
            playback.add(before, events, after)
            while playback.beat:
                undrawn.discard(type(playback.beat.event))
                desk.app.drawn_canvas()
                desk.wait(0.05)
    assert undrawn == set()
    assert {"thud", "thump", "whoosh", "ping", "glug", "fall"} <= set(desk.sounds)
    assert all(asset("sounds", f"{name}.wav").is_file() for name in desk.sounds)


def test_reduced_motion_shows_a_move_at_once(desk):
    desk.app.change_settings(reduced_motion=True, muted=True)
    desk.sit(MIDGAME)
    desk.press("enter")
    assert desk.screen.table.match.playback.state == desk.turn.state and desk.sounds == []


def test_a_still_screen_is_not_redrawn(desk):
    desk.sit(MIDGAME)
    desk.app.needs_showing = False
    desk.wait(5)
    assert not desk.app.needs_showing


def test_hot_seat_hides_every_hand_until_the_computer_is_taken(desk):
    def cards():
        return [control.tip for control in desk.app.drawn_canvas().controls if control.name.startswith("Card")]

    hands = {"Zarv": ["pulsar"], "Vora": ["blackhole"]}
    desk.sit(MIDGAME | {"hands": hands}, people=("Zarv", "Vora"))
    assert "Pass the computer to Player 4" in desk.text and not cards()
    desk.press("enter")
    assert "Pulsar" in cards()[0] and desk.turn.draft.steps == []
    desk.press("r", "space")
    desk.wait(0.1)
    assert not cards()
    desk.press("space", "space", "1")
    desk.wait(2)
    assert "Pass the computer to Player 1" in desk.text and not cards()
    desk.press("space")
    assert [tip.split("\n")[0] for tip in cards()] == ["Black hole"]


def test_when_time_is_up_the_draft_is_kept_and_finished(desk):
    session = desk.sit(MIDGAME, timer=30, turn_began=desk.time)
    desk.click_hex(6, 10)
    assert "0:2" in desk.text
    desk.wait(27)
    assert session.requests == [Play((Fly(6, 1, 3),), finish=True)]


def test_a_turn_that_the_table_did_not_take_comes_back(desk):
    session = desk.sit(MIDGAME)
    desk.screen.table.match._send = lambda request: session.change(trouble=Trouble(Reason("reconnecting")))
    desk.click_hex(6, 10)
    desk.press("space")
    desk.wait(5)
    assert "Reconnecting" in desk.text and desk.turn.draft.actions == (Fly(6, 1, 3),)


def test_a_rewind_is_followed(desk):
    session = desk.sit(MIDGAME)
    before, state = session.now, session.state
    session.play([Refuel(7)])
    desk.wait(2)
    session.now, session.state = replace(before), state
    desk.wait(1)
    assert desk.turn.state.ships == state.ships


@pytest.mark.parametrize(
    ("remedy", "label", "asked"),
    [
        (Remedy.DROP, "Vote to drop", VoteToDrop()),
        (Remedy.CONTINUE, "Continue", PlayAgain()),
        (Remedy.FOLLOW, "Follow", Follow()),
        (Remedy.RETURN, "Take my seat back", TakeSeatsBack()),
    ],
)
def test_a_trouble_and_its_remedy_are_in_the_top_line(desk, remedy, label, asked):
    session = desk.sit(CYRA_TO_MOVE, trouble=Trouble(Reason("out_of_reach", name="Player 1"), (remedy,)))
    desk.use(label)
    assert "Waiting for Player 1, who is out of reach." in desk.text and session.requests == [asked]


def test_hints_are_off_in_lan_matches(desk):
    desk.sit(MIDGAME, networked=True)
    desk.press("h")
    assert not desk.app.control("Hint") and "Thinking" not in desk.text


def test_a_hint_in_a_solo_game_is_drawn_until_the_next_step(desk):
    desk.sit(MIDGAME)
    desk.press("h")
    desk.wait_for_text("Hint:")
    assert desk.screen.view().marks.hint
    desk.run(desk.mouse.step((Fly(6, 1, 3),)))
    desk.wait(1)
    assert "Hint:" not in desk.text


def test_a_hint_rings_the_hex_to_click_and_the_planet_that_it_leads_to(desk):
    ships = [{"at": [5, 6], "speed": 1, "dir": "E", "fuel": 1}]
    desk.sit({"planets": [{"at": [12, 6]}, {"at": [0, 0], "home": "Zarv"}], "ships": ships})
    desk.press("h")
    desk.wait_for_text("on the ringed planet in 7 turns, for 1 fuel")
    grid = desk.screen.table.match.turn.state.board.grid
    assert set(desk.screen.view().marks.ringed) == {grid.cell(6, 6), grid.cell(12, 6)}


def test_the_hex_just_clicked_has_no_tooltip_until_the_pointer_returns(desk):
    desk.sit({"ships": [{"at": [5, 6], "speed": 1, "dir": "E"}]})
    desk.click_hex(6, 6)
    desk.wait(1)
    assert "Open space" not in desk.text
    point = desk.app.pointer
    desk.app.move_pointer((640, 700))
    desk.app.drawn_canvas()
    desk.app.move_pointer(point)
    assert "Open space" in desk.text


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"returned": ["Cyra"]}, "Level on points, and won by returning home."),
        ({"ships": [{"at": [1, 1]}]}, "Level on points, and won by having more fuel left."),
        ({}, "Zarv and Cyra are level on every tie-break"),
    ],
)
def test_the_result_gives_its_reason_and_tie_break(more, words):
    reason = why_it_ended(read_position({"over": "clock", "round": 12} | more), NOBODY)
    assert "Nobody colonized for 12 rounds" in reason and words in reason
