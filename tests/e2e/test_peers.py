"""Peers without a window, as real processes: whole matches, faults of real networks, and failures of commands."""

import signal
import sys
from pathlib import Path

import pytest

from tests.support.processes import GAME, Process, run

SAMPLES = Path(__file__).parents[1] / "samples"
LONG_ENOUGH = 180


class Party:
    """One peer on each host of a LAN. The first hosts, and the others find it by themselves."""

    def __init__(self, network, folder, players, *flags, pace=0.15, clock=3):
        self.network = network
        self._folder = folder
        self._flags = ("--bot", "easy", "--pace", pace, *flags)
        self.peers = [self.start(0, "host", "--players", players, "--rule", f"clock={clock}")]
        self.peers += [self.start(number, "join") for number in range(1, players)]

    def start(self, number, *command):
        flags = self._flags if command[0] != "watch" else ()
        own = ("--json", "--name", f"Player {number + 1}", "--data-dir", self._folder / str(number))
        return self.network[number].spawn(*GAME, *command, *flags, *own)

    def under_way(self):
        for peer in self.peers:
            peer.wait_for(lambda peer=peer: len(peer.events("turn")) >= 2, "two turns")
        assert not self.peers[0].events("over")
        return self


def one_ending(peers):
    for peer in peers:
        assert (peer.wait(LONG_ENOUGH), peer.stderr) == (0, ""), peer
    endings = [peer.events("over")[-1] for peer in peers]
    assert len({(ending["state"], str(ending["result"])) for ending in endings}) == 1
    return endings[0]


def troubled(peer, words):
    peer.wait_for(lambda: any(words in event["text"] for event in peer.events("trouble")), words)


def test_four_peers_and_a_late_spectator_finish_on_one_hash_that_verify_accepts(lan, tmp_path):
    party = Party(lan(5), tmp_path, 4).under_way()
    party.peers[1].signal(signal.SIGSTOP)  # So that the match outlasts the spectator's start on any machine.
    watcher = party.start(4, "watch")
    assert watcher.wait_event("start")["home"] is None
    party.peers[1].signal(signal.SIGCONT)
    ending = one_ending([watcher, *party.peers])
    assert len({peer.events("start")[0]["home"] for peer in party.peers}) == 4
    assert all(peer.events("turn") == watcher.events("turn") for peer in party.peers)
    assert watcher.events("turn")[-1]["state"] == ending["state"]
    (verdict,) = run(*GAME, "verify", ending["replay"], "--json").events()
    assert (verdict["state"], verdict["result"], verdict["confirmed"]) == (ending["state"], ending["result"], True)


def test_two_copies_share_one_computer_one_folder_and_the_usual_port(lan, tmp_path):
    (computer,) = lan(1)
    flags = ("--bot", "easy", "--pace", 0, "--json", "--data-dir", tmp_path / "données 1")
    peers = [computer.spawn(*GAME, *command, *flags) for command in (["host", "--rule", "clock=2"], ["join"])]
    one_ending(peers)
    assert len({peer.events("lobby")[0]["port"] for peer in peers}) == 2


def test_killed_peers_resume_one_at_a_new_address_and_lose_no_turn(lan, tmp_path):
    party = Party(lan(3), tmp_path, 3).under_way()
    for peer in party.peers[:2]:
        peer.kill()
    troubled(party.peers[2], "out of reach")
    party.network[1].change_address("10.77.0.99")
    resumed = [party.start(number, "resume") for number in range(2)]
    one_ending([*resumed, party.peers[2]])
    for before, after in zip(party.peers, resumed, strict=False):
        assert after.events("start")[0] == before.events("start")[0]
        assert after.events("turn")[: len(before.events("turn"))] == before.events("turn")


def test_a_stopped_process_is_dropped_and_comes_back(lan, tmp_path):
    party = Party(lan(3), tmp_path, 3, "--patience", 0, pace=0.2, clock=6).under_way()
    sleeper, *others = party.peers
    sleeper.signal(signal.SIGSTOP)
    troubled(others[0], "Player 1")
    home, played = sleeper.events("start")[0]["home"], len(others[0].events("turn"))
    others[0].wait_for(lambda: home in [turn["home"] for turn in others[0].events("turn")[played:]], "the stand-in")
    others[1].signal(signal.SIGSTOP)  # Holds the match until the sleeper is back in touch.
    sleeper.signal(signal.SIGCONT)
    sleeper.wait_for(lambda: len(sleeper.events("turn")) > played, "catching up")
    others[1].signal(signal.SIGCONT)
    one_ending(party.peers)


def test_the_opener_goes_for_good(lan, tmp_path):
    party = Party(lan(3), tmp_path, 3, "--patience", 1).under_way()
    party.peers[0].kill()
    assert run(*GAME, "verify", one_ending(party.peers[1:])["replay"]).status == 0


