"""From End turn until all other peers show it, over a bare relay that signs, syncs, sends, verifies and syncs.

Both run as processes on loopback, take turns in the same run, and are timed by the system's monotonic clock.
"""

import multiprocessing
import os
import random
import socket
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from nacl.signing import SigningKey

from core.bots.levels import plan_turn
from core.options import Options
from net import connect
from net.types.requests import LobbyPlan, Play, SetReady
from net.types.session import PeerConfig
from net.types.snapshots import Human, Phase

_TURNS = 300
_ENTRY_SIZE = 256
_REST = 0.02


def _await(session, condition):
    seen = session.snapshot()
    while not condition(seen):
        assert seen.phase is not Phase.CLOSED, seen.trouble
        seen = session.next_snapshot(seen, 1)
    return seen


def _real_peer(number, folder, pipe, peers, options):
    computer, people = PeerConfig(folder / str(number), 0, "127.0.0.1", discovery=False), (Human(f"Player {number}"),)
    if number:
        session = connect.join(computer, f"127.0.0.1:{pipe.recv()}", people)
    else:
        session = connect.open_lobby(computer, LobbyPlan("Bench", people, options=options, least_seats=peers))
        pipe.send(_await(session, lambda seen: seen.port).port)
    with closing(session):
        _await(session, lambda seen: len(seen.seats) == peers)
        session.send(SetReady(True))
        _await(session, lambda seen: seen.phase is not Phase.LOBBY)
        began = time.monotonic()
        _await(session, lambda seen: seen.phase is Phase.PLAYING)
        pipe.send(time.monotonic() - began)
        while (turn := pipe.recv()) is not None:
            seen, began = session.snapshot(), None
            if len(seen.turns) == turn and seen.acting:
                plan = plan_turn("random", seen.state.with_hand(seen.acting, seen.hands[seen.acting]), b"")
                time.sleep(_REST / 4)  # Until the others are waiting.
                began = time.monotonic()
                session.send(Play(plan))
            _await(session, lambda seen, turn=turn: len(seen.turns) > turn)
            pipe.send((began, time.monotonic()))


def _bare_peer(number, folder, pipe, wires):
    key, peers = SigningKey(bytes(32)), len(wires) + 1
    with (folder / f"bare-{number}").open("wb", buffering=0) as journal:
        while (turn := pipe.recv()) is not None:
            began = None
            if turn % peers == number:
                time.sleep(_REST / 4)
                began = time.monotonic()
                entry = bytes(key.sign(random.randbytes(_ENTRY_SIZE - 64)))
            else:
                entry = wires[turn % peers].recv(_ENTRY_SIZE, socket.MSG_WAITALL)
                key.verify_key.verify(entry)
            journal.write(entry)
            os.fsync(journal.fileno())
            for wire in wires.values() if began else ():
                wire.sendall(entry)
            pipe.send((began, time.monotonic()))


def _mesh(peers):
    wires = [{} for _ in range(peers)]
    with socket.create_server(("127.0.0.1", 0)) as server:
        for one in range(peers):
            for other in range(one):
                wires[one][other] = socket.create_connection(server.getsockname())
                wires[other][one] = server.accept()[0]
                for wire in (wires[one][other], wires[other][one]):
                    wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return wires


def _start(target, folder, extras):
    pipes, context = [], multiprocessing.get_context("spawn")
    for number, extra in enumerate(extras):
        ours, theirs = context.Pipe()
        context.Process(target=target, args=(number, folder, theirs, *extra), daemon=True).start()
        theirs.close()
        pipes.append(ours)
    return pipes


def _time_turn(pipes, turn):
    time.sleep(_REST)
    for pipe in pipes:
        pipe.send(turn)
    times = [pipe.recv() for pipe in pipes]
    return max(ended for began, ended in times if not began) - next(began for began, _ in times if began)


def _figures(name, peers, options):
    with tempfile.TemporaryDirectory() as folder:
        real = _start(_real_peer, Path(folder), [(peers, options)] * peers)
        bare = _start(_bare_peer, Path(folder), [(wires,) for wires in _mesh(peers)])
        port = real[0].recv()
        for pipe in real[1:]:
            pipe.send(port)
        deal = max(pipe.recv() for pipe in real)
        times = [(_time_turn(real, turn), _time_turn(bare, turn)) for turn in range(_TURNS)]
        for pipe in (*real, *bare):
            pipe.send(None)
        for child in multiprocessing.active_children():
            child.join()
    ours, floor = (statistics.quantiles(series, n=20)[-1] for series in zip(*times, strict=True))
    figures = {"vs_floor": ours / floor, "p95_ms": ours * 1000, "floor_p95_ms": floor * 1000, "deal_wall_s": deal}
    return {f"{name}_{key}": figure for key, figure in figures.items()}


def measure():
    six = Options(clock=0, deck="double", teams=2)
    return _figures("turn", 4, Options(clock=0)) | _figures("turn_of_six", 6, six)
