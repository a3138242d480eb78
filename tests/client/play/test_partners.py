"""A team at the table: what partners see of each other, and that nothing takes one for a rival."""

import pytest

from client.table import orders
from client.table.warnings import threat_to_side, turn_dangers
from client.table.ways import find_ways
from client.text.people import NOBODY
from core.actions import End, Fly, Place
from core.engine import apply_all
from core.notation.read_position import read_position
from core.scoring import standing
from net.types.requests import MarkHex, Say, SayToTeam, SharePlan
from net.types.snapshots import ChatLine
from tests.client.desk import PuppetSession
from tests.client.staging import planet, ship
from tests.client.team_scenes import plan_of, show, team_match

# Zarv guards its partner's home, which Nexar can reach.
GUARDING = {
    "players": ["Zarv", "Nexar", "Cyra", "Vora"],
    "options": {"teams": 2},
    "teams": [["Zarv", "Cyra"], ["Nexar", "Vora"]],
    "turn": "Zarv",
    "planets": [
        *(planet(1, 1, "Zarv", "Zarv"), planet(8, 6, "Cyra", "Cyra"), planet(14, 1, "Nexar", "Nexar")),
        *(planet(1, 10, "Vora", "Vora"), planet(12, 10)),
    ],
    "ships": [ship("Zarv", 8, 6), ship("Zarv", 1, 1), ship("Nexar", 6, 6, 2, "E"), ship("Cyra", 4, 3)],
    "hands": {"Cyra": ["pulsar"], "Nexar": ["pulsar"]},
}


def sent(session, kind):
    return [request for request in session.requests if isinstance(request, kind)]


def test_a_side_has_its_total_and_shows_its_hands(desk):
    session = desk.sit(team_match())
    labels = desk.app.drawn_canvas().labels
    for team in session.state.teams:
        total = desk.app.control(f"Team of {team[0]}").rect
        points = sum(standing(session.state, home).points for home in team)
        assert [label.text for label in labels if total.holds(label.rect.centre)] == [str(points)]
    with_cards = {home for home in session.state.players if "In hand" in desk.app.control(f"Row of {home}").tip}
    assert with_cards == {"Cyra", "Nexar"}


def test_at_a_shared_computer_a_view_holds_nothing_of_the_other_team(desk):
    chat = ChatLine("Ada", "ours", "Zarv", side=0), ChatLine("Dev", "theirs", "Vora", side=1)
    session = team_match(people=("Zarv", "Vora"), chat=chat)
    show(session, "Talis", plan=plan_of(session, "Talis"), mark=5)
    desk.sit(session)
    passing = desk.screen.view()
    assert not (passing.snapshot.shared or passing.snapshot.chat or passing.snapshot.hands)
    desk.use("Show my cards")
    view = desk.screen.view()
    assert set(view.snapshot.shared) == {"Zarv", "Cyra", "Nexar"} and view.snapshot.chat == chat[:1]
    assert not (view.marks.teamwork.plans or view.marks.teamwork.pins)


def test_a_draft_is_shared_and_so_is_taking_it_back(desk):
    session = desk.sit(team_match())
    desk.press("enter")
    desk.wait(3)
    assert sent(session, SharePlan)[-1] == SharePlan("Zarv", desk.turn.draft.actions) != SharePlan("Zarv", ())
    desk.press("z")
    assert sent(session, SharePlan)[-1].actions == ()


def test_a_partners_plan_is_drawn_as_far_as_it_is_legal(desk):
    session = desk.sit(team_match())
    plan = plan_of(session, "Cyra")

    def drawn(plan, mark=None):
        show(session, "Cyra", plan=plan, mark=mark)
        desk.wait(0.1)
        desk.app.drawn_canvas()
        return desk.screen.view().marks.teamwork

    whole = drawn(plan)
    assert whole.plans and {step.home for step in whole.plans} == {"Cyra"}
    assert drawn((*plan, Fly(99, 9, 9), Place("joker", 9999))) == whole
    assert drawn((Fly(session.state.fleet("Vora")[0], 1, 0),), mark=9999)[1:] == ((), ())


