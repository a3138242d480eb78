import hashlib
import io
import random
import socket
import sys
import tarfile
import zipfile
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from net.share.archive import Target, pack
from net.share.sharing import ShareStatus, Sharing
from tests.support.processes import wait_until

NAME = "cosmic-conquest-1.0.0-windows-x86_64.zip"
ARCHIVE = random.Random(1).randbytes(300_000)


@pytest.fixture
def share(tmp_path):
    """Starts sharing a dist folder that holds one archive and one secret."""
    dist = tmp_path / "dist"
    dist.mkdir()
    (dist / NAME).write_bytes(ARCHIVE)
    (dist / "secret.txt").write_text("secret")

    def start(port=0, interface="127.0.0.1"):
        sharing = Sharing(interface, port, tmp_path / "data", dist)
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


def fetch(sharing, path, method="GET"):
    with closing(HTTPConnection(*address_of(sharing), timeout=30)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read()


def is_refused(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) != 0


def test_the_page_names_the_archive_its_system_and_its_hash(share):
    sharing, digest = share(), hashlib.sha256(ARCHIVE).hexdigest()
    status = sharing.status()
    assert status == ShareStatus("serving", status.urls, "Windows (Intel or AMD)", NAME, len(ARCHIVE), digest)
    page = fetch(sharing, "/?from=chat")[1].decode()
    assert all(text in page for text in (f'href="/{NAME}"', "Download for Windows", digest))
    assert "//" not in page, "it loads nothing from elsewhere"
    assert fetch(sharing, f"/{NAME}") == (200, ARCHIVE)
    assert fetch(sharing, f"/{NAME}", "HEAD") == (200, b"")


def test_nothing_else_is_served(share, tmp_path):
    sharing = share()
    paths = ["/secret.txt", "/../dist/secret.txt", "/%2e%2e/", "/..\\secret.txt", f"/{NAME}/../secret.txt", "/.", "*"]
    for path in [*paths, "/dist/", f"/{NAME}%00", f"/{(tmp_path / 'dist' / 'secret.txt').as_posix()}"]:
        assert fetch(sharing, path) == (404, b"Not here. Type the address with nothing after the port.\n"), path
    assert {fetch(sharing, f"/{NAME}", method)[0] for method in ("PUT", "POST", "DELETE")} == {501}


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
        connections = [cleanup.enter_context(socket.create_connection(address, 20)) for _ in range(9)]
        assert connections[-1].recv(1) == b""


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
    assert share(port).status().problem == f"Port {port} is taken or not allowed. Choose another with --port."


def test_a_checkout_with_no_build_says_how_to_make_one(share, tmp_path):
    (tmp_path / "dist" / NAME).unlink()
    status = share().status()
    assert status.state == "failed"
    assert status.problem.endswith("python3 scripts/run.py bundle")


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
    monkeypatch.setattr("net.share.sharing.this_target", lambda: Target("macos", "arm64"))
    sharing = share()
    assert sharing.status().system == "macOS (Apple silicon)"
    with tarfile.open(fileobj=io.BytesIO(fetch(sharing, f"/{sharing.status().file_name}")[1])) as archive:
        assert [(entry.name, entry.mode, entry.linkname, entry.uname) for entry in archive] == [
            ("Cosmic Conquest.app/Contents/Frameworks", 0o755, "Resources", ""),
            ("Cosmic Conquest.app/Contents/MacOS/cosmic-conquest", 0o755, "", ""),
            ("Cosmic Conquest.app/Contents/Resources/icon.png", 0o644, "", ""),
        ]
