"""Whole journeys through the screens, on real tables and real files, without a window."""

from client.home.lists import open_saved
from client.lobby import starting
from client.match.screen import TableScreen
from client.text.reasons import sentence
from core.cards import HIDDEN
from net import connect
from tests.client.flows import host, join, play, ready, start_solo, wait_for_turn
from tests.client.staging import sit_at_game


def test_a_deleted_match_takes_its_plans_along(desk):
    start_solo(desk, clock=2)
    wait_for_turn(desk).press("p", "g")
    desk.app.go_home()
    plans = desk.app.config.data_dir / "plans"
    assert list(plans.glob("*.json"))
    open_saved(desk.app, connect.unfinished_matches(desk.app.config.data_dir))
    for _ in range(2):
        desk.use("Spare 1")
    assert not list(plans.iterdir())


def test_a_solo_game_is_saved_resumed_finished_replayed_and_played_on(make_desk):
    desk = make_desk()
    start_solo(desk, clock=2)
    play(desk, turns=1)
    state = wait_for_turn(desk).turn.state
    desk.app.close()

    desk = make_desk()
    assert "Solo game, round 2" in desk.text
    desk.use("Resume")
    assert wait_for_turn(desk).turn.state == state
    play(desk)
    desk.wait_for_text("Pip")
    desk.use("Leave")
    assert not desk.app.control("Resume")
    desk.use("Replays")
    desk.use("Watch 1")
    desk.wait_until(lambda: desk.screen.activity.recording.played >= 2)
    desk.press("end")
    assert desk.screen.table.match.playback.state.over and desk.app.control("Play from here").blocked
    desk.app.click((130, 660))
    assert desk.screen.activity.recording.played == 0
    desk.press("right", "right", "right", "left")
    desk.wait(3)
    shown = desk.screen.table.match.playback.state
    assert desk.screen.activity.recording.played == 2 and shown.round == 2
    desk.use("Play from here")
    desk.wait_for_text("Start")
    desk.use("Ready")
    assert wait_for_turn(desk).turn.state.seen_by(None)._replace(hands=()) == shown._replace(hands=())


def test_a_resumed_hot_seat_game_shows_no_hand(make_desk):
    desk = make_desk()
    desk.use("Play solo")
    desk.use("More options")
    desk.wait_for_text("HOUSE RULES")
    desk.use("Hot-seat: Vora")
    desk.press("enter")
    desk.wait_for_text("Player 2")
    desk.use("Ready")
    play(desk, turns=2)
    wait_for_turn(desk)
    desk.app.close()
    desk = make_desk()
    assert "Hot-seat game" in desk.text
    desk.use("Resume")
    desk.wait_for_text("Pass the computer")
    assert desk.screen.table.match.hand == () and not desk.app.control("Card 1")


def test_password_chat_a_match_and_a_rematch_between_two_copies_with_one_data_folder(make_desk):
    one, two = make_desk(), make_desk(name="Player 2")
    port = host(one)
    one.use("Password")
    one.type("sésame")
    one.press("enter")
    one.wait_for_text("Locked")
    join(two, port)
    two.wait_for_text("Password needed")
    two.wait(0.1)
    two.type("sésame")
    two.press("enter")
    two.wait_for_text("HOUSE RULES")
    two.use("Chat")
    two.type("<b>{hello}</b> 宇宙")
    two.press("enter")
    one.wait_for_text("Player 2: <b>{hello}</b> 宇宙")
    ready(one, two)
    wait_for_turn(one, two)
    one.wait_until(lambda: isinstance(one.screen, TableScreen))
    one.use("Chat")
    one.type("zrr 123")
    one.press("enter")
    two.wait_until(lambda: isinstance(two.screen, TableScreen))
    two.use("Chat")
    two.press("escape")
    two.wait_for_text("zrr 123")
    play(one, two)
    for desk in (one, two):
        desk.wait_for_text("Confirmed by all")
    assert one.app.session.snapshot().state_hash == two.app.session.snapshot().state_hash
    two.use("Rematch")
    one.wait_for_text("Join the rematch")
    assert "Private, so not ranked" in one.text
    one.use("Join the rematch")
    two.wait_for_text("Share result")
    two.use("share_result: On")
    one.wait_until(lambda: one.app.session.snapshot().switches.share_result)
    ready(one, two)
    play(one, two)
    one.wait_until(lambda: [row.played for row in one.app.attendance.evening.standings] == [1, 1], "the standings")


def test_a_rule_change_clears_ready_and_a_removed_guest_is_told(make_desk):
    one, two = make_desk(), make_desk("other", "Player 2")
    join(two, host(one))
    two.wait_for_text("HOUSE RULES")
    two.wait_until(lambda: any(seat.local for seat in two.app.session.snapshot().seats))
    two.use("Sit here: Vora")
    one.wait_until(lambda: one.app.control("Remove: Vora"))
    two.wait_until(lambda: two.app.control("Rename: Vora"))
    two.use("Ready")
    one.wait_for_text("Everyone else is ready")
    assert two.app.control("Preset: quick").blocked
    one.use("Preset: quick")
    two.wait_until(lambda: (reason := two.app.session.snapshot().unready_reason) and sentence(reason)[:12] in two.text)
    one.use("Remove: Vora")
    two.wait_for_text("removed")


