"""Why joining failed, in a player's words."""

from collections.abc import Mapping

from net.lan.diagnosis import explain
from net.links.stage import Failure
from net.views import Remedy, Trouble
from net.wire.versions import LINK_VERSION, RULES_ID

# The reasons that another peer gives, or that its greeting shows; the most telling first.
REFUSALS = {
    "password": Trouble("Wrong password.", (Remedy.PASSWORD,), "Ask the host for this game's password."),
    "removed": Trouble("The host removed you from this lobby."),
    "full": Trouble("That game has no room for you.", detail="Ask the host to free a seat, or watch the match."),
    "begun": Trouble("That match has already begun.", detail="You can watch it instead."),
    "crowded": Trouble("That computer cannot take any more spectators.", detail="Try another player's address."),
    "no spectators": Trouble("That computer does not let spectators in.", detail="Try the host's address."),
    "closed": Trouble("The host closed the lobby.", detail="Anyone can host a new game."),
    "other game": Trouble("That game is no longer there.", detail="Look for it in the list of games."),
}
_TELLING = ("version", *REFUSALS, "not a game", "hung up", "refused", "timed out", "unreachable", "unknown host")


def explain_failures(failures: Mapping[str, Failure], *, password_given: bool) -> Trouble:
    """Of several addresses tried, speak of the one that got furthest."""
    rank = {reason: place for place, reason in enumerate(_TELLING)}
    where, (reason, hello) = min(failures.items(), key=lambda item: rank.get(item[1].reason, rank["hung up"]))
    if reason == "version" and hello:
        theirs, ours = _version(hello.protocol, hello.rules), _version(LINK_VERSION, RULES_ID)
        return Trouble(
            f"That game is version {theirs} and yours is {ours}.", detail="Install the same version on both."
        )
    if reason == "password" and not password_given:
        return Trouble("This game needs a password.", (Remedy.PASSWORD,), REFUSALS[reason].detail)
    if reason in REFUSALS:
        return REFUSALS[reason]
    for kind in ("refused", "timed out", "unreachable", "unknown host"):
        if reason == kind:
            text, causes = explain(kind, where)
            return Trouble(text, detail=causes)
    return Trouble(
        f"Something answered at {where}, but not an open lobby or match.",
        detail="Check the address and the port against the host's lobby screen.",
    )


def _version(protocol: int, rules: bytes) -> str:
    return f"{protocol} (rules {rules[:3].hex()})"
