"""The words of "How to play": pages that illustrate the rules in force, and the keys."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from client.text.catalogue import Phrase, tr, tr_plural
from client.text.keys import direction_keys, key_for, key_name
from core.options import Colonies, Fleet, Homecoming, Landing, Launch, Opening, Options, Ties
from core.rules.clock import last_call_rounds
from core.setup import new_game
from core.state import HOMES

_CARD_ACTIONS = [f"card_{number}" for number in range(1, 9)]


class Tile(NamedTuple):
    title: str
    text: str
    picture: str  # A function in client/overlays/rule_pictures.py.
    figure: int | None = None  # A number that the picture shows.


def how_to_win(options: Options) -> tuple[str, ...]:
    """The game in four lines."""
    scoring = tr("Land on planets to claim them: 1 point each, 2 for a home.")
    if options.homecoming == Homecoming.POINT:
        scoring = tr("Land on planets to claim them: 1 point each, 2 for a home. Returning home adds 1.")
    if options.teams:
        scoring = tr("Land on planets to claim them: 1 point each, 2 for a home. Partners add up their points.")
    ending = tr("When every planet is claimed and all have been home once, the top score wins.")
    if _has_last_call(options):
        ending = tr("Claiming the last planet starts a countdown, and then the top score wins.")
    flying = tr("Ships keep their velocity. Turning, speeding up and landing burn fuel.")
    if options.supply:
        flying = tr("Ships keep their velocity. Steering and landing burn fuel; colonies give some back.")
    if options.ties == Ties.STARS:
        ending = f"{ending} {tr('Stars break a tie.')}"
    return scoring, flying, tr("Cards bend anyone's route, for free."), ending


def _basics(options: Options) -> tuple[Tile, ...]:
    claiming = tr("Land on a free planet: 1 point, or 2 for a home. Flying over it claims nothing. Most points wins.")
    if options.supply:
        claiming = tr(
            "Land on a free planet: 1 point, or 2 for a home, and {fuel} fuel for the ship. Most points wins.",
            fuel=options.supply,
        )
    coasting = tr(
        "Each turn, a flying ship moves as many hexes as its velocity (»2), for free. It lifts off at velocity 1."
    )
    steering = tr(
        "Lifting off, turning and each step of velocity up or down cost 1. Reversing costs a stop and a start."
    )
    if options.launch == Launch.FREE:
        steering = tr(
            "Lifting off is free. Turning and each step of velocity up or down cost 1. "
            "Reversing costs a stop and a start."
        )
    landing = tr("Keep fuel for the brakes. With less fuel than velocity, no braking makes a landing affordable.")
    if options.landing == Landing.EXACT:
        landing = tr("Keep fuel for the brakes. A ship can land only on the last step of its move.")
    wrapping = tr("Leave by one edge and come in at the opposite one. Ships never collide, and may share a hex.")
    turn = tr("Move your ships and place one card if you like. Or give one landed ship 1 fuel while the other pauses.")
    if options.fleet == Fleet.ONE:
        turn = tr(
            "Move one ship and place one card if you like. Or give one landed ship 1 fuel. The other ship pauses."
        )
    elif options.opening == Opening.SHORT:
        turn = tr(
            "Move your ships and place one card if you like, or give one landed ship 1 fuel. "
            "In round 1 the first player (the first two of four) moves only one ship."
        )
    elif options.opening == Opening.STAGGERED:
        turn = tr(
            "Move your ships and place one card if you like, or give one landed ship 1 fuel. "
            "At first only one ship moves: for 1 to 3 rounds, longer if you go earlier."
        )
    return (
        Tile(tr("Claim planets"), claiming, "claiming", options.supply),
        Tile(tr("Ships keep going"), coasting, "coasting"),
        Tile(tr("Changes burn fuel"), steering, "steering"),
        Tile(tr("Landing costs your velocity"), landing, "landing"),
        Tile(tr("The board wraps round"), wrapping, "wrapping"),
        Tile(tr("Move, or refuel"), turn, "refuelling"),
    )


def _cards(options: Options) -> tuple[Tile, ...]:
    return (
        Tile(
            tr("One card a turn"),
            tr("Place it on an empty hex, before or after a move. It stays, and acts on everyone's ships for free."),
            "hand",
        ),
        Tile(
            tr("Gravity boost"),
            tr(
                "Adds its number to the velocity, up to 5, and turns the ship along its arrow. Landing then costs more."
            ),
            "boost",
        ),
        Tile(
            tr("Gravity brake"),
            tr("Slows and turns the ship. At 0 it rests there. Below 0 it must burn fuel to climb out, or it is lost."),
            "brake",
        ),
        Tile(
            tr("Wormhole"),
            tr("The ship leaves by another wormhole of its choice. Whoever places the first may add a second."),
            "wormhole",
        ),
        Tile(tr("Pulsar"), tr("The ship picks any of the six headings, and flies on at the same velocity."), "pulsar"),
        Tile(
            tr("Black hole"),
            tr("The ship is lost for good. No hole, black or worm, may be placed next to a planet or gravity card."),
            "black_hole",
        ),
    )


def _winning(options: Options) -> tuple[Tile, ...]:
    capture = tr("Land on an opponent's home while no ship is landed there, not even yours. Colonies are safe.")
    if options.colonies == Colonies.CONTESTED:
        capture = tr(
            "Land on an opponent's home while no ship is landed there, not even yours. Colonies fall the same way."
        )
    guard = tr("A landed ship keeps a home safe. One that only ends its move above the planet does not.")
    swap = tr("Landing on your lost home does not recover it. Take the captor's home, then offer to swap the two back.")
    home = tr(
        "The game ends when every planet is claimed and each player has landed back on their home once. "
        "They need not stay."
    )
    if options.homecoming == Homecoming.POINT:
        home = tr(
            "Your first landing back on your home scores 1 point. "
            "The game ends when every planet is claimed and each player has returned once."
        )
    ties = tr("Level on points? More planets wins, then having returned home, then more fuel. Else it is shared.")
    starred = options.ties == Ties.STARS
    if starred:
        ties = tr("Level on points? Whoever holds the planet with the most stars wins. Stars score nothing.")
    return (
        Tile(tr("Homes can be captured"), capture, "capture"),
        Tile(tr("Guard yours"), guard, "guard"),
        Tile(tr("Swap to win it back"), swap, "swap"),
        Tile(tr("Come home once"), home, "homecoming", int(options.homecoming == Homecoming.POINT)),
        _clock_tile(options),
        Tile(tr("Points, then tie-breaks"), ties, "stars" if starred else "points"),
    )


def _teams(options: Options) -> tuple[Tile, ...]:
    marking = tr("Right-click a hex, or press {key} over it, to mark it for your partners.", key=key_for("mark"))
    chatting = tr(
        "{key} writes to your team alone: not to rivals, spectators or replays. With {hold}, it writes to everyone.",
        key=key_for("chat"),
        hold=key_for("hold"),
    )
    return (
        Tile(tr("Points add up"), tr("Partners win or lose together. Turns go from team to team."), "team_points"),
        Tile(
            tr("Guard each other"),
            tr("You cannot capture a partner's home. Your ship, landed there, keeps it safe."),
            "team_guard",
        ),
        Tile(tr("Open cards"), tr("You see your partners' hands, and the turns that they plan."), "hand"),
        Tile(tr("Lay cards for a partner"), tr("Your gravity card speeds their ship as well as yours."), "team_boost"),
        Tile(tr("Mark a hex"), marking, "team_mark"),
        Tile(tr("Talk in secret"), chatting, "team_chat"),
    )


def _clock_tile(options: Options) -> Tile:
    if not options.clock:
        return Tile(tr("There is no clock"), tr("The game goes on for as many rounds as that takes."), "clock", 0)
    quiet = tr_plural(
        "The game ends if nobody colonizes for {count} round.",
        "The game ends if nobody colonizes for {count} rounds.",
        options.clock,
    )
    if not _has_last_call(options):
        return Tile(tr("Or the clock runs out"), quiet, "clock", options.clock)
    rounds, in_a_duel = (_last_call_rounds(options, players) for players in (3, 2))
    last_call = tr_plural(
        "Claiming the last planet leaves {count} more round ({duel} with two players).",
        "Claiming the last planet leaves {count} more rounds ({duel} with two players).",
        rounds,
        duel=in_a_duel,
    )
    if rounds == in_a_duel:
        last_call = tr_plural(
            "Claiming the last planet leaves {count} more round.",
            "Claiming the last planet leaves {count} more rounds.",
            rounds,
        )
    return Tile(tr("Or last call runs out"), f"{last_call} {quiet}", "clock", rounds)


@cache
def _last_call_rounds(options: Options, players: int) -> int:
    return last_call_rounds(new_game(b"", HOMES[:players], options._replace(teams=0)))


def _has_last_call(options: Options) -> bool:
    return bool(options.last_call and options.clock)


_TEAMS = Phrase("Teams")
PAGES: dict[Phrase, Callable[[Options], tuple[Tile, ...]]] = {
    Phrase("Basics"): _basics,
    Phrase("Cards"): _cards,
    Phrase("Winning"): _winning,
}


def pages_for(options: Options) -> dict[Phrase, tuple[Tile, ...]]:
    """Teams have a page, the first, when they are in force."""
    pages = {_TEAMS: _teams, **PAGES} if options.teams else PAGES
    return {title: tiles(options) for title, tiles in pages.items()}


def key_rows() -> list[tuple[str, str]]:
    """The keys in force, each with what it does."""

    def either(*actions: str) -> str:
        return ", ".join(map(key_for, actions))

    cards = tr("{first} to {last}", first=key_for("card_1"), last=key_for("card_8"))
    if key_for(*_CARD_ACTIONS) != "1 2 3 4 5 6 7 8":
        cards = key_for(*_CARD_ACTIONS)
    return [
        (key_for("next"), tr("Next ship or button")),
        (key_for("left", "right"), tr("Heading; aim a card; answer a pulsar or wormhole")),
        (key_for("up", "down"), tr("Velocity (0 stops); how far to refuel")),
        (key_for("confirm"), tr("Move, landing if it can; place the card")),
        (key_for("hold"), tr("Held while you move: fly over the planet")),
        (tr("{key} or wheel", key=key_for("other_route")), tr("Another route")),
        (cards, tr("Pick a card")),
        (either("undo", "refuel"), tr("Undo; refuel turn")),
        (key_for("end_turn"), tr("End turn; out of turn, queue the next one")),
        (either("offer_swap", "accept", "decline"), tr("Offer, accept or decline a home swap")),
        (key_for("routes"), tr("Show the route to one planet after another")),
        (either("other_way", "fly_route"), tr("Another route; fly this route")),
        (either("auto", "end_orders"), tr("Play orders without a click; end all orders")),
        (either("inspect", "reach"), tr("Inspect the board; show where a rival can reach")),
        (key_for("mark"), tr("Mark a hex for your partners")),
        (either("zoom_in", "zoom_out"), tr("Zoom in, zoom out; or {key} and the wheel", key=key_name("control"))),
        (f"{key_for('hold')} + {direction_keys()}", tr("Move the board; or drag it")),
        (either("centre", "whole_board"), tr("Centre on your ship; whole board")),
        (either("hint", "last_round"), tr("Hint; replay the last round")),
        (either("chat", "log", "pause", "browser"), tr("Chat; log; pause; open in a browser")),
        (either("mute", "rules", "full_screen"), tr("Mute; these rules; full screen")),
        (key_for("back"), tr("Cancel, as a right-click does; then the menu")),
    ]