def test_a_late_spectator_sees_no_hand_and_reaches_the_result(make_desk):
    one, two, watcher = make_desk(), make_desk("two", "Player 2"), make_desk("three")
    port = host(one)
    join(two, port)
    ready(one, two)
    play(one, two, turns=1)
    starting.join(watcher.app, f"127.0.0.1:{port}", watching=True)
    watcher.wait_for_text("You are watching")
    seen = watcher.app.session.snapshot()
    assert not seen.hands and {card for hand in seen.state.hands for card in hand} == {HIDDEN}
    play(one, two)
    watcher.wait_for_text("The evening")
    assert watcher.app.session.snapshot().state_hash == one.app.session.snapshot().state_hash


def test_resigning_from_the_menu_hands_the_seat_to_a_bot(make_desk):
    one, two = make_desk(), make_desk("two", "Player 2")
    join(two, host(one))
    ready(one, two)
    two.wait_until(lambda: isinstance(two.screen, TableScreen))
    two.use("Menu")
    two.press("r", "r")
    play(one)
    assert one.app.session.snapshot().state.over


def test_an_absent_player_is_voted_out_and_resumes_with_the_same_hand(make_desk):
    desks = [make_desk(f"{number}", f"Player {number}") for number in (1, 2, 3)]
    port = host(desks[0], least_seats=3, clock=12)
    for guest in desks[1:]:
        join(guest, port)
    ready(*desks)
    absent = wait_for_turn(*desks)
    others, hand = [desk for desk in desks if desk is not absent], absent.screen.table.match.hand
    absent.app.close()
    for desk in others:
        desk.wait_until(lambda desk=desk: desk.app.control("Vote to drop"), "the ballot")
        assert absent.app.name in desk.text
        desk.use("Vote to drop")
    others[0].wait_for_text("bot stands in")
    back = make_desk(absent.app.config.data_dir.name)
    back.use("Resume")
    back.wait_until(lambda: isinstance(back.screen, TableScreen))
    while (desk := wait_for_turn(back, *others)) is not back:
        play(desk, turns=1)
    assert back.screen.table.match.hand == hand


def test_when_no_vote_can_pass_the_one_who_stays_continues_against_a_bot(make_desk):
    one, two = make_desk(), make_desk("two", "Player 2")
    join(two, host(one))
    ready(one, two)
    absent = wait_for_turn(one, two)
    stays = two if absent is one else one
    stays.wait_until(lambda: isinstance(stays.screen, TableScreen))
    absent.app.close()
    stays.wait_until(lambda: stays.app.control("Continue"), "the offer to continue")
    stays.use("Continue")
    stays.wait_for_text("HOUSE RULES")
    stays.use("Ready")
    play(stays)
    assert "Continued match" in stays.text


def test_a_bad_address_is_explained_in_place(desk):
    desk.use("Address")
    desk.type("10.0.0.1:port")
    desk.press("enter")
    assert "port" in desk.text.split("Game not listed?")[1].replace("10.0.0.1:port", "") and desk.app.session is None


def test_an_unexpected_error_is_logged_and_the_match_is_kept(desk):
    start_solo(desk)
    wait_for_turn(desk)
    desk.app.recover(ZeroDivisionError("once"))
    log = desk.app.config.data_dir / "errors.log"
    assert "ZeroDivisionError: once" in log.read_text() and "errors.log" in desk.text and desk.turn
    broken = desk.screen
    for _ in range(2):
        desk.app.recover(ZeroDivisionError("again"))
    assert wait_for_turn(desk).screen is not broken
    desk.wait(3)
    for _ in range(6):
        desk.app.recover(ZeroDivisionError("without end"))
    assert "Solo game, round 1" in desk.text and not desk.has_quit


def test_menus_are_worked_with_tab_arrows_and_enter(desk):
    desk.press("tab", "down", "down", "enter", "tab", "down", "enter")
    assert "1. Lift off" in desk.text
    desk.press("escape", "f1", "right")
    assert "One card a turn" in desk.text


def test_a_saved_match_that_cannot_be_opened_says_why(make_desk, tmp_path):
    journal = tmp_path / "old" / "matches" / "some.journal"
    journal.parent.mkdir(parents=True)
    journal.write_bytes(b"Cosmic Conquest journal 99\n")
    desk = make_desk("old")
    assert "A saved match cannot be opened" in desk.text
    assert "newer version" in desk.app.control("Resume").blocked


def test_a_continued_match_does_not_deal_its_planets_again(desk):
    sit_at_game(desk, resumed=False, continued=True)
    assert isinstance(desk.screen, TableScreen)
