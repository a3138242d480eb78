import json
import subprocess
import sys
from pathlib import Path

import pytest

from client.cli.parser import parse
from client.tournament.games import CUT_OFF_ROUNDS, Game, Tournament, play_game
from client.tournament.pace import Pace
from client.tournament.tally import Tally, confidence_interval
from core.actions import End, Fly, Land, Place, Refuel
from core.engine import apply
from core.notation.read_position import read_position
from core.options import PRESETS, Options

ROOT = Path(__file__).parents[3]
PYTHON = f'exec:"{sys.executable}"'
CRASHER = f'{PYTHON} -c "1 / 0" [red]'


def simulate(*bots, flags="--json --jobs 1 --games 2"):
    command = [sys.executable, "-m", "client", "simulate", *(f"--bot={bot}" for bot in bots), *flags.split()]
    return subprocess.run(command, capture_output=True, cwd=ROOT, encoding="utf-8", errors="replace", check=False)


def figures(*bots, **options):
    done = simulate(*bots, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_seed_gives_one_result_whatever_the_number_of_cores():
    one, two, other = (
        simulate("random", "random", "random", flags=f"--json --games 40 {flags}")
        for flags in ("--seed 5 --jobs 1", "--seed 5 --jobs 2", "--seed 6 --jobs 1")
    )
    assert one.stdout == two.stdout != other.stdout
    assert sum(json.loads(one.stdout)["wins"]) == pytest.approx(40)
    assert "40/40" in two.stderr


def test_wins_are_listed_in_the_order_of_the_bots_and_seats_rotate():
    found = figures("random", "easy")
    assert (found["games"], found["wins"], found["forfeits"]) == (2, [0, 2], [0, 0])
    assert found["wins_by_turn_order"] == [1, 1]
    assert "think_ms" not in found


def test_the_report_gives_rates_intervals_causes_and_times():
    done = simulate("easy", CRASHER, flags="--games 2 --jobs 2 --timing")
    assert done.returncode == 0
    assert done.stdout.splitlines()[1].split() == ["easy", "2.0", "100.0%", "34.2%", "-", "100.0%", "0"]
    assert "100.0% by forfeit" in done.stdout and "CPU a turn, easy" in done.stdout
    assert "[red]) forfeits: it exited with status 1" in done.stderr and "ZeroDivisionError" in done.stderr


def test_the_others_play_on_after_a_forfeit_and_the_stand_in_cannot_win():
    game = play_game(Tournament((CRASHER, "random", "random"), 1, 0, Options()), 0)
    assert list(game.forfeits) == [0]
    assert game.ending in ("conquest", "clock") and game.winners and 0 not in game.winners


def test_a_game_with_no_clock_is_cut_off():
    found = figures("random", "random", flags="--json --games 2 --jobs 1 --rule clock=0")
    assert found["endings"]["cut_off"] == 2 and found["rounds"]["max"] > CUT_OFF_ROUNDS


@pytest.mark.parametrize(
    ("bots", "complaint"),
    [(["easy"], "at least two"), (["easy"] * 7, "at most six"), (["easy", "genius"], "no bot called")],
)
def test_bad_usage(bots, complaint):
    done = simulate(*bots)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr and len(done.stderr.splitlines()) == 1


def test_the_example_bot_beats_random():
    found = figures(f"{PYTHON} docs/example_bot.py", "random", flags="--json --games 4 --jobs 1")
    assert found["forfeits"] == [0, 0] and found["wins"][0] >= 3


def test_rules_go_on_top_of_the_preset_in_either_order():
    def options(*flags):
        return parse(["simulate", "--bot=easy", *flags]).options

    assert options() == parse(["host"]).options == Options(deck="double")
    assert options("--preset=party") == parse(["host", "--preset=party"]).options == PRESETS["party"]
    changed = PRESETS["quick"]._replace(launch="paid")
    assert options("--rule=launch=paid", "--preset=quick") == options("--preset=quick", "--rule=launch=paid") == changed


def test_neighbouring_bots_are_partners_and_each_team_takes_its_turn_to_start():
    tournament = Tournament(("easy", "easy", "random", "random"), 2, 0, PRESETS["quick"]._replace(teams=2))
    games, tally = [play_game(tournament, number) for number in range(2)], Tally(4, teams=2)
    for game in games:
        tally.add(game)
    assert [game.order for game in games] == [(0, 2, 1, 3), (2, 0, 3, 1)]
    found = tally.figures(timed=False)
    assert (found["wins"], found["team_wins"], found["team_wins_by_turn_order"]) == ([1, 1, 0, 0], [2, 0], [1, 1])


@pytest.mark.parametrize(("flags", "cause"), [("--rule teams=2", "equal size"), ("--preset original", "deck=double")])
def test_a_table_of_five_that_cannot_play_is_refused(flags, cause):
    done = simulate(*["easy"] * 5, flags=flags)
    assert done.returncode == 2 and cause in done.stderr


def test_an_unknown_preset_is_refused_with_the_choices():
    done = simulate("easy", "easy", flags="--preset fast")
    assert done.returncode == 2 and all(name in done.stderr for name in PRESETS)


def test_pace_counts_idle_turns_and_those_after_the_last_score():
    ships = [{"at": [2, 2]}, {"owner": "Cyra", "at": [9, 9], "fuel": 0}]
    planets = [{"at": [2, 2], "home": "Zarv"}, {"at": [3, 2]}]
    state, pace = read_position({"ships": ships, "planets": planets, "hands": {"Cyra": ["pulsar"]}}), Pace()
    idle_round, colonize, card = [Refuel(0), End()], [Fly(0, 1, 0), Land(), End()], [Place("pulsar", 0), End()]
    for action in [*idle_round, *colonize, *card, *idle_round, Refuel(0)]:
        before, (state, _) = state, apply(state, action)
        pace.count(before, action, state)
    assert (pace.turns, pace.idle_turns, pace.longest_idle_run, pace.turns_after_last_score) == (7, 5, 3, 4)


def test_a_shared_win_is_split():
    tally = Tally(3)
    tally.add(Game(0, (1, 2, 0), (1, 0), {}, "clock", "shared", 20, ([3, 5], [], []), Pace(60, 20, 7, 50, 8)))
    tally.add(Game(1, (2, 0, 1), (2,), {1: "crashed"}, "conquest", "stars", 10, ([10], [], []), Pace(20, 0, 0, 19, 7)))
    found = tally.figures(timed=True)
    assert (found["wins"], found["wins_by_turn_order"]) == ([0.5, 0.5, 1], [1.5, 0, 0.5])
    assert (found["forfeits"], found["rounds"]) == ([0, 1, 0], {"mean": 15, "p95": 20, "max": 20})
    assert found["think_ms"] == [{"mean": 6, "p95": 10, "max": 10}, None, None]
    assert found["pace"] == {
        "turns": 40,
        "idle_share": 0.25,
        "longest_idle_run": 3.5,
        "turns_after_last_score": 5.5,
        "rounds_after_last_colony": 7.5,
    }
    assert found["endings_by"] == {"points": 0, "stars": 1, "planets": 0, "returned": 0, "fuel": 0, "shared": 1}


def test_confidence_intervals_are_wilsons():
    assert confidence_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert confidence_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
