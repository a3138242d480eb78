"""Every command and flag."""

import argparse
import ipaddress
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from client.errors import BadInput
from client.text.catalogue import first_spoken, languages
from core.errors import InvalidNotation
from core.notation.options import read_options
from core.options import PRESETS, VALUES
from core.state import ALL_HOMES
from net.types.addresses import Address, BadAddress, parse_address
from net.types.evening import MOST_ROUNDS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


class _HouseRule(argparse.Action):
    """Checks each --rule KEY=VALUE, and gathers them in a dictionary."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option_string: Any = None) -> None:
        key, equals, value = (part.strip() for part in values.partition("="))
        if not equals:
            raise argparse.ArgumentError(self, f"expected KEY=VALUE, such as clock=8, not {values!r}")
        try:
            setting = int(value) if value.isdecimal() and len(value) < 9 else value
            options = read_options({key: setting}, "rule")
        except InvalidNotation as error:
            raise argparse.ArgumentError(self, str(error)) from None
        namespace.rules = namespace.rules | {key: getattr(options, key)}


def _rule_example(key: str) -> str:
    values = VALUES[key]
    return (
        f"{key}={values[0]}..{values[-1]}" if isinstance(values, range) else f"{key}={'|'.join(map(str, values[1:]))}"
    )


def _number(kind: type[int] | type[float], least: int, most: int) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            noun = "a whole number" if kind is int else "a number"
            raise argparse.ArgumentTypeError(f"expected {noun} from {least} to {most}, not {text!r}")
        return value

    return read


def _address(text: str) -> str:
    try:
        return str(ipaddress.IPv4Address(text.strip()))
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected one of this computer's IPv4 addresses, not {text!r}") from None


def _public_address(text: str) -> Address:
    try:
        return parse_address(text, 0)
    except BadAddress:
        raise argparse.ArgumentTypeError(f"expected an IPv4 address or a name, and any port, not {text!r}") from None


def _language(text: str) -> str:
    if code := first_spoken([text]):
        return code
    raise argparse.ArgumentTypeError(f"expected one of {', '.join(languages())}, not {text!r}")


def _path(text: str) -> Path:
    return Path(text).expanduser()


_SECONDS: dict[str, Any] = {"type": _number(float, 0, 86400), "metavar": "SECONDS"}
_FLAGS: dict[str, dict[str, Any]] = {
    "--name": {"help": "your name"},
    "--language": {"type": _language, "metavar": "CODE", "help": "the language for this run, such as de or pt_BR"},
    "--data-dir": {"type": _path, "metavar": "FOLDER", "help": "where settings, matches and replays are kept"},
    "--port": {"type": _number(int, 0, 65535), "help": "the TCP port to listen on (0: any free one)"},
    "--interface": {"type": _address, "metavar": "ADDRESS", "help": "listen and discover on this address only"},
    "--no-discovery": {"action": "store_true", "help": "neither advertise nor look for games; join by address"},
    "--password": {"help": "the lobby's password"},
    "--verbose": {"action": "store_true", "help": "print the log on standard error as it is written"},
    "--json": {"action": "store_true", "help": "print one JSON object a line"},
    "--bot": {
        "help": "open no window and let this bot play: random, easy, normal, hard, level1 to level8, or exec:COMMAND"
    },
    "--pace": {**_SECONDS, "default": 0.5, "help": "least time for a bot's turn (default 0.5)"},
    "--patience": {**_SECONDS, "default": 60.0, "help": "how long an absent player is awaited (default 60)"},
    "--wait": {**_SECONDS, "default": 3.0, "help": "how long to look for other computers (default 3)"},
    "--preset": {"choices": list(PRESETS), "default": "classic", "help": "a set of house rules (default classic)"},
    "--rule": {
        "action": _HouseRule,
        "dest": "rules",
        "default": {},
        "metavar": "KEY=VALUE",
        "help": f"a house rule, on top of the preset: {', '.join(map(_rule_example, VALUES))}",
    },
}
_WINDOW = (
    "--name",
    "--language",
    "--data-dir",
    "--port",
    "--interface",
    "--no-discovery",
    "--password",
    "--json",
    "--verbose",
)
_ROOM = ("--interface", "--no-discovery", "--data-dir", "--json", "--verbose")
_PLAYER = (*_WINDOW, "--pace", "--patience", "--bot")


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="cosmic-conquest", description="With no command, opens the window.", allow_abbrev=False)
    parser.add_argument("--version", action="store_true", help="print the version")
    _add_flags(parser, *_WINDOW, "--pace", "--patience")
    parser.set_defaults(bot=None, projector=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *flags: str) -> argparse.ArgumentParser:
        return _add_flags(commands.add_parser(name, help=summary, description=summary, allow_abbrev=False), *flags)

    host = command("host", "open a lobby", *_PLAYER, "--preset", "--rule")
    host.add_argument("--game", metavar="NAME", help="the name that others see")
    host.add_argument(
        "--players", type=_number(int, 2, len(ALL_HOMES)), default=2, metavar="N", help="seats to wait for (default 2)"
    )
    host.add_argument(
        "--invite",
        nargs="?",
        type=_public_address,
        default=False,
        metavar="HOST[:PORT]",
        help="open it to a friend at home, at this public address, with a password unless --password= is given",
    )
    host.add_argument(
        "--browser-seats",
        type=_number(int, 1, len(ALL_HOMES)),
        default=0,
        metavar="N",
        help="with --bot: so many of the seats are played in browsers",
    )
    join = command("join", "join that address or invite, or else the first open game found", *_PLAYER)
    watch = command("watch", "watch that address or invite, or else the first game found", *_WINDOW)
    watch.add_argument("--projector", action="store_true", help="show the room its tables and its ranking, unattended")
    join.add_argument(
        "--evening", nargs="?", const="", metavar="NAME", help="with --bot, play all of an organised evening"
    )
    for joiner in (join, watch):
        joiner.add_argument("address", nargs="?", metavar="HOST[:PORT]|INVITE")
    command("resume", "rejoin the newest unfinished match", *_PLAYER)
    games = command("list", "print the games on this network", "--interface", "--data-dir", "--json")
    games.add_argument("--wait", **_SECONDS, default=3.0, help="how long to look (default 3)")
    ranking = command("standings", "print an evening's ranking", *_ROOM, "--wait")
    ranking.add_argument("--evening", metavar="NAME-OR-DATE", help="which one (default: the latest)")
    _add_evening_actions(command("evening", "organise an evening: start, status, strike or finish"))
    command("doctor", "check the network and the graphics", "--interface", "--port", "--data-dir", "--json")
    command(
        "share", "serve the standalone game to guests", "--language", "--interface", "--port", "--data-dir", "--json"
    )
    for reader in (
        command("replay", "open a recorded match in the window", *_WINDOW),
        command("review", "print the chances and turning points of a recorded match", "--data-dir", "--json"),
        command("verify", "check every signature, proof, action and hash of a recorded match", "--data-dir", "--json"),
    ):
        reader.add_argument("file", type=_path, metavar="FILE")
    apply = command("apply", "play actions on a position and print the outcome as JSON", "--json")
    apply.add_argument("file", metavar="FILE", help='{"position": ..., "actions": [...]}; - is standard input')
    apply.add_argument("--legal", action="store_true", help="also list the legal actions")
    simulate = command("simulate", "play bots against each other", "--preset", "--rule", "--data-dir", "--json")
    simulate.add_argument("--bot", action="append", dest="bots", required=True, metavar="BOT", help="two to six times")
    simulate.add_argument("--games", type=_number(int, 1, 10**7), default=200, metavar="N", help="default 200")
    simulate.add_argument("--seed", type=int, default=0, metavar="S", help="default 0")
    simulate.add_argument("--jobs", type=_number(int, 1, 1024), metavar="N", help="games at once (default: one a core)")
    simulate.add_argument("--timing", action="store_true", help="also report the built-in bots' CPU time a turn")

    parsed = parser.parse_args(arguments)
    if parsed.command and arguments[0] != parsed.command:
        parser.error(f"options follow the command: put {parsed.command} first")
    if parsed.projector and (parsed.address or parsed.no_discovery):
        parser.error("--projector finds the tables itself, so it takes no address and needs discovery")
    if parsed.command == "join" and parsed.evening is not None:
        if parsed.address or parsed.no_discovery or parsed.password:
            parser.error("--evening finds its tables itself, so it takes no address or password and needs discovery")
        if parsed.bot is None:
            parser.error("--evening needs --bot. In the window, the evening is on the first screen")
    if "password" in parsed:
        parsed.wants_password, parsed.password = parsed.password != "", parsed.password or ""
    if (browsers := getattr(parsed, "browser_seats", 0)) and not parsed.bot:
        parser.error("--browser-seats needs --bot. In the window, choose Add a phone in the lobby")
    if browsers and browsers > parsed.players:
        parser.error(f"--browser-seats is {browsers}, but --players is only {parsed.players}")
    if "preset" in parsed:
        parsed.options = PRESETS[parsed.preset]._replace(**parsed.rules)
    return parsed


def _add_evening_actions(evening: argparse.ArgumentParser) -> None:
    actions = evening.add_subparsers(dest="action", metavar="start|status|strike|finish", required=True)

    def action(name: str, summary: str, *flags: str) -> argparse.ArgumentParser:
        return _add_flags(actions.add_parser(name, help=summary, description=summary, allow_abbrev=False), *flags)

    flags = ("--name", "--preset", "--rule", "--interface", "--data-dir", "--json", "--verbose")
    start = action("start", "open an evening, and stay until its first heat is drawn", *flags)
    start.set_defaults(no_discovery=False)
    start.add_argument("title", metavar="NAME", help="the evening's name")
    start.add_argument(
        "--rounds", type=_number(int, 1, MOST_ROUNDS), default=3, metavar="N", help="heats before the final (default 3)"
    )
    start.add_argument("--timer", type=_number(int, 0, 86400), default=0, metavar="SECONDS", help="for each turn")
    when = start.add_mutually_exclusive_group()
    when.add_argument("--players", type=_number(int, 2, 64), default=0, metavar="N", help="begin once so many are here")
    when.add_argument("--wait", **_SECONDS, default=30.0, help="or once nobody has come for so long (default 30)")
    action("status", "print its players, tables, matches and ranking", *_ROOM, "--wait")
    strike = action("strike", "make a result count for nothing", *_ROOM, "--wait")
    strike.add_argument("match", metavar="MATCH", help="its id, or the start of it, as `evening status` lists them")
    strike.add_argument("--restore", action="store_true", help="make it count again")
    action("finish", "end the evening as it stands", *_ROOM, "--wait")


def _add_flags(parser: argparse.ArgumentParser, *flags: str) -> argparse.ArgumentParser:
    for flag in flags:
        parser.add_argument(flag, **_FLAGS[flag])
    return parser
