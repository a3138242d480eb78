"""The server's doors: when it listens, whom it lets in, and how much it takes."""

import gzip
import logging
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from client.text.share_page import share_page
from net.connect import Sharing
from tests.client.phones.phone import Phone
from tests.fuzz.pages import fuzz
from tests.net.share.offer import ARCHIVE, NAME, is_refused
from tests.support.processes import wait_until


def test_a_code_is_claimed_once_and_can_be_renewed_or_withdrawn(computer):
    offer = computer.host().offer()
    computer.phones.add()
    ana, other, typist = Phone(offer.url).sit("Ana"), Phone(offer.url), Phone(offer.short_url)
    assert ana.claim()[0] == 200 and other.claim()[0] == 409 and typist.claim()[0] == 404
    assert other.request("/api/view")[0] == 404
    computer.wait_until(lambda: "Ana" in computer.seated and not computer.guest(offer.id).url)

    computer.phones.renew(offer.id)
    other.open(computer.offer(offer.id).url)
    assert ana.look() and other.claim()[0] == 200
    assert other.look()["you"] == ana.view["you"] and ana.request("/api/view")[0] == 404

    computer.phones.withdraw(offer.id)
    assert other.request("/api/view")[0] == other.claim()[0] == 404
    computer.wait_until(lambda: list(computer.seated) == ["Host"])
    computer.host()  # That ends the offer which nobody took up.
    computer.wait_until(lambda: is_refused(ana.address))


def test_it_shares_one_port_with_the_downloads_and_runs_while_either_is_on(computer, tmp_path, monkeypatch):
    monkeypatch.setattr("net.share.builds.dist_folder", lambda: tmp_path)
    (tmp_path / NAME).write_bytes(ARCHIVE)
    ana = computer.host().seat("Ana")
    sharing = Sharing(computer.website, tmp_path / "data", share_page)
    for _ in range(2):
        assert ana.request(f"/{NAME}")[1] != ARCHIVE
        sharing.start()
        assert wait_until(lambda: sharing.status().urls) == (f"http://127.0.0.1:{ana.address[1]}",)
        assert ana.request(f"/{NAME}") == (200, ARCHIVE) and ana.look()["name"] == "Ana"
        sharing.stop()
        wait_until(lambda: b"main.js" in ana.request("/")[1])  # A download would be cut off, if it had begun.
    sharing.start()
    wait_until(lambda: sharing.status().urls)
    computer.phones.withdraw(ana.id)
    computer.wait_until(lambda: ana.request("/api/view")[0] == 503)
    assert ana.request(f"/{NAME}") == (200, ARCHIVE)
    sharing.stop()
    wait_until(lambda: is_refused(ana.address))


def test_a_long_poll_ends_with_the_next_change_or_with_nothing(computer, monkeypatch):
    ana = computer.host().seat("Ana")
    version = ana.look()["version"]
    with monkeypatch.context() as hurried:
        hurried.setattr("net.share.pages._POLL_SECONDS", 0.2)
        assert ana.request(f"/api/view?version={version}") == (204, b"")
    with ThreadPoolExecutor() as pool:
        polled = pool.submit(ana.look, version)
        computer.seat("Bo")
        assert [player["name"] for player in polled.result()["players"]] == ["Host", "Ana", "Bo"]


def test_the_last_page_is_told_that_its_seat_is_gone(computers):
    now = time.monotonic()
    computer = computers(clock=lambda: now).host()
    offer = computer.phones.add()
    wait_until(lambda: computer.website.status().urls)
    computer.phones.renew(offer)
    ana = Phone(computer.guest(offer).url).sit("Ana")
    computer.phones.withdraw(offer)
    assert computer.website.status().urls and ana.request("/api/view")[1]["error"] == "unknown"


def test_it_says_when_no_phone_has_come(computers):
    late = [0]
    computer = computers(clock=lambda: time.monotonic() + late[0]).host()
    phone = Phone(computer.offer().url, source="127.0.0.2")
    assert not computer.phones.status().unreached
    late[0] = 31
    computer.wait_until(lambda: computer.phones.status().unreached)
    phone.request("/p")
    computer.wait_until(lambda: not computer.phones.status().unreached)


def test_only_the_pages_own_files_are_served_and_under_a_strict_policy(computer):
    phone = Phone(computer.host().offer().url)
    status, packed = phone.request("/p?words", headers={"Accept-Encoding": "gzip"})
    assert status == 200 and b"<html" in gzip.decompress(packed)
    policy = phone.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert phone.request("/p", headers={"If-None-Match": phone.headers["ETag"]})[0] == 304
    for path in ("files.py", "page/../files.py", "page/%2e%2e/files.py", "languages/de.po", "page"):
        assert phone.request(f"/assets/{path}")[0] == 404


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        ({"do": "name", "name": "X"}, {"Host": "rebound.example:24880"}, 403),
        ({"do": "name", "name": "X"}, {"Origin": "http://elsewhere.example"}, 403),
        ({"do": "name", "name": "X"}, {"Origin": "null"}, 403),
        ({"do": "name", "name": "X" * 1100}, {}, 413),
        ({"do": "name", "name": 5}, {}, 400),
        (b"[" * 1000, {}, 400),
        (b"[", {"Expect": "\xfb"}, 400),
        (b"44c\r\n" + b" " * 1100 + b"\r\n0\r\n\r\n", {"Transfer-Encoding": "chunked"}, 413),
    ],
)
def test_a_bad_request_is_refused_in_words_and_changes_nothing(computer, body, headers, status):
    ana = computer.host().seat("Ana")
    got, refusal = ana.request("/api/do", body, headers)
    assert got == status and refusal["text"].endswith(".") and ana.look()["name"] == "Ana"


def test_slow_and_hasty_browsers_keep_nobody_waiting(computer, monkeypatch):
    monkeypatch.setattr("net.share.pages._COMMANDS", (1e-6, 5))
    ana, bo = computer.host().seat("Ana"), computer.seat("Bo", source="127.0.0.2")
    assert [ana.request_once("/api/do", {"do": "cancel"})[0] for _ in range(5)] == [200] * 3 + [429] * 2
    with ExitStack() as cleanup:
        head = f"POST /api/do HTTP/1.1\r\nHost: 127.0.0.1:{ana.address[1]}\r\nContent-Length: 50\r\n\r\n{{"
        for _ in range(40):
            cleanup.enter_context(socket.create_connection(ana.address, 30)).sendall(head.encode())
        computer.start(bo)


def test_random_commands_never_fail_a_seat(tmp_path, caplog):
    assert fuzz(tmp_path, seed=1, count=100) > 1
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
