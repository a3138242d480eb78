"""An encrypted byte stream between two computers: libsodium's key exchange, then its secretstream each way.

It hides and protects the bytes, but does not say who is at the other end. For that, sign both keys (see handshake.py).
"""

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from net.wire.codec import Malformed
from net.wire.shapes import expect

LARGEST_RECORD = 16 << 10
_LENGTH_SIZE = 2
_HEADER_SIZE = sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES
_OVERHEAD = sodium.crypto_secretstream_xchacha20poly1305_ABYTES


class Channel:
    """Each end sends its `key`, and calls `open` with the other's. Use a channel for one connection only."""

    def __init__(self, random: bytes) -> None:
        self.key, self._secret = sodium.crypto_kx_seed_keypair(random)
        self.is_open = False
        self._outgoing = sodium.crypto_secretstream_xchacha20poly1305_state()
        self._incoming = sodium.crypto_secretstream_xchacha20poly1305_state()
        self._unsent_header = b""
        self._incoming_key: bytes | None = None  # Kept until the other side's header has arrived.

    def open(self, their_key: bytes, *, dialler: bool) -> None:
        """Raises Malformed."""
        agree = sodium.crypto_kx_client_session_keys if dialler else sodium.crypto_kx_server_session_keys
        try:
            self._incoming_key, outgoing_key = agree(self.key, self._secret, their_key)
        except CryptoError:
            raise Malformed("the channel's key is not usable") from None
        self._unsent_header = sodium.crypto_secretstream_xchacha20poly1305_init_push(self._outgoing, outgoing_key)
        self._secret, self.is_open = b"", True

    def encrypt(self, data: bytes) -> bytes:
        """What to send for these bytes. All of it must be sent, in the order of the calls."""
        assert self.is_open
        parts, self._unsent_header = [self._unsent_header], b""
        for start in range(0, len(data), LARGEST_RECORD):
            piece = data[start : start + LARGEST_RECORD]
            parts.append(len(piece).to_bytes(_LENGTH_SIZE, "big"))
            parts.append(sodium.crypto_secretstream_xchacha20poly1305_push(self._outgoing, piece))
        return b"".join(parts)

    def decrypt(self, received: bytearray) -> bytes | None:
        """Remove and open the first record, if all of it has arrived. Raises Malformed, after which hang up."""
        assert self.is_open
        if self._incoming_key is not None:
            if len(received) < _HEADER_SIZE:
                return None
            header = bytes(received[:_HEADER_SIZE])
            sodium.crypto_secretstream_xchacha20poly1305_init_pull(self._incoming, header, self._incoming_key)
            self._incoming_key = None
            del received[:_HEADER_SIZE]
        if len(received) < _LENGTH_SIZE:
            return None
        length = int.from_bytes(received[:_LENGTH_SIZE], "big")
        expect(0 < length <= LARGEST_RECORD, "a record is empty or too large")
        end = _LENGTH_SIZE + length + _OVERHEAD
        if len(received) < end:
            return None
        record = bytes(received[_LENGTH_SIZE:end])
        del received[:end]
        try:
            return sodium.crypto_secretstream_xchacha20poly1305_pull(self._incoming, record)[0]
        except CryptoError:
            raise Malformed("a record was changed on the way") from None