def test_peers_go_on_by_themselves_from_a_vote_that_a_vanished_voter_left_open(lan, tmp_path):
    party = Party(lan(3), tmp_path, 3, pace=0.4).under_way()
    absent, voter, vanished = party.peers
    absent.kill()
    voter.kill()
    voter = party.start(1, "resume", "--patience", 3)
    troubled(voter, "to vote on dropping Player 1")
    vanished.kill()
    returned = party.start(0, "resume", "--patience", 3)
    assert one_ending([returned, voter])["continued"]
    assert "vote_blocked" in [event["code"] for event in voter.events("trouble")]
    left_behind = party.start(2, "resume")
    party.network[1].spawn(*GAME, "standings", "--wait", 60, "--data-dir", tmp_path / "1")
    one_ending([voter, left_behind])
    troubled(left_behind, "The match went on without you.")


def test_the_last_of_two_peers_is_given_advice_that_needs_no_button(lan, tmp_path):
    stayer, leaver = Party(lan(2), tmp_path, 2, pace=0.4).under_way().peers
    leaver.kill()
    troubled(stayer, "out of reach")
    told = stayer.events("trouble")[-1]
    assert "continue" not in told["text"] and "`cosmic-conquest resume`" in told["detail"]


def test_a_two_two_split_pauses_and_heals(lan, tmp_path):
    party = Party(lan(4), tmp_path, 4, "--patience", 5).under_way()
    party.network.cut(party.network[:2], party.network[2:])
    for peer in party.peers:
        troubled(peer, "is away too")
    party.network.heal()
    one_ending(party.peers)
    assert not [peer for peer in party.peers if peer.events("rewind")]


def test_two_peers_reach_only_a_third(lan, tmp_path):
    network = lan(3)
    network.cut([network[1]], [network[2]])
    party = Party(network, tmp_path, 3, "--patience", 3, pace=0)
    one_ending(party.peers)


def test_one_packet_in_ten_is_lost(lan, tmp_path):
    party = Party(lan(3), tmp_path, 3).under_way()
    party.network.lose(10)
    one_ending(party.peers)


def test_without_multicast_an_address_works_and_failures_are_told_apart(lan, tmp_path):
    network = lan(3)
    network.block_multicast()
    network[2].drop_incoming()
    flags = ("--bot", "easy", "--pace", 0, "--json", "--data-dir", tmp_path)
    opener = network[0].spawn(*GAME, "host", "--password", "sesame", "--rule", "clock=2", *flags)
    opener.wait_event("lobby")
    attempts = {
        "No game was found": (),
        "timed out": (network[2].address,),
        "was refused": (f"{network[0].address}:9",),
        "Wrong password": (network[0].address, "--password", "barley"),
    }
    failures = {words: network[1].spawn(*GAME, "join", *where, *flags) for words, where in attempts.items()}
    for words, process in failures.items():
        assert process.wait() == 1 and words in process.stderr and len(process.error_lines) == 1, process
    one_ending([opener, network[1].spawn(*GAME, "join", " 10.77.0.1 ", "--password", "sesame", *flags)])


def test_a_built_in_bot_takes_over_from_a_program_that_fails(tmp_path):
    flags = ("--no-discovery", "--interface", "127.0.0.1", "--port", 0, "--pace", 0, "--json", "--data-dir", tmp_path)

    with Process(*GAME, "host", "--bot", "random", "--rule", "clock=1", *flags) as opener:
        address = f"127.0.0.1:{opener.wait_event('lobby')['port']}"
        guest = run(*GAME, "join", address, "--bot", f'exec:"{sys.executable}" -c "print(7)"', *flags)
        assert guest.status == 0 and "takes over" in guest.stderr, guest
        assert guest.events("over")[0]["state"] == opener.wait_event("over")["state"]


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        (("host", "--bot", "clever"), 2, "clever"),
        (("join", "1.2.3", "--bot", "easy"), 2, "four numbers"),
        (("resume", "--bot", "easy"), 1, "no unfinished match"),
        (("verify", "missing.replay"), 2, "cannot be read"),
        (("verify", SAMPLES / "version-1.journal"), 2, "not a replay"),
    ],
)
def test_a_failure_is_one_line_and_a_status(command, status, words, tmp_path):
    offline = () if command[0] == "verify" else ("--no-discovery",)
    process = run(*GAME, *command, *offline, "--data-dir", tmp_path)
    assert (process.status, len(process.error_lines)) == (status, 1) and words in process.stderr, process


def test_damaged_files_are_refused_and_left_alone(tmp_path):
    (tmp_path / "matches").mkdir()
    for sample, path, command, status in (
        ("version-1.replay", tmp_path / "x.replay", ("verify", tmp_path / "x.replay"), 1),
        ("version-1.journal", tmp_path / "matches/x.journal", ("resume", "--bot", "easy", "--no-discovery"), 2),
    ):
        data = bytearray((SAMPLES / sample).read_bytes())
        data[2000] ^= 1
        path.write_bytes(data)
        process = run(*GAME, *command, "--data-dir", tmp_path)
        assert process.status == status and "damaged in the block at byte" in process.stderr, process
        assert path.read_bytes() == data
