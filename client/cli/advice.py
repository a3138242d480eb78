"""A trouble in words for a peer without a window, whose user has no buttons to press."""

from dataclasses import replace

from client.text.reasons import detail, headline
from net.types.reasons import Remedy, Trouble

_NEED_A_BUTTON = ("wait_or_continue", "can_vote", "can_vote_in", "may_continue", "may_give_up_deal", "anyone_resumes")
_OPEN_A_WINDOW = "stop this program and run `cosmic-conquest resume` with the same data folder and no --bot."


def advise(trouble: Trouble) -> tuple[str, str]:
    """The top line and the detail."""
    advice = None if trouble.advice and trouble.advice.code in _NEED_A_BUTTON else trouble.advice
    causes = tuple(cause for cause in trouble.causes if cause.code not in _NEED_A_BUTTON)
    facts, (top, more) = replace(trouble, advice=advice, causes=causes), _what_to_do(trouble)
    return f"{headline(facts)} {top}".strip(), f"{detail(facts)} {more}".strip()


def _what_to_do(trouble: Trouble) -> tuple[str, str]:
    if trouble.reason.code == "vote_blocked" and trouble.remedies:
        return "Unless they return within --patience, the match goes on without them.", "Hands will be dealt again."
    if trouble.advice and trouble.advice.code in ("can_vote", "can_vote_in"):
        return "This program votes for a bot to play on as soon as it may.", ""
    if Remedy.UNPAUSE in trouble.remedies:
        return "", f"A player with a window can end the pause. To do it here, {_OPEN_A_WINDOW}"
    if Remedy.CONTINUE in trouble.remedies and trouble.reason.code != "void":
        top = "" if trouble.reason.code in ("nobody_found", "went_on") else "The match goes on when they are back."
        return top, f"To play on without them, {_OPEN_A_WINDOW}"
    return "", ""
