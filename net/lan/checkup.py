"""The network half of `doctor`: each check tries the real thing."""

import errno
import select
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from ipaddress import IPv6Address

from net.lan.addresses import Adapter, adapters
from net.lan.diagnosis import Failure, failure_of
from net.lan.discovery import Discovery
from net.types.addresses import USUAL_PORT
from net.types.adverts import GameAdvert
from net.types.checkup import Finding
from net.types.web import USUAL_WEB_PORT
from net.wire.versions import LINK_VERSION

_MDNS_GROUP, _MDNS_PORT = "224.0.0.251", 5353
# The standard question "which kinds of service are there?", which printers, phones and televisions answer too.
_ROLL_CALL = bytes([0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]) + b"\x09_services\x07_dns-sd\x04_udp\x05local\0\0\x0c\0\x01"
_LISTEN_SECONDS = 2.0
_CONNECT_SECONDS = 4.0
_MOST_GAMES_TRIED = 8


def check_network(interface: str | None, port: int | None) -> Iterator[Finding]:
    if interface and not adapters(interface):
        yield Finding("interfaces", "problem", "no such interface", address=interface)
        return
    usable = [adapter for adapter in adapters(interface) if interface or not adapter.is_loopback]
    yield from _check_adapters(usable)
    if sys.platform == "win32" and _has_public_windows_network():
        yield Finding("interfaces", "warning", "public network")
    yield _check_port(interface, port)
    yield _check_phones_port(interface)
    if usable:
        with closing(Discovery(interface)) as discovery:
            if not usable[0].is_tunnel:  # Most carry no multicast, and an invite needs none.
                yield _check_multicast(usable[0].address)
            games = discovery.games()[:_MOST_GAMES_TRIED]
        with ThreadPoolExecutor(_MOST_GAMES_TRIED) as pool:
            yield from pool.map(_check_game, games)
        if not games:
            yield Finding("games", "warning", "no games")


def _check_adapters(usable: Sequence[Adapter]) -> Iterator[Finding]:
    # An adapter that gets no IPv4 address from a router gives itself a link-local one, on Windows and macOS.
    with_ipv4 = [adapter for adapter in usable if not adapter.network.is_link_local]
    connected = any(not (adapter.is_tunnel or adapter.is_virtual) for adapter in with_ipv4)
    ipv6_only = [] if connected else sorted(_adapters_with_ipv6() - {adapter.name for adapter in with_ipv4})
    for name in ipv6_only:
        yield Finding("interfaces", "warning" if usable else "problem", "ipv6 only", adapter=name)
    if not usable and not ipv6_only:
        yield Finding("interfaces", "problem", "offline")
    for adapter in usable:
        which = {"address": adapter.address, "adapter": adapter.name}
        if adapter.is_tunnel:
            yield Finding("interfaces", "ok", "vpn", **which)
        elif adapter.network.is_link_local:
            yield Finding("interfaces", "warning", "no router", **which)
        else:
            yield Finding("interfaces", "ok", "virtual adapter" if adapter.is_virtual else "adapter", **which)


def _adapters_with_ipv6() -> set[str]:
    """Link-local addresses do not count: every adapter has one, on a network or not."""
    import ifaddr  # Late: it searches for the C library as it loads.

    return {
        adapter.nice_name
        for adapter in ifaddr.get_adapters()
        if any(
            not (address.is_link_local or address.is_loopback)
            for address in (IPv6Address(ip.ip[0]) for ip in adapter.ips if ip.is_IPv6)
        )
    }


def _has_public_windows_network() -> bool:
    command = ["powershell", "-NoProfile", "-Command", "(Get-NetConnectionProfile).NetworkCategory"]
    hidden = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    try:
        reply = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=15, creationflags=hidden)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return b"Public" in reply.stdout


def _check_port(interface: str | None, port: int | None) -> Finding:
    try:
        return Finding("port", "ok", "port free", port=_try_port(interface, USUAL_PORT if port is None else port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
    if port is None:
        return Finding("port", "warning", "usual port in use" if in_use else "usual port forbidden", port=USUAL_PORT)
    return Finding("port", "problem", "chosen port in use" if in_use else "chosen port forbidden", port=port)


def _check_phones_port(interface: str | None) -> Finding:
    try:
        return Finding("phones", "ok", "phones' port free", port=_try_port(interface, USUAL_WEB_PORT))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
    code = "phones' port in use" if in_use else "phones' port forbidden"
    return Finding("phones", "warning", code, port=USUAL_WEB_PORT)


def _try_port(interface: str | None, port: int) -> int:
    """The port that it could listen at. Raises OSError."""
    with socket.create_server((interface or "", port)) as listener:
        return int(listener.getsockname()[1])


def _check_multicast(address: str) -> Finding:
    try:
        speakers = _call_the_roll(address)
    except OSError as error:
        return Finding("multicast", "problem", "multicast fails", address=address, error=error.strerror)
    if others := speakers - {adapter.address for adapter in adapters()}:
        return Finding("multicast", "ok", "devices heard", count=len(others), address=address)
    if address in speakers:
        return Finding("multicast", "warning", "multicast alone", address=address)
    return Finding("multicast", "problem", "multicast unheard", address=address)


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
    if game.protocol != LINK_VERSION:
        return Finding("games", "warning", "other version", game=game.title)
    with ThreadPoolExecutor(len(game.addresses)) as pool:
        failures = list(pool.map(_try_connecting, ((address, game.port) for address in game.addresses)))
    if (failure := failures[0]) is None or None in failures:
        address = f"{game.addresses[failures.index(None)]}:{game.port}"
        return Finding("games", "ok", "game answers", game=game.title, address=address)
    address = f"{game.addresses[0]}:{game.port}"
    return Finding("games", "problem", "cannot join", game=game.title, address=address, failure=failure)


def _try_connecting(address: tuple[str, int]) -> Failure | None:
    try:
        socket.create_connection(address, _CONNECT_SECONDS).close()
    except OSError as error:
        return failure_of(error)
    return None
