"""A LAN table in the window: names, the chat's tab, pauses, hints, latecomers and the host's Esc."""

from dataclasses import replace

from client.home.screen import BrowserScreen
from client.lobby import starting
from client.lobby.screen import LobbyScreen
from client.match.screen import TableScreen
from client.text.people import MARKS
from net.connect import LINK_VERSION
from net.types.adverts import GameAdvert
from net.types.requests import Close, Play, PlayAgain, Say, SetBot, SetPaused, TakeHint
from net.types.snapshots import ChatLine
from net.types.switches import Switches
from net.types.text import clean_chat, clean_name
from tests.client import gallery, staging, table_scenes
from tests.client.flows import host, join, play, ready, wait_for_turn

NAMES = table_scenes.NAMES


def sit(desk, position=staging.MIDGAME, **more):
    return desk.sit(position, networked=True, seats=staging.seats_named(NAMES), **more)


def test_people_are_named_by_their_names_with_their_marks(desk):
    sit(desk, staging.MIDGAME | {"turn": "Nexar"})
    desk.press("j")
    assert "Sam's turn" in desk.text and "Sam is thinking" in desk.text and "Sam goes first" in desk.text
    desk.point_at(3, 10)
    assert "Maximiliane's home" in desk.text and "Cyra's" not in desk.text
    assert desk.screen.view().people.who("Cyra") == MARKS["Cyra"] + "Maximiliane"


def test_nobody_can_put_a_mark_into_a_name_or_a_chat_line():
    marks = "".join(MARKS.values())
    assert clean_name(marks) == clean_chat(marks) == ""


def test_chat_waits_in_its_own_tab_with_a_count_until_it_is_read(desk):
    session = sit(desk, chat=(ChatLine("Sam", "from the lobby", "Nexar"),))
    session.change(chat=(*session.now.chat, ChatLine("Jo", "hurry", "Vora"), ChatLine("Jo", "hurry", "Vora")))
    desk.wait(0.1)
    assert "Chat (2)" in desk.text and "hurry" not in desk.text
    desk.press("j")
    assert "Chat 2" in desk.text and "hurry" not in desk.text and "goes first" in desk.text
    desk.press("t")
    desk.type("just a sec")
    desk.press("enter")
    assert "hurry" in desk.text and "goes first" not in desk.text and session.requests == [Say("just a sec")]
    desk.use("Log tab")
    assert "goes first" in desk.text and "Chat 2" not in desk.text


def test_a_pause_stops_the_timer_and_keeps_the_draft(desk):
    session = sit(desk, timer=30, turn_began=desk.time)
    desk.click_hex(7, 10)
    desk.click_hex(6, 10)
    draft = desk.turn.draft.actions
    desk.use("Menu")
    desk.use("Pause")
    assert draft and session.requests == [SetPaused(True)]
    session.change(paused_at=desk.time)
    left = desk.wait(0.1) or desk.screen.table.match.seconds_left
    desk.wait(60)
    desk.press("space", "space", "u")
    assert desk.screen.table.match.seconds_left == left and session.requests[1:] == [SetPaused(False)]
    session.change(paused_at=None, turn_began=session.now.turn_began + 60)
    desk.wait(30)
    assert session.requests[2] == Play(draft, finish=True) and "The pause is over" in desk.calls


def test_hints_are_off_unless_the_lobby_switched_them_on_and_then_the_table_is_told(desk):
    sit(desk)
    assert "Hint" not in desk.text
    session = sit(desk, switches=Switches(hints=True))
    desk.press("h", "h")
    assert session.requests == [TakeHint()]
    session.change(seats=tuple(replace(seat, hints=2 * (seat.home == "Nexar")) for seat in session.now.seats))
    desk.wait(0.1)
    assert "2 hints" in desk.text


def test_a_ballot_shows_who_has_voted(desk):
    gallery.stage(desk, "ballot")
    assert (desk.text.count("has voted"), desk.text.count("yet to vote")) == (1, 2)
    assert "Sam voted for a bot to play for Jo." in desk.text


