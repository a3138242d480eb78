"""Hosting, joining and resuming a game, and starting a solo one."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from client.app import App
from client.text.catalogue import tr
from core.options import Options
from core.state import State
from net import connect
from net.types.adverts import GameAdvert
from net.types.requests import InviteFriend, LobbyPlan
from net.types.snapshots import Human, Phase, Snapshot
from net.types.switches import Switches


def host(
    app: App,
    game: str = "",
    options: Options | None = None,
    password: str = "",
    least_seats: int = 2,
    *,
    named: bool = False,
    invite: InviteFriend | None = None,
) -> None:
    """With `options`, as the command line gives them, nothing is taken from the player's last lobby."""
    game = game or tr("{name}'s game", name=app.name)
    plan = LobbyPlan(game, (Human(app.name),), options=options or Options(), password=password, least_seats=least_seats)
    plan = replace(plan, named=named, invite=invite)
    _open(app, plan if options else _as_last_chosen(app, plan, app.settings.lan_bots))


def go_to_table(app: App) -> None:
    """Takes this computer's people to their table of the evening, or back into its match."""
    if session := app.attendance.go_to_table():
        app.enter_session(session)


def play_solo(app: App) -> None:
    """Opens a lobby, in which all can be chosen."""
    _open(app, _solo_plan(app, app.settings.solo_bots))


def play_duel(app: App, level: str) -> None:
    """Starts at once."""
    plan = _solo_plan(app, (level,))
    plan = replace(plan, options=plan.options._replace(teams=0), ready=True)
    app.enter_session(connect.open_lobby(app.config, plan))


def remember_choices(app: App, before: Snapshot, lobby: Snapshot) -> None:
    """Keeps whatever the host has just changed in a lobby, for the next one."""
    if lobby.hosting and not (lobby.start or lobby.switches.table) and before.phase is lobby.phase is Phase.LOBBY:
        old = _choices(before)
        if changed := {key: value for key, value in _choices(lobby).items() if value != old.get(key)}:
            app.change_settings(**changed)


def play_from(app: App, position: State) -> None:
    humans = (Human(app.name, position.actor),)
    plan = LobbyPlan(tr("Solo game"), humans, networked=False, options=position.options, start=position)
    _open(app, plan)


def join(
    app: App, where: str | GameAdvert, *, watching: bool = False, password: str = "", or_any: bool = False
) -> None:
    humans = () if watching else (Human(app.name),)
    name = app.name if app.has_name else ""  # The account's name is not for a spectator to give away unasked.
    connecting = partial(connect.join, app.config, where, humans, password, or_any=or_any, name=name)
    app.enter_session(connecting(), connecting)


def resume(app: App, journal: Path) -> None:
    app.enter_session(connect.resume(app.config, journal))


def _open(app: App, plan: LobbyPlan) -> None:
    app.enter_session(connect.open_lobby(app.config, plan))


def _solo_plan(app: App, bots: tuple[str, ...]) -> LobbyPlan:
    return _as_last_chosen(app, LobbyPlan(tr("Solo game"), (Human(app.name),), networked=False), bots)


def _as_last_chosen(app: App, plan: LobbyPlan, bots: tuple[str, ...]) -> LobbyPlan:
    last = app.settings
    return replace(plan, options=last.rules, timer=last.timer, switches=Switches(routes=last.routes), bots=bots)


def _choices(lobby: Snapshot) -> dict[str, object]:
    """By their keys in the settings."""
    return {
        "rules": lobby.options,
        "timer": lobby.timer,
        "routes": lobby.switches.routes,
        "lan_bots" if lobby.networked else "solo_bots": tuple(seat.bot for seat in lobby.seats if seat.bot),
    }
