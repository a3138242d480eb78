"""The fuzzer's target for the page's server: a browser's bytes, through aiohttp and every check to a real seat."""

import asyncio
import json
import re
import tempfile
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from unittest.mock import patch

from aiohttp.http import HttpProcessingError

from client.phones.phones import Phones
from client.text.share_page import share_page
from net.share import serving
from net.share.server import WebServer, _Loop
from net.share.website import Offers, Shelf
from net.types.requests import SetReady
from net.types.sharing import Build
from net.types.snapshots import Phase
from net.types.web import Ask, WebStatus
from tests.client.phones.phone import SHORT, Computer, Phone
from tests.support.seeded import seeded_sessions

_OWN = "127.0.0.1", 24880
_SEAT, _WATCHER = "a" * 32, "b" * 32
_SHELF = Shelf({Build("linux", "x86_64", "game.tar.gz", 1, "0" * 64): Path(__file__)}, share_page)
_INPUTS_A_TABLE = 3000
_TURNS_OF_THE_LOOP = 8  # Enough for any answer that waits for nothing.
_seeds, _servers = count(), []


class _Connection(asyncio.Transport):
    def __init__(self):
        super().__init__({"sockname": _OWN, "peername": ("127.0.0.2", 1)})
        self.sent, self.protocol, self.closed = bytearray(), None, False

    def set_protocol(self, protocol):
        self.protocol = protocol

    def write(self, data):
        self.sent += data

    def is_closing(self):
        return self.closed

    def close(self):
        self.closed = True

    def pause_reading(self): ...

    def resume_reading(self): ...


class _Server:
    """The real one on this thread, with no socket. It stands in for the `Website` too."""

    interface = _OWN[0]

    def __init__(self, *, in_match):
        self.uses, self.in_match, self.cleanup, self._offers = 0, in_match, ExitStack(), Offers()
        enter, unlimited = self.cleanup.enter_context, (10**6, 10**6)
        enter(patch.multiple("net.share.pages", _COMMANDS=unlimited, _REQUESTS=unlimited))
        enter(patch.object(WebServer, "open", lambda server, *_: self._opened(server)))
        enter(seeded_sessions(next(_seeds)))
        folder = Path(enter(tempfile.TemporaryDirectory()))
        self._computer = computer = enter(closing(Computer(folder)))
        computer.phones = Phones(self, folder)
        computer.host(bots=("easy",) * 2, options=SHORT._replace(teams=2, clock=12))
        computer.phones.watch(True)
        self._code = Phone(computer.offer().url).code
        self._watch_code = Phone(computer.phones.status().watch_url).code
        self._ask("/api/claim", _WATCHER, code=self._watch_code)
        self._ask("/api/claim", _SEAT, code=self._code)
        self._ask("/api/do", _SEAT, do="name", name="Ana")
        computer.wait_until(lambda: "Ana" in computer.seated)
        self._spare_code = Phone(computer.offer().url).code
        if in_match:
            computer.session.send(SetReady(True))
            computer.wait_until(lambda: computer.snapshot.phase is Phase.PLAYING)
        self._runner = enter(asyncio.Runner(loop_factory=_Loop))
        self._runner.get_loop().set_exception_handler(lambda _, context: self._faults.append(context))
        self._faults, self._server = [], None
        enter(patch("net.share.server._unheard.exception", self._note))
        self._runner.run(self._start())

    def offer_pages(self, pages, last_port=0):
        self._offers = Offers(_SHELF, pages)

    def status(self):
        return WebStatus(("http://{}:{}".format(*_OWN),), _OWN[1])

    def has_seat(self):
        return any(guest.token == _SEAT for guest in self._offers.pages._roster.guests.values())

    def hear(self, parts):
        self._computer.play_own_turn()
        sent = self._runner.run(self._hear(parts))
        assert not re.search(rb"HTTP/\d\.\d 5\d\d ", sent), sent[:300]
        assert not self._faults and not self._offers.pages._failed, self._faults

    def filled(self, data):
        """No fuzzer would find these."""
        pages = [seated.page for seated in self._offers.pages.seated.values() if seated.page]
        step = pages[0].step if pages else ""
        for mark, text in (("$C", self._code), ("$N", self._spare_code), ("$W", self._watch_code), ("$S", step)):
            data = data.replace(mark.encode(), text.encode())
        return data

    def _ask(self, path, token, **body):
        ask = Ask("POST", path, "127.0.0.2", token=token, body=json.dumps(body).encode())
        assert self._offers.pages.answer(ask).status == 200

    def _note(self, *_, exc_info=None):
        if not isinstance(exc_info, HttpProcessingError | ConnectionError):
            self._faults.append(exc_info)

    async def _opened(self, server):
        self._server, server.port = server, _OWN[1]

    async def _start(self):
        self._task = asyncio.create_task(serving._Serving(_OWN[0], 0, lambda: self._offers).run(lambda _: None))
        while not self._server:
            await asyncio.sleep(0)

    async def _hear(self, parts):
        self._server._admit(connection := _Connection())
        for part in parts:
            if part and not connection.closed:
                connection.protocol.data_received(part)
            for _ in range(_TURNS_OF_THE_LOOP):
                await asyncio.sleep(0)
        connection.close()
        connection.protocol.connection_lost(None)
        return connection.sent


