"""Bytes on the wire: encoding, messages, versions, keys and the handshake."""
