"""Why joining failed."""

from collections.abc import Mapping
from dataclasses import replace

from net.links.state import Failure
from net.types.reasons import Reason, Remedy, Trouble
from net.wire.versions import LINK_VERSION, RULES_ID

# The reasons that another peer gives in a Bye, or that its handshake shows; the most telling first.
REFUSALS = {
    "password": Trouble(Reason("wrong_password"), (Remedy.PASSWORD,)),
    "new password": Trouble(Reason("password_set"), (Remedy.PASSWORD,)),
    "no password": Trouble(Reason("no_password")),
    "removed": Trouble(Reason("removed")),
    "full": Trouble(Reason("full")),
    "reserved": Trouble(Reason("reserved")),
    "begun": Trouble(Reason("begun")),
    "crowded": Trouble(Reason("crowded")),
    "no spectators": Trouble(Reason("no_spectators")),
    "closed": Trouble(Reason("lobby_closed")),
    "other game": Trouble(Reason("other_game")),
}
_TELLING = ("version", *REFUSALS, "not a game", "hung up", "refused", "timed out", "unreachable", "unknown host")


def trouble_from(failures: Mapping[str, Failure], *, password_given: bool) -> Trouble:
    """The trouble at the address that got furthest."""
    rank = {reason: place for place, reason in enumerate(_TELLING)}
    where, (reason, hello) = min(failures.items(), key=lambda item: rank.get(item[1].reason, rank["hung up"]))
    if reason == "version" and hello:
        theirs, ours = hello.rules[:3].hex(), RULES_ID[:3].hex()
        return Trouble(
            Reason("other_version", theirs=hello.link_version, ours=LINK_VERSION, their_rules=theirs, our_rules=ours)
        )
    if reason == "password":
        trouble = replace(REFUSALS[reason], address=where)
        return trouble if password_given else replace(trouble, reason=Reason("needs_password"))
    unanswered = {
        "refused": Reason("refused", where=where),
        "timed out": Reason("timed_out", where=where),
        "unreachable": Reason("unreachable", where=where),
        "unknown host": Reason("unknown_host", where=where),
    }
    return REFUSALS.get(reason) or Trouble(unanswered.get(reason, Reason("not_a_game", where=where)))


def trouble_of_invite(failures: Mapping[str, Failure], usual: Trouble) -> Trouble:
    """An invite has addresses that lead nowhere from here, so the failure at one of them says little."""
    if usual.reason.code in ("other_game", "not_a_game"):
        for where, (reason, hello) in failures.items():
            if hello and reason in ("other game", "not a game"):
                return Trouble(Reason("impostor", where=where))
    elif usual.reason.code not in ("refused", "timed_out", "unreachable", "unknown_host"):
        return usual
    return Trouble(Reason("invite_unanswered", addresses=tuple(sorted(failures))))
