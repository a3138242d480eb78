"""A peer's secret for one lobby, the key that names it, and the lobby's password."""

import unicodedata
from collections.abc import Callable

from nacl.bindings import crypto_sign, crypto_sign_ed25519_sk_to_curve25519, crypto_sign_open, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError
from nacl.pwhash import argon2id

from net.wire.codec import digest

SIGNATURE_SIZE = 64
LOBBY_ID_SIZE = 16
# A rematch keeps the first bytes of the lobby id, and counts up in the next one. The kept bytes salt the password,
# so that it carries over without being stored.
SERIES_SIZE = 8
_PASSWORD_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # Without l, 1, o and 0, which look alike.


class Identity:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.key, self._signing_key = crypto_sign_seed_keypair(digest("sign", secret))

    @property
    def box_secret(self) -> bytes:
        return crypto_sign_ed25519_sk_to_curve25519(self._signing_key)

    def sign(self, purpose: str, body: bytes) -> bytes:
        return crypto_sign(_labelled(purpose, body), self._signing_key)[:SIGNATURE_SIZE]


def is_signed(key: bytes, purpose: str, body: bytes, signature: bytes) -> bool:
    try:
        crypto_sign_open(signature + _labelled(purpose, body), key)
    except BadSignatureError:
        return False
    return True


def first_lobby(random: bytes) -> bytes:
    return random[:SERIES_SIZE] + b"\0" + random[SERIES_SIZE + 1 : LOBBY_ID_SIZE]


def may_keep_identity(later: bytes, lobby: bytes) -> bool:
    """Not if the count has wrapped: an earlier genesis could then be offered again, and would be dealt as before."""
    return later[SERIES_SIZE] > lobby[SERIES_SIZE]


def next_lobby_id(lobby: bytes, random: bytes) -> bytes:
    return (lobby[:SERIES_SIZE] + bytes([(lobby[SERIES_SIZE] + 1) % 256]) + random)[:LOBBY_ID_SIZE]


def follows(later: bytes, lobby: bytes) -> bool:
    """Whether `later` is the id of a rematch or continuation of `lobby`."""
    return later[:SERIES_SIZE] == lobby[:SERIES_SIZE] and 0 < (later[SERIES_SIZE] - lobby[SERIES_SIZE]) % 256 < 128


def is_as_late(other: bytes, lobby: bytes) -> bool:
    """Whether `other` is of the same table, and no match that came before `lobby` can have had that id."""
    return other[:SERIES_SIZE] == lobby[:SERIES_SIZE] and other[SERIES_SIZE] >= lobby[SERIES_SIZE]


def made_up_password(random: Callable[[int], bytes]) -> str:
    """Forty bits, and still quick to read out and type."""
    return "".join(_PASSWORD_LETTERS[byte % len(_PASSWORD_LETTERS)] for byte in random(8))


def lock_from(password: str, lobby: bytes) -> bytes:
    """What peers prove that they know. Empty without a password."""
    if not password:
        return b""
    typed = unicodedata.normalize("NFC", password).encode(errors="replace")
    salt = digest("salt", lobby[:SERIES_SIZE], size=argon2id.SALTBYTES)
    return argon2id.kdf(32, typed, salt, opslimit=2, memlimit=64 << 20)


def _labelled(purpose: str, body: bytes) -> bytes:
    return f"cq1/{purpose}".encode() + body
