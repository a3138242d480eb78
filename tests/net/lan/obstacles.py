"""Things that real computers have, put on a test host."""

import sys


def add_dead_adapter(host, name, address):
    """An adapter that is up and leads nowhere."""
    host.sh(
        f"ip link add {name} up type veth peer name end-{name}; ip link set end-{name} up;"
        f"ip addr add {address} dev {name}; until ip link show {name} | grep -q 'state UP'; do sleep 0.01; done"
    )


def hold_port(host, port, kind="SOCK_STREAM"):
    """Another program that has the port to itself."""
    listen = "held.listen();" if kind == "SOCK_STREAM" else ""
    code = f"from socket import *; held = socket(type={kind}); held.bind(('', {port})); {listen} print(); input()"
    process = host.spawn(sys.executable, "-uc", code)
    process.wait_for(lambda: process.lines, "the port to be held")
    return process
