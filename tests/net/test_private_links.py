"""What someone on the way between two computers can read, change or guess."""

import select
import socket
import threading
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.options import Options
from net import connect
from net.links import guesses, manager
from net.types.requests import Join, LobbyPlan, Play, Say, SetReady
from net.types.session import PeerConfig
from net.types.snapshots import Human, Phase
from net.wire.channel import LARGEST_RECORD, Channel
from net.wire.codec import Malformed
from net.wire.messages import Challenge, Proof
from net.wire.password import Challenger, Prover
from tests.net.simulator import cheat
from tests.net.simulator.machine import Machine
from tests.net.simulator.network import Network
from tests.net.simulator.party import finish, guest, host, match
from tests.support.processes import wait_until


def channels():
    dialler, listener = Channel(b"d" * 32), Channel(b"l" * 32)
    dialler.open(listener.key, dialler=True)
    listener.open(dialler.key, dialler=False)
    return dialler, listener


def read_all(channel, received):
    return b"".join(iter(lambda: channel.decrypt(received), None))


@given(st.lists(st.sampled_from([0, 1, 50, LARGEST_RECORD, 2 * LARGEST_RECORD + 1]), max_size=4), st.integers(9, 9000))
def test_a_channel_survives_any_chopping(sizes, step):
    sender, receiver = channels()
    pieces = [bytes([number]) * size for number, size in enumerate(sizes)]
    stream, received, read = b"".join(map(sender.encrypt, pieces)), bytearray(), b""
    for start in range(0, len(stream), step):
        received += stream[start : start + step]
        read += read_all(receiver, received)
    assert read == b"".join(pieces)


def test_no_changed_bit_and_no_moved_record_is_accepted():
    sender, _ = channels()
    first, second, third = (sender.encrypt(text) for text in (b"one", b"two", b"three"))
    whole = first + second + third
    flipped = (
        whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :] for at in range(len(whole)) for bit in (0, 7)
    )
    for stream in (*flipped, first + third, first + second + second, first + third + second):
        with pytest.raises(Malformed):  # The padding completes a record whose length has grown.
            read_all(channels()[1], bytearray(stream + b"\1" * (LARGEST_RECORD + 20)))
    assert read_all(channels()[1], bytearray(whole)) == b"onetwothree"
    with pytest.raises(Malformed):
        read_all(sender, bytearray(whole))
    with pytest.raises(Malformed):
        Channel(bytes(32)).open(bytes(32), dialler=True)


class Tap:
    """Relays connections to a port on loopback, keeps what passes, and changes one byte when told to."""

    def __init__(self, port):
        self.passed, self.connections, self.tamper = {}, 0, False
        self._target = port
        self._server = socket.create_server(("127.0.0.1", 0))
        self._stopping = False
        self.port = self._server.getsockname()[1]
        self._thread = threading.Thread(target=self._relay)
        self._thread.start()

    def _relay(self):
        others = {}
        while not self._stopping:
            for end in select.select([self._server, *others], [], [], 0.02)[0]:
                if end is self._server:
                    near, far = end.accept()[0], socket.create_connection(("127.0.0.1", self._target))
                    others |= {near: far, far: near}
                    self.connections += 1
                elif end in others and not self._pass_on(end, others[end]):
                    others.pop(others[end]).close()
                    others.pop(end).close()
        for end in (self._server, *others):
            end.close()

    def _pass_on(self, source, target):
        with suppress(ConnectionError):
            data = source.recv(1 << 16)
            if self.tamper and data:
                self.tamper, data = False, data[:-1] + bytes([data[-1] ^ 1])
            self.passed[source] = self.passed.get(source, b"") + data
            target.sendall(data)
            return bool(data)

    def close(self):
        self._stopping = True
        self._thread.join()


