"""What to tell a player when a game cannot be found or reached."""

import socket
import sys
from typing import Literal

Failure = Literal["none found", "refused", "timed out", "unknown host", "unreachable"]

_FIREWALL_ADVICE = {
    "win32": "Set this Windows network's profile to Private, not Public, and allow the game through the firewall.",
    "darwin": "Allow the game (or Terminal) in System Settings > Privacy & Security > Local Network, "
    "and in the firewall.",
    "linux": "Let UDP port 5353 and the game's TCP port through the firewall.",
}
_HOST_FIREWALL = "The host's firewall may block the game, as Windows does on a Public network."
_ISOLATION = "Guest Wi-Fi often keeps computers apart, and so does a VPN: try a phone's hotspot, with VPNs off."
_MAC_PERMISSION = "macOS also needs the game (or Terminal) allowed in Privacy & Security > Local Network."


def firewall_advice() -> str:
    """What most often keeps games from this computer."""
    return _FIREWALL_ADVICE.get(sys.platform, _FIREWALL_ADVICE["linux"])


def failure_of(error: OSError) -> Failure:
    """Why a connection could not be made."""
    if isinstance(error, socket.gaierror):
        return "unknown host"
    if isinstance(error, ConnectionRefusedError):
        return "refused"
    return "timed out" if isinstance(error, TimeoutError) else "unreachable"


def explain(kind: Failure, where: str = "") -> tuple[str, str]:
    """A short sentence, and the likely causes on this system. `where` is the address that was tried."""
    host = where or "that address"
    permission = [_MAC_PERMISSION] if sys.platform == "darwin" else []
    sentence, *causes = {
        "none found": [
            "No game was found on this network.",
            "Everyone must be on the same Wi-Fi or cable.",
            firewall_advice(),
            _ISOLATION,
            "Joining by address may still work.",
        ],
        "refused": [
            f"The connection to {host} was refused.",
            "A computer is there, but no game is open on that port.",
            "Check the address and port shown in the host's lobby; if they are right, check the host's firewall.",
        ],
        "timed out": [
            f"The connection to {host} timed out.",
            "Check the address, and that the host is awake.",
            _HOST_FIREWALL,
            _ISOLATION,
            *permission,
        ],
        "unknown host": [
            f"No computer is called {where}." if where else "No computer has that name.",
            "Names do not work on every network. Type the numbers shown in the host's lobby.",
        ],
        "unreachable": [
            f"This computer cannot reach {host}.",
            "Check the address, and that both computers are awake and on the same Wi-Fi or cable.",
            _ISOLATION,
            *permission,
        ],
    }[kind]
    return sentence, " ".join(causes)
