"""A browser's part of docs/protocol/page.md, on real sockets, and a computer that serves it."""

import json
import secrets
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from client.phones.phones import Phones
from core.bots.levels import plan_turn
from core.options import PRESETS
from net import connect
from net.types.requests import LobbyPlan, Play, SetReady
from net.types.session import PeerConfig
from net.types.snapshots import Human, Phase
from tests.support.processes import wait_until

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
SHORT = PRESETS["party"]._replace(clock=2)


class Phone:
    def __init__(self, url, language="en", source="127.0.0.1"):
        self.language, self.source = language, source
        self.token = secrets.token_hex(16)
        self.traffic = []  # All that a listener on the Wi-Fi sees of the bodies.
        self.view = None
        self.open(url)

    def open(self, url):
        parts = urlsplit(url if "//" in url else f"http://{url}")
        fragment = parts.fragment.replace("-", "")
        assert ALPHABET[sum((2 * i + 1) * ALPHABET.index(c) for i, c in enumerate(fragment[:-1])) % 32] == fragment[-1]
        self.address, self.code, self.key = (parts.hostname, parts.port), fragment[:8], fragment[8:-1]

    def request(self, path, body=None, headers=()):
        """The status, and the JSON or else the bytes. Like the page, it asks again if it was too fast."""
        return wait_until(lambda: (got := self.request_once(path, body, headers))[0] != 429 and got)

    def request_once(self, path, body=None, headers=()):
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.token}", "Accept-Language": self.language, **dict(headers)}
        with closing(HTTPConnection(*self.address, timeout=60, source_address=(self.source, 0))) as connection:
            connection.request("GET" if body is None else "POST", path, sent, headers)
            response = connection.getresponse()
            received, self.headers = response.read(), response.headers
        self.traffic += [sent or b"", received] if response.status != 429 else []
        return response.status, json.loads(received) if received.startswith(b"{") else received

    def claim(self):
        return self.request("/api/claim", {"code": self.code})

    def sit(self, name):
        assert self.claim() == (200, {})
        self.do("name", name=name)
        return self

    def look(self, version=""):
        status, self.view = self.request(f"/api/view?version={version}")
        assert status == 200, self.view
        return self.view

    def do(self, do, **fields):
        step = {"step": self.match["step"]} if self.view and self.match else {}
        status, view = self.request("/api/do", {"do": do, **step, **fields})
        assert status == 200, view
        self.view = view
        return view

    def press(self, name):
        return self.do("press", name=name)

    def wait_for(self, condition, meanwhile=lambda: None):
        def met():
            meanwhile()
            return condition(self.look())

        wait_until(met, lambda: f"a change of {str(self.view)[:1500]}", every=0.03)
        return self.view

    @property
    def match(self):
        return self.view["match"]

    @property
    def on_turn(self):
        return bool(self.match) and self.match["mode"] == "drafting"

    def cards(self, of=None):
        """Its own or a partner's, as the page works them out."""
        hand = of or self.match["hand"]
        bits = "".join(f"{ALPHABET.index(sign):05b}" for sign in self.key)[3 * hand["sealed"]["offset"] :]
        kinds = [kind["card"] for kind in self.match["hand"]["kinds"]]
        dealt = [kinds[digit ^ int(bits[3 * i : 3 * i + 3], 2)] for i, digit in enumerate(hand["sealed"]["digits"])]
        return Counter(dealt) - Counter(hand["spent"])

    def move(self):
        """Drafts the cheapest move that keeps the ship."""
        self.do("move", id=min(self.match["moves"], key=lambda move: (move["lost"], move["cost"]))["id"])

    def try_card(self, card):
        kind = next(kind for kind in self.match["hand"]["kinds"] if kind["card"] == card)
        cell = next(cell for cell in range(200) if cell not in kind["closed"])
        return self.do("point", cell=cell, card=card, heading=2 if kind["aimed"] else None)["match"]["preview"]

    def play_turn(self):
        while self.match["endTurn"]["blocked"] and self.on_turn:
            self.move() if self.match["moves"] else self.press("Refuel")
        self.press("End turn")
        if self.on_turn and self.match["endTurn"]["style"] == "danger":
            self.press("End turn")


def play_own_turn(session, phones):
    """If it is that of a person at the computer itself. It returns once the turn is played."""
    seen = session.snapshot()
    if seen.acting and seen.acting not in phones.homes(seen) and seen.paused_at is None:
        session.send(Play(plan_turn("random", seen.state.with_hand(seen.acting, ()), b"")))
        wait_until(lambda: len(session.snapshot().turns) > len(seen.turns), "the computer's own turn", every=0.005)


class Computer:
    """Does for `Phones` what the window does, whenever it waits."""

    def __init__(self, folder, clock=None):
        self.config = PeerConfig(folder, port=0, interface="127.0.0.1", discovery=False, pace=0)
        self.website = connect.Website("127.0.0.1")
        self.phones = Phones(self.website, folder, **({"clock": clock} if clock else {}))
        self.session = self.evening = None

    def close(self):
        self.phones.close()
        if self.session:
            self.session.close()

    @property
    def snapshot(self):
        return self.session.snapshot()

    @property
    def seated(self):
        return {seat.name: seat.home for seat in self.snapshot.seats if seat.local}

    def tick(self):
        self.phones.tick(self.session, self.evening)

    def wait_until(self, condition):
        return wait_until(lambda: self.tick() or condition(), lambda: f"{self.phones.status()} {self.snapshot}"[:2000])

    def enter(self, session, phase=Phase.LOBBY):
        if self.session:
            self.session.close()
        self.session = session
        self.wait_until(lambda: self.snapshot.phase is phase)
        return self

    def host(self, **plan):
        return self.enter(
            connect.open_lobby(self.config, LobbyPlan("Test", (Human("Host"),), **{"options": SHORT} | plan))
        )

    def guest(self, guest_id):
        return next(guest for guest in self.phones.status().guests if guest.id == guest_id)

    def offer(self, guest_id=None):
        guest_id = guest_id or self.phones.add()
        self.wait_until(lambda: self.guest(guest_id).url)
        return self.guest(guest_id)

    def seat(self, name, typed=False, **phone):
        offer = self.offer()
        seated = Phone(offer.short_url if typed else offer.url, **phone).sit(name)
        seated.id = offer.id
        self.wait_for_seat(name)
        return seated

    def wait_for_seat(self, name):
        """The last thing that seating a guest changes is whose computer holds their cards."""

        def has_settled():
            homes = {guest.home for guest in self.phones.status().guests if guest.name == name}
            return any(seat.holder for seat in self.snapshot.seats if seat.home in homes)

        self.wait_until(has_settled)

    def start(self, *phones):
        self.session.send(SetReady(True))
        self.wait_until(lambda: self.snapshot.phase is Phase.PLAYING)
        for phone in phones:
            phone.wait_for(lambda view: view["screen"] == "match", self.tick)

    def play_own_turn(self):
        self.tick()
        play_own_turn(self.session, self.phones)

    def play_until(self, condition, *phones):
        """Everyone takes their turns, and plays no card."""

        def step():
            self.play_own_turn()
            for phone in phones:
                phone.look()
            if not (is_met := condition()):
                for phone in phones:
                    if phone.on_turn:
                        phone.play_turn()
            return is_met

        wait_until(step, lambda: f"the match to get on: {[str(phone.view)[:900] for phone in phones]}", 120)
