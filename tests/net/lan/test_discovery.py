"""Real zeroconf between network namespaces. No host has a default route unless a test adds one."""

import sys

import pytest

from core.state import HOMES
from tests.net.lan.beacon import Beacon
from tests.net.lan.obstacles import add_dead_adapter, hold_port
from tests.support.processes import wait_until


def test_a_lobby_is_listed_with_its_details_and_leaves_when_withdrawn_or_closed(lan):
    a, b = lan(2)
    opener, browser = Beacon(a), Beacon(b)
    opener.advertise(homes=["Cyra", "Vora"], seats=3, house_rules=2, locked=True, port=4000)
    assert browser.wait_for_games(1) == [
        {
            "protocol": 3,
            "lobby": "00" * 16,
            "key": "00" * 32,
            "game": "Friday",
            "homes": ["Cyra", "Vora"],
            "seats": 3,
            "house_rules": 2,
            "phase": "lobby",
            "round": 0,
            "locked": True,
            "addresses": [a.address],
            "port": 4000,
            "continued": False,
            "bot_seats": 0,
            "preset": None,
        }
    ]
    assert [report["games"] for report in opener.process.events()] == [[]], "a peer does not list itself"

    opener.withdraw()
    browser.wait_for_games(0, timeout=7)  # Sooner than silence would do it.
    opener.advertise()
    browser.wait_for_games(1)
    opener.close()
    browser.wait_for_games(0, timeout=7)
    assert (opener.process.wait(), opener.process.stderr) == (0, "")


def test_computers_that_start_looking_together_are_each_answered_directly(lan):
    """A responder ignores a packet that equals one of the last second, whoever sent it."""
    a, *lookers = lan(4)
    Beacon(a).advertise()
    for host in lookers:
        host.drop_incoming("ip daddr 224.0.0.0/4")
    for browser in [Beacon(host) for host in lookers]:
        assert browser.wait_for_games(1)[0]["addresses"] == [a.address]


def test_a_goodbye_counts_for_a_game_that_was_only_heard_directly(lan):
    a, b = network = lan(2)
    b.drop_incoming("ip daddr 224.0.0.0/4")
    opener, browser = Beacon(a), Beacon(b)
    opener.advertise()
    browser.wait_for_games(1)
    network.heal()
    opener.withdraw()
    browser.wait_for_games(0, timeout=7)


def test_a_killed_host_leaves_the_list_while_a_quiet_one_stays(lan):
    a, b, c = lan(3)
    doomed, quiet, browser = Beacon(a), Beacon(b), Beacon(c)
    quiet.advertise(lobby=1, game="Quiet")
    browser.wait_for_games(1)
    doomed.advertise(lobby=2, game="Doomed")
    browser.wait_for_games(2)
    seen_both = len(browser.process.events())

    doomed.process.kill()
    assert browser.wait_for_games(1)[0]["game"] == "Quiet"
    assert len(browser.process.events()) == seen_both + 1, "the quiet one never flickered"


def test_a_network_that_comes_up_late_or_changes_is_followed(lan):
    a, b = lan(2)
    a.sh("ip addr flush dev eth0")
    late, steady = Beacon(a), Beacon(b)
    late.advertise(lobby=1, game="Late")
    steady.advertise(lobby=2, game="Steady")
    late.wait_for(lambda report: report["problem"] == "This computer is not connected to a network.")

    for address in ("10.77.0.50", "10.77.0.60"):
        a.change_address(address)
        steady.wait_for(lambda report: [game["addresses"] for game in report["games"]] == [[a.address]])
        steady.advertise(lobby=2, game=f"Seen from {address}")
        report = late.wait_for(lambda report: _names(report) == [f"Seen from {a.address}"])
        assert report["problem"] == ""


def test_a_pulled_cable_is_reported_and_forgiven(lan):
    a, b = lan(2)
    a.unplug()
    browser = Beacon(a)
    Beacon(b).advertise()
    browser.wait_for(lambda report: "not connected" in report["problem"])
    a.plug()
    browser.wait_for(lambda report: report["games"] and not report["problem"])


def test_dead_adapters_are_listed_last_and_a_shared_docker_address_not_at_all(lan):
    a, b = lan(2)
    for host in (a, b):
        add_dead_adapter(host, "docker0", "172.17.0.1/16")
    add_dead_adapter(a, "eth1", "192.168.9.9/24")
    add_dead_adapter(a, "wg0", "10.8.0.2/24")
    a.sh("ip route add default dev eth1")
    Beacon(a).advertise()
    assert Beacon(b).wait_for_games(1)[0]["addresses"] == [a.address, "192.168.9.9", "10.8.0.2"]


