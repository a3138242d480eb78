"""The lists behind Resume, Replays and Learn."""

from collections import Counter
from datetime import date
from functools import partial

from client.app import App
from client.daily.daily import give_up, is_first_try
from client.lessons.lessons import all_lessons
from client.lessons.screen import start_lesson
from client.lobby import starting
from client.overlays.listing import ListOverlay
from client.review.replay import open_saved_replay
from client.table.kept_plans import forget_plans
from client.table.outcome import has_resigned
from client.text.catalogue import tr, tr_context
from client.text.names import date_and_time, day_and_month, listed, seat_label
from client.text.teams import team_name
from client.ui.rows import Row
from net import connect
from net.types.snapshots import ReplaySummary, SavedMatch


def saved_summary(saved: SavedMatch) -> str:
    kind = tr("Hot-seat game") if sum(seat.local for seat in saved.seats) > 1 else tr("Solo game")
    if saved.networked:
        kind = tr("LAN game")
    elif saved.daily:
        kind = _daily_title(saved.daily)
    if saved.round:
        return tr("{kind}, round {round}", kind=kind, round=saved.round)
    return tr("{kind}, not yet dealt", kind=kind)


def open_saved(app: App, matches: list[SavedMatch]) -> None:
    """Lists the unfinished matches. Deleting a match takes it out of `matches` too."""
    doomed: list[SavedMatch] = []

    def delete(saved: SavedMatch) -> None:
        if saved in doomed and not (saved.daily and give_up(app, saved)):
            connect.forget(saved)
            forget_plans(app.config.data_dir, saved)
            matches.remove(saved)
        doomed[:] = [saved]

    def row(saved: SavedMatch) -> Row:
        note = f"{date_and_time(saved.saved_at)} · {', '.join(seat_label(seat) for seat in saved.seats)}"
        ours = next((seat.home for seat in saved.seats if seat.local), saved.seats[0].home)
        homes, resume = tuple(seat.home for seat in saved.seats), partial(starting.resume, app, saved.path)
        spare = tr("Resign") if is_first_try(app, saved) else tr("Delete")
        spare = tr("Really?") if saved in doomed else spare
        row = Row(saved_summary(saved), note, ours.lower(), homes, tr("Resume"), resume)
        return row._replace(spare_action=spare, spare_act=partial(delete, saved))

    app.open(ListOverlay(app, tr("Unfinished matches"), lambda: [row(saved) for saved in matches], tr("None is left.")))


def open_replays(app: App) -> None:
    rows = [_replay_row(app, summary) for summary in connect.finished_matches(app.config.data_dir)]
    app.open(ListOverlay(app, tr("Replays"), lambda: rows, tr("Every match that you finish is kept here.")))


def open_lessons(app: App) -> None:
    rows = [
        Row(
            f"{index + 1}. {lesson.title()}",
            lesson.moral(),
            lesson.picture,
            action=tr("Again") if lesson.name in app.settings.lessons_done else tr("Start"),
            act=partial(start_lesson, app, index),
            done=lesson.name in app.settings.lessons_done,
        )
        for index, lesson in enumerate(all_lessons())
    ]
    upcoming = next((index for index, row in enumerate(rows) if not row.done), 0)
    app.open(ListOverlay(app, tr("Learn to play"), lambda: rows, showing=upcoming))


def _replay_row(app: App, summary: ReplaySummary) -> Row:
    ranked = sorted(summary.seats, key=lambda seat: (seat.home not in summary.winners, -summary.scores[seat.home]))
    winners = [
        tr("{name}'s stand-in", name=seat.name) if has_resigned(seat) else seat_label(seat)
        for seat in ranked
        if seat.home in summary.winners
    ]
    totals: Counter[int | str] = Counter()
    for seat in ranked:
        totals[seat.home if seat.side is None else seat.side] += summary.scores[seat.home]
    if ranked[0].side is not None:
        winners = list(dict.fromkeys(team_name(seat.side or 0) for seat in ranked if seat.home in summary.winners))
    best_first = sorted(totals.values(), reverse=True)
    scores = tr_context("between scores: 9 to 7", " to ").join(map(str, best_first))
    title = tr("{name} won, {scores}", name=winners[0], scores=scores)
    if len(winners) > 1:
        title = tr("{names} shared the win, {scores}", names=listed(winners), scores=scores)
    note = f"{date_and_time(summary.played_at)} · {', '.join(seat_label(seat) for seat in ranked)}"
    note += f" · {_daily_title(summary.daily)}" if summary.daily else ""
    homes = tuple(seat.home for seat in ranked)
    return Row(title, note, homes[0].lower(), homes, tr("Watch"), partial(open_saved_replay, app, summary.path))


def _daily_title(day: str) -> str:
    return tr("Daily board, {day}", day=day_and_month(date.fromisoformat(day)))
