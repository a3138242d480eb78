"""Every screen and overlay at its most crowded, for the layout test and for screenshots."""

import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

from client.overlays.share import ShareOverlay
from client.screens import lists
from client.screens.lesson import start_lesson
from client.screens.replay import ReplayScreen
from core.bots.levels import plan_turn
from core.cards import CARD_NAMES
from core.options import PRESETS, Options
from core.setup import deal_openly, new_game
from core.state import HOMES
from net.types.adverts import GameAdvert
from net.types.reasons import Reason, Remedy, Trouble
from net.types.sharing import Build, ShareProblem, ShareStatus
from net.types.snapshots import ChatLine, Phase, Presence, SavedMatch, Seat, Snapshot
from net.wire.versions import LINK_VERSION
from tests.client import (
    evening_scenes,
    ladder_scenes,
    pace_scenes,
    planning_scenes,
    puzzle_scenes,
    review_scenes,
    table_scenes,
    view_scenes,
)
from tests.client.desk import PuppetSession

LONGEST_NAMES = (
    "W" * 24,
    "Żółć Ölçü Ярослава Ñandú",
    "宇宙征服者の長い名前です宇宙征服者の長い名前です",
    "🚀" * 12 + " 한국어 😀",
)
PLAIN_NAMES = tuple(f"Player {number}" for number in range(1, 5))


def _planet(column, row, home=None, owner=None):
    return {"at": [column, row], "home": home, "owner": owner}


def _ship(owner, column, row, speed=0, heading=None, fuel=7):
    return {"owner": owner, "at": [column, row], "speed": speed, "dir": heading, "fuel": fuel}


MIDGAME = {
    "players": ["Vora", "Cyra", "Nexar", "Zarv"],
    "turn": "Zarv",
    "round": 4,
    "deadline": 15,
    "returned": ["Nexar"],
    "planets": [
        *(_planet(3, 10, "Cyra", "Cyra"), _planet(8, 10, "Zarv", "Zarv"), _planet(9, 4, "Vora", "Zarv")),
        *(_planet(0, 3, "Nexar", "Nexar"), _planet(0, 0, None, "Nexar"), _planet(7, 6, None, "Vora")),
        *(_planet(3, 5, None, "Cyra"), _planet(1, 7, None, "Cyra"), _planet(13, 5), _planet(6, 2)),
        *(_planet(10, 1, None, "Vora"), _planet(13, 8, None, "Vora")),
    ],
    "cards": [
        {"at": [column, row], "card": card, "dir": heading}
        for column, row, card, heading in (
            *((8, 4, "gravity+2", "SW"), (4, 10, "gravity+2", "NE"), (1, 3, "gravity+1", "W")),
            *((7, 11, "gravity+1", "SW"), (7, 5, "gravity+3", "SE"), (0, 1, "gravity+2", "W")),
            *((10, 8, "blackhole", None), (5, 4, "blackhole", None), (12, 2, "blackhole", None)),
            *((15, 1, "pulsar", None), (4, 5, "pulsar", None), (11, 1, "pulsar", None)),
            *((9, 9, "wormhole", None), (12, 6, "wormhole", None)),
        )
    ],
    "ships": [
        *(_ship("Vora", 13, 8, fuel=1), _ship("Vora", 11, 1, 1, "SE"), _ship("Cyra", 5, 5, 1, "E", 3)),
        *(_ship("Cyra", 2, 8, 1, "SE"), _ship("Nexar", 0, 3), _ship("Nexar", 15, 2, 3, "SW")),
        *(_ship("Zarv", 7, 10, 1, "W", 9), _ship("Zarv", 9, 4, fuel=6)),
    ],
    "hands": {"Zarv": ["gravity+1", "gravity+1", "gravity-1", "pulsar", "wormhole"], "Cyra": ["?"] * 2, "Vora": ["?"]},
}
CROWDED = MIDGAME | {
    "ships": [_ship(home, 7, 6, *([2, "E"] if second else [0, None]), 10) for home in HOMES for second in (0, 1)],
    "hands": {home: [*CARD_NAMES, *CARD_NAMES[:2], *CARD_NAMES[-2:]] for home in HOMES},
    "round": 98,
    "deadline": 99,
}
SWAPPED = MIDGAME | {"planets": [_planet(3, 10, "Cyra", "Zarv"), _planet(8, 10, "Zarv", "Cyra"), _planet(6, 2)]}
ASKED = {"turn": "Cyra", "offered": ["Zarv"], "pending": {"ask": "swap", "to": "Zarv"}}