def test_on_real_sockets_names_chat_and_moves_are_unreadable_and_tampering_closes_the_link(tmp_path, caplog):
    config = PeerConfig(tmp_path, port=0, interface="127.0.0.1", discovery=False, pace=0)
    plan = LobbyPlan("Friday night", (Human("Annabelle"),), options=Options(clock=2), password="open sesame")
    with ExitStack() as cleanup:
        opener = cleanup.enter_context(closing(connect.open_lobby(config, plan)))
        tap = cleanup.enter_context(closing(Tap(wait_until(lambda: opener.snapshot().port))))
        player = connect.join(config, f"127.0.0.1:{tap.port}", [Human("Bartholomew")], "open sesame")
        cleanup.enter_context(closing(player))
        sessions = (opener, player)
        wait_until(lambda: player.snapshot().phase is Phase.LOBBY)
        tap.tamper = True
        wait_until(lambda: tap.connections == 2 and "changed on the way" in caplog.text)
        wait_until(lambda: len(opener.snapshot().seats) == 2 and not player.snapshot().trouble)
        for session in sessions:
            session.send(SetReady(True))
        wait_until(lambda: all(session.snapshot().phase is Phase.PLAYING for session in sessions))
        player.send(Say("meet me at the pulsar"))
        wait_until(lambda: any(session.snapshot().acting for session in sessions))
        next(session for session in sessions if session.snapshot().acting).send(Play((), finish=True))
        wait_until(lambda: all(session.snapshot().turns for session in sessions))
        wait_until(lambda: any("pulsar" in line.text for line in opener.snapshot().chat))
    captured = b"".join(tap.passed.values())
    journals = b"".join(path.read_bytes() for path in tmp_path.glob("matches/*.journal"))
    secrets = [b"Annabelle", b"Bartholomew", b"Friday night", b"\xa6action", b"shuffle"]
    assert all(secret in journals for secret in secrets) and len(captured) > 4000 and b"hello" in captured
    assert not [secret for secret in (*secrets, b"pulsar", b"sesame") if secret in captured]


def test_a_match_goes_on_after_a_link_was_tampered_with():
    network, (opener, player) = match(2)
    link = cheat.link_between(opener, player)
    cheat.link_between(player, opener).wire.send(b"\0\1" + bytes(18))
    network.run(1)
    assert link.closed
    finish([opener, player])


def test_someone_in_the_middle_who_swaps_a_channel_key_is_refused(monkeypatch, caplog):
    """The listener opens its channel with the key that arrives, but the dialler signs the one that it made."""
    real = manager.own_auth

    def signed_before_the_swap(credentials, hellos, *rest):
        return real(credentials, (hellos[0], replace(hellos[1], channel_key=Channel(bytes(32)).key)), *rest)

    monkeypatch.setattr(manager, "own_auth", signed_before_the_swap)
    assert guest(host(Network()), "Player 2").is_in(Phase.CLOSED) and "signature is wrong" in caplog.text


@pytest.mark.parametrize(
    ("lock", "binding", "passes"), [(b"right", b"a", True), (b"wrong", b"a", False), (b"right", b"b", False)]
)
def test_a_proof_passes_only_with_the_password_and_on_its_own_link(lock, binding, passes):
    listener = Challenger(b"right", b"a", b"l" * 32)
    dialler = Prover(lock, binding, b"d" * 32, listener.challenge)
    confirmation = listener.confirm(dialler.proof)
    assert (confirmation is not None, dialler.accepts(confirmation)) == (passes, passes)
    assert not dialler.accepts(bytes(32))


def test_the_value_that_would_fix_the_password_key_is_refused():
    with pytest.raises(Malformed):
        Challenger(b"right", b"a", b"l" * 32).confirm(Proof(bytes(256), bytes(32)))
    with pytest.raises(Malformed):
        Prover(b"right", b"a", b"d" * 32, Challenge(bytes(256)))


def test_a_listener_that_does_not_know_the_password_cannot_pass_for_one_that_does(monkeypatch, caplog):
    monkeypatch.setattr(Challenger, "confirm", lambda *_: bytes(32))
    player = guest(host(Network(), password="a guess"), "Player 2", password="sesame")
    assert player.is_in(Phase.CLOSED) and "does not know the password" in caplog.text


def test_one_address_gets_a_guess_a_second_and_does_not_hold_up_the_others(monkeypatch):
    monkeypatch.setattr(guesses, "AT_ONCE", 2)
    challenges, real = [], Challenger.confirm
    monkeypatch.setattr(Challenger, "confirm", lambda *parts: challenges.append(1) or real(*parts))
    network = Network()
    opener, guesser = host(network, password="sesame"), Machine(network, "Guesser")
    for _ in range(20):
        guesser.start(Join(opener.address, ()))
        network.run(0.1)
        guesser.crash()
    assert 2 <= len(challenges) <= 4
    assert guest(opener, "Player 2", password="sesame").is_in(Phase.LOBBY)
