"""The real clock, sockets and thread around the state machines."""