def seats_named(names, people=("Zarv",)):
    return tuple(
        Seat(home, name, local=home in people, host=home == "Zarv") for home, name in zip(HOMES, names, strict=True)
    )


def _chat(names):
    lines = "no promises", "right in my way! " * 3, "W" * 60, "宇宙征服 🚀 Привет"
    if names is PLAIN_NAMES:
        lines = "one planet short", "well played", "who put that black hole there?", "again!"
    return (
        ChatLine("", "", reason=Reason("joined", name=names[1])),
        *(ChatLine(*line) for line in zip(names, lines, HOMES, strict=True)),
    )


@cache
def bot_match(turns=None):
    """A whole game between four bots, or its first turns."""
    state = deal_openly(new_game(b"gallery 4", HOMES, Options()), b"gallery")
    session = PuppetSession.playing(state, people=())
    while not session.state.over and len(session.now.turns) != turns:
        session.play(plan_turn("normal" if session.state.actor != "Cyra" else "hard", session.state, b"gallery"))
    return session.now


def _game(desk, position=MIDGAME, names=LONGEST_NAMES, people=("Zarv",), **more):
    more = {"networked": True, "chat": _chat(names), "seats": seats_named(names, people)} | more
    return desk.sit(position, **more)


def _lobby(desk, seats, **more):
    shown = Snapshot(Phase.LOBBY, f"{seats[0].name}'s game", seats, networked=True, hosting=True, port=24816)
    desk.sit(PuppetSession(replace(shown, **{"addresses": ("192.168.100.200",)} | more)))


class _Adverts:
    def __init__(self, games):
        self.games, self.problem, self.close = lambda: games, lambda: None, lambda: None


def _browse(desk, names):
    kinds = (
        ("lobby", HOMES[1:], LINK_VERSION),
        ("lobby", HOMES[:1], LINK_VERSION),
        ("playing", HOMES, LINK_VERSION),
        ("lobby", (), 9),
    )
    games = [
        GameAdvert(protocol, bytes([n]), b"", f"{name}'s game", homes, 4, 2 * (n == 1), phase, 7, n == 1)
        for n, (name, (phase, homes, protocol)) in enumerate(zip(names, kinds * 2, strict=False))
    ]
    desk.screen._discovery = _Adverts(tuple(games))
    desk.app.config = replace(desk.app.config, discovery=True)


def browser(desk):
    desk.app.change_settings(lessons_done=("lift-off",))
    desk.screen._menu.saved = [SavedMatch(Path(), 0, seats_named(PLAIN_NAMES), False, 6)]
    _browse(desk, PLAIN_NAMES[1:])


def browser_crowded(desk):
    desk.app.rename(LONGEST_NAMES[0])
    _browse(desk, LONGEST_NAMES * 2)


def browser_empty(desk):
    _browse(desk, ())
    desk.wait(9)


def finding_games(desk):
    browser_empty(desk)
    desk.use("Advice")


def lobby(desk):
    people = seats_named(PLAIN_NAMES)
    seats = people[0], replace(people[1], ready=True), Seat("Nexar", "Bot", "normal", holder="Player 2")
    _lobby(
        desk,
        seats,
        chat=(
            ChatLine("Player 2", "first time playing, be gentle", "Cyra"),
            ChatLine("Player 1", "no promises", "Zarv"),
        ),
        addresses=("192.0.2.14",),
        options=PRESETS["party"],
    )


def lobby_crowded(desk):
    seats = (*seats_named(LONGEST_NAMES, ("Zarv", "Vora"))[:2], Seat("Nexar", "Bot", "hard", holder=LONGEST_NAMES[0]))
    _lobby(desk, seats, chat=_chat(LONGEST_NAMES), locked=True, options=Options(clock=99, fleet="one"))


