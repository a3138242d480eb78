"""Teams and large tables on the command line."""

import pytest

from tests.support.processes import GAME, run


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--players", 7), "--players"),
        (("--players", 5, "--rule", "teams=2"), "teams must be of equal size"),
        (("--players", 4, "--rule", "teams=3"), "teams must be of equal size"),
        (("--players", 5, "--preset", "original"), "need deck=double"),
    ],
)
def test_seats_that_could_never_start_are_refused_at_once(tmp_path, flags, words):
    refused = run(*GAME, "host", "--bot", "easy", "--no-discovery", "--data-dir", tmp_path, *flags)
    assert refused.status == 2 and words in refused.stderr, refused


def test_six_without_a_window_pair_up_in_the_order_of_joining(lan, tmp_path):
    hosts, peers = lan(6), []
    for number, host in enumerate(hosts):
        command = ("join", hosts[0].address) if number else ("host", "--players", 6, "--rule=teams=3", "--rule=clock=2")
        flags = "--bot", "easy", "--pace", 0, "--json", "--data-dir", tmp_path / str(number)
        peers.append(host.spawn(*GAME, *command, *flags))
        peers[-1].wait_event("lobby")
    for peer in peers:
        assert (peer.wait(180), peer.stderr) == (0, ""), peer
    homes = [peer.events("start")[0]["home"] for peer in peers]
    pairs = [set(homes[first : first + 2]) for first in (0, 2, 4)]
    assert sorted(map(sorted, peers[5].events("start")[0]["teams"])) == sorted(map(sorted, pairs))
    (verdict,) = run(*GAME, "verify", peers[5].events("over")[0]["replay"], "--json").events()
    winners = set(verdict["result"]["winners"])
    assert winners and all(pair <= winners or not pair & winners for pair in pairs) and verdict["confirmed"]
    ranked = run(*GAME, "standings", "--json", "--no-discovery", "--data-dir", tmp_path / "0").events()
    assert len(ranked) == 6 and sum(row["wins"] for row in ranked) == len(winners)
