"""The review and the second try, through the screens, on a real table and real files."""

import json
import math
import os
import shutil
import sys
from dataclasses import replace
from itertools import pairwise

import pytest

from client.board.geometry import markers
from client.cli.main import main
from client.graphics.painter import Painter
from client.graphics.shapes import ARROWHEAD
from client.review import screen
from client.review.screen import ReviewViewer
from client.review.second_try import SecondTry
from client.review.stories import moment_text, title_of
from client.review.words import reason_text
from client.storage.kept_hands import HandKeeper, unplayed_cards
from core.actions import End, Fly, Place
from core.engine import apply_all
from core.notation.actions import read_action
from core.review.match import Moment
from core.review.reasons import Advantage, Merit
from core.review.story import Fact, Story
from net.connect import load_replay
from tests.client import review_scenes
from tests.client.desk import PuppetSession
from tests.client.flows import play, start_solo, wait_for_turn
from tests.support.processes import ROOT

REPLAY = ROOT / "tests" / "samples" / "hands-v1" / "solo.replay"


@pytest.fixture(scope="module")
def record():
    return load_replay(REPLAY)


@pytest.fixture
def hands_file(tmp_path):
    return next(shutil.copytree(REPLAY.parent / "hands", tmp_path / "data" / "hands").iterdir())


@pytest.fixture
def command(monkeypatch, capsys):
    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["cosmic-conquest", *map(str, arguments)])
        return main(), *capsys.readouterr()

    return call


def wait_for_review(desk):
    assert isinstance(desk.screen.activity, ReviewViewer) and "Going through the match" in desk.text
    desk.wait_until(lambda: desk.screen.activity.review, "the review")


def test_a_match_is_reviewed_from_its_result_and_tried_again_with_the_real_cards_after_a_restart(make_desk):
    desk = make_desk()
    start_solo(desk)
    wait_for_turn(desk)
    home, dealt = desk.turn.state.turn, sorted(desk.screen.table.match.hand)
    play(desk)
    desk.wait(2)
    desk.use("Review")
    wait_for_review(desk)
    first = desk.screen.activity.review
    desk.app.go_home()
    (kept,) = (desk.app.config.data_dir / "hands").glob("*.json")
    assert list(json.loads(kept.read_bytes())["unplayed"]) == [home]
    assert os.name == "nt" or kept.stat().st_mode & 0o077 == 0

    desk = make_desk()
    desk.use("Replays")
    desk.use("Watch 1")
    desk.use("Review")
    wait_for_review(desk)
    assert desk.screen.activity.review == first
    desk.press("home", *["right"] * desk.screen.table.match.start.players.index(home))
    assert "With the cards really held" in desk.text
    desk.use("Try it again")
    desk.wait_until(lambda: desk.turn, "the turn")
    assert isinstance(desk.screen.activity, SecondTry) and sorted(desk.screen.table.match.hand) == dealt


def test_the_better_move_can_be_played_out_to_the_end_and_the_review_is_still_there(desk, record):
    review_scenes.open_review(desk, record)
    review = desk.screen
    number, verdict = next((n, p.moment.verdict) for n, p in enumerate(review.activity.points, 1) if p.moment.verdict)
    desk.press(str(number))
    assert "Better" in desk.text and "Played" in desk.text and "Unplayed cards are dealt anew" in desk.text
    desk.use("Try it again")
    desk.wait_until(lambda: desk.turn, "the turn")
    desk.run(desk.mouse.play(verdict.better))
    desk.wait_for_text(f"Your move leaves a chance of {round(100 * verdict.chance)}%")
    desk.press("escape")
    assert desk.screen is review

    desk.press("end", "left")
    desk.use("Try it again")
    desk.wait_until(lambda: desk.turn, "the turn")
    desk.run(desk.mouse.play(record.turns[-1].actions))
    desk.wait_until(lambda: desk.app.control("Try it again"), "the end")
    desk.use("Try it again")
    assert desk.app.screens[-2] is review and desk.screen.table.match.snapshot.turns == ()


def test_a_fault_of_the_games_own_route_is_owned_up_to(desk):
    review_scenes.review_own_route(desk)
    assert "The game's own route chose this move." in desk.text and "Game's route" in desk.text


def test_the_best_move_of_the_person_here_is_named(desk, record):
    home = next(seat.home for seat in record.seats if not seat.bot)
    review_scenes.open_review(desk, replace(record, hands={home: ("pulsar",) * len(record.state.hand(home))}))
    (best,) = (point for point in desk.screen.activity.points if point.is_best)
    assert record.turns[best.turn].home == home and "Your best move" in desk.text


