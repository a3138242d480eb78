import hashlib
import io
import os
import re
import socket
import sys
import tarfile
import time
import zipfile
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, IncompleteRead

import pytest

from client.text.share_page import share_page
from client.text.sharing import share_problem
from net.share.archive import Target, pack
from net.share.sharing import Sharing
from net.share.website import Website
from net.types.sharing import Build, ShareStatus
from tests.net.share.offer import ARCHIVE, NAME, VERSION, is_refused
from tests.support.processes import GAME, Process, run, wait_until


@pytest.fixture
def share(tmp_path, monkeypatch):
    """Starts sharing a dist folder that holds one archive and one secret."""
    dist = tmp_path / "dist"
    dist.mkdir()
    monkeypatch.setattr("net.share.builds.dist_folder", lambda: dist)
    (dist / NAME).write_bytes(ARCHIVE)
    (dist / "secret.txt").write_text("secret")

    def start(port=0, interface="127.0.0.1"):
        sharing = Sharing(Website(interface, port), tmp_path / "data", share_page)
        cleanup.callback(sharing.stop)
        assert sharing.status() == ShareStatus("off")
        sharing.start()
        settled(sharing)
        return sharing

    with ExitStack() as cleanup:
        yield start


def settled(sharing):
    return wait_until(lambda: sharing.status().state != "preparing" and sharing.status())


def address_of(sharing):
    return "127.0.0.1", int(sharing.status().urls[0].rpartition(":")[2])


@contextmanager
def asking(sharing, path, method="GET", headers=()):
    with closing(HTTPConnection(*address_of(sharing), timeout=30)) as connection:
        connection.request(method, path, headers=dict(headers))
        yield connection.getresponse()


def fetch(sharing, path, method="GET", browser="", headers=()):
    with asking(sharing, path, method, {"User-Agent": browser, **dict(headers)}) as response:
        return response.status, response.read()


def header_of(sharing, path, name):
    with asking(sharing, path, "HEAD") as response:
        return response.headers[name]


def test_the_page_names_the_archive_its_system_and_its_hash(share):
    sharing, digest = share(), hashlib.sha256(ARCHIVE).hexdigest()
    status = sharing.status()
    assert status == ShareStatus("serving", status.urls, (Build("windows", "x86_64", NAME, len(ARCHIVE), digest),))
    page = fetch(sharing, "/?from=chat")[1].decode()
    assert all(text in page for text in (f'href="/{NAME}"', "Download for Windows (Intel or AMD)", digest))
    assert f"<b>{status.urls[0].removeprefix('http://')}</b>" in page
    assert "//" not in page, "it loads nothing from elsewhere"
    assert fetch(sharing, f"/{NAME}") == (200, ARCHIVE)
    assert fetch(sharing, f"/{NAME}", "HEAD") == (200, b"")


def test_a_download_resumes_where_it_stopped(share):
    sharing, path = share(), f"/{NAME}"
    assert header_of(sharing, path, "Accept-Ranges") == "bytes"
    assert fetch(sharing, path, headers={"Range": "bytes=100000-"}) == (206, ARCHIVE[100_000:])
    assert fetch(sharing, path, headers={"Range": "bytes=5-9", "Cookie": "\xff"}) == (206, ARCHIVE[5:10])
    assert fetch(sharing, path, headers={"Range": "bytes=300000-"})[0] == 416


@pytest.mark.parametrize("mark", ["ETag", "Last-Modified"])
def test_only_the_same_archive_is_resumed(share, tmp_path, mark):
    first, path = share(), f"/{NAME}"
    resuming = {"Range": "bytes=100000-", "If-Range": header_of(first, path, mark)}
    first.stop()
    assert fetch(share(), path, headers=resuming) == (206, ARCHIVE[100_000:])
    (tmp_path / "dist" / NAME).write_bytes(ARCHIVE[::-1])
    os.utime(tmp_path / "dist" / NAME, (2e9, 2e9))
    assert fetch(share(), path, headers=resuming) == (200, ARCHIVE[::-1])


@pytest.fixture
def large(tmp_path, share):
    """An archive that is larger than all the buffers on its way."""
    (tmp_path / "dist" / NAME).write_bytes(ARCHIVE * 60)
    return ARCHIVE * 60


def test_a_silent_connection_is_closed_but_paused_downloads_wait(share, large, monkeypatch):
    monkeypatch.setattr("net.share.server._SILENCE_SECONDS", 1)
    sharing = share()
    with ExitStack() as cleanup:
        paused = [cleanup.enter_context(asking(sharing, f"/{NAME}")) for _ in range(3)]
        silent = cleanup.enter_context(socket.create_connection(address_of(sharing), 30))
        silent.sendall(b"GET / HT")
        assert silent.recv(1) == b""
        time.sleep(1)
        assert [response.read() == large for response in reversed(paused)] == [True] * 3


def test_a_cancelled_download_gives_its_place_back(share, large, caplog):
    sharing = share()
    for _ in range(12):
        with asking(sharing, f"/{NAME}") as response:
            assert response.read(10) == large[:10]
    assert not caplog.records


