"""The Session interface on real threads, files and loopback sockets."""

import os
import socket
import sys
from contextlib import ExitStack, closing

import pytest

from client.text.reasons import chat_text, detail, headline
from core.actions import Refuel
from core.bots.levels import plan_turn
from core.cards import CARD_NAMES
from core.options import Options
from net import connect
from net.links import manager
from net.match.signer import Signer
from net.runtime import environment
from net.runtime.thinking import think
from net.types.reasons import Remedy
from net.types.requests import Follow, LobbyPlan, Play, PlayAgain, Say, SetReady
from net.types.session import PeerConfig
from net.types.snapshots import Human, Phase
from tests.net.simulator.cheat import raw_frame
from tests.support.processes import Process, run, wait_until

SHORT = Options(clock=2)


@pytest.fixture
def config(tmp_path):
    return PeerConfig(tmp_path, port=0, interface="127.0.0.1", discovery=False, pace=0)


@pytest.fixture
def keep():
    with ExitStack() as cleanup:
        yield lambda session: cleanup.enter_context(closing(session))


def reach(session, phase):
    wait_until(lambda: session.snapshot().phase is phase, lambda: f"{phase}, not {session.snapshot()}")
    return session.snapshot()


def play_out(*players):
    def step():
        for session in players:
            seen = session.snapshot()
            if seen.acting:
                session.send(Play(plan_turn("random", seen.state.with_hand(seen.acting, seen.hands[seen.acting]), b"")))
        return all(session.snapshot().confirmed for session in players)

    wait_until(step, lambda: f"the end: {[session.snapshot().trouble for session in players]}", every=0.005)
    assert len({session.snapshot().state_hash for session in players}) == 1


def two_players(config, keep, where="127.0.0.1"):
    opener = keep(connect.open_lobby(config, LobbyPlan("Test", (Human("Player 1"),), options=SHORT)))
    guest = keep(connect.join(config, f"{where}:{reach(opener, Phase.LOBBY).port}", [Human("Player 2")]))
    for session in (opener, guest):
        session.send(SetReady(True))
    for session in (opener, guest):
        reach(session, Phase.PLAYING)
    return opener, guest


def test_a_match_a_rejoin_and_a_rematch_in_one_data_folder(config, keep):
    opener, guest = two_players(config, keep, " localhost ")
    hands, port = guest.snapshot().hands, opener.snapshot().port
    assert connect.unfinished_matches(config.data_dir) == []
    guest.close()
    assert guest.snapshot().phase is Phase.CLOSED and len(connect.unfinished_matches(config.data_dir)) == 1
    guest = keep(connect.join(config, f"127.0.0.1:{port}", [Human("Player 2")]))
    assert reach(guest, Phase.PLAYING).hands == hands
    play_out(opener, guest)
    first = guest.snapshot()
    assert connect.load_replay(first.replay).turns == first.turns

    opener.send(PlayAgain())
    wait_until(lambda: (trouble := guest.snapshot().trouble) and Remedy.FOLLOW in trouble.remedies)
    guest.send(Follow())
    for session in (guest, opener):
        reach(session, Phase.LOBBY)
        session.send(SetReady(True))
    assert reach(opener, Phase.PLAYING).port == port
    play_out(opener, guest)
    for session in (guest, opener):
        session.close()
    assert len(connect.finished_matches(config.data_dir)) == 2
    assert not list((config.data_dir / "matches").iterdir())


def is_hung_up(connection, within):
    connection.settimeout(within)
    try:
        while connection.recv(4096):
            pass
    except TimeoutError:
        return False
    except ConnectionError:
        pass
    return True


def test_junk_closes_its_own_connection_only(config, keep, monkeypatch):
    monkeypatch.setattr(manager, "_HANDSHAKE_TIME", 600)  # Or silence alone would end every connection.
    opener, guest = two_players(config, keep)
    address = ("127.0.0.1", opener.snapshot().port)
    with ExitStack() as idle:
        for junk in (
            b"GET / HTTP/1.1\r\n\r\n",
            b"\0\0\4\1",
            b"\0\0\0\1\xc1",
            raw_frame("hello", 1),
            raw_frame("later"),
            raw_frame("entry", b"", b""),
        ):
            with socket.create_connection(address) as connection:
                assert not is_hung_up(connection, within=0.05)
                connection.sendall(junk)
                assert is_hung_up(connection, within=30)
        for _ in range(40):
            idle.enter_context(socket.create_connection(address))
        watcher = keep(connect.join(config, f"127.0.0.1:{address[1]}", ()))
        play_out(opener, guest, watcher)


def test_a_taken_port_gives_way_to_a_free_one_and_a_closed_port_is_refused(config, keep):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        taken = squatter.getsockname()[1]
        wishful = PeerConfig(config.data_dir, taken, "127.0.0.1", discovery=False)
        seen = reach(keep(connect.open_lobby(wishful, LobbyPlan("Test", (Human("Player 1"),)))), Phase.LOBBY)
    assert seen.port not in (0, taken) and "is taken" in chat_text(seen.chat[0])
    assert "refused" in headline(reach(keep(connect.join(config, f"127.0.0.1:{taken}", ())), Phase.CLOSED).trouble)


