"""The gallery's scenes of five and six seats, and of teams."""

from dataclasses import replace
from functools import cache

from core.bots.levels import plan_turn
from core.options import PRESETS
from core.setup import deal_openly, new_game
from core.state import ALL_HOMES
from net.types.reasons import Reason
from net.types.snapshots import ChatLine, Phase, Seat, Shared, Snapshot
from tests.client.desk import PuppetSession
from tests.client.evening_scenes import project
from tests.client.review_scenes import open_review
from tests.client.staging import LONGEST_NAMES, PLAIN_NAMES, sit_in_lobby

NAMES = (*PLAIN_NAMES, "Player 5", "Player 6")


def seats_of(sides, names=NAMES, bots=()):
    """One seat for each of `sides`. Zarv's is at this computer."""
    return tuple(
        Seat(home, "Bot", "level4", side=side)
        if home in bots
        else Seat(home, name, local=home == "Zarv", host=home == "Zarv", side=side)
        for home, name, side in zip(ALL_HOMES, names, sides, strict=False)
    )


def _lobby(desk, sides, teams, names=NAMES, bots=(), **more):
    seats = [replace(seat, ready=seat.home in ("Cyra", "Talis")) for seat in seats_of(sides, names, bots)]
    homes, options = ALL_HOMES[: max(4, len(sides) + 1)], PRESETS["party"]._replace(teams=teams)
    sit_in_lobby(desk, tuple(seats), homes=homes, options=options, **more)


def lobby_of_four(desk):
    _lobby(desk, [None] * 4, 0, bots=("Vora",))


def lobby_of_six(desk):
    _lobby(desk, [None] * 6, 0, LONGEST_NAMES * 2, ("Ombra",))


def lobby_teams(desk):
    _lobby(desk, (0, 0, 0, 1, 1, 1), 2, bots=("Ombra",))


def lobby_pairs(desk):
    _lobby(desk, (0, 0, 1, 1), 2, bots=("Nexar", "Vora"), networked=False)


def lobby_uneven(desk):
    _lobby(desk, (0, 0, 0, 0, 1), 3, bots=("Vora",), obstacle=Reason("uneven_teams"))


def rules_teams(desk):
    lobby_teams(desk)
    desk.press("f1")


@cache
def _played(players, teams, rounds):
    options = PRESETS["party"]._replace(teams=teams)
    session = PuppetSession.playing(deal_openly(new_game(b"teams", ALL_HOMES[:players], options), b"teams"), ())
    while not session.state.over and (session.state.round <= rounds or session.state.actor != "Zarv"):
        session.play(plan_turn("easy", session.state, b"teams", cards=False))
    return session.now, session.state


def team_match(players=6, teams=2, rounds=3, people=("Zarv",), names=NAMES, **more):
    """Zarv's turn after so many rounds, or the end. Neighbours in ALL_HOMES are partners."""
    snapshot, state = _played(players, teams, rounds)
    sides = [index * teams // players if teams else None for index in range(players)]
    seats = tuple(replace(seat, local=seat.home in people) for seat in seats_of(sides, names, ("Ombra",)))
    shared = {home: Shared(state.hand(home)) for person in people if teams for home in state.side(person)}
    session = PuppetSession(replace(snapshot, **{"seats": seats, "shared": shared, "networked": True} | more))
    session.state = state
    session._publish()
    return session


def show(session, home, **what):
    """As if that seat had shared it."""
    session.change(shared={**session.now.shared, home: session.now.shared[home]._replace(**what)})


def plan_of(session, home):
    state = session.state._replace(turn=home)
    return tuple(plan_turn("normal", state, b"teams"))[:-1]


def game_teams(desk):
    session = team_match(
        chat=(ChatLine(NAMES[1], "take the starred one", "Cyra", side=0), ChatLine(NAMES[3], "hm", "Vora"))
    )
    free = next(planet.at for planet in session.state.board.planets if planet.stars == 3)
    show(session, "Cyra", plan=plan_of(session, "Cyra"), mark=free)
    desk.sit(session)


def game_team_chat(desk):
    game_teams(desk)
    desk.press("t")


def game_pairs_voting(desk):
    session = team_match(teams=3, names=LONGEST_NAMES * 2)
    session.change(seats=tuple(replace(seat, voted=seat.side == 1) for seat in session.now.seats))
    desk.sit(session)


def game_of_five(desk):
    desk.sit(team_match(5, 0))


def watching_teams(desk):
    desk.sit(team_match(people=(), spectating=True))


def deal_of_six(desk):
    options, seats = PRESETS["party"]._replace(teams=2), seats_of((0, 1) * 3, bots=("Ombra",))
    desk.sit(PuppetSession(Snapshot(Phase.DEAL, "A game", seats, options, networked=True, match_id="m", dealt=0.6)))
    desk.wait(1.5)


def result_teams(desk):
    desk.sit(team_match(rounds=99))
    desk.wait(3)


def result_of_six(desk):
    desk.sit(team_match(teams=0, rounds=99, names=LONGEST_NAMES * 2))
    desk.wait(3)


def review_teams(desk):
    open_review(desk, team_match(4, rounds=99).now)


def review_three_pairs(desk):
    open_review(desk, team_match(teams=3, rounds=99).now)


def projector_teams(desk):
    project(desk, team_match(people=(), spectating=True, game="Table 2"))


SCENES = (
    *(review_teams, review_three_pairs, projector_teams),
    *(lobby_of_four, lobby_of_six, lobby_teams, lobby_pairs, lobby_uneven, rules_teams, deal_of_six),
    *(game_teams, game_team_chat, game_pairs_voting, game_of_five, watching_teams, result_teams, result_of_six),
)