@pytest.mark.parametrize("device", ["right button", "key", "cursor"])
def test_a_hex_is_marked_and_unmarked(desk, device):
    session = desk.sit(team_match())
    cell = session.state.ships[session.state.fleet("Zarv")[0]].at
    mark = desk.app.right_click if device == "right button" else lambda: desk.press("q")
    if device == "cursor":
        desk.press("i")
    else:
        desk.point_at(*reversed(divmod(cell, session.state.board.grid.columns)))
    mark()
    assert sent(session, MarkHex) == [MarkHex("Zarv", cell)]
    show(session, "Zarv", mark=cell)
    desk.wait(0.1)
    assert desk.screen.view().marks.teamwork.pins == (("Zarv", cell),) and "ping" in desk.sounds
    mark()
    assert sent(session, MarkHex)[-1] == MarkHex("Zarv", None)


def test_a_right_click_still_puts_a_card_down(desk):
    session = desk.sit(team_match())
    desk.use("Card 1")
    desk.point_at(3, 3)
    assert desk.screen.view().preview.card
    desk.app.right_click()
    assert not desk.screen.view().preview.card and not sent(session, MarkHex)


def test_the_chat_goes_to_the_team_unless_everyone_is_chosen(desk):
    session = desk.sit(team_match())

    def say(text):
        desk.type(text)
        desk.press("enter")

    desk.press("t")
    say("one")
    desk.press("t", shift=True)
    say("two")
    desk.use("To: Team")
    desk.type("half a secret")
    desk.use("To: Everyone")
    say("three")
    assert sent(session, Say | SayToTeam) == [SayToTeam("Zarv", "one"), Say("two"), Say("three")]


def test_reach_and_routes_are_about_rivals_only(desk):
    state = desk.sit(team_match()).state
    shown = []
    for _ in range(4):
        desk.press("w")
        shown.append(desk.screen.view().marks.rival)
    assert shown == [*state.rivals("Zarv"), None]
    ways = find_ways(state, tuple(state.fleet("Zarv")), state.board.planets[-1].at, False)
    assert {player for player, _ in ways.rivals} == {"Vora", "Talis", "Ombra"}


def test_leaving_a_partners_home_to_a_raider_is_warned_of():
    start = read_position(GUARDING)
    left, _ = apply_all(start, [Fly(0, 1, 0)])
    assert threat_to_side(start, "Zarv") is None and threat_to_side(left, "Zarv")[0] == "Nexar"
    assert "Cyra's home unguarded: Nexar can capture it" in [
        one.text for one in turn_dangers(start, left, End(), NOBODY)
    ]


@pytest.mark.parametrize(("placer", "stops"), [("Cyra", False), ("Nexar", True)])
def test_only_a_rivals_card_beside_the_way_stops_an_order(placer, stops):
    ships = [ship("Zarv", 10, 10, 1, "E"), ship(placer, 8 if placer == "Cyra" else 14, 6 if placer == "Cyra" else 1)]
    start = read_position(GUARDING | {"ships": ships})
    target = start.board.grid.cell(12, 10)
    order = orders.flying(find_ways(start, (0,), target, False).offered[0], target)
    session = PuppetSession.playing(start._replace(turn=placer))
    session.play([Place("pulsar", start.board.grid.cell(9, 10)), Fly(1, 1, 0), End()])
    turn = session.now.turns[-1]
    assert bool(orders.why_stop(order, [order], turn, turn.after)) == stops


def test_the_rules_open_on_teams_only_when_they_are_in_force(make_desk):
    for teams in (0, 2):
        desk = make_desk(f"teams{teams}")
        desk.sit(team_match(teams=teams))
        desk.press("f1")
        assert ("Points add up" in desk.text) == bool(teams)
