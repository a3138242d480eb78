"""Seeded evenings of faults. More seeds: python -m tests.net.simulator.sweep FIRST END"""

import pytest

from net import peer
from net.lobby.rivals import RivalLobbies
from net.log.ballot import Ballot
from net.log.log import Log
from net.match.match import Match
from net.match.table_talk import TableTalk
from net.match.team_talk import TeamTalk
from net.storage.journal import Journal
from tests.net.simulator.chaos import LARGE_SEEDS, Evening
from tests.net.simulator.referee import Violation

pytestmark = pytest.mark.usefixtures("with_shortcuts")


@pytest.mark.parametrize("seed", [*range(35), *range(LARGE_SEEDS, LARGE_SEEDS + 5)])
def test_honest_peers_agree_lose_nothing_and_finish(seed):
    evening = Evening(seed)
    evening.run()
    assert evening.counts["turns"] or evening.counts["continued"]  # One of two may leave before the first turn.


def test_a_seed_always_means_the_same_evening():
    assert Evening(3).run() == Evening(3).run()


def run_many():
    for seed in range(200):
        Evening(seed).run(rooms=False)


def test_a_ballot_that_passes_on_one_vote_is_caught(monkeypatch):
    monkeypatch.setattr(Ballot, "passed", property(lambda ballot: ballot.can_pass and bool(ballot.yes)))
    with pytest.raises(Violation, match=r"disagree on final entry|lost an accepted entry"):
        run_many()


def test_a_voter_that_plays_on_before_it_is_released_is_caught(monkeypatch):
    monkeypatch.setattr(Log, "bound", frozenset())
    with pytest.raises(Violation, match="disagree on final entry"):
        run_many()


def test_a_partner_who_is_not_told_again_after_a_crash_is_caught(monkeypatch):
    monkeypatch.setattr(TeamTalk, "on_linked", lambda *_: None)
    with pytest.raises(Violation, match="partners do not see the same"):
        for seed in range(LARGE_SEEDS + 1, LARGE_SEEDS + 100, 5):
            Evening(seed).run(rooms=False)


def test_a_skipped_journal_sync_is_caught(monkeypatch):
    real = Journal._write

    def sync_only_the_opening(journal, file, data):
        if journal._length:
            file.sync = lambda: None
        real(journal, file, data)

    monkeypatch.setattr(Journal, "_write", sync_only_the_opening)
    with pytest.raises(Violation, match=r"lost an accepted entry|cannot resume"):
        run_many()


def test_a_move_during_a_pause_is_caught(monkeypatch):
    monkeypatch.setattr(Match, "_is_held", lambda match: False)
    with pytest.raises(Violation, match=r"moves during a pause|continues a paused match"):
        run_many()


def test_a_guest_who_is_not_put_back_in_the_match_is_caught(monkeypatch):
    monkeypatch.setattr(peer, "_MISHAPS", ())
    with pytest.raises(Violation, match="is thrown out"):
        run_many()


def test_a_continuation_that_forgets_its_pause_is_caught(monkeypatch):
    monkeypatch.setattr(TableTalk, "enter", lambda talk: None)
    monkeypatch.setattr(TableTalk, "on_record", lambda talk, record: None)
    with pytest.raises(Violation, match="continues a paused match"):
        run_many()


def test_two_lobbies_that_stay_apart_are_caught(monkeypatch):
    monkeypatch.setattr(RivalLobbies, "look", lambda rivals, here: None)
    with pytest.raises(Violation, match="splits the table"):
        run_many()
