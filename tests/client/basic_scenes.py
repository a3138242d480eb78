"""The gallery's scenes of the first screen, the lobby, a match, the lists and the overlays."""

import shutil
from dataclasses import replace
from pathlib import Path

from client.home import lists
from client.lessons.screen import start_lesson
from client.match.panels.places import places_on
from client.overlays.prompt import SamePersonOverlay
from client.overlays.share import ShareOverlay
from client.review.replay import open_replay
from core.options import PRESETS, Options
from core.state import HOMES
from net.types.adverts import GameAdvert
from net.types.evening import Rename
from net.types.reasons import Reason, Remedy, Trouble
from net.types.sharing import Build, ShareProblem, ShareStatus
from net.types.snapshots import ChatLine, Phase, Presence, SavedMatch, Seat, Snapshot
from net.wire.versions import LINK_VERSION
from tests.client import evening_scenes
from tests.client.desk import PuppetSession
from tests.client.staging import (
    ASKED,
    CROWDED,
    LONGEST_NAMES,
    MIDGAME,
    PLAIN_NAMES,
    SWAPPED,
    bot_match,
    chat_of,
    seats_named,
    ship,
    sit_at_game,
    sit_in_lobby,
)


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
    games = [replace(game, game="", addresses=("192.168.1.23",)) if game.locked else game for game in games]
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
    desk.use("Play together")
    desk.wait(9)


def finding_games(desk):
    browser_empty(desk)
    desk.use("Advice")


