"""How each side of a link proves its key and the password."""

import hmac
from dataclasses import dataclass

from net.wire.codec import digest, encode
from net.wire.identity import Identity, is_signed
from net.wire.messages import Auth, Hello
from net.wire.shapes import expect
from net.wire.versions import LINK_VERSION, RULES_ID

LISTENER, DIALLER = 0, 1


@dataclass
class Credentials:
    identity: Identity
    lobby: bytes
    lock: bytes | None  # Empty: no password. None: the opener changed it, so this peer cannot check it.


def own_hello(credentials: Credentials, nonce: bytes) -> Hello:
    return Hello(LINK_VERSION, RULES_ID, credentials.lobby, credentials.identity.key, nonce)


def is_compatible(hello: Hello) -> bool:
    return (hello.link_version, hello.rules) == (LINK_VERSION, RULES_ID)


def own_auth(credentials: Credentials, hellos: tuple[Hello, Hello], role: int, port: int) -> Auth:
    """`hellos` has the listener's first."""
    transcript = _transcript(hellos, role)
    proof = digest("password", credentials.lock or b"", transcript)
    return Auth(credentials.identity.sign("auth", transcript), proof, port)


def check_signature(auth: Auth, hellos: tuple[Hello, Hello], role: int) -> None:
    signed = is_signed(hellos[role].key, "auth", _transcript(hellos, role), auth.signature)
    expect(signed, "the handshake's signature is wrong")


def knows_password(auth: Auth, hellos: tuple[Hello, Hello], role: int, lock: bytes) -> bool:
    return hmac.compare_digest(auth.password_proof, digest("password", lock, _transcript(hellos, role)))


def _transcript(hellos: tuple[Hello, Hello], role: int) -> bytes:
    return encode([hellos[LISTENER].value, hellos[DIALLER].value, role])
