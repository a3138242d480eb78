"""The `hello` and `auth` frames, by which each side proves its key and the password."""

import hmac
from dataclasses import dataclass
from typing import Any, NamedTuple

from net.wire.codec import digest, encode
from net.wire.frames import frame
from net.wire.identity import LOBBY_ID_SIZE, SIGNATURE_SIZE, Identity, is_signed
from net.wire.shapes import as_bytes, as_index, as_list, as_port, expect
from net.wire.versions import LINK_VERSION, RULES_ID

LISTENER, DIALLER = 0, 1


@dataclass
class Credentials:
    identity: Identity
    lobby: bytes
    lock: bytes | None  # Empty: no password. None: the opener changed it, so this peer cannot check it.


class Hello(NamedTuple):
    protocol: int
    rules: bytes
    lobby: bytes
    key: bytes
    nonce: bytes

    @property
    def compatible(self) -> bool:
        return (self.protocol, self.rules) == (LINK_VERSION, RULES_ID)


class Auth(NamedTuple):
    proof: bytes
    port: int
    transcript: bytes

    def knows(self, lock: bytes) -> bool:
        return hmac.compare_digest(self.proof, digest("password", lock, self.transcript))


def own_hello(credentials: Credentials, nonce: bytes) -> Hello:
    return Hello(LINK_VERSION, RULES_ID, credentials.lobby, credentials.identity.key, nonce)


def read_hello(fields: list[Any]) -> Hello:
    protocol, rules, lobby, key, nonce = as_list(fields, 5)
    return Hello(
        as_index(protocol, 1 << 31),
        as_bytes(rules, 32),
        as_bytes(lobby, LOBBY_ID_SIZE),
        as_bytes(key, 32),
        as_bytes(nonce, 32),
    )


def auth_frame(credentials: Credentials, hellos: tuple[Hello, Hello], role: int, port: int) -> bytes:
    """`hellos` has the listener's first."""
    transcript = _transcript(hellos, role)
    proof = digest("password", credentials.lock or b"", transcript)
    return frame("auth", credentials.identity.sign("auth", transcript), proof, port)


def read_auth(fields: list[Any], hellos: tuple[Hello, Hello], role: int) -> Auth:
    signature, proof, port = as_list(fields, 3)
    transcript = _transcript(hellos, role)
    signed = is_signed(hellos[role].key, "auth", transcript, as_bytes(signature, SIGNATURE_SIZE))
    expect(signed, "the handshake's signature is wrong")
    return Auth(as_bytes(proof, 32), as_port(port), transcript)


def _transcript(hellos: tuple[Hello, Hello], role: int) -> bytes:
    return encode([["hello", *hellos[LISTENER]], ["hello", *hellos[DIALLER]], role])
