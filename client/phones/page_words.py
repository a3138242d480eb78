"""The web page's fixed words. A placeholder that the page fills in is passed through."""

from client.text.catalogue import tr, tr_context, tr_plural


def page_words() -> dict[str, str]:
    return _around_a_match() | _in_a_match() | _in_words() | _lessons()


def _around_a_match() -> dict[str, str]:
    return {
        "connecting": tr("Connecting"),
        "away": tr("Reconnecting… Your seat and your turn are kept."),
        "long_away": tr("No answer yet. Check that you are on the same Wi-Fi, and that the game is still open."),
        "mistyped": tr("This address is not complete. Scan the code again, or check what you typed."),
        "your_name": tr("What is your name?"),
        "sit": tr("Take a seat"),
        "you": tr("You"),
        "rules": tr("House rules"),
        "menu": tr("Menu"),
        "close": tr("Close"),
        "how": tr("How to play"),
        "how_to_win": tr("How to win"),
        "log": tr("Log"),
        "sound": tr("Sound"),
        "on": tr("On"),
        "off": tr("Off"),
        "evening": tr("The evening"),
        "player": tr("Player"),
        "played": tr("Played"),
        "wins": tr("Wins"),
        "points": tr("Points"),
        "no_match": tr("No match has finished yet"),
    }


def _in_a_match() -> dict[str, str]:
    return {
        "board": tr("The board"),
        "whole": tr("Whole board"),
        "centre": tr("Centre ship"),
        "closer": tr("Zoom in"),
        "score": tr("Score"),
        "ahead": tr("in the lead"),
        "returned": tr("has returned"),
        "cards": tr("Cards"),
        "in_hand": tr("In hand: {cards}.", cards="{cards}"),
        "tap_hex": tr("Tap where ship {letter} should end up.", letter="{letter}"),
        "click_hex": tr("Click where ship {letter} should end up.", letter="{letter}"),
        "pick_move": tr("Choose a move for ship {letter}.", letter="{letter}"),
        "free": tr_context("costs no fuel", "free"),
        "fuel": tr("{fuel} fuel", fuel="{fuel}"),
        "refuel_to": tr("Refuel to"),
        "less": tr("Less fuel"),
        "more": tr("More fuel"),
        "preview": tr("Preview"),
        "confirm": tr("Confirm"),
        "place": tr("Place"),
        "cancel": tr("Cancel"),
        "way": tr("Move {number} of {total}", number="{number}", total="{total}"),
        "aim": tr("Aim the arrow."),
        "face_0": tr("Face east"),
        "face_1": tr("Face south-east"),
        "face_2": tr("Face south-west"),
        "face_3": tr("Face west"),
        "face_4": tr("Face north-west"),
        "face_5": tr("Face north-east"),
    }


def _in_words() -> dict[str, str]:
    return {
        "in_words": tr("Play in words, for a screen reader"),
        "show_board": tr("Show the board"),
        "ships": tr("Your ships"),
        "moves": tr("Moves"),
        "routes": tr("Routes"),
        "place_card": tr("Place the card"),
        "hex": tr("Hex"),
        "drafted": tr("Done: {move}", move="{move}"),
        "hurry": tr("Your time is nearly up."),
    }


def _lessons() -> dict[str, str]:
    return {
        "claim_title": tr("Claim planets"),
        "claim_text": tr(
            "Land on a free planet: 1 point, or 2 for a home. Flying over it claims nothing. Most points wins."
        ),
        "coast_title": tr("Ships keep going"),
        "coast_text": tr(
            "A ship flies as many hexes each turn as its velocity (»3), for free. Steering burns fuel, "
            "and landing burns as much as the velocity."
        ),
        "tap_title": tr("Tap to look, tap again to go"),
        "tap_text": tr(
            "Blue hexes show where your ship can go, and the fuel it costs. Tap a far planet for a route. "
            "You can undo anything until End turn."
        ),
        "list_title": tr("Every move is a button"),
        "list_text": tr(
            "Go from heading to heading: your ships, their moves, your cards, routes to planets, and the position. "
            "A hex is named by its column and row, such as C7. You can undo anything until End turn."
        ),
        "card_title": tr("One card a turn"),
        "card_text": tr(
            "Place it on an empty hex, before or after a move. It stays, and acts on everyone's ships for free."
        ),
        "one_point": tr_plural("{count} pt", "{count} pts", 1),
        "skip": tr("Skip"),
        "next": tr("Next"),
        "play": tr("OK"),
    }
