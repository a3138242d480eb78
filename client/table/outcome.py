"""Why a game ended as it did."""

from client.text.catalogue import Phrase, tr, tr_plural
from client.text.names import listed
from client.text.people import People
from core.rules.clock import is_last_call
from core.scoring import place_of, placings, side_standing, standing
from core.state import State
from net.types.snapshots import Presence, Seat

_TIE_BREAKS = {
    "stars": Phrase("Level on points, and won by the best starred planet."),
    "planets": Phrase("Level on points, and won by holding more planets."),
    "returned": Phrase("Level on points, and won by returning home."),
    "fuel": Phrase("Level on points, and won by having more fuel left."),
}
_LEADS = {
    "stars": Phrase("Ahead of {names} on stars, {ours} to {theirs}."),
    "planets": Phrase("Ahead of {names} on planets held, {ours} to {theirs}."),
    "returned": Phrase("Ahead of {names} by having returned home."),
    "fuel": Phrase("Ahead of {names} on fuel left, {ours} to {theirs}."),
}


def ranking(state: State) -> list[str]:
    """Best first. Partners share a place, and stand in the order of their own points."""

    def order(player: str) -> tuple[int, int, int]:
        return place_of(state, player), state.sides.index(state.side(player)), -standing(state, player).points

    return sorted(state.players, key=order)


def why_it_ended(state: State, people: People) -> str:
    if state.over == "clock" and is_last_call(state._replace(over=None)):
        reason = tr("Last call ran out: round {round} was the last.", round=state.round)
    elif state.over == "clock":
        reason = tr_plural(
            "Nobody colonized for {count} round, so the game ended.",
            "Nobody colonized for {count} rounds, so the game ended.",
            state.options.clock,
        )
    elif set(state.returned) == set(state.players):
        reason = tr("Every planet is colonized and each player has returned home once.")
    else:
        reason = tr("Every planet is colonized, and everyone who still could has returned home.")
    return f"{_why_it_was_won(state, people)} {reason}"


def why_placed(state: State, player: str, people: People) -> str:
    """How the tie-breaks settled this player's place. Empty if nobody below or beside has as many points."""
    ranked = placings(state)
    _, place, ahead_on = next(placing for placing in ranked if placing.player == player)
    reasons = []
    if level := [
        people.who(other.player) for other in ranked if other.place == place and other.player in state.rivals(player)
    ]:
        reasons.append(tr("Level with {names} on every tie-break.", names=listed(level)))
    if ahead_on in _LEADS:
        next_place = min(other.place for other in ranked if other.place > place)
        below = [other.player for other in ranked if other.place == next_place]
        ours, theirs = (getattr(side_standing(state, home), ahead_on) for home in (player, below[0]))
        reasons.append(_LEADS[ahead_on](names=listed([people.who(home) for home in below]), ours=ours, theirs=theirs))
    return " ".join(reasons)


def has_resigned(seat: Seat) -> bool:
    return seat.presence is Presence.LEFT


def _why_it_was_won(state: State, people: People) -> str:
    winners = [placing for placing in placings(state) if placing.place == 1]
    names = listed([people.who(winner.player) for winner in winners])
    if len(winners) > len(state.side(winners[0].player)):
        return tr("{names} are level on every tie-break, and share the win.", names=names)
    ahead_on = winners[0].ahead_on
    if ahead_on in _TIE_BREAKS:
        return _TIE_BREAKS[ahead_on]()
    points = sorted((side_standing(state, side[0]).points for side in state.sides), reverse=True)
    return tr("Won on points, {scores}.", scores="–".join(map(str, points)))
