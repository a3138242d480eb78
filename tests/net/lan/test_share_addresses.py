"""Where the download page listens, on a computer with two networks."""

import pytest

from tests.support.browser import download
from tests.support.processes import GAME


@pytest.fixture
def share(lan, tmp_path):
    (tmp_path / "builds").mkdir()
    (tmp_path / "builds" / "cosmic-conquest-1.1.0-linux-x86_64.tar.gz").write_text("a build")
    owner, guest = lan(2)
    owner.sh("ip addr add 10.88.0.1/24 dev eth0")

    def start(*options):
        command = owner.spawn(*GAME, "share", "--json", "--data-dir", tmp_path, *options)
        command.wait_event("share")
        return owner, guest, command

    return start


def listening(host):
    return {line.split()[3] for line in host.sh("ss -Hltn").splitlines()}


def test_it_listens_only_at_the_addresses_that_it_shows_and_follows_them(share, tmp_path):
    owner, guest, command = share()
    assert listening(owner) == {"10.77.0.1:24880", "10.88.0.1:24880"}
    owner.change_address("10.77.0.9")
    command.wait_for(lambda: command.events()[-1]["urls"] == ["http://10.77.0.9:24880"], "the new address")
    assert listening(owner) == {"10.77.0.9:24880"}
    assert download(guest, "http://10.77.0.9:24880", tmp_path / "guest").read_bytes()


def test_it_keeps_to_the_interface_that_the_game_was_given(share):
    owner, _, _ = share("--interface", "10.88.0.1")
    assert listening(owner) == {"10.88.0.1:24880"}
