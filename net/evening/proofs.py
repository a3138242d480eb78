"""Showing on a link that one also holds another key."""

from net.wire.identity import SIGNATURE_SIZE, Identity, is_signed

_KEY_SIZE = 32


def prove(identity: Identity, link_key: bytes) -> bytes:
    """Of no use to whoever sees it, since they lack the link key."""
    return identity.key + identity.sign("link", link_key)


def proved_key(proof: bytes, link_key: bytes) -> bytes | None:
    key, signature = proof[:_KEY_SIZE], proof[_KEY_SIZE:]
    return key if len(signature) == SIGNATURE_SIZE and is_signed(key, "link", link_key, signature) else None
