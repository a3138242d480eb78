"""One zeroconf instance on a fixed set of addresses. Every call belongs on its event loop."""

import asyncio
from collections.abc import Callable, Sequence

from zeroconf import DNSOutgoing, DNSQuestion, DNSText, IPVersion, RecordUpdate, RecordUpdateListener, Zeroconf
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from net.lan.adverts import decode_advert, encode_advert
from net.types.adverts import GameAdvert

_RECORD_SECONDS = 10
_QUERY_FLAGS, _TYPE_PTR, _CLASS_IN = 0, 12, 1

OnAdvert = Callable[[str, GameAdvert | None, int], None]


class Mdns:
    """Speaks as `peer`, and reports what other peers of that kind of service advertise or withdraw."""

    def __init__(self, addresses: Sequence[str], kind: str, peer: str, on_advert: OnAdvert) -> None:
        self._kind = kind
        self._peer = peer
        self._service: AsyncServiceInfo | None = None
        self._announcing: asyncio.Future[None] | None = None
        self._zeroconf = AsyncZeroconf(interfaces=list(addresses), ip_version=IPVersion.V4Only)
        self._zeroconf.zeroconf.async_add_listener(_Listener(kind, peer, on_advert), None)

    async def ask(self) -> None:
        """Have every live peer answer. A ServiceBrowser would tell the known ones to keep quiet."""
        await self._zeroconf.zeroconf.async_wait_for_start()
        query = DNSOutgoing(_QUERY_FLAGS)
        query.add_question(DNSQuestion(self._kind, _TYPE_PTR, _CLASS_IN))
        self._zeroconf.zeroconf.async_send(query)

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
        if self._announcing and self._service:
            self._announcing.cancel()
        elif self._announcing:
            await asyncio.wait([self._announcing])
        await self._zeroconf.async_close()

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


class _Listener(RecordUpdateListener):
    def __init__(self, kind: str, own_peer: str, on_advert: OnAdvert) -> None:
        super().__init__()
        self._kind = kind
        self._own_peer = own_peer
        self._on_advert = on_advert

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