def test_stopping_ends_a_paused_download(share, large):
    sharing = share()
    with asking(sharing, f"/{NAME}") as paused:
        sharing.stop()
        sharing.start()
        assert settled(sharing).state == "serving"
        with pytest.raises((IncompleteRead, ConnectionError)):
            paused.read()


def test_the_server_is_loaded_only_when_it_is_used():
    started = run(sys.executable, "-c", "import sys, net.connect; print(*sys.modules)")
    loaded = started.stdout.split()
    assert "net.share.sharing" in loaded and "aiohttp" not in loaded


def test_nothing_else_is_served(share, tmp_path):
    sharing = share()
    paths = ["/secret.txt", "/../dist/secret.txt", "/%2e%2e/", "/..\\secret.txt", f"/{NAME}/../secret.txt", "/."]
    for path in [*paths, "/dist/", f"/{NAME}%00", f"/{(tmp_path / 'dist' / 'secret.txt').as_posix()}"]:
        assert fetch(sharing, path) == (404, fetch(sharing, "/")[1]), path
    assert {fetch(sharing, f"/{NAME}", method)[0] for method in ("PUT", "POST", "DELETE")} == {405}


def test_junk_and_idle_connections_harm_no_one(share, capfd):
    sharing = share()
    with socket.create_connection(address_of(sharing)), socket.create_connection(address_of(sharing)) as junk:
        junk.sendall(b"\x16\x03\x01\x1b[2J\r\n\r\n")
        assert junk.recv(100)
        assert fetch(sharing, f"/{NAME}") == (200, ARCHIVE)
    assert capfd.readouterr() == ("", "")


def test_one_guest_cannot_take_every_connection(share):
    address = address_of(share())
    with ExitStack() as cleanup:
        connections = [cleanup.enter_context(socket.create_connection(address, 20)) for _ in range(41)]
        assert connections[-1].recv(200).endswith(b"Too many connections.")


def test_it_serves_only_while_switched_on(share):
    sharing = share()
    address = address_of(sharing)
    with socket.create_connection(address, 20) as lingering:
        fetch(sharing, "/")
        sharing.stop()
        assert sharing.status() == ShareStatus("off")
        assert lingering.recv(1) == b""
    assert is_refused(address)

    sharing = share(address[1])
    for _ in range(3):
        sharing.stop()
        sharing.start()
    assert settled(sharing).state == "serving"
    assert fetch(sharing, f"/{NAME}") == (200, ARCHIVE)


def test_a_taken_usual_port_gives_way_but_a_chosen_one_fails(share):
    first, second = share(None), share(None)
    assert address_of(first) != address_of(second)
    port = address_of(first)[1]
    assert share(port).status().problem == ("port taken", str(port))


def test_with_no_build_it_says_how_to_get_one(share, tmp_path):
    (tmp_path / "dist" / NAME).unlink()
    status, folder = share().status(), tmp_path / "data" / "builds"
    assert status.state == "failed" and folder.is_dir()
    advice = " ".join(share_problem(status.problem))
    assert all(words in advice for words in ("release", str(folder), "scripts/run.py bundle"))


def add_builds(folder, *endings):
    """Each is newer than the last, and holds its own ending."""
    folder.mkdir(parents=True, exist_ok=True)
    for index, ending in enumerate(endings):
        (path := folder / f"cosmic-conquest-{ending}").write_text(ending)
        os.utime(path, (2e9 + index * 10, 2e9 + index * 10))


def links(page):
    return re.findall(r'href="/([^"]+)"', page)


@pytest.mark.parametrize(
    ("browser", "first"),
    [
        ("Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/140.0.0.0", "windows-x86_64"),
        ("Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15", "macos-arm64"),
        ("Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0", "linux-x86_64"),
        ("Mozilla/5.0 (X11; Linux aarch64; rv:140.0) Gecko/20100101 Firefox/140.0", "linux-arm64"),
    ],
)
def test_every_system_is_listed_with_three_steps_and_the_visitors_own_first(share, tmp_path, browser, first):
    others = [f"{VERSION}-{system}-{kind}.tar.gz" for system in ("linux", "macos") for kind in ("arm64", "x86_64")]
    add_builds(tmp_path / "data" / "builds", *others)
    sharing = share()
    page = fetch(sharing, "/", browser=browser)[1].decode()
    assert len(links(page)) == 5 and first in links(page)[0] and 'class="notice"' not in page
    sections = page.split("<section")[1:]
    assert [(section.count("<li>"), "firewall" in section) for section in sections] == [(3, True)] * 3
    assert "Run anyway" in page and "Open Anyway" in page
    for ending in others:
        assert fetch(sharing, f"/cosmic-conquest-{ending}") == (200, ending.encode())


@pytest.mark.parametrize(
    ("browser", "notice"),
    [
        ("Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)", "no build for macOS"),
        ("Mozilla/5.0 (Linux; Android 10; K) Mobile Safari/537.36", "Add a phone"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)", "Add a phone"),
    ],
)
def test_a_visitor_who_cannot_run_any_build_is_told(share, browser, notice):
    page = fetch(share(), "/", browser=browser)[1].decode()
    assert notice in page and links(page) == [NAME] and 'class="own"' not in page


