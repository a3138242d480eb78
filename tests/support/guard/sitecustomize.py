"""Forbids multicast DNS. Every Python process of a test run loads this where there are no network namespaces."""

import sys


def _forbid_mdns(event, arguments):
    if event == "socket.bind" and arguments[1][1:2] == (5353,):
        raise RuntimeError("Tests may not use zeroconf on the real network: use the `lan` fixture or --no-discovery.")


sys.addaudithook(_forbid_mdns)
