"""The fuzzer's target for the channel, and for the handshake that runs inside it."""

from functools import cache

from net.links.manager import LinkManager
from net.links.state import PeerState
from net.wire.channel import Channel
from net.wire.codec import encode
from net.wire.handshake import DIALLER, Credentials, own_auth, own_hello
from net.wire.identity import Identity
from net.wire.messages import take_message

_LOCK = bytes(32)
_OURS, _THEIRS = (Identity(bytes([number]) * 32) for number in (1, 2))
_ADDRESS = ("10.0.0.1", 1)
_SEPARATOR = b"<frame>"


class _Surroundings(PeerState):
    """The state, the outside and the wire of one link manager."""

    host = _ADDRESS[0]

    def __init__(self):
        self.sent = bytearray()

    def now(self):
        return 0.0

    def random(self, size):
        return b"r" * size

    def accepts_connections(self):
        return True

    def accepts_listener(self, hello, address):
        return True

    def send(self, data):
        self.sent += data

    def set_reading(self, reading): ...

    def close(self, *, gently): ...


def handshake(data):
    """The first byte picks our role, whether we sign, and whether the rest is sent raw, as bytes or as frames."""
    if not data:
        return
    (form, signs), role, data = divmod(data[0] // 2 % 6, 2), data[0] % 2, data[1:]
    around, channel, ours = _Surroundings(), Channel(bytes(32)), Credentials(_OURS, bytes(16), _LOCK)
    links = LinkManager(around, lambda: around)
    links.credentials = Credentials(_THEIRS, ours.lobby, _LOCK)
    links.connected(around, None if role == DIALLER else _ADDRESS)
    links.received(around, (hello := own_hello(ours, channel.key)).frame)
    theirs = take_message(around.sent, 1 << 10)
    channel.open(theirs.channel_key, dialler=role == DIALLER)
    auth = own_auth(ours, (theirs, hello) if role == DIALLER else (hello, theirs), role, 1).frame if signs else b""
    if form == 2:
        data = b"".join(len(part).to_bytes(4, "big") + part for part in data.split(_SEPARATOR))
    before, after = (auth, b"") if role == DIALLER else (b"", auth)
    links.received(around, channel.encrypt(before) + (channel.encrypt(data) if form else data) + channel.encrypt(after))
    # We never prove the password.
    assert not links.by_key


@cache
def examples():
    number = b"\1" * 256
    frames = (["proof", number, bytes(32)], ["challenge", number], ["auth", bytes(64), None, 1], ["bye", "full"])
    bodies = [*map(encode, frames), _SEPARATOR.join(map(encode, frames[:2]))]
    framed = [bytes([mode]) + body for mode in range(8, 12) for body in bodies]
    return [*framed, *(bytes([mode]) + b"\0\0\0\1\x90" + bytes(20) for mode in range(8))]
