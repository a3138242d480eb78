import hashlib
import json
import time
from datetime import timedelta

import pytest

from client.cli.peer_setup import newest_journal
from client.errors import JudgedWrong
from client.storage.progress import DailyResult, Progress
from client.ui import icons
from core.actions import End, Refuel
from core.bots.levels import plan_turn
from core.daily import BOT, BOT_LEVEL, PLAYER, daily_start
from core.engine import apply_all
from core.notation.write_position import write_position
from core.options import PRESETS, PRESETS_OF_VERSION_1
from core.scoring import standing
from net.runtime.session import LiveSession
from tests.client.puzzle_scenes import daily_result, daily_turns


def start(desk):
    desk.use("Daily board")
    desk.use("Play")


def choose_in_the_menu(desk, entry):
    start(desk)
    desk.wait_until(lambda: desk.app.control("End turn") and desk.turn)
    desk.use("Menu")
    assert "kept under Resume" in desk.text
    desk.use(entry)
    desk.use(entry)
    desk.wait_until(lambda: desk.app.control("Copy"))
    desk.use("Copy")


def resign(desk):
    desk.wait_until(lambda: desk.turn)
    for control in ("Menu", "Resign", "Resign"):
        desk.use(control)
    desk.wait_until(lambda: desk.app.control("Copy"))


def play(desk, turns, until):
    """Plays the player's share of the turns. The bot's must come by themselves."""
    while (played := len(desk.app.session.snapshot().turns)) < until:
        match = desk.screen.table.match if desk.app.control("End turn") else None
        if match and match.turn:
            desk.run(desk.mouse.play(turns[played]))
        desk.wait_until(lambda: desk.turn or desk.app.control("Copy"), "a turn")


def test_a_date_alone_gives_the_board_and_the_hands_on_every_system():
    rules = PRESETS_OF_VERSION_1["quick"]
    written = json.dumps(write_position(daily_start("2026-03-14", rules)), sort_keys=True)
    assert hashlib.sha256(written.encode()).hexdigest()[:16] == "277a21668eb31e4f"


def test_a_match_survives_a_restart_and_ends_in_a_line_to_copy(make_desk):
    desk = make_desk()
    turns = daily_turns(desk.day, PRESETS["quick"], BOT_LEVEL)
    start(desk)
    play(desk, turns, 4)
    assert not desk.app.control("Hint") and set(desk.turn.state.hand(BOT)) == {"?"}
    desk.app.close()
    desk = make_desk()
    assert "Resume Daily board, 14 Mar" in desk.text
    start(desk)
    play(desk, turns, len(turns))
    desk.wait_until(lambda: desk.app.control("Copy"))
    assert tuple(turn.actions for turn in desk.app.session.snapshot().turns) == turns
    desk.use("Copy")
    end = apply_all(daily_start("2026-03-14", PRESETS["quick"]), sum(turns, ()))[0]
    ours, theirs = standing(end, PLAYER), standing(end, BOT)
    outcome = "Won" if ours > theirs else "Lost"
    assert desk.clipboard == f"Cosmic Conquest 2026-03-14: {outcome} {ours.points}–{theirs.points} in round {end.round}"
    desk.app.go_home()
    desk = make_desk()
    assert desk.app.progress.streak(desk.day) == 1
    desk.use("Replays")
    assert "Daily board, 14 Mar" in desk.text


def test_a_second_try_is_practice(desk):
    daily_result(desk)
    first = desk.app.progress
    desk.use("Rematch")
    desk.wait_until(lambda: desk.turn)
    assert desk.turn.state.round == 1 and desk.app.session.snapshot().switches.daily == "2026-03-14"
    resign(desk)
    assert desk.app.progress == first and "This was practice" in desk.text


def test_resigning_is_the_days_result(desk, monkeypatch):
    send = LiveSession.send
    # A busy computer: the stand-in has time to play between any two requests.
    monkeypatch.setattr(LiveSession, "send", lambda session, request: send(session, request) or time.sleep(0.3))
    choose_in_the_menu(desk, "Resign")
    assert "You resigned" in desk.text and desk.clipboard.endswith(": Resigned at 2–2 in round 1")


def test_a_match_that_a_bot_played_out_says_so(desk):
    choose_in_the_menu(desk, "Play it out")
    assert desk.clipboard.endswith(f"in round {desk.app.session.snapshot().state.round}, played out")


