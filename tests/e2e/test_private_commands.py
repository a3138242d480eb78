"""Passwords on the command line, between real processes."""

from contextlib import closing

from net import connect
from net.types.requests import LobbyPlan, SetPassword
from net.types.session import PeerConfig
from net.types.snapshots import Human
from tests.support.processes import GAME, Process, wait_until

PASSWORD = "--password", "sesame"


def test_a_password_leads_only_to_a_private_table_which_hides_its_host_and_shows_its_spectators(lan, tmp_path):
    network = lan(3)

    def start(number, *command):
        return network[number].spawn(*GAME, *command, "--json", "--data-dir", tmp_path / str(number))

    host = "host", "--bot", "easy", "--players", 3
    public = start(0, *host, "--name", "Ann")
    assert not public.wait_event("lobby")["password"]
    for command in (("join", "--bot", "easy"), ("watch",)):
        refused = start(2, *command, network[0].address, *PASSWORD)
        assert refused.wait() == 1 and "has no password" in refused.stderr and not refused.events(), refused
    guest = start(2, "join", "--bot", "easy", *PASSWORD)
    private = start(1, *host, "--name", "Bob", *PASSWORD)
    assert guest.wait_event("lobby").items() >= {"game": "Bob's game", "password": True}.items()
    start(2, "watch", "--name", "Cy", *PASSWORD)
    private.wait_for(lambda: private.events("spectators"), "a spectator")
    assert private.events("spectators")[0]["spectators"][0]["address"] == network[2].address
    private.wait_for(lambda: "Cy" in str(private.events("spectators")), "the spectator's name")
    start(1, *host, "--name", "Di", "--game", "Friday", *PASSWORD).wait_event("lobby")

    def listed():
        games = network[2].run(*GAME, "list", "--json", "--wait", 1).events()
        return len(games) == 3 and sorted((game["game"], game["password"], game["players"]) for game in games)

    assert wait_until(listed) == [("Ann's game", False, 1), ("Friday", True, 1), ("Private game", True, 2)]


def test_a_guest_without_a_window_leaves_when_the_password_that_it_gave_is_removed(tmp_path):
    config = PeerConfig(tmp_path, port=0, interface="127.0.0.1", discovery=False)
    with closing(connect.open_lobby(config, LobbyPlan("Friday", (Human("Ann"),), password="sesame"))) as opener:
        address = f"127.0.0.1:{wait_until(lambda: opener.snapshot().port)}"
        flags = "--bot", "easy", "--no-discovery", "--json", "--data-dir", tmp_path
        with Process(*GAME, "join", address, *PASSWORD, *flags) as guest:
            guest.wait_event("lobby")
            opener.send(SetPassword(""))
            assert guest.wait() == 1 and "has no password" in guest.stderr