@pytest.mark.parametrize("heading", range(6))
def test_no_landed_ship_hides_the_arrow_of_a_lift_off(desk, monkeypatch, heading):
    ships = [{"at": [5, 5]}] * 2
    session = PuppetSession.playing({"planets": [{"at": [5, 5], "home": "Zarv"}, {"at": [9, 9]}], "ships": ships})
    session.play([Fly(0, 1, heading), End()])
    arrows = []
    monkeypatch.setattr(screen, "review_of", lambda *_: None)
    monkeypatch.setattr(Painter, "shape", lambda _, shape, at, *__, **___: shape is ARROWHEAD and arrows.append(at))
    screen.open_review(desk.app, session.now, 0)
    desk.app.drawn_canvas()
    (arrow,) = arrows
    assert min(math.dist(arrow, marker.at) for marker in markers(session.now.start)) > 15


def test_every_story_has_its_words(record):
    state = record.start
    for planet in state.board.planet_at:
        moments = [Moment(state.turn, Story(fact, planet, state.players[1], 0, 2)) for fact in Fact]
        texts = {moment_text(state, moment) for moment in moments}
        assert len(texts) == len(Fact) and not any("None" in text or "{" in text for text in texts)
        assert all(map(title_of, moments))


def test_every_reason_has_its_words(record):
    state = record.start
    for planet in state.board.planet_at:
        texts = {reason_text(state, Advantage(why, 0, planet, state.players[1], 2)) for why in Merit}
        assert len(texts) == len(Merit) and not any("None" in text or "{" in text for text in texts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_version_of_the_hands_file_opens(hands_file, record, encoding):
    stored = json.loads(hands_file.read_bytes())
    hands_file.write_text(json.dumps(stored), encoding=encoding)
    ((home, cards),) = stored["unplayed"].items()
    assert cards and unplayed_cards(hands_file.parents[1], record) == ({home: tuple(cards)}, "")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer version"),
        ({"match": "00"}, "does not hold the cards of this match"),
        ({"unplayed": {"Zarv": ["pulsar"] * 40}}, "does not hold the cards of this match"),
        ({"unplayed": {"Earth": []}}, "does not hold the cards of this match"),
        ({"unplayed": 3}, "unplayed must be an object"),
    ],
)
def test_a_hands_file_that_does_not_fit_is_named_and_left_alone(hands_file, record, change, cause):
    written = json.dumps(json.loads(hands_file.read_bytes()) | change)
    hands_file.write_text(written)
    cards, notice = unplayed_cards(hands_file.parents[1], record)
    assert cards == {} and cause in notice and hands_file.name in notice and hands_file.read_text() == written


def test_the_command_prints_an_object_a_turn_and_a_shared_replay_opens_no_unplayed_card(command, record, tmp_path):
    status, output, errors = command("review", REPLAY, "--json", "--data-dir", tmp_path)
    lines = [json.loads(line) for line in output.splitlines()]
    assert (status, errors) == (0, "")
    assert [(line["seq"], line["home"]) for line in lines] == [(turn.seq, turn.home) for turn in record.turns]
    assert all(set(line) - {"better", "moment", "routed", "best"} == {"seq", "home", "chances"} for line in lines)
    assert all(sum(line["chances"].values()) == pytest.approx(1, abs=1e-5) for line in lines)
    assert any("better" in line for line in lines) and any(line.get("best") for line in lines)
    assert all(line["moment"] in ("mistake", "ship_lost", "setback") for line in lines if "better" in line)
    swings = [(max(abs(b["chances"][h] - a["chances"][h]) for h in a["chances"]), b) for a, b in pairwise(lines)]
    assert "moment" in max(swings, key=lambda pair: pair[0])[1]
    assert all(swing >= 0.08 for swing, line in swings if "moment" in line)
    for index, (line, turn) in enumerate(zip(lines, record.turns, strict=True)):
        better = [read_action(action, turn.before.board.grid) for action in line.get("better", ())]
        apply_all(turn.before, better)
        later = [action for other in record.turns[index:] if other.home == turn.home for action in other.actions]
        shown = {action.card for action in later if isinstance(action, Place)}
        assert {action.card for action in better if isinstance(action, Place)} <= shown


def test_the_command_refuses_a_bad_file_as_verify_does(command, tmp_path):
    whole = REPLAY.read_bytes()
    contents = {"empty": b"", "text": b"hello", "cut": whole[:-50], "changed": whole[:900] + b"xx" + whole[902:]}
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    paths = [tmp_path, tmp_path / "missing", *(tmp_path / name for name in contents)]
    answers = [command("review", path, "--json") for path in paths]
    assert answers == [command("verify", path, "--json") for path in paths]
    assert {status for status, *_ in answers} == {1, 2}


def test_two_players_who_share_a_data_folder_both_keep_their_cards(record, tmp_path):
    hands = {home: ("pulsar",) * len(record.state.hand(home)) for home in record.state.players}
    for home, cards in hands.items():
        assert HandKeeper(tmp_path).follow(replace(record, hands={home: cards})) == ""
    assert unplayed_cards(tmp_path, record) == (hands, "")