def lobby_solo(desk):
    seats = seats_named(PLAIN_NAMES)[0], Seat("Cyra", "Bot", "easy"), Seat("Vora", "Bot", "normal")
    _lobby(desk, seats, networked=False, options=PRESETS["party"])


def single_rules(desk):
    _lobby(desk, seats_named(PLAIN_NAMES), options=PRESETS["party"]._replace(clock=99, deck="double"))
    desk.press("e")


def lobby_guest(desk):
    _lobby(desk, seats_named(LONGEST_NAMES, ("Nexar", "Vora")), hosting=False, unready_reason=Reason("start_changed"))


def _turned_away(desk, trouble):
    session = PuppetSession(Snapshot(Phase.CLOSED, trouble=trouble))
    desk.app.enter_session(session, lambda password: session)


def refused(desk):
    _turned_away(desk, Trouble(Reason("timed_out", where="192.168.100.200:24816")))


def password(desk):
    _turned_away(desk, Trouble(Reason("wrong_password"), (Remedy.PASSWORD,)))


def deal_stalled(desk):
    desk.sit(
        PuppetSession(Snapshot(Phase.DEAL, seats=seats_named(LONGEST_NAMES), awaited=LONGEST_NAMES[:1], networked=True))
    )
    desk.wait(5)


def deal_flipping(desk):
    _game(desk, resumed=False)
    desk.wait(0.3)


def game(desk):
    _game(
        desk,
        names=PLAIN_NAMES,
        chat=(ChatLine("Player 4", "right in my way!", "Vora"), ChatLine("Player 1", "sorry", "Zarv")),
    )
    desk.point_at(6, 2)


def game_crowded(desk):
    _game(desk, CROWDED, timer=60, turn_began=desk.time)


def game_fanned(desk):
    _game(desk, CROWDED)
    desk.point_at(7, 6)


def game_placing(desk):
    _game(desk)
    desk.use("Card 5")
    desk.point_at(6, 9)


def game_aiming(desk):
    _game(desk)
    desk.use("Card 1")
    desk.click_hex(6, 10)
    desk.point_at(6, 8)


def game_pulsar(desk):
    _game(
        desk,
        MIDGAME | {"ships": [_ship("Zarv", 5, 5, 3, "W"), _ship("Zarv", 8, 10, 1, "E"), _ship("Cyra", 8, 10, 2, "NE")]},
    )
    desk.click_hex(4, 5)
    desk.point_at(3, 5)


def game_wormholes(desk):
    cards = [*MIDGAME["cards"], {"at": [3, 1], "card": "wormhole"}]
    _game(
        desk,
        MIDGAME
        | {"cards": cards, "ships": [_ship("Zarv", 8, 9, 3, "E"), _ship("Zarv", 2, 2), _ship("Cyra", 6, 10, 2, "E")]},
    )
    desk.click_hex(9, 9)
    desk.point_at(3, 1)


def game_warning(desk):
    _game(
        desk,
        MIDGAME
        | {"ships": [_ship("Zarv", 7, 8, 2, "E", 0), _ship("Zarv", 2, 2, fuel=0), _ship("Cyra", 6, 10, 2, "E")]},
    )
    desk.click_hex(9, 8)
    desk.use("End turn")


def game_swap(desk):
    _game(desk, SWAPPED)
    desk.app.move_pointer(desk.app.control("Offer home swap").rect.centre)


def game_asked_to_swap(desk):
    _game(
        desk,
        SWAPPED | ASKED,
        timer=60,
        turn_began=desk.time,
    )


def game_trouble(desk):
    seats = tuple(
        replace(seat, presence=presence) for seat, presence in zip(seats_named(LONGEST_NAMES), Presence, strict=True)
    )
    trouble = Trouble(Reason("idle", name=LONGEST_NAMES[1]), (Remedy.DROP, Remedy.CONTINUE), Reason("can_vote"))
    _game(desk, MIDGAME | {"turn": "Cyra"}, seats=seats, trouble=trouble)


def hot_seat(desk):
    _game(desk, people=("Zarv", "Cyra"), networked=False, chat=())


