"""How each side of a link proves its key: it signs both hellos, which hold the keys of the channel."""

from dataclasses import dataclass

from net.wire.codec import digest, encode
from net.wire.identity import Identity, is_signed
from net.wire.messages import Auth, Hello, Knock
from net.wire.shapes import expect
from net.wire.versions import LINK_VERSION, RULES_ID

LISTENER, DIALLER = 0, 1


@dataclass
class Credentials:
    identity: Identity
    lobby: bytes
    lock: bytes | None  # Empty: no password. None: there is one, which this peer has not been given.

    @property
    def is_locked(self) -> bool:
        return self.lock != b""


def own_hello(credentials: Credentials, channel_key: bytes) -> Hello:
    return Hello(LINK_VERSION, RULES_ID, credentials.lobby, credentials.identity.key, channel_key)


def is_compatible(hello: Hello) -> bool:
    return (hello.link_version, hello.rules) == (LINK_VERSION, RULES_ID)


def own_auth(
    credentials: Credentials, hellos: tuple[Hello, Hello], role: int, port: int, password_proof: bytes | None = None
) -> Auth:
    """`hellos` has the listener's first."""
    return Auth(credentials.identity.sign("auth", _transcript(hellos, role)), password_proof, port)


def check_signature(auth: Auth, hellos: tuple[Hello, Hello], role: int) -> None:
    signed = is_signed(hellos[role].key, "auth", _transcript(hellos, role), auth.signature)
    expect(signed, "the handshake's signature is wrong")


def knock_on(hello: Hello, identity: Identity) -> Knock:
    return Knock(identity.key, identity.sign("knock", hello.frame))


def check_knock(knock: Knock, hello: Hello) -> None:
    expect(is_signed(knock.key, "knock", hello.frame, knock.signature), "the knock's signature is wrong")


def binding_of(hellos: tuple[Hello, Hello]) -> bytes:
    """The same at both ends only if nobody sits between them."""
    return digest("link", hellos[LISTENER].value, hellos[DIALLER].value)


def _transcript(hellos: tuple[Hello, Hello], role: int) -> bytes:
    return encode([hellos[LISTENER].value, hellos[DIALLER].value, role])
