"""Links two computers' rooms through a table's port, where they cannot find each other.

A friend at home can reach only that port, and the room's own has no password, so it must stay closed.
So a seated player calls the table again and knocks, and each end passes the connection on to its room.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from net.runtime.sockets import connect
from net.types.addresses import Address
from net.types.session import PeerConfig
from net.wire.codec import Malformed
from net.wire.handshake import knock_on
from net.wire.identity import Identity
from net.wire.messages import LARGEST_GREETING, Hello, take_message

_ANSWER_TIME = 5.0


class Door(NamedTuple):
    """Another player's port and key, and who this computer is at their table."""

    address: Address
    key: bytes
    identity: Identity


class Room(Protocol):
    """Any thread may call these."""

    def knock_at(self, door: Door) -> None:
        """Unless it is linked there already."""

    def take_in(self, connection: socket.socket) -> None: ...


# This program's rooms. One and its sessions are started apart, and share only their configuration.
rooms: WeakValueDictionary[PeerConfig, Room] = WeakValueDictionary()


def pass_to_room(config: PeerConfig, detach: Callable[[], socket.socket]) -> None:
    if room := rooms.get(config):
        with suppress(OSError):
            room.take_in(detach())


async def knock(door: Door, interface: str | None) -> socket.socket:
    """The other side's room speaks next. Raises OSError."""
    loop, caller = asyncio.get_running_loop(), await connect(door.address, interface)
    try:
        async with asyncio.timeout(_ANSWER_TIME):
            await loop.sock_sendall(caller, knock_on(await _hello_of(door.key, caller), door.identity).frame)
    except BaseException:
        caller.close()
        raise
    return caller


async def _hello_of(key: bytes, caller: socket.socket) -> Hello:
    heard = bytearray()
    with suppress(Malformed):
        while data := await asyncio.get_running_loop().sock_recv(caller, LARGEST_GREETING):
            heard += data
            if first := take_message(heard, LARGEST_GREETING):
                if isinstance(first, Hello) and first.key == key:
                    return first
                break
    raise ConnectionAbortedError