def test_the_list_names_a_continued_match_and_offers_a_bots_seat(desk):
    lobby = GameAdvert(LINK_VERSION, b"1", b"", "Ana's game", ("Cyra",), 3, 0, "lobby", 0, False, continued=True)
    desk.screen._games = [lobby, replace(lobby, lobby=b"2", phase="playing", round=5, bot_seats=1)]
    desk.app.redraw()
    assert "Continued match · 2 seats free" in desk.text
    assert "Continued, round 5" in desk.text and desk.text.count("Ask to play") == 1


def test_esc_asks_the_host_before_it_closes_the_lobby(desk):
    staging.sit_in_lobby(desk, staging.seats_named(NAMES))
    session = desk.app.session
    desk.press("escape")
    assert Close() not in session.requests and "Close the lobby?" in desk.text
    desk.press("escape")
    assert isinstance(desk.screen, LobbyScreen)
    desk.press("escape", "x")
    assert isinstance(desk.screen, BrowserScreen) and Close() in session.requests


def test_a_pause_a_latecomer_and_a_spectator_in_the_rematch_on_real_tables(make_desk):
    one, two, late, watcher = (make_desk(name, name) for name in NAMES)
    port = host(one, clock=2)
    one.app.session.send(SetBot("Vora", "easy"))
    join(two, port)
    two.wait_for_text("HOUSE RULES")
    two.wait_until(lambda: len(one.app.session.snapshot().seats) == 3)
    one.use("hints: On")
    two.wait_until(lambda: two.app.session.snapshot().switches.hints)
    ready(one, two)
    wait_for_turn(one, two)
    play(one, two, turns=1)
    one.wait_until(lambda: one.app.session.snapshot().turns)
    wait_for_turn(one, two)
    two.wait_until(lambda: isinstance(two.screen, TableScreen))
    two.press("u")
    one.wait_for_text("Paused by Maximiliane.")
    for desk in (late, watcher):
        starting.join(desk.app, f"127.0.0.1:{port}", watching=True)
        desk.wait_for_text("Ask for a seat")
    late.use("Ask for a seat")
    for desk in (one, two):
        desk.wait_for_text("Sam asks for the bot's seat at Vora. Hands will be dealt again.")
        logged = desk.wait(5) or desk.screen.table.match.narrator.log
        desk.use("Let them in")
    for desk in (one, two, late, watcher):
        desk.wait_until(
            lambda desk=desk: desk.app.session.snapshot().continued and desk.app.session.snapshot().match_id
        )
    two.wait_until(lambda: isinstance(two.screen, TableScreen) and two.screen.table.match.snapshot.continued)
    assert "Paused by Maximiliane." in two.text and not two.app.session.snapshot().turns
    kept = [(line.home, line.events) for line in two.screen.table.match.narrator.log]
    assert any(line.events for line in logged) and kept[: len(logged)] == [(line.home, line.events) for line in logged]
    two.use("Resume")
    play(one, two, late)
    assert list(late.app.session.snapshot().hands) == ["Vora"]
    for desk in (one, two, late):
        desk.wait(2)
        desk.press("space")
    watcher.wait_for_text("Join the rematch")
    watcher.use("Join the rematch")
    watcher.wait_for_text("Take a seat")
    watcher.use("Take a seat")
    one.wait_until(lambda: {seat.name for seat in one.app.session.snapshot().seats} == set(NAMES), "one lobby")


def test_a_guest_is_back_at_the_table_when_the_continuations_lobby_closes(make_desk):
    one, two = (make_desk(name, name) for name in NAMES[:2])
    join(two, host(one))
    ready(one, two)
    wait_for_turn(one, two)
    before = two.app.session.snapshot()
    one.app.session.send(PlayAgain())
    two.wait_for_text("has opened a lobby to continue")
    two.use("Follow")
    two.wait_until(lambda: isinstance(two.screen, LobbyScreen))
    one.app.go_home()
    two.wait_for_text("you are back in the match")
    now = two.app.session.snapshot()
    assert isinstance(two.screen, TableScreen) and (now.match_id, now.hands) == (before.match_id, before.hands)
