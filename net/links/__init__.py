"""Connections between peers, without the sockets."""
