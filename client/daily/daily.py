"""Starting a day's board, and its result. The match is a solo game like any other, and carries its own date."""

from collections.abc import Iterable
from datetime import date, timedelta

from client.app import App
from client.lobby import starting
from client.storage.progress import DailyResult
from client.table.outcome import has_resigned
from client.text.catalogue import tr
from core.daily import BOT, BOT_LEVEL, PLAYER
from core.options import PRESETS
from core.scoring import standing
from net import connect
from net.types.requests import LobbyPlan
from net.types.snapshots import Human, SavedMatch, Snapshot
from net.types.switches import Switches


def under_way(saved: Iterable[SavedMatch], day: date) -> SavedMatch | None:
    return next((match for match in saved if match.daily == day.isoformat()), None)


def day_on_offer(app: App, saved: list[SavedMatch]) -> date:
    """Today, unless a first try ran past midnight. Any other that is unfinished is under Resume."""
    today = app.today()
    yesterday = today - timedelta(1)
    ran_on = under_way(saved, yesterday) and yesterday not in app.progress.daily
    return yesterday if ran_on and not under_way(saved, today) else today


def play_daily(app: App, saved: list[SavedMatch]) -> None:
    day = day_on_offer(app, saved)
    if match := under_way(saved, day):
        starting.resume(app, match.path)
        return
    humans, switches = (Human(app.name, PLAYER),), Switches(daily=day.isoformat())
    plan = LobbyPlan(tr("Daily board"), humans, False, (BOT_LEVEL,), PRESETS["quick"], switches=switches)
    app.enter_session(connect.open_lobby(app.config, plan))


def daily_outcome(snapshot: Snapshot) -> tuple[date, DailyResult] | None:
    """None unless it is a daily board that is over, or has been given up."""
    state, resigned = snapshot.state, any(map(has_resigned, snapshot.seats))
    if not (snapshot.switches.daily and state and (state.over or resigned)):
        return None
    day, left_at = date.fromisoformat(snapshot.switches.daily), snapshot.played_out_from
    state = left_at if resigned and left_at else state
    ours, theirs = standing(state, PLAYER), standing(state, BOT)
    scores = ours.points, theirs.points, state.round
    if resigned:
        return day, DailyResult("resigned", *scores)
    outcome = "won" if ours > theirs else "lost"
    return day, DailyResult("tied" if ours == theirs else outcome, *scores, left_at is not None)


def record_daily(app: App, snapshot: Snapshot) -> str:
    """Only the first result of a day counts. Returns a notice if it could not be saved."""
    if (outcome := daily_outcome(snapshot)) and outcome[0] not in app.progress.daily:
        return app.change_progress(lambda done: done.with_daily(*outcome))
    return ""


def is_first_try(app: App, saved: SavedMatch) -> bool:
    return bool(saved.daily) and date.fromisoformat(saved.daily) not in app.progress.daily


def give_up(app: App, saved: SavedMatch) -> str:
    """Makes an unfinished board the day's result, unless there is one. Returns a notice if it could not be saved."""
    state = connect.position_in(saved)
    points = (standing(state, PLAYER).points, standing(state, BOT).points) if state else (0, 0)
    result = DailyResult("resigned", *points, saved.round)
    return app.change_progress(lambda done: done.with_daily(date.fromisoformat(saved.daily), result))


def move_old_tries(app: App) -> None:
    """Version 1.1 kept the board under way in progress.json. It stays there until its journal is written."""
    folder = app.config.data_dir
    for day, turns in app.progress.unfinished.items():
        try:
            if not under_way(connect.unfinished_matches(folder), day) and day not in app.progress.daily:
                connect.save_old_daily(folder, tr("Daily board"), app.name, day.isoformat(), turns)
        except OSError as error:
            app.notify(tr("{file} cannot be saved: {cause}.", file=folder / "matches", cause=error.strerror))
            return
    if app.progress.unfinished:
        app.change_progress(lambda done: done._replace(unfinished={}))
