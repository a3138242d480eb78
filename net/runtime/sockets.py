"""TCP under asyncio."""

import asyncio
import socket
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import IPv4Address
from typing import cast

from net.links.manager import LinkManager
from net.types.addresses import Address

LINGER = 1.0
_MOST_LINGERING = 32
_DIAL_TIME = 6.0

Deliver = Callable[[Callable[[LinkManager], bool | None]], None]


class Socket(asyncio.Protocol):
    """A Wire."""

    host = ""
    _transport: asyncio.Transport

    def __init__(self, deliver: Deliver, dialled: Address | None, lingering: set["Socket"]) -> None:
        self._deliver = deliver
        self._dialled = dialled
        self._lingering = lingering
        self._closed = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.host = (transport.get_extra_info("peername") or ("0.0.0.0",))[0]
        self._deliver(lambda links: links.connected(self, self._dialled))

    def data_received(self, data: bytes) -> None:
        if not self._closed:
            self._deliver(lambda links: links.received(self, data))

    def connection_lost(self, error: Exception | None) -> None:
        self._lingering.discard(self)
        if not self._closed:
            self._closed = True
            self._deliver(lambda links: links.lost(self))

    def send(self, data: bytes) -> None:
        if not self._closed and not self._transport.is_closing():
            self._transport.write(data)

    def queued(self) -> int:
        return self._transport.get_write_buffer_size()

    def set_reading(self, reading: bool) -> None:
        if reading:
            self._transport.resume_reading()
        else:
            self._transport.pause_reading()

    def duplicate(self) -> socket.socket:
        """The same connection, which outlives an abrupt `close`. Raises OSError."""
        return cast(socket.socket, self._transport.get_extra_info("socket").dup())

    def close(self, *, gently: bool) -> None:
        """Closing with bytes unread would reset the connection, and the other side could lose our last words."""
        if self._closed:
            return
        self._closed = True
        if not gently or self._transport.is_closing() or len(self._lingering) >= _MOST_LINGERING:
            self._transport.abort()
            return
        self._lingering.add(self)
        self._transport.resume_reading()
        with suppress(OSError):
            self._transport.write_eof()
        asyncio.get_running_loop().call_later(LINGER, self._transport.abort)


def listening_socket(interface: str | None, ports: Iterable[int]) -> socket.socket:
    """On the first of the ports that can be had, or else on any."""
    for port in ports:
        with suppress(OSError):
            return _listen(interface, port)
    return _listen(interface, 0)


async def connect(address: Address, interface: str | None) -> socket.socket:
    """Tries all of a name's addresses at once. Raises OSError."""
    async with asyncio.timeout(_DIAL_TIME):
        hosts = await _resolve(address[0])
        attempts = [asyncio.ensure_future(_connect(host, address[1], interface)) for host in hosts]
        failure: OSError = socket.gaierror()
        try:
            for attempt in asyncio.as_completed(attempts):
                try:
                    return await attempt
                except OSError as error:
                    failure = failure if isinstance(failure, ConnectionRefusedError) else error
            raise failure
        finally:
            for task in attempts:
                task.cancel()


def _new_socket() -> socket.socket:
    # asyncio turns Nagle's delay off only where the protocol is spelled out.
    created = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    created.setblocking(False)
    return created


def _listen(interface: str | None, port: int) -> socket.socket:
    listener = _new_socket()
    try:
        if sys.platform == "win32":  # There, SO_REUSEADDR would let two games share one port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((interface or "", port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


async def _connect(host: str, port: int, interface: str | None) -> socket.socket:
    caller = _new_socket()
    try:
        if interface:
            caller.bind((interface, 0))
        await asyncio.get_running_loop().sock_connect(caller, (host, port))
    except BaseException:
        caller.close()
        raise
    return caller


async def _resolve(name: str) -> list[str]:
    with suppress(ValueError):
        return [str(IPv4Address(name))]
    if name.lower() == "localhost":  # A minimal system may have no hosts file to say so.
        return ["127.0.0.1"]
    found: Future[list[str]] = Future()
    found.set_running_or_notify_cancel()

    def look_up() -> None:
        try:
            answers = socket.getaddrinfo(name, None, socket.AF_INET, socket.SOCK_STREAM)
            found.set_result(list(dict.fromkeys(str(answer[4][0]) for answer in answers)))
        except (OSError, UnicodeError):
            found.set_result([])

    # Not the loop's executor, for which the program would wait on exit.
    threading.Thread(target=look_up, daemon=True).start()
    with suppress(TimeoutError):
        return await asyncio.wait_for(asyncio.wrap_future(found), _DIAL_TIME - 1)
    return []
