"""All of a page's view but the match itself: which screen it is, the players, the result."""

from client.phones.touch import Json
from client.table import outcome
from client.text import names, reasons
from client.text.catalogue import Phrase, tr
from client.text.house_rules import PRESET_WORDS, nearest_preset, rules_summary
from client.text.people import People
from client.text.rule_pages import how_to_win
from client.text.teams import team_name, who_won
from core.scoring import is_ahead, place_of, standing
from core.state import State
from net.types.snapshots import Phase, Presence, Seat, Snapshot
from net.types.text import LONGEST_NAME

_ABSENCES = {
    Presence.UNREACHABLE: Phrase("out of reach"),
    Presence.DROPPED: Phrase("bot stands in"),
    Presence.LEFT: Phrase("resigned"),
}
BLANK: Json = {
    **dict.fromkeys(("title", "text", "notice", "name"), ""),
    **dict.fromkeys(("you", "match", "result", "evening")),
    **dict.fromkeys(("players", "rules", "howToWin", "buttons"), ()),
    "screen": "waiting",
    "watcher": False,
    "dealt": 0,
    "nameLimit": LONGEST_NAME,
}


def screen_json(snapshot: Snapshot, home: str | None, drafted: State | None = None) -> Json:
    """For one who sits at `home`, or watches. The scores count what is `drafted`, as the window's do."""
    state = snapshot.state if snapshot.match_id else None
    shown: Json = {
        "title": snapshot.game,
        "you": home,
        "players": _players(snapshot, drafted or state),
        "dealt": snapshot.dealt,
    }
    shown["howToWin"] = how_to_win(snapshot.options)
    trouble = snapshot.trouble and reasons.headline(snapshot.trouble)
    if snapshot.phase is Phase.LOBBY:
        rules = [rules_summary(snapshot.options), PRESET_WORDS[nearest_preset(snapshot.options)].about()]
        return shown | {"screen": "lobby", "rules": rules, "text": trouble or _in_lobby(snapshot)}
    if state is None:
        return shown | {"screen": "deal", "text": trouble or tr("Shuffling…")}
    if snapshot.phase is Phase.OVER:
        return shown | {"screen": "result", "text": trouble or "", "result": _result(snapshot, state, home)}
    return shown | {"screen": "match"}


def _in_lobby(snapshot: Snapshot) -> str:
    if snapshot.obstacle:
        return reasons.sentence(snapshot.obstacle)
    awaited = [seat.name for seat in snapshot.seats if not (seat.ready or seat.local)]
    if awaited:
        return tr("Waiting for {names}", names=names.listed(awaited))
    is_ready = all(seat.ready for seat in snapshot.seats)
    return tr("Waiting for more players") if is_ready else tr("Waiting for the match to start")


def _players(snapshot: Snapshot, state: State | None) -> list[Json]:
    seats = sorted(snapshot.seats, key=lambda seat: state.players.index(seat.home)) if state else snapshot.seats
    return [
        {
            "home": seat.home,
            "name": names.seat_label(seat),
            "bot": seat.bot,
            "side": seat.side,
            "team": "" if seat.side is None else team_name(seat.side),
            "status": _status(seat, snapshot),
            "points": standing(state, seat.home).points if state else 0,
            "cards": len(state.hand(seat.home)) if state else 0,
            "returned": bool(state and seat.home in state.returned),
            "leads": bool(state and is_ahead(state, seat.home)),
            "acting": bool(state and not state.over and state.actor == seat.home),
        }
        for seat in seats
    ]


def _status(seat: Seat, snapshot: Snapshot) -> str:
    if snapshot.phase is not Phase.LOBBY:
        return _ABSENCES[seat.presence]() if seat.presence in _ABSENCES else ""
    if seat.holder:
        return tr("{name}'s computer sees its cards", name=seat.holder)
    return tr("Ready") if seat.ready else tr("Seated")


def _result(snapshot: Snapshot, state: State, home: str | None) -> Json:
    people = People(snapshot.seats)
    winners = [player for player in state.players if place_of(state, player) == 1]
    title = who_won(winners, snapshot.seats)
    if len(winners) == 1:
        title = tr("You win!") if winners == [home] else tr("{name} wins", name=people.name_of(winners[0]))
    rows = [
        {
            "home": player,
            "place": place_of(state, player),
            "ordinal": names.ordinal(place_of(state, player)),
            "name": people.name_of(player),
            "points": standing(state, player).points,
            "detail": outcome.why_placed(state, player, people),
        }
        for player in outcome.ranking(state)
    ]
    return {"title": title, "why": outcome.why_it_ended(state, people), "won": home in winners, "rows": rows}
