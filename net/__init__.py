"""Matches between peers: the protocol, its journal and its sockets. Private to the program."""