def test_this_version_is_preferred_and_then_the_newest(share, tmp_path):
    add_builds(tmp_path / "dist", f"{VERSION}-linux-x86_64.tar.gz", "0.1-macos-arm64.tar.gz")
    add_builds(
        tmp_path / "data" / "builds", "0.3-linux-arm64.tar.gz", "0.9-linux-x86_64.tar.gz", "0.2-macos-arm64.tar.gz"
    )
    (tmp_path / "data" / "builds" / f"cosmic-conquest-{VERSION}-macos-arm64.tar.gz").touch()  # Still downloading.
    assert [build.file_name.removeprefix("cosmic-conquest-") for build in share().status().builds] == [
        f"{VERSION}-linux-x86_64.tar.gz",
        f"{VERSION}-windows-x86_64.zip",
        "0.2-macos-arm64.tar.gz",
        "0.3-linux-arm64.tar.gz",
    ]


@pytest.mark.parametrize(
    ("saved", "served"),
    [
        (" (1).tar.gz", ".tar.gz"),
        (".tar (2).gz", ".tar.gz"),
        ("(1).tar.gz", ".tar.gz"),
        ("-2.tar", ".tar"),
        (" 2.tar", ".tar"),
    ],
)
def test_an_archive_is_found_under_the_name_that_a_browser_gave_it(share, tmp_path, saved, served):
    add_builds(tmp_path / "data" / "builds", ending := f"{VERSION}-linux-x86_64{saved}")
    assert fetch(share(), f"/cosmic-conquest-{VERSION}-linux-x86_64{served}") == (200, ending.encode())


def test_a_compressed_twin_is_not_sent_in_an_archives_place(share, tmp_path):
    add_builds(tmp_path / "dist", f"{VERSION}-linux-x86_64.tar.gz", ending := f"{VERSION}-linux-x86_64.tar")
    assert fetch(share(), f"/cosmic-conquest-{ending}", headers={"Accept-Encoding": "gzip"}) == (200, ending.encode())


def test_the_command_keeps_its_keys_for_the_first_build_and_lists_them_all(tmp_path):
    add_builds(tmp_path / "builds", f"{VERSION}-linux-arm64.tar.gz", ending := f"{VERSION}-macos-arm64.tar.gz")
    with Process(*GAME, "share", "--json", "--interface", "127.0.0.1", "--port", 0, "--data-dir", tmp_path) as command:
        event = command.wait_event("share")
    newest = {"system": "macOS (Apple silicon)", "file": f"cosmic-conquest-{ending}", "size": len(ending)}
    newest["sha256"] = hashlib.sha256(ending.encode()).hexdigest()
    assert event == {"event": "share", "urls": event["urls"], **newest, "builds": [newest, *event["builds"][1:]]}
    assert event["builds"][1]["system"] == "Linux (ARM)"


def make_copy(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)


def test_a_windows_copy_is_packed_without_the_files_of_its_owner(tmp_path):
    own = ["Cosmic Conquest.exe", "THIRD-PARTY-LICENCES.txt", "_internal/assets/icon.png", "cosmic-conquest.exe"]
    make_copy(tmp_path, *own, "settings.json", "matches/one.journal", "_internal/data/errors.log")
    pack(tmp_path, Target("windows", "x86_64"), packed := io.BytesIO(), leave_out=tmp_path / "_internal" / "data")
    with zipfile.ZipFile(packed) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {
            f"cosmic-conquest/{name}": name for name in own
        }


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no executable bit")
def test_a_mac_app_shares_itself_with_its_links_and_modes(share, tmp_path, monkeypatch):
    contents = tmp_path / "Renamed.app" / "Contents"
    make_copy(contents, "MacOS/cosmic-conquest", "Resources/icon.png")
    (contents / "MacOS" / "cosmic-conquest").chmod(0o700)
    (contents / "Frameworks").symlink_to("Resources")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(contents / "MacOS" / "cosmic-conquest"))
    monkeypatch.setattr("net.share.builds.this_target", lambda: Target("macos", "arm64"))
    sharing = share()
    own, other = sharing.status().builds
    assert (own.system, other.file_name) == ("macos", NAME)
    with tarfile.open(fileobj=io.BytesIO(fetch(sharing, f"/{own.file_name}")[1])) as archive:
        assert [(entry.name, entry.mode, entry.linkname, entry.uname) for entry in archive] == [
            ("Cosmic Conquest.app/Contents/Frameworks", 0o755, "Resources", ""),
            ("Cosmic Conquest.app/Contents/MacOS/cosmic-conquest", 0o755, "", ""),
            ("Cosmic Conquest.app/Contents/Resources/icon.png", 0o644, "", ""),
        ]
    resuming = {"Range": "bytes=10-", "If-Range": header_of(sharing, f"/{own.file_name}", "ETag")}
    assert fetch(share(), f"/{own.file_name}", headers=resuming)[0] == 206, "after it has been packed again"
