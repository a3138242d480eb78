"""Five and six seats, and teams, in a real lobby."""

from client.home import lists
from client.lobby import starting
from core.options import PRESETS
from core.state import ALL_HOMES, HOMES
from net.types.snapshots import ReplaySummary
from tests.client.solo_lobby import change
from tests.client.team_scenes import review_teams, seats_of


def lobby_with(desk, bots):
    desk.app.change_settings(rules=PRESETS["party"], solo_bots=("level1",) * bots)
    starting.play_solo(desk.app)
    desk.wait_for_text("HOUSE RULES")
    return desk.app.session


def teams(session):
    seats = session.snapshot().seats
    return [{seat.home for seat in seats if seat.side == side} for side in range(session.snapshot().options.teams)]


def control(desk, name):
    return next((control for control in desk.app.drawn_canvas().controls if control.name == name), None)


def start(desk, session):
    desk.use("Ready")
    desk.wait_until(lambda: session.snapshot().start)
    return session.snapshot().start


def test_a_fifth_and_a_sixth_seat_appear_only_at_a_full_table(desk):
    session = lobby_with(desk, 1)
    assert control(desk, "Add bot: Talis") is None
    for home in ALL_HOMES[2:]:
        change(desk, f"Add bot: {home}")
    assert set(start(desk, session).players) == set(ALL_HOMES)


def test_one_click_picks_a_side_and_uneven_teams_cannot_start(desk):
    session = lobby_with(desk, 3)
    change(desk, "teams: 2")
    assert [len(team) for team in teams(session)] == [2, 2] and "Zarv" in teams(session)[0]
    change(desk, "Join team 1")
    assert "Zarv" in teams(session)[1] and len(teams(session)[1]) == 3
    assert "Teams must be equal" in control(desk, "Ready").blocked
    change(desk, f"Other team: {min(teams(session)[1] - {'Zarv'})}")
    picked = teams(session)
    assert {frozenset(team) for team in start(desk, session).teams} == set(map(frozenset, picked))


def test_shuffling_evens_the_teams_and_a_preset_keeps_them(desk):
    session = lobby_with(desk, 3)
    for name in ("teams: 2", "Join team 1", "Shuffle", "Preset: quick"):
        change(desk, name)
    assert [len(team) for team in teams(session)] == [2, 2]
    assert session.snapshot().options == PRESETS["quick"]._replace(teams=2) and "change" not in desk.text


def test_people_against_bots_is_one_click_and_is_remembered(desk):
    session = lobby_with(desk, 0)
    desk.use("Hot-seat: Cyra")
    desk.press("enter")
    desk.wait_until(lambda: len(session.snapshot().seats) == 2)
    change(desk, "teams: vs bots")
    assert teams(session) == [set(HOMES[:2]), set(HOMES[2:])]
    assert desk.app.settings.rules.teams == 2


def test_the_original_rules_say_why_five_cannot_play_them(desk):
    lobby_with(desk, 4)
    change(desk, "Preset: original")
    assert "double deck" in control(desk, "Ready").blocked


def test_three_pairs_become_two_teams_and_a_bot_partner_shows_its_hand(desk):
    session = lobby_with(desk, 5)
    change(desk, "teams: 3")
    assert [len(team) for team in teams(session)] == [2, 2, 2]
    change(desk, "Other team: Zarv")
    change(desk, "teams: 2")
    assert set.union(*teams(session)) == set(ALL_HOMES)
    if session.snapshot().obstacle:
        change(desk, "Shuffle")
    partner = max(start(desk, session).side("Zarv"), key=ALL_HOMES.index)
    desk.wait_until(lambda: (row := control(desk, f"Row of {partner}")) and "In hand" in row.tip)


def test_a_replay_is_listed_with_its_teams_totals(desk, tmp_path):
    scores = dict(zip(HOMES, (6, 1, 4, 5), strict=True))
    summary = ReplaySummary(tmp_path, "m", 0, seats_of((0, 0, 1, 1)), scores, HOMES[2:], continued=False)
    assert lists._replay_row(desk.app, summary).title == "Team Moon won, 9 to 7"


def test_a_player_changes_planet_and_keeps_their_team_and_a_newcomer_fills_the_gap(desk):
    session = lobby_with(desk, 1)
    for name in ("teams: 2", "Other team: Cyra", "Other team: Cyra"):
        change(desk, name)
    visited = []
    for _ in range(4):
        change(desk, "Another planet")
        visited += teams(session)[0] - {"Cyra"}
    assert visited == ["Nexar", "Vora", "Zarv", "Nexar"]
    change(desk, "Add bot: Zarv")
    change(desk, "Add bot: Vora")
    assert teams(session) == [{"Nexar", "Cyra"}, {"Zarv", "Vora"}]


def test_the_review_of_a_team_match_signs_every_team(desk):
    review_teams(desk)
    assert dict(desk.screen.activity.view().marks.teamwork.sides) == dict(zip(HOMES, (0, 0, 1, 1), strict=True))
