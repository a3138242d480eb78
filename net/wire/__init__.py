"""Bytes on the wire: encoding, frames, keys and the handshake."""