def lobby(desk):
    people = seats_named(PLAIN_NAMES)
    seats = people[0], replace(people[1], ready=True), Seat("Nexar", "Bot", "normal", holder="Player 2")
    sit_in_lobby(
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
    sit_in_lobby(desk, seats, chat=chat_of(LONGEST_NAMES), locked=True, options=Options(clock=99, fleet="one"))


def lobby_solo(desk):
    seats = seats_named(PLAIN_NAMES)[0], Seat("Cyra", "Bot", "easy"), Seat("Vora", "Bot", "normal")
    sit_in_lobby(desk, seats, networked=False, options=PRESETS["party"])


def single_rules(desk):
    sit_in_lobby(desk, seats_named(PLAIN_NAMES), options=PRESETS["party"]._replace(clock=99, deck="double"))
    desk.press("e")


def lobby_guest(desk):
    sit_in_lobby(
        desk, seats_named(LONGEST_NAMES, ("Nexar", "Vora")), hosting=False, unready_reason=Reason("start_changed")
    )


def _turned_away(desk, trouble):
    session = PuppetSession(Snapshot(Phase.CLOSED, trouble=trouble))
    desk.app.enter_session(session, lambda: session)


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
    sit_at_game(desk, resumed=False)
    desk.wait(0.3)


def game(desk):
    sit_at_game(
        desk,
        names=PLAIN_NAMES,
        chat=(ChatLine("Player 4", "right in my way!", "Vora"), ChatLine("Player 1", "sorry", "Zarv")),
    )
    desk.point_at(6, 2)


def game_crowded(desk):
    sit_at_game(desk, CROWDED, timer=60, turn_began=desk.time)


def game_fanned(desk):
    sit_at_game(desk, CROWDED)
    desk.point_at(7, 6)


def game_placing(desk):
    sit_at_game(desk)
    desk.use("Card 4")
    desk.point_at(6, 9)


def game_aiming(desk):
    sit_at_game(desk)
    desk.use("Card 1")
    desk.click_hex(6, 10)
    desk.point_at(6, 8)


def game_pulsar(desk):
    sit_at_game(
        desk,
        MIDGAME | {"ships": [ship("Zarv", 5, 5, 3, "W"), ship("Zarv", 8, 10, 1, "E"), ship("Cyra", 8, 10, 2, "NE")]},
    )
    desk.click_hex(4, 5)
    desk.point_at(3, 5)


def game_wormholes(desk):
    cards = [*MIDGAME["cards"], {"at": [3, 1], "card": "wormhole"}]
    sit_at_game(
        desk,
        MIDGAME
        | {"cards": cards, "ships": [ship("Zarv", 8, 9, 3, "E"), ship("Zarv", 2, 2), ship("Cyra", 6, 10, 2, "E")]},
    )
    desk.click_hex(9, 9)
    desk.point_at(3, 1)


def game_warning(desk):
    sit_at_game(
        desk,
        MIDGAME | {"ships": [ship("Zarv", 7, 8, 2, "E", 0), ship("Zarv", 2, 2, fuel=0), ship("Cyra", 6, 10, 2, "E")]},
    )
    desk.click_hex(9, 8)
    desk.use("End turn")


def game_swap(desk):
    sit_at_game(desk, SWAPPED)
    desk.app.move_pointer(desk.app.control("Offer home swap").rect.centre)


def game_asked_to_swap(desk):
    sit_at_game(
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
    sit_at_game(desk, MIDGAME | {"turn": "Cyra"}, seats=seats, trouble=trouble)


def hot_seat(desk):
    sit_at_game(desk, people=("Zarv", "Cyra"), networked=False, chat=())


def spectator(desk):
    shown = replace(bot_match(38), seats=seats_named(PLAIN_NAMES, ()), networked=True, spectating=True)
    desk.sit(PuppetSession(shown))


def result(desk, names=PLAIN_NAMES):
    shown = replace(bot_match(), seats=seats_named(names), networked=True, confirmed=True, chat=chat_of(names))
    desk.sit(PuppetSession(shown))
    evening_scenes.attend(
        desk, evening_scenes.evening_of(stage="casual") if names is PLAIN_NAMES else evening_scenes.crowded(missing=75)
    )
    desk.wait(2)


def result_crowded(desk):
    result(desk, LONGEST_NAMES)


def replay(desk):
    open_replay(desk.app, replace(bot_match(), seats=seats_named(PLAIN_NAMES)))
    desk.app.click(places_on(desk.app.canvas.page).chart.centre)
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
    desk.use("Lessons")


def lesson(desk):
    start_lesson(desk.app, 3)


def lesson_mistake(desk):
    start_lesson(desk.app, 2)
    desk.click_hex(14, 5)
    desk.press("space", "space")
    desk.wait(2)


def _rules(page):
    def scene(desk):
        sit_at_game(
            desk, MIDGAME | {"options": {"fleet": "one", "launch": "free", "landing": "exact", "colonies": "contested"}}
        )
        desk.press("f1", *["right"] * page)

    return scene


def rules_party_basics(desk):
    desk.press("f1")


def rules_party_winning(desk):
    desk.press("f1", "right", "right")


def menu(desk):
    sit_at_game(desk, addresses=("192.168.100.200",), port=24816)
    desk.press("escape")


def settings(desk):
    desk.app.rename(LONGEST_NAMES[0])
    desk.press("o", "down", "down", "down")


def prompt(desk):
    desk.app.rename(LONGEST_NAMES[2])
    desk.press("n")


def same_person(desk):
    desk.app.open(SamePersonOverlay(desk.app, Rename(*evening_scenes.CROWD[:2])))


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


SCENES = (
    *(browser, browser_crowded, browser_empty, finding_games, lobby, lobby_crowded, lobby_guest, refused, password),
    *(deal_stalled, deal_flipping, game, game_crowded, game_fanned, game_placing, game_aiming, game_pulsar),
    *(game_wormholes, game_warning, game_swap, game_asked_to_swap, game_trouble, hot_seat, spectator),
    *(share_nothing, result, result_crowded, replay, replays, saved_matches, lessons, lesson, lesson_mistake),
    *(lobby_solo, single_rules, rules_party_basics, rules_party_winning),
    *(menu, settings, prompt, same_person, share),
)
RULES_PAGES = {f"rules_{page + 1}": _rules(page) for page in range(4)}