@pytest.mark.parametrize("moved", [1, -1])
@pytest.mark.parametrize("ticks", [False, True])
def test_the_open_dialog_follows_the_date(desk, moved, ticks):
    desk.app.change_progress(lambda done: done.with_daily(desk.day, DailyResult("won", 9, 7, 14)))
    desk.use("Daily board")
    desk.wait_until(lambda: desk.app.attendance.evening.loaded)  # After that nothing else redraws.
    desk.wait(1)
    assert "Play it again" in desk.text
    desk.day += timedelta(moved)
    if ticks:
        desk.wait(1)
        assert f"Daily board, {14 + moved} Mar" in desk.text and "Play it again" not in desk.text
    desk.press("enter")
    resign(desk)
    assert desk.app.progress.daily[desk.day].outcome == "resigned"


@pytest.mark.parametrize("moved", [1, -1, 9])
def test_a_try_is_not_lost_or_misfiled_when_the_date_moves_under_it(desk, moved):
    began = desk.day
    start(desk)
    desk.wait_until(lambda: desk.turn)
    desk.run(desk.mouse.play(plan_turn("easy", desk.turn.state, b"")))
    desk.wait_until(lambda: desk.turn and desk.turn.state.round > 1)
    left = desk.app.session.snapshot().state
    desk.app.go_home()
    desk.day += timedelta(moved)
    desk.use("Daily board")
    assert f"Daily board, {14 if moved == 1 else 14 + moved} Mar" in desk.text  # A match may run past midnight.
    if moved != 1:
        desk.use("Play")
        resign(desk)
        assert list(desk.app.progress.daily) == [desk.day]
    desk.app.go_home()
    assert "Daily board, 14 Mar" in desk.text
    desk.use("Resume")
    desk.wait_until(lambda: desk.turn)
    assert desk.app.session.snapshot().state == left
    resign(desk)
    assert desk.app.progress.daily[began].rounds == left.round


def test_a_stored_turn_that_is_illegal_is_dropped(desk):
    turns = (*daily_turns(desk.day)[:2], (End(),), (Refuel(0),))
    desk.app.change_progress(lambda _: Progress(unfinished={desk.day: turns}))
    desk.app.go_home()
    start(desk)
    desk.wait_until(lambda: desk.turn)
    assert tuple(turn.actions for turn in desk.app.session.snapshot().turns) in (turns[:2], daily_turns(desk.day)[:3])


def test_the_resume_command_gives_no_bot_the_days_try(desk):
    start(desk)
    desk.wait_until(lambda: desk.turn)
    desk.app.go_home()
    with pytest.raises(JudgedWrong, match="no unfinished match"):
        newest_journal(desk.app.config)


def test_a_day_is_ticked_by_its_board_and_not_by_a_puzzle(desk, monkeypatch):
    ticks = []
    monkeypatch.setattr(icons, "tick", lambda *drawn: ticks.append(drawn))
    desk.app.change_progress(lambda done: done.with_stars("edge-1", 3, desk.day))
    desk.use("Daily board")
    assert "1 day in a row" in desk.text.lower() and not ticks
    desk.app.change_progress(lambda done: done.with_daily(desk.day, DailyResult("lost", 7, 9, 14)))
    assert "7–9" in desk.text and len(ticks) == 1


def test_the_rival_has_a_name_and_the_open_hands_earn_no_step_of_the_ladder(desk):
    desk.use("Daily board")
    assert "Dash" in desk.text and "normal" not in desk.text
    desk.use("Play")
    resign(desk)
    assert desk.app.session.snapshot().seats[1].bot == "level4"
    assert desk.day in desk.app.progress.daily and not desk.app.progress.duels


@pytest.mark.parametrize("days_later", [0, 1])
def test_deleting_a_first_try_gives_it_up(desk, days_later):
    began = desk.day
    start(desk)
    desk.wait_until(lambda: desk.turn)
    desk.run(desk.mouse.play(plan_turn("easy", desk.turn.state, b"")))
    desk.wait_until(lambda: desk.turn and desk.turn.state.round > 1)
    desk.day += timedelta(days_later)
    desk.app.go_home()
    for control in ("All saved", "Spare 1", "Spare 1"):
        desk.use(control)
    assert "None is left" in desk.text and desk.app.progress.daily == {began: DailyResult("resigned", 2, 2, 2)}