def test_failures_show_as_closed_sessions(config, keep):
    blocked = config.data_dir / "a file"
    blocked.write_text("not a journal")
    plan = LobbyPlan("Test", (Human("Player 1"),))
    for session, words in (
        (connect.open_lobby(PeerConfig(blocked, discovery=False), plan), "data folder"),
        (connect.resume(config, blocked), "not a Cosmic Conquest journal"),
        (connect.resume(config, config.data_dir / "gone"), "cannot be opened"),
        (connect.join(config, "", ()), "Type the address"),
    ):
        assert words in headline(reach(keep(session), Phase.CLOSED).trouble)


def hot_seat(config, keep):
    people = (Human("Player 1"), Human("Player 2"))
    session = keep(connect.open_lobby(config, LobbyPlan("Test", people, networked=False, options=SHORT)))
    session.send(SetReady(True))
    return session, reach(session, Phase.PLAYING)


def test_a_double_click_does_not_play_the_next_seat(config, keep):
    session, seen = hot_seat(config, keep)
    with session._changed:  # Holds the next snapshot back.
        session.send(Play((Refuel(seen.state.fleet(seen.acting)[0]),)))
        session.send(Play((), finish=True))
    session.send(Say("done"))
    wait_until(lambda: session.snapshot().chat)
    assert len(session.snapshot().turns) == 1 and session.snapshot().acting


def test_an_unexpected_error_is_logged_and_loses_no_match(config, keep, monkeypatch):
    session, _ = hot_seat(config, keep)
    with monkeypatch.context() as broken:
        broken.setattr(Signer, "sign_what_is_due", lambda *_, held: 1 / 0)
        said = detail(reach(session, Phase.CLOSED).trouble)
    (log,) = (config.data_dir / "reports").iterdir()
    assert str(log) in said and "ZeroDivisionError" in log.read_text()
    play_out(keep(connect.resume(config, connect.unfinished_matches(config.data_dir)[0].path)))


_SOLO = """
import multiprocessing, pathlib, sys
from core.options import Options
from net import connect
from net.types.requests import LobbyPlan, Play, SetReady
from net.types.session import PeerConfig
from net.types.snapshots import Human
plan = LobbyPlan("Solo", (Human("Player 1"),), networked=False, bots=("hard",), options=Options(clock=1))
session = connect.open_lobby(PeerConfig(pathlib.Path(sys.argv[1]), pace=0), plan)
session.send(SetReady(True))
seen = None
while not (seen := session.next_snapshot(seen, 1)).confirmed:
    session.send(Play((), finish=True))
assert multiprocessing.active_children()
assert not seen.port and "zeroconf" not in sys.modules and not seen.trouble
"""


def test_solo_loads_no_discovery_and_opens_no_port(tmp_path):
    process = run(sys.executable, "-c", _SOLO, tmp_path)
    assert (process.status, process.stderr) == (0, "")


def test_a_bot_that_crashes_is_logged_without_its_cards_and_another_plays(config, keep, monkeypatch, caplog):
    def crash_unless_easy(level, view, seed, cards):
        if level != "easy":
            raise ValueError(view.hand(view.actor))
        return plan_turn(level, view, seed, cards=cards)

    monkeypatch.setattr(environment, "plan_turn", crash_unless_easy)
    plan = LobbyPlan("Test", (Human("Player 1"),), networked=False, bots=("random",), options=SHORT)
    session = keep(connect.open_lobby(config, plan))
    session.send(SetReady(True))
    play_out(session)
    assert "the random bot crashed with ValueError" in caplog.text and "crash_unless_easy" in caplog.text
    assert not [card for card in CARD_NAMES if card in caplog.text]


def test_thinking_happens_elsewhere_and_survives_its_worker():
    worker = think(os.getpid).result(60)
    assert worker != os.getpid() and think(os.getpid).result(60) == worker
    assert isinstance(think(int, "x").exception(60), ValueError)
    assert think(os._exit, 1).exception(60)
    assert think(os.getpid).result(60) not in (worker, os.getpid())


def test_a_busy_worker_dies_with_a_killed_game():
    script = (
        "import os, time; from net.runtime.thinking import think; think(os.getpid).result(); think(time.sleep, 600); "
    )
    with Process(sys.executable, "-c", script + "print(flush=True); time.sleep(600)") as game:
        game.wait_for(lambda: game.lines)
        game._popen.kill()
        # The worker shares the game's output, which ends only when both have gone.
        wait_until(lambda: not any(reader.is_alive() for reader in game._readers), "the worker's end")
        assert game.stderr == ""


def test_a_host_name_is_tried_at_all_its_addresses_and_an_unknown_one_is_named(config, keep, monkeypatch):
    def look_up(name, *_):
        if name != "laptop.local":
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (host, 0)) for host in ("127.0.0.9", "127.0.0.1")]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    two_players(config, keep, "laptop.local")
    lost = keep(connect.join(config, "desktop.local", [Human("Player 3")]))
    assert "No computer is called" in headline(reach(lost, Phase.CLOSED).trouble)
