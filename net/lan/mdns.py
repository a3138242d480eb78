"""zeroconf on a fixed set of addresses. Every call belongs on its event loop."""

import asyncio
import os
import secrets
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from zeroconf import DNSOutgoing, DNSQuestion, DNSText, IPVersion, RecordUpdate, RecordUpdateListener, Zeroconf
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from net.lan.addresses import Adapter
from net.lan.adverts import decode_advert, encode_advert
from net.types.adverts import GameAdvert

_RECORD_SECONDS = 10
_FIRST_DIRECT_QUESTIONS, _BETWEEN_THEM = 10, 0.2
_QUERY_FLAGS, _TYPE_PTR, _CLASS_IN = 0, 12, 1

OnAdvert = Callable[[str, GameAdvert | None, int], None]


class Mdns:
    """Speaks as `peer`, and reports what other peers of that kind of service advertise or withdraw.

    An ordinary question is answered by multicast, at most once a second, which is too seldom on Wi-Fi that loses
    packets. A direct one comes from a port of its own, and is answered at once and to that port (RFC 6762, 6.7).
    """

    def __init__(
        self, addresses: Sequence[str], only: Adapter | None, kind: str, peer: str, on_advert: OnAdvert
    ) -> None:
        self._kind = kind
        self._peer = peer
        self._only = only
        self._service: AsyncServiceInfo | None = None
        self._announcing: asyncio.Future[None] | None = None
        self._zeroconf = AsyncZeroconf(interfaces=list(addresses), ip_version=IPVersion.V4Only)
        self._direct = AsyncZeroconf(interfaces=list(addresses), ip_version=IPVersion.V4Only, unicast=True)
        listener = _RecordListener(kind, peer, on_advert, self._zeroconf.zeroconf)
        for each in (self._zeroconf, self._direct):
            each.zeroconf.async_add_listener(listener, None)
        self._first_questions = asyncio.ensure_future(self._ask_often())

    async def ask(self) -> None:
        """Have every live peer answer. A ServiceBrowser would tell the known ones to keep quiet."""
        await self._send_question(self._zeroconf, DNSOutgoing(_QUERY_FLAGS))
        await self._ask_directly()

    async def publish(self, advert: GameAdvert | None, revision: int) -> None:
        if self._announcing:
            self._announcing.cancel()
        previous, self._service = self._service, self._describe(advert, revision) if advert else None
        if self._service and previous:
            sending = await self._zeroconf.async_update_service(self._service)
        elif self._service:
            # The name is random, so the second that probing for a namesake takes can be saved.
            sending = await self._zeroconf.async_register_service(self._service, cooperating_responders=True)
        elif previous:
            sending = await self._zeroconf.async_unregister_service(previous)
        else:
            return
        self._announcing = asyncio.ensure_future(sending)

    async def close(self) -> None:
        """Say goodbye, and free the sockets."""
        self._first_questions.cancel()
        await asyncio.gather(self._first_questions, self._direct.async_close(), return_exceptions=True)
        if self._announcing and self._service:
            self._announcing.cancel()
        elif self._announcing:
            await asyncio.wait([self._announcing])
        await self._zeroconf.async_close()

    async def _keep_to(self, adapter: Adapter) -> None:
        """Linux would pass on questions from any network on which another program listens, and we would answer."""
        await self._zeroconf.zeroconf.async_wait_for_start()
        if sys.platform == "linux":
            with suppress(OSError):  # The adapter may be gone. Before Linux 5.7, only root may do this.
                device = os.fsencode(socket.if_indextoname(adapter.index))
                for reader in self._zeroconf.zeroconf.engine.readers:
                    reader.sock.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, device)

    async def _ask_often(self) -> None:
        if self._only:
            await self._keep_to(self._only)
        for _ in range(_FIRST_DIRECT_QUESTIONS):
            await asyncio.sleep(_BETWEEN_THEM)
            await self._ask_directly()

    async def _ask_directly(self) -> None:
        question_id = secrets.randbits(16)  # A responder skips a packet that anyone sent it in the last second.
        await self._send_question(self._direct, DNSOutgoing(_QUERY_FLAGS, False, question_id))

    async def _send_question(self, sender: AsyncZeroconf, query: DNSOutgoing) -> None:
        await sender.zeroconf.async_wait_for_start()
        query.add_question(DNSQuestion(self._kind, _TYPE_PTR, _CLASS_IN))
        sender.zeroconf.async_send(query)

    def _describe(self, advert: GameAdvert, revision: int) -> AsyncServiceInfo:
        return AsyncServiceInfo(
            self._kind,
            f"{self._peer}.{self._kind}",
            port=advert.port,
            properties=encode_advert(advert, revision),
            server=f"{self._peer}.local.",
            parsed_addresses=list(advert.addresses),
            host_ttl=_RECORD_SECONDS,
            other_ttl=_RECORD_SECONDS,
        )


class _RecordListener(RecordUpdateListener):
    def __init__(self, kind: str, own_peer: str, on_advert: OnAdvert, multicast: Zeroconf) -> None:
        super().__init__()
        self._kind = kind
        self._own_peer = own_peer
        self._on_advert = on_advert
        self._multicast = multicast

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        for update in records:
            record = update.new
            peer, _, service = record.name.lower().partition(".")
            if not isinstance(record, DNSText) or service != self._kind or peer == self._own_peer:
                continue
            is_goodbye = record.ttl == 0
            if record.is_expired(now) and not is_goodbye:
                continue
            if decoded := decode_advert(_split_entries(record.text)):
                if zc is not self._multicast and not is_goodbye:
                    # Goodbyes come by multicast, and zeroconf passes on only those for records that it has cached.
                    copy = DNSText(record.name, record.type, record.class_, record.ttl, record.text)
                    self._multicast.cache.async_add_records([copy])
                advert, revision = decoded
                self._on_advert(peer, None if is_goodbye else advert, revision)


def _split_entries(text: bytes) -> dict[bytes, bytes]:
    entries: dict[bytes, bytes] = {}
    start = 0
    while start < len(text):
        end = start + 1 + text[start]
        name, _, value = text[start + 1 : end].partition(b"=")
        entries.setdefault(name, value)
        start = end
    return entries
