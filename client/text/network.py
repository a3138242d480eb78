"""What to tell a player when a game cannot be found or reached."""

import sys

from client.text.catalogue import tr


def firewall_advice() -> str:
    """What most often keeps games from this computer."""
    if sys.platform == "win32":
        return tr("Set this Windows network's profile to Private, not Public, and allow the game through the firewall.")
    if sys.platform == "darwin":
        return tr(
            "Allow the game (or Terminal) in System Settings > Privacy & Security > Local Network, and in the firewall."
        )
    return tr("Let UDP port 5353 and the game's TCP port through the firewall.")


def explain(kind: str, where: str = "") -> tuple[str, str]:
    """A short sentence, and the likely causes on this system.

    `kind` is "none found", or why a connection to the address `where` could not be made.
    """
    isolation = tr(
        "Guest Wi-Fi often keeps computers apart: try a phone's hotspot. A VPN must allow the local network."
    )
    permission = [tr("macOS also needs the game (or Terminal) allowed in Privacy & Security > Local Network.")]
    blockades = [isolation, *(permission if sys.platform == "darwin" else ())]
    sentence, *causes = {
        "none found": [
            tr("No game was found on this network."),
            tr("Everyone must be on the same Wi-Fi or cable."),
            firewall_advice(),
            isolation,
            tr("Joining by address may still work. From somewhere else, ask the host for an invite."),
        ],
        "refused": [
            tr("The connection to {address} was refused.", address=where),
            tr("A computer is there, but no game is open on that port."),
            tr("Check the address and port shown in the host's lobby; if they are right, check the host's firewall."),
        ],
        "timed out": [
            tr("The connection to {address} timed out.", address=where),
            tr("Check the address, and that the host is awake."),
            tr("The host's firewall may block the game, as Windows does on a Public network."),
            *blockades,
        ],
        "unknown host": [
            tr("No computer is called {address}.", address=where),
            tr("Names do not work on every network. Type the numbers shown in the host's lobby."),
        ],
        "unreachable": [
            tr("This computer cannot reach {address}.", address=where),
            tr("Check the address, and that both computers are awake and on the same Wi-Fi or cable."),
            *blockades,
        ],
    }[kind]
    return sentence, " ".join(causes)
