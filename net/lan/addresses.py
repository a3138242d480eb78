"""This computer's network adapters and their addresses."""

import re
import socket
import struct
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

from net.types.reasons import Reason

LOOPBACK = "127.0.0.1"

_TUNNEL_NAME = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|ham\d)|vpn|wireguard|wintun|tailscale|zerotier|hamachi|nordlynx|anyconnect", re.I
)
_VIRTUAL_NAME = re.compile(r"^(docker|br-|veth|virbr|lx[cd]br|cni|podman|bridge1)|vbox|vmnet|vmware|virtual", re.I)
_VIRTUALBOX_NETWORK = IPv4Network("192.168.56.0/24")


@dataclass(frozen=True)
class Adapter:
    """One IPv4 address of a network adapter that is switched on."""

    name: str
    index: int
    address: str
    network: IPv4Network

    def is_neighbour_of(self, address: str) -> bool:
        return IPv4Address(address) in self.network

    @property
    def is_loopback(self) -> bool:
        return self.network.is_loopback

    @property
    def is_tunnel(self) -> bool:
        return bool(_TUNNEL_NAME.search(self.name))

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL_NAME.search(self.name)) or self.network == _VIRTUALBOX_NETWORK


def own_addresses(interface: str | None = None) -> tuple[str, ...]:
    """Where others can reach this computer, likeliest first; loopback only when there is nothing else."""
    return (interface,) if interface else reachable_addresses(adapters())


def interface_problem(interface: str | None) -> Reason | None:
    """Why the game cannot keep to this address, if it cannot."""
    return None if interface is None or adapters(interface) else Reason("no_such_interface", address=interface)


def reachable_addresses(found: Sequence[Adapter]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(adapter.address for adapter in found if not adapter.is_loopback)) or (LOOPBACK,)


def adapters(interface: str | None = None) -> tuple[Adapter, ...]:
    """The adapters that are switched on, likeliest to lead to the party first, or only the one with that address."""
    import ifaddr  # Late: it searches for the C library as it loads.

    try:
        listed = list(ifaddr.get_adapters())
    except OSError:
        return ()
    found = [
        Adapter(adapter.nice_name, adapter.index or 0, ip.ip, IPv4Interface((ip.ip, ip.network_prefix)).network)
        for adapter in listed
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_on(adapter.name, ip.ip)
    ]
    if interface and IPv4Address(interface).is_loopback:  # Linux answers on all of 127/8, but lists one address.
        found = [replace(each, address=interface) for each in found if each.is_loopback and _is_on("lo", interface)]
    if interface:
        return tuple(adapter for adapter in found if adapter.address == interface)[:1]
    routed = _default_route_address()
    return tuple(sorted(found, key=lambda adapter: _unlikeliness(adapter, routed)))


def likeliest_first(theirs: Iterable[str], ours: Sequence[Adapter]) -> tuple[str, ...]:
    """Order another peer's addresses for dialling from here."""
    addresses = list(dict.fromkeys(theirs))
    own = {adapter.address for adapter in ours}
    # Docker and VirtualBox give every computer the same address, which from here leads back to this one.
    foreign = [address for address in addresses if address not in own]

    def distance(address: str) -> int:
        return next((rank for rank, adapter in enumerate(ours) if adapter.is_neighbour_of(address)), len(ours))

    return tuple(sorted(foreign or addresses, key=distance))


def _unlikeliness(adapter: Adapter, routed: str | None) -> tuple[bool, ...]:
    return (
        adapter.is_loopback,
        adapter.is_tunnel,
        adapter.is_virtual and adapter.address != routed,
        adapter.network.is_link_local,
        adapter.address != routed,
        not adapter.network.is_private,
    )


def _default_route_address() -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # Only asks the routing table: nothing is sent.
            return str(probe.getsockname()[0])
    except OSError:
        return None


def _is_on(name: str, address: str) -> bool:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))  # Windows lists the addresses of unplugged adapters, but will not bind them.
            if sys.platform == "linux":
                import fcntl

                get_flags, running = 0x8913, 0x40
                reply = fcntl.ioctl(probe, get_flags, struct.pack("16s24x", name.encode()))
                return bool(struct.unpack_from("H", reply, 16)[0] & running)
            return True
    except OSError:
        return False
