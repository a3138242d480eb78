"""A message between two peers that no third can read, whoever carries it: libsodium's box, under their roster keys."""

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from net.wire.codec import Malformed
from net.wire.identity import Identity

SEAL_NONCE_SIZE = sodium.crypto_box_NONCEBYTES
_BLOCK = 512  # Sizes are rounded up to this, so that they do not tell a plan from none.


def seal(identity: Identity, their_key: bytes, content: bytes, nonce: bytes) -> bytes:
    """Raises Malformed for a key that is no point of the curve."""
    return nonce + sodium.crypto_box_afternm(sodium.sodium_pad(content, _BLOCK), nonce, _shared(identity, their_key))


def unseal(identity: Identity, their_key: bytes, box: bytes) -> bytes:
    """Either of the two can. Raises Malformed."""
    nonce, sealed = box[:SEAL_NONCE_SIZE], box[SEAL_NONCE_SIZE:]
    try:
        return sodium.sodium_unpad(sodium.crypto_box_open_afternm(sealed, nonce, _shared(identity, their_key)), _BLOCK)
    except CryptoError:
        raise Malformed("the box is not for this peer") from None


def _shared(identity: Identity, their_key: bytes) -> bytes:
    try:
        return sodium.crypto_box_beforenm(sodium.crypto_sign_ed25519_pk_to_curve25519(their_key), identity.box_secret)
    except CryptoError:
        raise Malformed("the key fits no box") from None
