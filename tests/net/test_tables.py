"""The Table interface on real threads, files and loopback sockets."""

import os
import socket
import sys
from contextlib import ExitStack, closing, suppress

import pytest

from core.actions import Refuel
from core.bots.levels import plan_turn
from core.options import Options
from net import archive, tables
from net.match.member import Member
from net.table import Computer, LobbyPlan
from net.thinking import think
from net.views import Human, Phase, Remedy
from net.wire.frames import frame
from tests.support.processes import Process, run, wait_until

SHORT = Options(clock=2)


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path, port=0, interface="127.0.0.1", discovery=False, pace=0)


@pytest.fixture
def keep():
    with ExitStack() as cleanup:
        yield lambda table: cleanup.enter_context(closing(table))


def reach(table, phase):
    wait_until(lambda: table.snapshot().phase is phase, lambda: f"{phase}, not {table.snapshot()}")
    return table.snapshot()


def play_out(*players):
    def step():
        for table in players:
            seen = table.snapshot()
            if seen.acting:
                table.play(plan_turn("random", seen.state.with_hand(seen.acting, seen.hands[seen.acting]), b""))
        return all(table.snapshot().confirmed for table in players)

    wait_until(step, lambda: f"the end: {[table.snapshot().trouble for table in players]}", every=0.005)
    assert len({table.snapshot().state_hash for table in players}) == 1


def two_players(computer, keep, where="127.0.0.1"):
    opener = keep(tables.open_lobby(computer, LobbyPlan("Test", (Human("Player 1"),), options=SHORT)))
    guest = keep(tables.join(computer, f"{where}:{reach(opener, Phase.LOBBY).port}", [Human("Player 2")]))
    for table in (opener, guest):
        table.set_ready(True)
    for table in (opener, guest):
        reach(table, Phase.PLAYING)
    return opener, guest


def test_a_match_a_rejoin_and_a_rematch_in_one_data_folder(computer, keep):
    opener, guest = two_players(computer, keep, " localhost ")
    hands, port = guest.snapshot().hands, opener.snapshot().port
    assert archive.unfinished_matches(computer.data_dir) == []
    guest.close()
    assert guest.snapshot().phase is Phase.CLOSED and len(archive.unfinished_matches(computer.data_dir)) == 1
    guest = keep(tables.join(computer, f"127.0.0.1:{port}", [Human("Player 2")]))
    assert reach(guest, Phase.PLAYING).hands == hands
    play_out(opener, guest)
    first = guest.snapshot()
    assert archive.load_replay(first.replay).turns == first.turns

    opener.play_again()
    wait_until(lambda: (trouble := guest.snapshot().trouble) and Remedy.FOLLOW in trouble.remedies)
    guest.follow()
    for table in (guest, opener):
        reach(table, Phase.LOBBY)
        table.set_ready(True)
    assert reach(opener, Phase.PLAYING).port == port
    play_out(opener, guest)
    for table in (guest, opener):
        table.close()
    assert len(archive.finished_matches(computer.data_dir)) == 2
    assert not list((computer.data_dir / "matches").iterdir())


def is_hung_up(connection):
    connection.settimeout(30)
    with suppress(ConnectionError):
        while connection.recv(4096):
            pass
    return True


def test_junk_closes_its_own_connection_only(computer, keep):
    opener, guest = two_players(computer, keep)
    address = ("127.0.0.1", opener.snapshot().port)
    with ExitStack() as idle:
        for junk in (
            b"GET / HTTP/1.1\r\n\r\n",
            b"\0\0\4\1",
            b"\0\0\0\1\xc1",
            frame("hello", 1),
            frame("entry", b"", b""),
        ):
            with socket.create_connection(address) as connection:
                connection.sendall(junk)
                assert is_hung_up(connection)
        for _ in range(40):
            idle.enter_context(socket.create_connection(address))
        watcher = keep(tables.join(computer, f"127.0.0.1:{address[1]}", ()))
        play_out(opener, guest, watcher)


def test_a_taken_port_gives_way_to_a_free_one_and_a_closed_port_is_refused(computer, keep):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        taken = squatter.getsockname()[1]
        wishful = Computer(computer.data_dir, taken, "127.0.0.1", discovery=False)
        seen = reach(keep(tables.open_lobby(wishful, LobbyPlan("Test", (Human("Player 1"),)))), Phase.LOBBY)
    assert seen.port not in (0, taken) and "is taken" in seen.chat[0].text
    assert "refused" in reach(keep(tables.join(computer, f"127.0.0.1:{taken}", ())), Phase.CLOSED).trouble.text


