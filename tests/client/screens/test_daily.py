import hashlib
import json
from datetime import timedelta

from client.storage.progress import Progress
from core.actions import End, Refuel
from core.daily import BOT, PLAYER, daily_bot_turn, daily_start
from core.engine import apply_all
from core.notation.write_position import write_position
from core.scoring import standing
from net.types.requests import Resign
from tests.client.puzzle_scenes import daily_result, daily_turns


def start(desk):
    desk.use("Daily board")
    desk.use("Play")


def choose_in_the_menu(desk, entry):
    start(desk)
    desk.wait_until(lambda: desk.app.control("End turn") and desk.turn)
    desk.use("Menu")
    assert "kept under Daily board" in desk.text
    desk.use(entry)
    desk.use(entry)
    desk.wait_until(lambda: desk.app.control("Copy"))
    desk.use("Copy")


def play(desk, turns, until):
    """Plays the player's share of the turns. The bot's must come by themselves."""
    while (played := len(desk.app.session.snapshot().turns)) < until:
        match = desk.screen.table.match if desk.app.control("End turn") else None
        if match and match.turn:
            desk.run(desk.mouse.play(turns[played]))
        desk.wait_until(lambda: desk.turn or desk.app.control("Copy"), "a turn")


def test_a_date_alone_gives_the_board_and_the_hands_on_every_system():
    written = json.dumps(write_position(daily_start("2026-03-14")), sort_keys=True)
    assert hashlib.sha256(written.encode()).hexdigest()[:16] == "277a21668eb31e4f"
    assert daily_start("2026-03-15").board != daily_start("2026-03-14").board


def test_the_bot_does_not_see_the_players_hand():
    state = daily_start("2026-03-14")._replace(turn=BOT, round=2)
    assert daily_bot_turn("2026-03-14", state) == daily_bot_turn(
        "2026-03-14", state.with_hand(PLAYER, ("pulsar",) * 12)
    )


def test_a_match_survives_a_restart_and_ends_in_a_line_to_copy(make_desk):
    desk = make_desk()
    turns = daily_turns(desk.day)
    start(desk)
    play(desk, turns, 4)
    assert not desk.app.control("Hint") and set(desk.turn.state.hand(BOT)) == {"?"}
    desk.app.close()
    desk = make_desk()
    assert "under way" in desk.text
    start(desk)
    play(desk, turns, len(turns))
    desk.wait_until(lambda: desk.app.control("Copy"))
    assert tuple(turn.actions for turn in desk.app.session.snapshot().turns) == turns
    desk.use("Copy")
    end = apply_all(daily_start("2026-03-14"), sum(turns, ()))[0]
    ours, theirs = standing(end, PLAYER), standing(end, BOT)
    outcome = "Won" if ours > theirs else "Lost"
    assert desk.clipboard == f"Cosmic Conquest 2026-03-14: {outcome} {ours.points}–{theirs.points} in round {end.round}"
    assert make_desk().app.progress.streak(desk.day) == 1


def test_a_second_try_is_practice(desk):
    daily_result(desk)
    first = desk.app.progress
    desk.use("Rematch")
    desk.wait_until(lambda: desk.turn)
    assert desk.app.session.practice and desk.turn.state.round == 1
    desk.app.session.send(Resign())
    assert desk.app.progress == first


def test_resigning_is_the_days_result(desk):
    choose_in_the_menu(desk, "Resign")
    assert "You resigned" in desk.text and desk.clipboard.endswith(": Resigned at 2–2 in round 1")


def test_a_match_that_a_bot_played_out_says_so(desk):
    choose_in_the_menu(desk, "Play it out")
    assert desk.clipboard.endswith(f"in round {desk.app.session.snapshot().state.round}, played out")


def test_a_match_left_at_midnight_can_be_finished_but_not_a_week_later(desk):
    desk.app.change_progress(lambda _: Progress(unfinished={desk.day: daily_turns(desk.day)[:3]}))
    desk.use("Daily board")
    for later, title in (1, "Daily board, 14 Mar"), (6, "Daily board, 21 Mar"):
        desk.day += timedelta(later)
        desk.app.redraw()
        assert title in desk.text


def test_a_stored_turn_that_is_illegal_is_dropped(desk):
    turns = (*daily_turns(desk.day)[:2], (End(),), (Refuel(0),))
    desk.app.change_progress(lambda _: Progress(unfinished={desk.day: turns}))
    start(desk)
    assert desk.app.progress.unfinished[desk.day][:3] in (turns[:2], daily_turns(desk.day)[:3])