def test_equal_dotted_and_non_latin_names_are_all_listed(lan):
    a, b = lan(2)
    names = ["Friday", "Friday", ".Dr.. Who.", "宇宙の征服 Вечер 🚀", "🚀" * 60]
    for lobby, name in enumerate(names):
        Beacon(a).advertise(lobby=lobby, game=name, port=5000 + lobby)
    games = Beacon(b).wait_for_games(len(names))
    assert [game["game"] for game in sorted(games, key=lambda game: game["port"])] == names


def test_a_seat_count_may_return_to_a_recent_value(lan):
    a, b = lan(2)
    opener, browser = Beacon(a), Beacon(b)
    for taken in (2, 3, 2, 3, 2):
        opener.advertise(homes=HOMES[:taken])
        browser.wait_for(lambda report, taken=taken: [len(game["homes"]) for game in report["games"]] == [taken])


def test_the_peers_of_one_match_are_listed_as_one_game(lan):
    a, b, c = lan(3)
    Beacon(a).advertise(phase="playing", round=3)
    Beacon(b).advertise(phase="playing", round=4)
    (game,) = Beacon(c).wait_for(lambda report: report["peers"] == 2)["games"]
    assert (game["round"], game["addresses"]) == (4, [b.address, a.address])


def test_two_copies_on_a_computer_with_no_network_find_each_other(lan):
    (a,) = lan(1)
    a.sh("ip link delete eth0")
    Beacon(a).advertise()
    assert Beacon(a).wait_for_games(1)[0]["addresses"] == ["127.0.0.1"]


@pytest.mark.parametrize("chosen, beside", [("127.0.0.2", "127.0.0.1"), ("10.88.0.1", "10.88.0.1")])
def test_a_chosen_interface_is_the_only_one_used(lan, chosen, beside):
    a, b = lan(2)
    a.sh("ip link add eth1 up type veth peer name other; ip link set other up; ip addr add 10.88.0.1/24 dev eth1")
    wait_until(lambda: "state UP" in a.sh("ip link show eth1"), "the second adapter")
    private = Beacon(a, chosen)
    private.advertise(lobby=1, game="Private")
    inside, outside = Beacon(a, beside), Beacon(b)
    inside.wait_for_games(1)
    Beacon(a, a.address).advertise(lobby=2, game="Public")
    outside.wait_for(lambda report: "Public" in _names(report))
    newcomer = Beacon(b)  # Its first questions reach that computer, now that it listens on the LAN.
    newcomer.wait_for(lambda report: "Public" in _names(report))
    private.advertise(lobby=1, game="Private", seats=2)
    inside.wait_for(lambda report: report["games"][0]["seats"] == 2)
    assert {name for one in (outside, newcomer) for report in one.process.events() for name in _names(report)} == {
        "Public"
    }
    assert {name for report in inside.process.events() for name in _names(report)} == {"Private"}

    lost = Beacon(a, "10.77.0.99")
    lost.wait_for(lambda report: report["problem"] == "This computer has no network with the address 10.77.0.99.")


def test_a_taken_mdns_port_is_reported_until_it_is_free(lan):
    a, b = lan(2)
    hog = hold_port(a, 5353, "SOCK_DGRAM")
    browser = Beacon(a)
    Beacon(b).advertise()
    browser.wait_for(lambda report: "cannot search for games" in report["problem"])
    hog.kill()
    browser.wait_for(lambda report: report["games"] and not report["problem"])


def _names(report):
    return [game["game"] for game in report["games"]]


def test_discovery_does_not_run_on_the_systems_default_loop(lan):
    """On Windows that is the Proactor loop, whose UDP sockets can go deaf."""
    script = """
import asyncio, time
from net.connect import Discovery
from net.lan import mdns
class DefaultLoop(asyncio.SelectorEventLoop): pass
asyncio.events.new_event_loop = DefaultLoop
loops, real = [], mdns.AsyncZeroconf
mdns.AsyncZeroconf = lambda **options: loops.append(asyncio.get_running_loop()) or real(**options)
discovery = Discovery()
while not loops:
    time.sleep(0.01)
discovery.close()
print(type(loops[0]) is asyncio.SelectorEventLoop)
"""
    (host,) = lan(1)
    assert host.run(sys.executable, "-c", script).stdout == "True"