def test_failures_show_as_closed_tables(computer, keep):
    blocked = computer.data_dir / "a file"
    blocked.write_text("not a journal")
    plan = LobbyPlan("Test", (Human("Player 1"),))
    for table, words in (
        (tables.open_lobby(Computer(blocked, discovery=False), plan), "data folder"),
        (tables.resume(computer, blocked), "not a Cosmic Conquest journal"),
        (tables.resume(computer, computer.data_dir / "gone"), "cannot be opened"),
        (tables.join(computer, "", ()), "Type the address"),
    ):
        assert words in reach(keep(table), Phase.CLOSED).trouble.text


def hot_seat(computer, keep):
    people = (Human("Player 1"), Human("Player 2"))
    table = keep(tables.open_lobby(computer, LobbyPlan("Test", people, networked=False, options=SHORT)))
    table.set_ready(True)
    return table, reach(table, Phase.PLAYING)


def test_a_double_click_does_not_play_the_next_seat(computer, keep):
    table, seen = hot_seat(computer, keep)
    with table._changed:  # Holds the next snapshot back.
        table.play([Refuel(seen.state.fleet(seen.acting)[0])])
        table.play([], finish=True)
    table.say("done")
    wait_until(lambda: table.snapshot().chat)
    assert len(table.snapshot().turns) == 1 and table.snapshot().acting


def test_an_unexpected_error_is_logged_and_loses_no_match(computer, keep, monkeypatch):
    table, _ = hot_seat(computer, keep)
    with monkeypatch.context() as broken:
        broken.setattr(Member, "do_duty", lambda *_: 1 / 0)
        detail = reach(table, Phase.CLOSED).trouble.detail
    (log,) = (computer.data_dir / "reports").iterdir()
    assert str(log) in detail and "ZeroDivisionError" in log.read_text()
    play_out(keep(tables.resume(computer, archive.unfinished_matches(computer.data_dir)[0].path)))


_SOLO = """
import multiprocessing, pathlib, sys
from net import tables
from net.table import Computer, LobbyPlan
from net.views import Human
from core.options import Options
assert not {"nacl", "asyncio"} & set(sys.modules)
plan = LobbyPlan("Solo", (Human("Player 1"),), networked=False, bots=("hard",), options=Options(clock=1))
table = tables.open_lobby(Computer(pathlib.Path(sys.argv[1]), pace=0), plan)
table.set_ready(True)
seen = None
while not (seen := table.next_snapshot(seen, 1)).confirmed:
    table.play((), finish=True)
assert multiprocessing.active_children()
assert not seen.port and "zeroconf" not in sys.modules and not seen.trouble
"""


def test_solo_loads_no_discovery_and_opens_no_port(tmp_path):
    process = run(sys.executable, "-c", _SOLO, tmp_path)
    assert (process.status, process.stderr) == (0, "")


def test_thinking_happens_elsewhere_and_survives_its_worker():
    worker = think(os.getpid).result(60)
    assert worker != os.getpid() and think(os.getpid).result(60) == worker
    assert isinstance(think(int, "x").exception(60), ValueError)
    assert think(os._exit, 1).exception(60)
    assert think(os.getpid).result(60) not in (worker, os.getpid())


def test_a_busy_worker_dies_with_a_killed_game():
    script = "import os, time; from net.thinking import think; think(os.getpid).result(); think(time.sleep, 600); "
    with Process(sys.executable, "-c", script + "print(flush=True); time.sleep(600)") as game:
        game.wait_for(lambda: game.lines)
        game._popen.kill()
        # The worker shares the game's output, which ends only when both have gone.
        wait_until(lambda: not any(reader.is_alive() for reader in game._readers), "the worker's end")
        assert game.stderr == ""


def test_a_host_name_is_tried_at_all_its_addresses_and_an_unknown_one_is_named(computer, keep, monkeypatch):
    def look_up(name, *_):
        if name != "laptop.local":
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (host, 0)) for host in ("127.0.0.9", "127.0.0.1")]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    two_players(computer, keep, "laptop.local")
    lost = keep(tables.join(computer, "desktop.local", [Human("Player 3")]))
    assert "No computer is called" in reach(lost, Phase.CLOSED).trouble.text
