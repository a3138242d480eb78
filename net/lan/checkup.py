"""The network half of `doctor`: each check tries the real thing, and says what to change."""

import errno
import select
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Literal, NamedTuple

from net.lan.addresses import USUAL_PORT, Adapter, adapters, interface_problem
from net.lan.adverts import PROTOCOL, GameAdvert
from net.lan.diagnosis import Failure, explain, failure_of, firewall_advice
from net.lan.discovery import Discovery

_MDNS_GROUP, _MDNS_PORT = "224.0.0.251", 5353
# The standard question "which kinds of service are there?", which printers, phones and televisions answer too.
_ROLL_CALL = bytes([0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]) + b"\x09_services\x07_dns-sd\x04_udp\x05local\0\0\x0c\0\x01"
_LISTEN_SECONDS = 2.0
_CONNECT_SECONDS = 4.0
_MOST_GAMES_TRIED = 8


class Finding(NamedTuple):
    check: str
    verdict: Literal["ok", "warning", "problem"]
    text: str
    advice: str = ""


def check_network(interface: str | None, port: int | None) -> Iterator[Finding]:
    if problem := interface_problem(interface):
        yield Finding("interfaces", "problem", problem, "Leave out --interface, or give one of its addresses.")
        return
    usable = [adapter for adapter in adapters(interface) if interface or not adapter.is_loopback]
    yield from _check_adapters(usable)
    if sys.platform == "win32" and _has_public_windows_network():
        yield Finding("interfaces", "warning", "Windows treats a network as Public.", firewall_advice())
    yield _check_port(interface, port)
    if usable:
        with closing(Discovery(interface)) as discovery:
            yield _check_multicast(usable[0].address)
            games = discovery.games()[:_MOST_GAMES_TRIED]
        with ThreadPoolExecutor(_MOST_GAMES_TRIED) as pool:
            yield from pool.map(_check_game, games)
        if not games:
            yield Finding("games", "warning", *explain("none found"))


def _check_adapters(usable: Sequence[Adapter]) -> Iterator[Finding]:
    if not usable:
        advice = "Join the others' Wi-Fi or a phone's hotspot; it needs no internet. Solo games work without."
        yield Finding("interfaces", "problem", "This computer is not connected to a network.", advice)
    for adapter in usable:
        label = f"{adapter.address} on {adapter.name}"
        if adapter.is_tunnel:
            advice = "If games cannot be found or joined, turn it off or let it allow the local network."
            yield Finding("interfaces", "warning", f"{label} looks like a VPN.", advice)
        elif adapter.network.is_link_local:
            advice = "That is fine on a direct cable. On Wi-Fi, connect again."
            yield Finding("interfaces", "warning", f"{label} was not given out by a router.", advice)
        else:
            yield Finding("interfaces", "ok", f"{label}{', a virtual adapter' if adapter.is_virtual else ''}.")


def _has_public_windows_network() -> bool:
    command = ["powershell", "-NoProfile", "-Command", "(Get-NetConnectionProfile).NetworkCategory"]
    try:
        return b"Public" in subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=15).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False


def _check_port(interface: str | None, port: int | None) -> Finding:
    try:
        with socket.create_server((interface or "", USUAL_PORT if port is None else port)) as listener:
            return Finding("port", "ok", f"TCP port {listener.getsockname()[1]} is free.")
    except OSError as error:
        state = "in use" if error.errno == errno.EADDRINUSE else "not allowed"
    if port is not None:
        return Finding("port", "problem", f"TCP port {port} is {state}.", "Choose another, or leave out --port.")
    advice = "The game will take a free one. Anyone who joins by address must then type the port too."
    return Finding("port", "warning", f"TCP port {USUAL_PORT} is {state}.", advice)


def _check_multicast(address: str) -> Finding:
    advice = f"{firewall_advice()} Joining by address does not need multicast."
    try:
        speakers = _call_the_roll(address)
    except OSError as error:
        return Finding("multicast", "problem", f"Multicast cannot be used on {address}: {error.strerror}.", advice)
    if others := speakers - {adapter.address for adapter in adapters()}:
        return Finding("multicast", "ok", f"Heard {len(others)} other device{'s' * (len(others) > 1)} on {address}.")
    if address in speakers:
        advice = "Open a lobby on another computer and run this again. If it is still not heard, join by address."
        return Finding("multicast", "warning", f"Multicast works on {address}, but no other device answered.", advice)
    return Finding("multicast", "problem", f"This computer does not hear its own multicast on {address}.", advice)


def _call_the_roll(address: str) -> set[str]:
    """The addresses heard on mDNS, this computer's own included."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        probe.bind(("", _MDNS_PORT))
        adapter = socket.inet_aton(address)
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(_MDNS_GROUP) + adapter)
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, adapter)
        probe.sendto(_ROLL_CALL, (_MDNS_GROUP, _MDNS_PORT))
        speakers = set()
        deadline = time.monotonic() + _LISTEN_SECONDS
        while (left := deadline - time.monotonic()) > 0 and select.select([probe], [], [], left)[0]:
            speakers.add(probe.recvfrom(65535)[1][0])
        return speakers


def _check_game(game: GameAdvert) -> Finding:
    if game.protocol != PROTOCOL:
        return Finding("games", "warning", f'"{game.game}" needs another version.', "Everyone needs the same one.")
    with ThreadPoolExecutor(len(game.addresses)) as pool:
        failures = list(pool.map(_try_connecting, ((address, game.port) for address in game.addresses)))
    if (failure := failures[0]) is None or None in failures:
        return Finding("games", "ok", f'"{game.game}" answers at {game.addresses[failures.index(None)]}:{game.port}.')
    sentence, causes = explain(failure, f"{game.addresses[0]}:{game.port}")
    return Finding("games", "problem", f'"{game.game}" is listed but cannot be joined. {sentence}', causes)


def _try_connecting(address: tuple[str, int]) -> Failure | None:
    try:
        socket.create_connection(address, _CONNECT_SECONDS).close()
    except OSError as error:
        return failure_of(error)
    return None