def spectator(desk):
    shown = replace(bot_match(38), seats=seats_named(PLAIN_NAMES, ()), networked=True, spectating=True)
    desk.sit(PuppetSession(shown))


def result(desk, names=PLAIN_NAMES):
    shown = replace(bot_match(), seats=seats_named(names), networked=True, confirmed=True, chat=_chat(names))
    desk.sit(PuppetSession(shown))
    evening_scenes.attend(desk, *(() if names is PLAIN_NAMES else (names * 4, names[0] * 2)))
    desk.wait(2)


def result_crowded(desk):
    result(desk, LONGEST_NAMES)


def replay(desk):
    desk.app.open(ReplayScreen(desk.app, replace(bot_match(), seats=seats_named(PLAIN_NAMES))))
    desk.app.click(desk.screen.places.chart.centre)
    desk.app.move_pointer(None)


def saved_matches(desk):
    seats = seats_named(LONGEST_NAMES)
    lists.open_saved(desk.app, [SavedMatch(Path(str(n)), 1.8e9, seats, bool(n % 2), n) for n in range(9)])


def replays(desk):
    folder = desk.app.config.data_dir / "replays"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "samples" / "version-1.replay", folder)
    desk.press("p")


def lessons(desk):
    desk.app.change_settings(lessons_done=("lift-off",))
    desk.press("l")


def lesson(desk):
    start_lesson(desk.app, 3)


def lesson_mistake(desk):
    start_lesson(desk.app, 2)
    desk.click_hex(14, 5)
    desk.press("space", "space")
    desk.wait(2)


def _rules(page):
    def scene(desk):
        _game(
            desk, MIDGAME | {"options": {"fleet": "one", "launch": "free", "landing": "exact", "colonies": "contested"}}
        )
        desk.press("f1", *["right"] * page)

    return scene


def rules_party_basics(desk):
    desk.press("f1")


def rules_party_winning(desk):
    desk.press("f1", "right", "right")


def menu(desk):
    _game(desk, addresses=("192.168.100.200",), port=24816)
    desk.press("escape")


def settings(desk):
    desk.app.rename(LONGEST_NAMES[0])
    desk.press("o", "down", "down", "down")


def prompt(desk):
    desk.app.rename(LONGEST_NAMES[2])
    desk.press("n")


def share(desk):
    urls = "http://192.168.100.200:24880/", "http://10.0.0.2:24880/"
    targets = [("linux", "x86_64"), ("linux", "arm64"), ("macos", "arm64"), ("macos", "x86_64")]
    builds = tuple(Build(*target, "game.tar.gz", 38_000_000, "0d" * 32) for target in targets)
    desk.app.sharing.status = lambda: ShareStatus("serving", urls, builds)
    desk.app.open(ShareOverlay(desk.app))


def share_nothing(desk):
    problem = ShareProblem("no builds", "/Users/player/Library/Application Support/cosmic-conquest/builds")
    desk.app.sharing.status = lambda: ShareStatus("failed", problem=problem)
    desk.app.open(ShareOverlay(desk.app))


_NAMED_SCENES = (
    *(browser, browser_crowded, browser_empty, finding_games, lobby, lobby_crowded, lobby_guest, refused, password),
    *(deal_stalled, deal_flipping, game, game_crowded, game_fanned, game_placing, game_aiming, game_pulsar),
    *(game_wormholes, game_warning, game_swap, game_asked_to_swap, game_trouble, hot_seat, spectator),
    *(share_nothing, result, result_crowded, replay, replays, saved_matches, lessons, lesson, lesson_mistake),
    *(lobby_solo, single_rules, rules_party_basics, rules_party_winning),
    *(menu, settings, prompt, share),
    *puzzle_scenes.SCENES,
    *evening_scenes.SCENES,
    *pace_scenes.SCENES,
    *ladder_scenes.SCENES,
    *table_scenes.SCENES,
    *planning_scenes.SCENES,
    *review_scenes.SCENES,
    *view_scenes.SCENES,
)
SCENES = {scene.__name__: scene for scene in _NAMED_SCENES} | {f"rules_{page + 1}": _rules(page) for page in range(4)}


def stage(desk, name):
    SCENES[name](desk)
    desk.wait(0.5)