def requests(data):
    """The first byte picks a whole request, a command or a claim, and the second where the rest is cut."""
    if len(data) < 2:
        return
    if not _servers or _servers[0].uses >= _INPUTS_A_TABLE or not _servers[0].has_seat():
        in_match = not (_servers and _servers[0].in_match and _servers[0].uses >= _INPUTS_A_TABLE)
        close()
        _servers.append(_Server(in_match=in_match))
    server, mode, cut = _servers[0], data[0] % 4, data[1]
    server.uses += 1
    data = server.filled(data[2:])
    if mode:
        line, token = [("POST /api/do", _SEAT), ("POST /api/do", _WATCHER), ("POST /api/claim", "c" * 32)][mode - 1]
        data = _request(line, f"Content-Length: {len(data)}", token=token) + data
    server.hear([data[:cut], data[cut:]])


def close():
    while _servers:
        _servers.pop().cleanup.close()


def _request(line, *headers, token=_SEAT):
    host = "{}:{}".format(*_OWN)
    return "\r\n".join(
        [f"{line} HTTP/1.1", f"Host: {host}", f"Authorization: Bearer {token}", *headers, "", ""]
    ).encode()


def examples():
    browser = "Accept-Language: de-AT,zh-Hant;q=0.5", "Accept-Encoding: gzip", "Origin: http://{}:{}".format(*_OWN)
    paths = "/p", "/", "/api/words", "/api/view?version=1", "/assets/page/main.js"
    whole = [_request(f"GET {path}", *browser, 'If-None-Match: W/"1"', "User-Agent: iPhone") for path in paths]
    whole.append(_request("GET /game.tar.gz", "Range: bytes=5-9", 'If-Range: "1-1"', "User-Agent: X11"))
    whole.append(_request("POST /api/do", "Transfer-Encoding: chunked") + b'f\r\n{"do":"cancel"}\r\n0\r\n\r\n')
    whole.append(_request("POST /api/do", "Content-Length: 15", "Expect: 100-continue") + b'{"do":"cancel"}')
    commands = [
        {"do": "name", "name": "Bo"},
        {"do": "ship", "number": 1},
        {"do": "move", "id": 0},
        {"do": "point", "cell": 30},
        {"do": "point", "cell": 3, "card": "pulsar", "heading": 2},
        {"do": "level", "level": 3},
        *(
            {"do": "press", "name": name}
            for name in ("End turn", "Undo", "Refuel", "Place", "Fly route", "Change team")
        ),
    ]
    bodies = [json.dumps(command | {"step": "$S"}).encode() for command in commands]
    return [
        *(b"\0\0" + request for request in whole),
        *(b"\1\0" + body for body in bodies),
        b"\2\0" + bodies[-1],
        *(b'\3\0{"code": "%s"}' % code for code in (b"$C", b"$N", b"$W")),
    ]
